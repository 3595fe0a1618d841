"""Turn one executed notebook into the body of a page, with nbconvert."""

import ast
import base64
import io
import re
from dataclasses import dataclass, field
from typing import Any

from bs4 import BeautifulSoup
from nbconvert import TemplateExporter
from nbconvert.filters import markdown2html_mistune
from nbformat import NotebookNode
from PIL import Image

from arcade_dojo.book.markup import STATIC, fragment, python
from arcade_dojo.book.outputs import SLIDER_TYPE
from arcade_dojo.stage import clips

STAGEHANDS = ("lesson", "figures")


@dataclass(frozen=True)
class Figure:
    path: str
    alt: str
    width: int
    height: int
    poster: str | None  # an animation's stand-in, for a reader who has asked for less motion


@dataclass
class Page:
    name: str
    title: str = ""
    body: str = ""
    sections: list[tuple[str, str]] = field(default_factory=list)  # anchor, heading
    figures: list[Figure] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)

    @property
    def number(self) -> int:
        return int(self.name[:2])

    def add_figure(self, output: NotebookNode) -> str:
        png = base64.b64decode(output.data["image/png"])
        notes = output.metadata.get("image/png", {})
        image = Image.open(io.BytesIO(png))
        stem = f"figures/{self.name}-{len(self.figures) + 1}"
        poster = f"{stem}-still.png" if getattr(image, "is_animated", False) else None
        width = notes.get("width", image.width)
        height = round(image.height * width / image.width)
        figure = Figure(f"{stem}.png", notes.get("alt", "A figure"), width, height, poster)
        self.figures.append(figure)
        self.files[figure.path] = png
        if poster:
            image.seek(getattr(image, "n_frames", 1) * 2 // 3)
            self.files[poster] = clips.encode([image])
        if states := output.data.get(SLIDER_TYPE):
            return fragment("slider", base=figure.path, alt=figure.alt, width=width, **states)
        return fragment("figure", figure=figure)


def convert(notebook: NotebookNode, name: str) -> Page:
    page = Page(name)
    filters: dict[str, Any] = {
        "markdown": markdown2html_mistune,
        "python": python,
        "figure": page.add_figure,
        "is_stagework": is_stagework,
    }
    template = STATIC.with_name("templates") / "notebook.html.j2"
    exporter = TemplateExporter(raw_template=template.read_text(encoding="utf-8"), filters=filters)
    soup = BeautifulSoup(exporter.from_notebook_node(notebook)[0], "html.parser")
    for link in soup.select("a.anchor-link"):
        link.decompose()
    for link in soup.select("a[href]"):
        link["href"] = re.sub(r"^(\w+)\.ipynb(#.*)?$", r"\1.html", str(link["href"]))
    for scrolling in soup.select("pre, .output:has(table)"):
        scrolling["tabindex"] = "0"  # so that a keyboard can reach what overflows
    for heading in soup.select("h2"):
        heading["id"] = anchor = re.sub(r"\W+", "-", heading.get_text().lower()).strip("-")
        page.sections.append((anchor, heading.get_text()))
    title = soup.select_one("h1")
    page.title = title.extract().get_text() if title else name
    page.body = str(soup)
    return page


def is_stagework(source: str) -> bool:
    """Whether a cell only opens the chapter or asks for a figure, which tells a reader nothing."""
    try:
        statements = ast.parse(source).body
    except SyntaxError:
        return False
    return "open_chapter(" in source or all(
        isinstance(node, ast.Expr) and ast.unparse(node).partition(".")[0] in STAGEHANDS
        for node in statements
    )
