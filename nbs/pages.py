"""The last steps in turning a notebook into a page of the site; pyproject.toml hands them to nbdev."""

import ast
import re
from collections.abc import Iterator

from fastcore.nbio import NbCell, mk_cell
from nbdev.process import Processor

SOURCE_LINK = re.compile(r"^\[source\]\(.*\n", re.MULTILINE)


def raw_html(markup: str) -> str:
    """Markdown that passes `markup` through untouched."""
    return f"``````{{=html}}\n{markup}\n``````"


def defined_names(tree: ast.Module | ast.ClassDef, prefix: str = "") -> Iterator[str]:
    """The functions, classes and methods defined in `tree`."""
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield prefix + node.name
        if isinstance(node, ast.ClassDef):
            yield from defined_names(node, f"{node.name}.")


class CodeUnderEquation(Processor):
    """Where a page shows a function's code, drop the signature and docstring that nbdev would repeat beside it.

    An invisible anchor takes their place as the target of links to that name.
    """

    def begin(self) -> None:
        cells, shown = [], set()
        for cell in self.nb.cells:
            if cell.cell_type == "code" and "exports" in cell.directives_:
                names = list(defined_names(ast.parse(cell.source)))
                shown.update(f"show_doc({name})" for name in names)
                anchors = "".join(f'<a id="{name.lower()}"></a>' for name in names)
                cells.append(mk_cell(raw_html(anchors), "markdown"))
                cell.source = f"#| classes: exported\n{cell.source}"
            elif cell.get("has_sd") and cell.source.splitlines()[-1] in shown:
                continue
            cells.append(cell)
        self.nb.cells = cells


def self_contained(cell: NbCell) -> None:
    """Keep a cell's outputs from pointing outside the site."""
    for data in (output.get("data", {}) for output in cell.get("outputs", [])):
        if "text/markdown" in data:
            # nbdev's "source" links need a repository address.
            data["text/markdown"] = SOURCE_LINK.sub("", "".join(data["text/markdown"]))
        elif "text/html" in data:
            # Quarto loads jQuery and RequireJS from a CDN on any page that has an HTML output.
            data["text/markdown"] = raw_html("".join(data["text/html"]))
        data.pop("text/html", None)
