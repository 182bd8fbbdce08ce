"""Robust fits beside rrcov and MinCovDet, and selection on a wide table."""

import shutil
import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.covariance import MinCovDet

import gda
from gda.core.blocks import Array

from .features import Rows
from .timing import draw, seconds, working_bytes


def _rrcov(X: Array, y: Array) -> list[float]:
    """The seconds of `Linda` and `QdaCov`, or nothing without R and rrcov."""
    if not shutil.which("Rscript"):
        return []
    with TemporaryDirectory() as folder:
        np.c_[y, X].T.tofile(data := Path(folder, "data"))
        command = ["Rscript", str(Path(__file__).with_name("rrcov.R")), str(data), str(len(y))]
        return list(map(float, subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()))


def robust() -> Rows:
    """Seconds to fit 60,000 rows of 20 columns in 3 classes, with a typing error in one row of twenty."""
    X, y = draw(60_000, 20, 3)
    spoilt = np.arange(0, len(X), 20)
    X[spoilt, spoilt // 20 % 20] += 1000
    by_class = seconds(lambda: [MinCovDet(random_state=0).fit(X[y == k]) for k in range(3)])
    for model, theirs in zip((gda.LDA(robust=True), gda.QDA(robust=True)), _rrcov(X, y) or [np.nan] * 2):
        times = {"gda": seconds(partial(model.fit, X, y)), "rrcov": theirs, "MinCovDet": by_class}
        yield {"model": type(model).__name__, **times, "found": np.isin(spoilt, model.outliers_).mean()}


def selection() -> Rows:
    """Seconds, and peak memory as a share of the input, for 200 rows of 50,000 columns in 4 classes."""
    X, y = draw(200, 50_000, 4)
    X[:, :16] += 1.2 * (np.arange(16) // 4 == y[:, None])
    selecting = [gda.LDA(select=select) for select in ("auto", 20, "stepwise")]
    for model in [gda.RDA(), *selecting, gda.RDA(select="auto"), gda.LDA(select="auto", robust=True)]:
        memory = working_bytes(lambda model=model: type(model)(**model.get_params()).fit(X, y) is None) / X.nbytes
        yield {"model": repr(model), "seconds": seconds(partial(model.fit, X, y)), "memory": memory}
