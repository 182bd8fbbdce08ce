"""Ties the numbers in a chapter's prose to the code that computes them."""

import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path


def listed(values: Iterable[float], decimals: int) -> str:
    """The values as the prose lists them: `0.25, 0.75`."""
    return ", ".join(f"{value:.{decimals}f}" for value in values)


def prose_of(chapter: str) -> Callable[..., None]:
    """A function `says(*phrases)` that fails unless the text of `chapter` holds each phrase.

    Format a computed value into the phrase, and neither the text nor the result can change without the other.
    """
    cells = json.loads(Path(__file__).with_name(f"{chapter}.ipynb").read_text(encoding="utf-8"))["cells"]
    text = " ".join(
        word for cell in cells if cell["cell_type"] == "markdown" for word in "".join(cell["source"]).split()
    )

    def says(*phrases: str) -> None:
        # A phrase may not begin or end inside a number, or "4 errors" would be found in "14 errors".
        absent = [phrase for phrase in phrases if not re.search(rf"(?<![\d.-]){re.escape(phrase)}(?!\.?\d)", text)]
        assert not absent, f"The text of {chapter} should say: {absent}"

    return says
