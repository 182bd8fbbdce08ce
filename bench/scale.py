"""Streaming and Dask."""

import multiprocessing
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import dask
import dask.dataframe as dd
import pandas as pd
import psutil
from distributed import Client, LocalCluster

import gda

from .timing import draw, seconds

BATCH = 100_000


def _stream(rows: int) -> dict[str, Any]:
    """Stream fresh batches into a QDA. The time is that of `partial_fit`; the memory is the whole process's."""
    model, spent, peak = gda.QDA(), 0.0, 0
    for batch in range(rows // BATCH):
        X, y = draw(BATCH, 20, 10, seed=batch)
        start = time.perf_counter()
        model.partial_fit(X, y)
        spent += time.perf_counter() - start
        peak = max(peak, psutil.Process().memory_info().rss)
    assert model.moments_.counts.sum() == rows
    return {"rows": rows, "seconds": spent, "peak MB": peak / 1e6}


def streaming() -> Iterator[dict[str, Any]]:
    for rows in (1_000_000, 10_000_000, 100_000_000):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            yield fresh.submit(_stream, rows).result()


def pieces() -> Iterator[dict[str, Any]]:
    """Ten million rows of 20 columns: in batches against one fit, and from Parquet against only reading it."""
    X, y = draw(10_000_000, 20, 10)
    for Model in (gda.LDA, gda.QDA):

        def streamed(Model: Any = Model) -> object:
            model = Model()
            for start in range(0, len(y), BATCH):
                model.partial_fit(X[start : start + BATCH], y[start : start + BATCH])
            return model.means_

        whole = seconds(lambda Model=Model: Model().fit(X, y), 1)
        what = f"{Model.__name__} in batches of 100,000"
        yield {"what": what, "seconds": seconds(streamed, 1), "against": "one fit", "theirs": whole}

    names = [f"x{j}" for j in range(20)]
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with TemporaryDirectory() as folder, LocalCluster(**options) as cluster, Client(cluster):
        for start in range(0, len(y), 5 * BATCH):
            rows = slice(start, start + 5 * BATCH)
            pd.DataFrame(X[rows], columns=names).assign(label=y[rows]).to_parquet(Path(folder, f"{start:09}.parquet"))
        table = dd.read_parquet(folder)
        reading = seconds(lambda: dask.compute(*map(dask.delayed(len), table.to_delayed())), 5)
        fitting = seconds(lambda: gda.QDA().fit(table[names], table["label"]), 5)
    yield {"what": "QDA from Parquet, by Dask", "seconds": fitting, "against": "only reading it", "theirs": reading}
