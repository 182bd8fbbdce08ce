"""The two explorers. gda answers here for every position of the sliders; _explorers.js picks an answer and draws it."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from gda.plot.style import COLOURS
from IPython.display import HTML
from matplotlib.figure import Figure
from numpy.typing import NDArray

import gda

Array = NDArray[Any]


def page(name: str, body: str, answers: dict[str, Any]) -> HTML:
    """An explorer that needs no other file, so that it works in Jupyter as on the site."""
    style, script = (Path(__file__).with_suffix(suffix).read_text(encoding="utf-8") for suffix in (".css", ".js"))
    colours = ";".join(f"--class{k}:{colour}" for k, colour in enumerate(COLOURS[:3]))
    data = json.dumps(answers, separators=(",", ":"))
    return HTML(
        f'<style>{style}</style><div class="explorer" id="{name}-explorer" style="{colours}">{body}</div>'
        f'<script>(() => {{\n{script}\n{name}(document.getElementById("{name}-explorer"), {data});\n}})();</script>'
    )


def slider(name: str, label: str, values: Sequence[float], start: float) -> str:
    """A labelled control that steps through `values`."""
    texts = "|".join(f"{value:g}" for value in values)
    return (
        f'<div class="control"><label for="slide-{name}">{label}</label><b aria-hidden="true"></b>'
        f'<input type="range" id="slide-{name}" max="{len(values) - 1}" value="{values.index(start)}" '
        f'data-texts="{texts}" autocomplete="off"></div>'
    )


def packed(values: Array, decimals: int) -> dict[str, Any]:
    """`values` as whole numbers of their last decimal, stored once along any axis on which they do not change."""
    whole = np.rint(values * 10**decimals).astype(int)
    for axis in range(whole.ndim):
        if (whole == (first := whole.take([0], axis))).all():
            whole = first
    return {"shape": whole.shape, "decimals": decimals, "values": whole.ravel().tolist()}


def worked(model: gda.LDA | gda.QDA, X: Array) -> dict[str, Array]:
    """Everything that a panel shows about the rows of `X`, each n × K."""
    gaussian = model.rule_.gaussian
    scale, distance = gaussian.terms(gaussian.geometry(X))
    found = {
        "prior": gaussian.log_priors.T,
        "scale": scale.T,
        "distance": distance.T,
        "score": model.discriminant_scores(X),
        "posterior": model.predict_proba(X),
        "height": np.exp(model.predict_log_likelihood(X)),
        "assigned": model.predict(X)[:, None],
    }
    return dict(zip(found, np.broadcast_arrays(*found.values())))


def panel(rule: str, caption: str) -> str:
    """One rule's curves and table, still without numbers."""
    curves = "".join(f'<polyline class="curve class{k}"/>' for k in range(3))
    dots = "".join(f'<circle class="class{k}" r="4"/>' for k in range(3))
    ticks = "".join(f'<text x="{170 + 40 * x}" y="136">{x}</text>' for x in range(-4, 5))
    heads = "".join(f"<th>{head}</th>" for head in ("class", "log prior", "scale", "distance", "score", "posterior"))
    cells = "".join(f'<td data-show="{name}"></td>' for name in ("prior", "scale", "distance", "score", "posterior"))
    rows = "".join(f'<tr><th scope="row" class="class{k}">{k + 1}</th>{cells}</tr>' for k in range(3))
    return (
        f'<div class="rule" data-rule="{rule}"><div><b>{rule}</b>: {caption}</div>'
        f'<svg viewBox="0 0 340 140" role="img" aria-label="Prior times density of each class under {rule}">'
        f'<g class="band"></g>{curves}<line class="cursor" y2="122"/>{dots}{ticks}</svg>'
        f'<table data-quarto-disable-processing="true"><thead><tr>{heads}</tr></thead>'
        f"<tbody>{rows}</tbody></table></div>"
    )


