"""Data and reference calculations that several of the checks share."""

import warnings
from contextlib import contextmanager

import mpmath
import numpy as np
import pandas as pd

TREES = np.array(["ash", "birch", "cedar"])


def blobs(seed=0, sizes=(70, 50, 40)):
    """Three overlapping classes in four columns and 40 new rows, on a grid that survives a large offset."""
    rng = np.random.default_rng(seed)
    means, mixing = rng.normal(size=(3, 4)), np.eye(4) + 0.2 * rng.normal(size=(3, 4, 4))
    y = rng.permutation(np.repeat([0, 1, 2], sizes))
    codes = np.r_[y, rng.integers(3, size=40)]
    rows = np.round(1024 * (np.einsum("ni,nij->nj", rng.normal(size=(len(codes), 4)), mixing[codes]) + means[codes]))
    return rows[: len(y)] / 1024, y, rows[len(y) :] / 1024


def frame(X):
    return pd.DataFrame(X, columns=["length", "width", "depth", "mass"])


@contextmanager
def warnings_seen():
    """The messages of the warnings raised inside, once the block has ended."""
    messages = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        yield messages
    messages += [str(warning.message) for warning in caught]


def exact_log_posteriors(X, y, new, shared):
    """The textbook formulas in 100-digit arithmetic, with priors from the counts."""
    with mpmath.workdps(100):
        classes = [mpmath.matrix(X[y == k].tolist()) for k in np.unique(y)]
        means = [mpmath.ones(1, rows.rows) * rows / rows.rows for rows in classes]
        centred = [rows - mpmath.ones(rows.rows, 1) * mean for rows, mean in zip(classes, means)]
        scatters = [Z.T * Z for Z in centred]
        pooled = sum(scatters[1:], scatters[0]) / (len(y) - len(classes))
        covariances = [pooled if shared else S / (rows.rows - 1) for S, rows in zip(scatters, classes)]
        inverses = [covariance**-1 for covariance in covariances]
        constants = [mpmath.log(rows.rows**2 / mpmath.det(C)) for rows, C in zip(classes, covariances)]
        found = []
        for row in new.tolist():
            steps = [mpmath.matrix([row]) - mean for mean in means]
            scores = [(c - (d * P * d.T)[0]) / 2 for c, d, P in zip(constants, steps, inverses)]
            others = [sum(mpmath.exp(b - a) for j, b in enumerate(scores) if j != k) for k, a in enumerate(scores)]
            found.append([float(-mpmath.log1p(rest)) for rest in others])
    return np.array(found)
