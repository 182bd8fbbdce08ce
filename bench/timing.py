"""Clocks, data and the machine's own limits."""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd
import polars as pl

from gda.core.blocks import Array
from gda.core.threads import share

Section = Callable[[], Iterator[dict[str, Any]]]


def listed(section: Section) -> list[dict[str, Any]]:
    """All the rows of a section, which another process can send back."""
    return list(section())


def seconds(call: Callable[[], object], budget: float = 0.25) -> float:
    """The best time of as many calls as fit in `budget` seconds: at least three, unless one takes seconds."""
    times: list[float] = []
    while sum(times) < budget or (len(times) < 3 and sum(times) < 2):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def working_bytes(call: Callable[[], Any]) -> int:
    """The most memory that `call` holds at once, beyond what it returns."""
    tracemalloc.start()
    result = call()
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del result
    return peak - kept


def draw(n: int, p: int, K: int, seed: int = 0) -> tuple[Array, Array]:
    """Rows of K overlapping classes of equal size and unequal spread, in random order."""
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(n) % K)
    X = rng.standard_normal((n, p))
    X *= rng.uniform(0.8, 1.25, (K, p))[y]
    X += rng.normal(0, 2 / np.sqrt(p), (K, p))[y]
    return X, y


def held_as(layout: str, X: Array, y: Array) -> tuple[Any, Any]:
    """The same data as a user might hold them."""
    names, text = [f"x{j}" for j in range(X.shape[1])], np.array([f"class {k:03}" for k in range(y.max() + 1)])
    match layout:
        case "column-major":
            return np.asfortranarray(X), y
        case "float32":
            return X.astype(np.float32), y
        case "pandas":
            return pd.DataFrame(X, columns=names), pd.Series(text[y])
        case "polars":
            return pl.DataFrame({name: column.copy() for name, column in zip(names, X.T)}), pl.Series(text[y])
    return X, y


@cache
def read_rate() -> float:
    """Bytes a second that all cores can read from main memory."""
    values = np.ones(50_000_000)
    read = partial(share, lambda run: [values[part].max() for part in run], len(values), 2**22, 2**22)
    return values.nbytes / seconds(read, 3)


@cache
def product_rate(dtype: np.dtype[Any]) -> float:
    """Floating-point operations a second in a large matrix product on all cores."""
    A, B = np.ones((2, 2000, 2000), dtype)
    return 2 * 2000**3 / seconds(lambda: A @ B, 3)