def disagreement_explorer() -> HTML:
    """Classes at -1, 0 and 1 under both rules, with sliders for x and for the middle class's variance and prior."""
    xs, shares = [step / 10 for step in range(-40, 41)], [step / 10 for step in range(1, 10)]
    variances, means, X = [0.25, 0.5, 1, 2, 4, 6, 9, 16, 25, 49], [-1, 0, 1], np.array(xs)[:, None]
    priors = [[(1 - share) * 2 / 3, share, (1 - share) / 3] for share in shares]
    models = {
        "LDA": [[gda.LDA.from_params(means, 1, prior)] for prior in priors],
        "QDA": [[gda.QDA.from_params(means, [1, variance, 1], prior) for variance in variances] for prior in priors],
    }
    decimals = {"prior": 2, "scale": 2, "distance": 2, "score": 2, "posterior": 4, "height": 4, "assigned": 0}
    answers = {}
    for rule, grid in models.items():
        states = [[worked(model, X) for model in row] for row in grid]
        answers[rule] = {  # prior × variance × x × class
            name: packed(np.array([[state[name] for state in row] for row in states]), places)
            for name, places in decimals.items()
        }
    body = (
        '<div class="controls">'
        + slider("x", "Observation x", xs, 0)
        + slider("variance", "Variance of class 2", variances, 25)
        + slider("prior", "Prior of class 2", shares, 0.4)
        + '</div><div class="status" role="status"></div><div class="rules">'
        + panel("LDA", "every variance is 1")
        + panel("QDA", "class 2 has its own variance")
        + "</div>"
    )
    return page("disagreement", body, answers)


def outline(columns: Array, rows: Array, heights: Array) -> str:
    """The SVG path around the part of a grid where `heights` is positive."""
    (path,) = Figure().subplots().contourf(columns, rows, heights, levels=[0, heights.max()]).get_paths()
    return "".join("M" + " ".join(f"{u:.0f},{v:.0f}" for u, v in loop) + "Z" for loop in path.to_polygons())


def bending_explorer(means: Array, covariances: Array) -> HTML:
    """Three equally likely classes within [-6, 6] × [-4, 4], as one shared covariance turns into `covariances`."""
    steps, shared = [step / 20 for step in range(21)], covariances.mean(axis=0)
    X, y = gda.QDA.from_params(means, covariances).sample(20_000, random_state=0)
    grid = np.stack(np.meshgrid(np.linspace(-6, 6, 97), np.linspace(-4, 4, 65)), axis=-1)
    pixels, dots = ((points * [1, -1] + [6, 4]) * 100 for points in (grid, X[:210]))

    def outlines(heights: Array) -> list[str]:
        return [outline(pixels[..., 0], pixels[..., 1], height.reshape(grid.shape[:2])) for height in heights.T]

    frames = []
    for step in steps:
        model = gda.QDA.from_params(means, (1 - step) * shared + step * covariances)
        scores = model.discriminant_scores(grid.reshape(-1, 2))
        leads = np.column_stack([scores[:, k] - np.delete(scores, k, axis=1).max(axis=1) for k in range(3)])
        rings = outlines(4 - model.mahalanobis(grid.reshape(-1, 2)))
        frames.append({"paths": outlines(leads) + rings, "error": f"{1 - model.score(X, y):.1%}"})

    paths = "".join(f'<path class="{kind} class{k}"/>' for kind in ("region", "ring") for k in range(3))
    circles = "".join(f'<circle class="class{k}" cx="{u:.0f}" cy="{v:.0f}" r="6"/>' for (u, v), k in zip(dots, y))
    body = (
        slider("blend", "From LDA (0) to QDA (1)", steps, 0)
        + '<div class="status" role="status"></div><svg class="plane" viewBox="0 0 1200 800" role="img" '
        + f'aria-label="Three classes of points, with the ellipse and decision region of each">{paths}{circles}</svg>'
    )
    return page("bending", body, {"frames": frames})
