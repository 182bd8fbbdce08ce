"""Runs each notebook as one test, against the exported package.

Exported cells are skipped and their names are taken from `gda/`, so the examples exercise the code that ships.
"""

import ast
import importlib
import json
import linecache
import re
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from typing import Any

import matplotlib
import matplotlib.pyplot as plt
import pytest
from IPython.display import display

matplotlib.use("Agg")

SKIPPED = re.compile(r"^#\| *(export[si]?|eval: *false) *$", re.MULTILINE)
MODULE = re.compile(r"^#\| *default_exp +(\S+)", re.MULTILINE)


def run_cell(source: str, name: str, namespace: dict[str, Any]) -> None:
    """Run a cell as Jupyter would: its last value is rendered, and its figures are drawn and closed."""
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    tree = ast.parse(source, name)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, name, "exec"), namespace)
    if last is not None:
        value = eval(compile(ast.Expression(last.value), name, "eval"), namespace)
        repr(value)
        if hasattr(type(value), "_repr_html_"):
            value._repr_html_()
    for number in plt.get_fignums():
        plt.figure(number).draw_without_rendering()
    plt.close("all")


class NotebookRun(pytest.Item):
    """A notebook's code cells, top to bottom."""

    running = ""

    def runtest(self) -> None:
        cells = json.loads(self.path.read_text(encoding="utf-8"))["cells"]
        namespace: dict[str, Any] = {"__name__": "__main__", "display": display}
        with chdir(self.path.parent), matplotlib.rc_context():
            for number, cell in enumerate(cells, start=1):
                source = "".join(cell["source"])
                if cell["cell_type"] != "code" or SKIPPED.search(source):
                    continue
                self.running = f"Cell {number} of {self.path.name}:\n\n{source}"
                if exported := MODULE.search(source):
                    module = importlib.import_module(f"gda.{exported[1]}".removesuffix(".__init__"))
                    namespace.update(vars(module), __name__="__main__")
                run_cell(source, f"<{self.path.name}, cell {number}>", namespace)

    def teardown(self) -> None:
        plt.close("all")

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> str:
        excinfo.traceback = excinfo.traceback.cut(path=__file__).filter(lambda entry: entry.path != Path(__file__))
        return f"{self.running}\n\n{excinfo.getrepr(style='short', tbfilter=False)}"

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name


class Notebook(pytest.File):
    def collect(self) -> Iterator[NotebookRun]:
        yield NotebookRun.from_parent(self, name="cells")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Notebook | None:
    return Notebook.from_parent(parent, path=file_path) if file_path.suffix == ".ipynb" else None
