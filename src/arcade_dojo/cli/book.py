"""`dojo notebook` and `dojo site`."""

import contextlib
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from arcade_dojo.cli.options import ChapterName, CourseFolder, mention_new_chapters
from arcade_dojo.cli.terminal import progress_bar, say
from arcade_dojo.course.choice import chapter_in, course_in_use
from arcade_dojo.course.workspace import require_workspace

BOOK_PORT = 8640  # always the same, because a browser keeps a reader's work by address


def notebook(
    chapter: ChapterName = None,
    browser: Annotated[
        bool, typer.Option(help="Open a browser, or only print the address.")
    ] = True,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The first port to try.")] = 8888,
) -> None:
    """Open a chapter's notebook in JupyterLab, or `welcome`, `primer` or `glossary`."""
    from arcade_dojo.book.notebook import jupyter

    workspace = require_workspace()
    name = jupyter.opening_notebook(workspace, chapter)
    name = name or chapter_in(workspace, chapter).notebook_name
    jupyter.require_notebook(workspace, name)
    mention_new_chapters(workspace)
    say(f"Opening {name}. Leave this running while you work. To stop it, press Ctrl+C twice.")
    jupyter.run_lab(workspace, name, browser=browser, port=port)


def site(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to put it.")] = Path("site"),
    execute: Annotated[bool, typer.Option(help="Run the notebooks, or use stored outputs.")] = True,
    open_it: Annotated[bool, typer.Option("--open", help="Open it in a browser.")] = False,
    course: CourseFolder = None,
    serve: Annotated[bool, typer.Option("--serve", help="Serve it to this computer.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to serve on.")] = BOOK_PORT,
    plain: Annotated[
        bool, typer.Option("--plain", help="For reading only: fetch nothing.")
    ] = False,
    with_solutions: Annotated[
        bool,
        typer.Option("--with-solutions", help="Publish your own solutions and hints too."),
    ] = False,
) -> None:
    """Build the book as a static site, in which a reader can write, check and play."""
    from arcade_dojo.book.handouts.handout import numbered
    from arcade_dojo.book.site.build import publish

    edition = course_in_use(course)
    with progress_bar() as show:
        book = publish(
            edition,
            out,
            execute=execute,
            plain=plain,
            with_solutions=with_solutions,
            on_progress=show,
        )
    for note in book.notes:
        say(note, "yellow")
    if book.private and with_solutions:
        say(f"Anyone can read your own solutions to {numbered(book.private)} in it.", "yellow")
    elif book.private:
        say(
            f"The solutions to {numbered(book.private)} are not the stock course's, so the book "
            "leaves them out. To publish them, add --with-solutions."
        )
    say(f"The book is ready: {book.front}")
    if book.live and book.live.outside:
        say("There is no npm here, so its pages will load Python and the editor from a CDN.")
    if serve or (open_it and book.live):
        serve_folder(book.front.parent, port, open_it)
    elif open_it:
        webbrowser.open(book.front.as_uri())
    elif book.live:
        say("Put that folder on any web host, or add --serve to use it on this computer.")


def serve_folder(folder: Path, port: int, open_it: bool) -> None:
    from arcade_dojo.book.site.server import BookServer

    try:
        server = BookServer(folder, port)
    except OSError as error:
        server = BookServer(folder, 0)
        say(
            f"Port {port} cannot be used ({error.strerror}). A browser keeps work by address, "
            "so what was written there will not show at this one.",
            "yellow",
        )
    with server, contextlib.suppress(KeyboardInterrupt):
        say(f"It is at {server.url}\nLeave this running while you work; Ctrl+C stops it.")
        if open_it:  # a browser in the terminal does not return until it is closed
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
