"""`MDA()` beside a random forest, gradient boosting and a searched SVM, on one thread each."""

import shutil
import subprocess
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer, load_digits, load_iris, load_wine
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

import gda
from gda.core.blocks import Array

from .timing import seconds, working_bytes

Rows = Iterator[dict[str, Any]]
MOST_ROWS = 5000  # a longer table is sampled, for the SVM's sake
FEW_ROWS = 1000  # a shorter table has every row held out in turn, and a longer one a third


def tables() -> Iterator[tuple[str, pd.DataFrame, pd.Series]]:
    """Those of scikit-learn, the penguins and, if R is installed, those of its packages MASS and mlbench."""
    for load in (load_iris, load_wine, load_breast_cancer, load_digits):
        yield load.__name__.removeprefix("load_"), *load(return_X_y=True, as_frame=True)
    yield "penguins", *gda.datasets.penguins()
    if shutil.which("Rscript"):
        with TemporaryDirectory() as folder:
            subprocess.run(["Rscript", Path(__file__).with_name("tables.R"), folder], check=True)
            for path in sorted(Path(folder).iterdir()):
                table = pd.read_csv(path)
                table = table.sample(min(len(table), MOST_ROWS), random_state=0)
                table = table[table.groupby("label")["label"].transform("size") >= 5]
                yield path.stem, pd.get_dummies(table.drop(columns="label"), drop_first=True), table["label"]


def _rivals(p: int) -> dict[str, Any]:
    settings = {"svc__C": [1, 10, 100], "svc__gamma": [0.1 / p, 1 / p, 10 / p]}
    return {
        "MDA": gda.MDA(),
        "forest": RandomForestClassifier(random_state=0),
        "boosting": HistGradientBoostingClassifier(random_state=0),
        "SVM": GridSearchCV(make_pipeline(StandardScaler(), SVC()), settings, cv=3),
        "RDA": gda.RDA(),
    }


def mixtures() -> Rows:
    """Held-out errors, Brier scores, and the seconds to fit and predict."""
    for name, table, labels in tables():
        X, y, short = table.to_numpy(float), pd.factorize(labels)[0], len(table) < FEW_ROWS
        folds = list(StratifiedKFold(5 if short else 3, shuffle=True, random_state=0).split(X, y))[: 5 if short else 1]
        held = sum(len(test) for _, test in folds)
        row = {"data": name, "n": len(X), "p": X.shape[1], "K": y.max() + 1, "held out": held}
        for side, model in _rivals(X.shape[1]).items():
            errors, brier, spent = 0, 0.0, 0.0
            for train, test in folds:
                with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
                    start = time.perf_counter()
                    errors += int((model.fit(X[train], y[train]).predict(X[test]) != y[test]).sum())
                    spent += time.perf_counter() - start
                    proba = model.predict_proba(X[test]) if hasattr(model, "predict_proba") else np.nan
                brier += np.sum((proba - np.eye(y.max() + 1)[y[test]]) ** 2)
            row |= {f"{side} errors": errors, f"{side} brier": brier / held, f"{side} seconds": spent}
        yield row


def _clumps(n: int, seed: int) -> tuple[Array, Array]:
    """Rows of 20 columns in 4 classes of 5 clumps each. The last 5 columns are skewed."""
    rng, centres = np.random.default_rng(seed), 0.7 * np.random.default_rng(0).standard_normal((20, 20))
    clumps = rng.integers(20, size=n)
    X = centres[clumps] + rng.standard_normal((n, 20))
    X[:, 15:] = np.exp(X[:, 15:] / 2)
    return X, clumps % 4


def million() -> Rows:
    """A million rows. The forest's trees are independent, so its times are those of 2 trees, multiplied by 50."""
    (X, y), (new, truth) = _clumps(1_000_000, 1), _clumps(100_000, 2)
    with threadpool_limits(1):
        for side, model, factor in [("MDA", gda.MDA(), 1), ("forest", RandomForestClassifier(2, random_state=0), 50)]:
            row = {"model": side, "fit": factor * seconds(lambda model=model: model.fit(X, y))}
            row["predict 100,000"] = factor * seconds(lambda model=model: model.predict(new))
            if side == "MDA":
                row |= {
                    "error": 1 - model.score(new, truth),
                    "memory": working_bytes(lambda: gda.MDA().fit(X, y)) / X.nbytes,
                }
            yield row
