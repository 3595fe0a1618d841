"""Build the book as static pages, for any host and any path on it."""

import contextlib
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode

from arcade_dojo import __version__
from arcade_dojo.book import notebooks, stored
from arcade_dojo.book.handouts import handout, public_edition
from arcade_dojo.book.handouts.handout import OnProgress
from arcade_dojo.book.markup import STATIC, templates
from arcade_dojo.book.site import earlier_site, live, search
from arcade_dojo.book.site.live import Live, offline_worker
from arcade_dojo.book.site.pages import Page, convert
from arcade_dojo.course import out_folder, stock
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.edition import Course, installed_course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.out_folder import OutFolder
from arcade_dojo.course.storage import digest
from arcade_dojo.studio import link_page, site_files
from arcade_dojo.web.build.packages import PartsUnavailableError
from arcade_dojo.workers.checker import Checker


@dataclass
class Book:
    front: Path
    private: list[Chapter]  # whose solutions are not the stock course's
    live: Live | None = None
    notes: list[str] = field(default_factory=list)


def publish(
    edition: Course,
    out: Path,
    *,
    execute: bool = True,
    plain: bool = False,
    with_solutions: bool = False,
    on_progress: OnProgress = lambda *step: None,
) -> Book:
    """Write the book of an edition, keeping back the solutions that are its instructor's own."""
    book = Book(out.resolve() / "index.html", [*filter(stock.is_private, edition.chapters)])
    with _claim(edition, out) as folder, tempfile.TemporaryDirectory(prefix="dojo-") as scratch:
        if execute:
            _require_opengl(edition)
        course, books = edition, _notebooks(edition, execute, on_progress)
        if book.private and not with_solutions:
            course = Course(Path(scratch).resolve())
            book.notes += public_edition.write(edition, course, books, not plain, on_progress)
        try:
            book.live = None if plain else live.prepare(course, lambda s: on_progress(s, 0, 1))
        except PartsUnavailableError as error:
            book.notes += [str(error)]
            book.notes += ["So this book is for reading only, without editors, checks or games."]
        folder.replace_all(_files(_pages(course, books), book.live))
    return book


@contextlib.contextmanager
def _claim(course: Course, out: Path) -> Iterator[OutFolder]:
    if not course.notebooks:
        raise DojoError(f"There are no notebooks in {course.root / 'notebooks'}.")
    handout.refuse_inside(course, out)
    with out_folder.claim(out, "site", earlier=earlier_site.files, beside_others=True) as folder:
        # An old page that this build cannot delete might show a solution that it must not.
        copies = [path.name for path in out.glob("*.html") if earlier_site.shows_solutions(path)]
        folder.require(["index.html", *folder.changed(), *copies])
        yield folder


def _require_opengl(course: Course) -> None:
    with Checker(course, course.chapters[:1]) as checker:
        if checker.no_opengl:
            raise DojoError(f"{checker.no_opengl}\nOr use the stored figures: --no-execute")


def _notebooks(course: Course, execute: bool, on_progress: OnProgress) -> dict[str, NotebookNode]:
    books = {path.name: stored.read(path) for path in course.notebooks}
    total, done = sum(len(book.cells) for book in books.values()), 0
    for name, book in books.items():
        if execute:

            def on_cell(index: int, name: str = name, before: int = done) -> None:
                on_progress(name, before + index, total)

            notebooks.execute(book, name, course, on_cell)
        done += len(book.cells)
        on_progress(name, done, total)
    return books


def _pages(course: Course, books: dict[str, NotebookNode]) -> list[Page]:
    chapters = {chapter.notebook_name: chapter for chapter in course.chapters}
    return [convert(book, Path(name).stem, chapters.get(name)) for name, book in books.items()]


def _files(pages: list[Page], live: Live | None) -> dict[str, bytes]:
    """Everything that the site holds, by its path."""
    files = {name: content for page in pages for name, content in page.files.items()}
    files["mark.png"] = (installed_course().root / "assets" / "mark.png").read_bytes()
    files["book.js"] = b"\n".join(map(Path.read_bytes, sorted(STATIC.glob("reading/*.js"))))
    files["search.js"] = search.index_script(pages).encode()
    # An address changes with its file, so that a new page never meets an old script in a cache.
    addresses = {name: f"{name}?v={digest(files[name])[:10]}" for name in ("book.js", "search.js")}
    sheets = ["book.css", "live.css", "timeline.css"] if live else ["book.css"]
    shared = {
        "pages": pages,
        "version": __version__,
        "style": "\n".join((STATIC / name).read_text("utf-8") for name in sheets),
        "script": addresses["book.js"],
        "search_index": addresses["search.js"],
        "live": live,
    }

    def render(template: str, **values: object) -> bytes:
        return templates.get_template(template).render(shared | values).encode()

    for previous, page, following in zip([None, *pages], pages, [*pages[1:], None], strict=False):
        html = render("chapter.html", page=page, previous=previous, next=following)
        files[f"{page.name}.html"] = html
    files["index.html"] = render("front.html", page=None)
    if live:
        style = f"{shared['style']}\n{site_files.style()}"
        files["studio.html"] = render("studio.html", page=None, style=style)
        files[link_page.NAME] = link_page.page(live.folder, live.imports)
        worker = offline_worker(live, {addresses.get(n, n): c for n, c in files.items()})
        files = live.files | files | {"offline-worker.js": worker}  # pages after what they load
    return files
