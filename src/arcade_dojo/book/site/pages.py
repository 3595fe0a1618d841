"""Turn one executed notebook into the body of a page."""

import base64
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from bs4 import BeautifulSoup
from nbconvert.filters import markdown2html_mistune
from nbformat import NotebookNode

from arcade_dojo.book import cells
from arcade_dojo.book.cards import card_for
from arcade_dojo.book.markup import templates
from arcade_dojo.book.notebook.outputs import SLIDER_TYPE
from arcade_dojo.book.site import pictures
from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.web.examples import drawable_figures, is_whole_game, runs_in_page


@dataclass
class Page:
    name: str
    chapter: Chapter | None
    title: str = ""
    body: str = ""
    sections: list[tuple[str, str]] = field(default_factory=list)  # anchor, heading
    figures: list[pictures.Figure] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    section_tasks: dict[str, list[str]] = field(default_factory=dict)  # task ids, by anchor

    @property
    def is_appendix(self) -> bool:
        return self.name.startswith("99_")

    @property
    def number(self) -> int:
        """The chapter's number. It is 0 for a page before the chapters (00) or after them (99)."""
        return 0 if self.is_appendix else int(self.name[:2])


def convert(notebook: NotebookNode, name: str, chapter: Chapter | None = None) -> Page:
    page = Page(name, chapter)
    parts = [
        markdown2html_mistune(cell.source) if cell.cell_type == "markdown" else _code(page, cell)
        for cell in notebook.cells
        if cell.cell_type != "raw"
    ]
    soup = BeautifulSoup("\n".join(parts), "html.parser")
    for link in soup.select("a.anchor-link"):
        link.decompose()
    for link in soup.select("a[href]"):
        link["href"] = _address_in_site(str(link["href"]))
    for scrolling in soup.select("pre, table"):
        scrolling["tabindex"] = "0"  # so that a keyboard can reach what overflows
    for code in soup.select("pre, code, .results table"):
        code["translate"] = "no"
    for listing in soup.select(".highlight"):
        if listing.parent is soup and is_whole_game(listing.get_text()):
            listing["data-game"] = ""
    _list_sections(page, soup)
    title = soup.select_one("h1")
    page.title = title.extract().get_text() if title else name
    page.body = str(soup)
    return page


def _slug(heading: str) -> str:
    return re.sub(r"\W+", "-", heading.lower()).strip("-")


def _address_in_site(address: str) -> str:
    """A link to a notebook, or to a heading as Jupyter names it, leads to that page or section."""
    if match := re.fullmatch(r"(?:(\w+)\.ipynb)?(?:#(.+))?", address):
        name, heading = match.groups()
        return (f"{name}.html" if name else "") + (f"#{_slug(unquote(heading))}" if heading else "")
    return address


def _list_sections(page: Page, soup: BeautifulSoup) -> None:
    seen: Counter[str] = Counter()
    tasks: list[str] = []
    for element in soup.find_all(["h2", "h3", "section"], recursive=False):
        if element.name == "section":
            tasks += element.get_attribute_list("data-task")
            continue
        slug = _slug(element.get_text())
        seen[slug] += 1
        element["id"] = anchor = slug if seen[slug] == 1 else f"{slug}-{seen[slug]}"
        if element.name == "h2":
            page.sections.append((anchor, element.get_text()))
            tasks = page.section_tasks[anchor] = []


def _part(macro: str, **values: Any) -> str:
    return str(getattr(templates.get_template("parts.html").module, macro)(**values))


def _code(page: Page, cell: NotebookNode) -> str:
    source, chapter = cell.source, page.chapter
    cards: list[str] = []
    checked: Task | None = None
    if chapter:
        tasks = [chapter.task(name) for name in cells.lesson_calls(source, "task") if name]
        cards = [_part("task", card=card_for(chapter, task)) for task in tasks]
        cards += [_part("play", chapter=chapter) for _ in cells.lesson_calls(source, "play")]
        checked = next((chapter.task(n) for n in cells.lesson_calls(source, "check") if n), None)
    texts, figures = [], []
    for output in cell.outputs:
        if "image/png" in output.get("data", {}):
            figures.append(_figure(page, output, checked))
        elif not (cards and "text/html" in output.get("data", {})):  # the notebook's own card
            texts.append(_text(output))
    if cells.is_hidden(source):
        return "".join([*cards, *texts, *figures])
    shown = cells.without_figures(source, drawable_figures(chapter) if chapter else ())
    listing = _part(
        "listing",
        source=shown,
        names=cells.opening_names(shown),
        runnable=runs_in_page(shown),
        redraws=shown == source.strip("\n") and bool(figures),
        outputs=texts,
    )
    return "".join([listing, *cards, *figures])


def _text(output: NotebookNode) -> str:
    if output.output_type == "stream":
        return _part("printed", text=output.text)
    if output.output_type == "error":
        return _part("printed", text=f"{output.ename}: {output.evalue}")
    if "text/html" in output.data:
        return f'<div class="output">{output.data["text/html"]}</div>'
    return _part("printed", text=output.data.get("text/plain", ""))


def _figure(page: Page, output: NotebookNode, checked: Task | None) -> str:
    figure, files = pictures.extract(output, page.name)
    page.figures.append(figure)
    page.files |= files
    if states := output.data.get(SLIDER_TYPE):
        changes = [base64.b64decode(change) for change in states["changes"]]
        paths = [pictures.path_for(change, page.name) for change in changes]
        page.files |= zip(paths, changes, strict=True)
        return _part("slider", figure=figure, states=states, paths=paths)
    if checked:
        halves = pictures.halves(files[figure.path])
        return _part("pair", figure=figure, task=checked, halves=halves)
    return _part("lone", figure=figure)
