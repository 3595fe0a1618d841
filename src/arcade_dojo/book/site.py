"""Build the book as static pages that load nothing from the network."""

from collections.abc import Callable
from pathlib import Path

from arcade_dojo import __version__
from arcade_dojo.book import notebooks
from arcade_dojo.book.markup import STATIC, templates
from arcade_dojo.book.pages import convert
from arcade_dojo.course.edition import Course, installed_course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.storage import write_whole

# Told before each cell runs: the notebook's name, the cells done, and the cells in all.
OnProgress = Callable[[str, int, int], object]


def build(course: Course, out: Path, *, execute: bool, on_progress: OnProgress) -> Path:
    """Write the site, and return its front page. Nothing is written unless every notebook ran."""
    paths = sorted((course.root / "notebooks").glob("[0-9][0-9]_*.ipynb"))
    if not paths:
        raise DojoError(f"There are no notebooks in {course.root / 'notebooks'}.")
    front = out / "index.html"
    if front.exists() and b"Arcade Dojo" not in front.read_bytes():
        raise DojoError(f"{front} belongs to another site. Choose a different folder with --out.")
    out.mkdir(parents=True, exist_ok=True)  # a bad folder is found before the long part
    books = {path: notebooks.read(path) for path in paths}
    total, done = sum(len(book.cells) for book in books.values()), 0
    pages = []
    for path, book in books.items():
        if execute:

            def on_cell(index: int, name: str = path.name, before: int = done) -> None:
                on_progress(name, before + index, total)

            notebooks.execute(book, path.name, course, on_cell)
        pages.append(convert(book, path.stem))
        done += len(book.cells)
        on_progress(path.name, done, total)

    style = "".join((STATIC / name).read_text("utf-8") for name in ("fragments.css", "book.css"))
    shared = {"pages": pages, "version": __version__, "style": style}

    def write_page(target: Path, template: str, **values: object) -> None:
        html = templates.get_template(template).render(shared | values)
        write_whole(target, html)

    for previous, page, following in zip([None, *pages], pages, [*pages[1:], None], strict=False):
        for name, content in page.files.items():
            write_whole(out / name, content)
        target = out / f"{page.name}.html"
        write_page(target, "chapter.html", page=page, previous=previous, next=following)
    write_whole(out / "book.js", (STATIC / "book.js").read_bytes())
    write_whole(out / "mark.png", (installed_course().root / "assets" / "mark.png").read_bytes())
    summaries = {chapter.number: chapter.summary for chapter in course.chapters}
    write_page(front, "front.html", page=None, summaries=summaries)
    return front
