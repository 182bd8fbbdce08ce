"""Each operation beside scikit-learn's solvers, over shapes and layouts."""

import shutil
import subprocess
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis

import gda

from .timing import draw, held_as, product_rate, read_rate, seconds

MAIN = [(1_000_000, 4, 3), (500_000, 16, 10), (200_000, 64, 10), (100_000, 32, 100), (20_000, 512, 10)]
EDGES = [(100, 2, 2), (2_000, 10, 5), (20_000, 2, 100), (5_000_000, 2, 2), (300_000, 100, 2), (10_000, 800, 2)]
LAYOUTS = ["column-major", "float32", "pandas", "polars"]
PEERS = {
    "LDA": {solver: partial(LinearDiscriminantAnalysis, solver=solver) for solver in ("svd", "lsqr", "eigen")},
    "QDA": {solver: partial(QuadraticDiscriminantAnalysis, solver=solver, tol=0) for solver in ("svd", "eigen")},
}


def random_cases(seed: int, count: int = 12) -> Iterator[tuple[int, int, int, str]]:
    """Log-uniform shapes that scikit-learn's QDA can fit, and can score within a few seconds."""
    rng = np.random.default_rng(seed)
    while count:
        n, p, K = np.exp(rng.uniform(np.log([100, 2, 2]), np.log([5_000_000, 800, 100]))).round().astype(int).tolist()
        if n >= 2 * K * p and n * p <= 3e7 and n * K * (p + 4) <= 4e8:
            count -= 1
            yield n, p, K, str(rng.choice(["array", *LAYOUTS]))


def limit(model: str, operation: str, n: int, p: int, K: int, layout: str) -> float:
    """Seconds for one read of the input, or for the arithmetic, whichever is longer."""
    dtype = np.dtype(np.float32 if layout == "float32" else float)
    per_row = {"fit": p * p, "transform": 2 * p * min(K - 1, p)}.get(
        operation, 2 * p * K if model == "LDA" else K * p * p
    )
    arithmetic = n * per_row / product_rate(np.dtype(float) if operation == "fit" else dtype)  # moments are float64
    return max(n * p * dtype.itemsize / read_rate(), arithmetic)


def check_same(model: str, ours: Any, X: Any, y: Any, layout: str) -> None:
    """Both sides give the same posteriors, labels and variates, given the same divisor."""
    peer = PEERS[model]["eigen"]().fit(X, y)
    some, tolerance = X[:2000], 2e-2 if layout == "float32" else 1e-7  # scikit-learn sums float32 rows in float32
    np.testing.assert_allclose(ours.predict_proba(some), peer.predict_proba(some), atol=tolerance)
    assert np.mean(ours.predict(some) == peer.predict(some)) >= 1 - tolerance
    if model == "LDA":
        assert abs(np.corrcoef(ours.transform(some)[:, 0], peer.transform(some)[:, 0])[0, 1]) > 1 - tolerance


def time_case(n: int, p: int, K: int, layout: str, group: str) -> Iterator[dict[str, Any]]:
    X, y = held_as(layout, *draw(n, p, K))
    for model, solvers in PEERS.items():
        ours, peers = getattr(gda, model)(bias=True), {solver: make() for solver, make in solvers.items()}
        for operation in ["fit", "predict", "predict_proba"] + ["transform"] * (model == "LDA"):
            arguments = (X, y) if operation == "fit" else (X,)
            theirs = {
                solver: seconds(partial(getattr(peer, operation), *arguments), 0.1)
                for solver, peer in peers.items()
                if (solver, operation) != ("lsqr", "transform")
            }
            case = {"group": group, "n": n, "p": p, "K": K, "layout": layout, "model": model, "operation": operation}
            yield case | {
                "gda": seconds(partial(getattr(ours, operation), *arguments)),
                "fastest": min(theirs.values()),
                "default": theirs["svd"],
                "limit": limit(model, operation, n, p, K, layout),
            }
        check_same(model, ours, X, y, layout)


def grid(seed: int) -> Iterator[dict[str, Any]]:
    warnings.filterwarnings("ignore", module="sklearn")
    for shape in MAIN:
        yield from time_case(*shape, "array", "main")
    for shape in EDGES:
        yield from time_case(*shape, "array", "edges")
    for layout in LAYOUTS:
        for shape in [(1_000, 8, 3), (1_000_000, 8, 3), (50_000, 128, 10)]:
            yield from time_case(*shape, layout, "layouts")
    for case in random_cases(seed):
        yield from time_case(*case, "random")


def two_classes() -> Iterator[dict[str, Any]]:
    """The commonest use of LDA. Every solver predicts with the same code."""
    for n, p in [
        (20_000, 3),
        (20_000, 20),
        (20_000, 200),
        (200_000, 8),
        (200_000, 60),
        (2_000_000, 3),
        (2_000_000, 20),
    ]:
        X, y = draw(n, p, 2)
        sides = {"gda": gda.LDA().fit(X, y), "fastest": PEERS["LDA"]["lsqr"]().fit(X, y)}
        for operation in ("predict", "predict_proba"):
            times = {name: seconds(partial(getattr(side, operation), X)) for name, side in sides.items()}
            yield {"n": n, "p": p, "K": 2, "operation": operation} | times


def mass() -> Iterator[dict[str, Any]]:
    """R's MASS on the first three main shapes, cut to 100,000 rows, if R is installed."""
    if not shutil.which("Rscript"):
        return
    for _, p, K in MAIN[:3]:
        X, y = draw(100_000, p, K)
        with TemporaryDirectory() as folder:
            np.c_[y, X].T.tofile(Path(folder, "data"))
            command = ["Rscript", str(Path(__file__).with_name("mass.R")), str(Path(folder, "data")), str(len(y))]
            lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
        for model, line in zip(("LDA", "QDA"), lines):
            fit, predict, *posteriors = map(float, line.split())
            ours = getattr(gda, model)().fit(X, y)
            np.testing.assert_allclose(ours.predict_proba(X[:1])[0], posteriors, atol=1e-8)
            case = {"n": len(y), "p": p, "K": K, "model": model}
            yield case | {"operation": "fit", "gda": seconds(partial(ours.fit, X, y)), "MASS": fit}
            yield case | {"operation": "predict_proba", "gda": seconds(partial(ours.predict_proba, X)), "MASS": predict}
