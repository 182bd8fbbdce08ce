"""The last steps in turning a notebook into a page of the site; pyproject.toml hands them to nbdev."""

import ast
import base64
import io
import re
from collections.abc import Iterator
from pathlib import Path

import yaml
from entries import anchors, source_link
from fastcore.nbio import NbCell, mk_cell
from nbdev.process import Processor
from PIL import Image
from shown import NBS, folded, read_cells

SOURCE_LINK = re.compile(r"^\[source\]\(.*\n", re.MULTILINE)
# A name or a call in backticks. Code blocks, headings and links are matched first, so as to be passed over.
QUOTED_NAME = re.compile(
    r"^(?P<fence>`{3,})(?s:.*?)^(?P=fence)|^#.*|\[(?:[^]`\n]|`[^`\n]*`)*\][({]"
    r"|`(?P<name>[\w.]+)(?:\([^`\n]*\))?`|`[^`\n]*`",
    re.MULTILINE,
)
PIXELS_TO_AN_INCH = 110  # shows a figure's 10-point labels at about the size of the prose
WIDEST_ON_A_PHONE = 6.7  # inches: the labels of a wider figure would be under 7.5 pixels high, so it scrolls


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


class HideOrFold(Processor):
    """Leave out the hidden cells, but fold those that a derivation's visible code needs."""

    def begin(self) -> None:
        path = Path(self.nb.path_)
        self.needed = {cell["id"] for cell in read_cells(path) if folded(cell, path)}

    def cell(self, cell: NbCell) -> None:
        if cell.get("id") in self.needed:
            summary = "Set-up for the examples" if "hide" in cell.directives_ else "Supporting source"
            cell.source = f"#| code-fold: true\n#| code-summary: {summary}\n#| output: false\n{cell.source}"
        elif cell.cell_type == "code" and cell.directives_.keys() & {"export", "exporti", "hide", "default_exp"}:
            del cell["source"]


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


class LinkNames(Processor):
    """Link `gda.name` and `model.name` to the reference, and on a derivation, a name that it imports to its source.

    Other names stay plain, since `LeaveOneOut` or `manova` may well be another library's.
    """

    def begin(self) -> None:
        self.targets = {name: f"/reference.html#{name}" for name in anchors()}
        for cell in self.nb.cells:
            if cell.cell_type == "code" and "export" in cell.directives_:
                for node in ast.parse(cell.source).body:
                    if isinstance(node, ast.ImportFrom):
                        self.targets |= {alias.name: source_link(node.module, alias.name) for alias in node.names}

    def link(self, match: re.Match[str]) -> str:
        target = self.targets.get(match["name"])
        return f"[{match[0]}]({target})" if target else match[0]

    def cell(self, cell: NbCell) -> None:
        if cell.cell_type == "markdown":
            cell.source = QUOTED_NAME.sub(self.link, cell.source)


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


def size_figures(cell: NbCell) -> None:
    """Give each figure a width from its size in inches, so that labels are alike whatever its resolution."""
    for output in cell.get("outputs", []):
        if png := output.get("data", {}).get("image/png"):
            image = Image.open(io.BytesIO(base64.b64decode("".join(png))))
            width, height = (round(PIXELS_TO_AN_INCH * side / image.info["dpi"][0]) for side in image.size)
            output["metadata"] = {"image/png": {"width": width, "height": height}}
            if width > WIDEST_ON_A_PHONE * PIXELS_TO_AN_INCH and "#| classes:" not in cell.source:
                cell.source = f"#| classes: wide\n{cell.source}"


class PageFurniture(Processor):
    """A chapter's download, and each page's scripts, by relative addresses so that the site can live in any folder."""

    def begin(self) -> None:
        path = Path(self.nb.path_).resolve().relative_to(NBS)
        root = "../" * len(path.parent.parts)
        settings = self.nb.frontmatter_ | {
            "html-math-method": {"method": "katex", "url": f"{root}katex/"},
            "include-after-body": {"text": f'<script src="{root}site.js"></script>'},
        }
        self.nb.cells[0].source = f"---\n{yaml.dump(settings)}---\n"
        if path.parts[0] == "tutorial" and any(cell.cell_type == "code" for cell in self.nb.cells):
            link = f'<a download href="{root}downloads/{path.name}">Download this chapter as a notebook</a>'
            self.nb.cells.insert(1, mk_cell(raw_html(f'<p class="download">{link}</p>'), "markdown"))
