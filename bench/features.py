"""Small calls, memory, growth with the rows, tuning, importing and nested parallelism."""

import subprocess
import sys
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_breast_cancer, load_digits, load_iris, load_wine
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_predict
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

import gda

from .grid import MAIN, PEERS
from .timing import draw, held_as, seconds, working_bytes

Rows = Iterator[dict[str, Any]]


def small() -> Rows:
    X, y = draw(150, 4, 3)
    for model, solvers in PEERS.items():
        sides = [getattr(gda, model)().fit(X, y), *(make().fit(X, y) for make in solvers.values())]
        for name, method, arguments in [
            ("fit, 150 rows", "fit", (X, y)),
            ("predict_proba, 1 row", "predict_proba", (X[:1],)),
        ]:
            ours, *theirs = (seconds(partial(getattr(side, method), *arguments)) for side in sides)
            yield {"model": model, "call": name, "gda": ours, "fastest": min(theirs)}


def memory() -> Rows:
    """Working memory as a share of the input."""
    arrays = draw(2_500_000, 20, 10)
    for layout in ("array", "pandas", "polars"):
        X, y = held_as(layout, *arrays)
        for model, solvers in PEERS.items():
            sides = {"gda": getattr(gda, model)(), "default": solvers["svd"]()}
            for operation, arguments in [("fit", (X, y)), ("predict", (X,))]:
                shares = {
                    name: working_bytes(partial(getattr(side, operation), *arguments)) / 4e8
                    for name, side in sides.items()
                }
                yield {"input": f"400 MB {layout}", "model": model, "operation": operation} | shares
    X, y = draw(200, 50_000, 4)
    model = gda.RDA()
    total = working_bytes(lambda: gda.RDA().fit(X, y) is None)  # the model counts too, since it is dropped
    yield {"input": "200 x 50,000", "model": type(model).__name__, "operation": "fit", "gda": total / X.nbytes}


def _drawn(plot: Callable[..., Any], *arguments: Any) -> None:
    plot(*arguments)
    plt.gcf().canvas.draw()
    plt.close("all")


def growth() -> Rows:
    """Seconds at 100,000 and at a million rows of 16 columns in 5 classes."""
    matplotlib.use("Agg")
    times: dict[str, list[float]] = {}
    for n in (100_000, 1_000_000):
        X, y = draw(n, 16, 5)
        holed = np.where(np.random.default_rng(0).random(X.shape) < 0.1, np.nan, X)
        lda, qda = gda.LDA().fit(X, y), gda.QDA().fit(X, y)
        calls = {
            "LDA fit": partial(gda.LDA().fit, X, y),
            "QDA fit": partial(gda.QDA().fit, X, y),
            "LDA predict": partial(lda.predict, X),
            "QDA predict": partial(qda.predict, X),
            "leave_one_out, QDA": partial(gda.leave_one_out, qda, X, y),
            "RDA() fit": partial(gda.RDA().fit, X, y),
            "compare": partial(gda.compare, X, y),
            "stepwise": partial(gda.stepwise, X, y),
            "summary": lambda lda=lda: str(lda.summary()),
            "QDA fit, 10% missing": partial(gda.QDA().fit, holed, y),
            "LDA predict, 10% missing": partial(lda.predict, holed),
            "QDA predict, 10% missing": partial(qda.predict, holed),
            "plot.regions": partial(_drawn, gda.plot.regions, qda, X, y),
            "plot.qq": partial(_drawn, gda.plot.qq, qda, X, y),
        }
        for name, call in calls.items():
            times.setdefault(name, []).append(seconds(call))
    for name, (few, many) in times.items():
        yield {"call": name, "few": few, "many": many}


def leaving_out() -> Rows:
    for n, p, K in [(150, 4, 3), *MAIN]:
        X, y = draw(n, p, K)
        for model in (gda.LDA(), gda.QDA()):
            once = seconds(lambda model=model, X=X, y=y: model.fit(X, y).predict_proba(X))
            held_out = seconds(partial(gda.leave_one_out, model, X, y))
            yield {"n": n, "p": p, "K": K, "model": type(model).__name__, "leave_one_out": held_out, "once": once}


def tuning() -> Rows:
    """Errors over ten folds, and the time of one fit, beside a five-fold search of both rules at six shrinkages."""
    warnings.simplefilter("ignore")
    rules = [PEERS["LDA"]["lsqr"](), PEERS["QDA"]["eigen"]()]
    choices = {"rule": rules, "rule__shrinkage": [1e-6, 0.01, 0.1, 0.3, 0.6, 0.9]}
    search = GridSearchCV(Pipeline([("scale", StandardScaler()), ("rule", rules[0])]), choices)
    sets = {
        load.__name__[5:]: load(return_X_y=True) for load in (load_iris, load_wine, load_breast_cancer, load_digits)
    }
    for name, (X, y) in (sets | {"penguins": tuple(map(np.asarray, gda.datasets.penguins()))}).items():
        row, folds = {"data": name}, PredefinedSplit(np.arange(len(y)) % 10)
        for side, model in {"gda": gda.RDA(), "default": PEERS["LDA"]["svd"](), "search": search}.items():
            row[f"{side} errors"] = int((cross_val_predict(model, X, y, cv=folds) != y).sum())
            row[f"{side} seconds"] = seconds(partial(model.fit, X, y))
        yield row


def overheads() -> Rows:
    def python(code: str) -> float:
        return seconds(partial(subprocess.run, [sys.executable, "-c", code], check=True), 6)

    peers = python("import sklearn.discriminant_analysis, pandas")
    yield {"what": "import gda", "seconds": python("import gda"), "against": "scikit-learn and pandas", "theirs": peers}
    X, y = draw(400_000, 32, 10)
    search = partial(GridSearchCV, gda.QDA(), {"shrinkage": np.linspace(0, 0.9, 8)})
    nested, alone = (seconds(partial(search(n_jobs=jobs).fit, X, y), 8) for jobs in (2, 1))
    yield {"what": "GridSearchCV(n_jobs=2)", "seconds": nested, "against": "n_jobs=1", "theirs": alone}
