"""The last step in turning a notebook into a page of the site; pyproject.toml hands it to nbdev."""

import ast
import re
from collections.abc import Iterator

from fastcore.nbio import mk_cell
from nbdev.process import Processor

SOURCE_LINK = re.compile(r"^\[source\]\(.*\n", re.MULTILINE)


def defined_names(tree: ast.Module | ast.ClassDef, prefix: str = "") -> Iterator[str]:
    """The functions, classes and methods defined in `tree`."""
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield prefix + node.name
        if isinstance(node, ast.ClassDef):
            yield from defined_names(node, f"{node.name}.")


class CodeUnderEquation(Processor):
    """Where a page shows a function's code, drop the signature and docstring that nbdev would repeat beside it.

    An invisible anchor takes their place as the target of links to that name. The "source" links go too, because
    they need a repository address.
    """

    def begin(self) -> None:
        cells, shown = [], set()
        for cell in self.nb.cells:
            if cell.cell_type == "code" and "exports" in cell.directives_:
                names = list(defined_names(ast.parse(cell.source)))
                shown.update(f"show_doc({name})" for name in names)
                anchors = "".join(f'<a id="{name.lower()}"></a>' for name in names)
                cells.append(mk_cell(f"```{{=html}}\n{anchors}\n```", "markdown"))
                cell.source = f"#| classes: exported\n{cell.source}"
            elif cell.get("has_sd") and cell.source.splitlines()[-1] in shown:
                continue
            for output in cell.get("outputs", []):
                if markdown := output.get("data", {}).get("text/markdown"):
                    output["data"]["text/markdown"] = SOURCE_LINK.sub("", "".join(markdown))
            cells.append(cell)
        self.nb.cells = cells
