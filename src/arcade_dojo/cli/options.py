"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from arcade_dojo.cli.terminal import say
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.workspace import Workspace, news_of

ChapterName = Annotated[
    str | None,
    typer.Argument(metavar="[CHAPTER]", help="A number or a name. Default: the first unfinished."),
]
Solution = Annotated[bool, typer.Option("--solution", help="Use the reference solution.")]
File = Annotated[Path | None, typer.Option("--file", help="Use this file in place of exercise.py.")]
Chapters = Annotated[
    list[str] | None, typer.Option("--chapter", metavar="N", help="May be given more than once.")
]
NoSandbox = Annotated[
    bool,
    typer.Option("--no-sandbox", help="Run submissions with all your rights. Never remembered."),
]
CourseFolder = Annotated[
    Path | None, typer.Option("--course", metavar="DIR", help="Use your own edition of the course.")
]


def mention_new_chapters(workspace: Workspace | None) -> None:
    for chapter in workspace.new_chapters if workspace else ():
        say(news_of(chapter))


def say_isolation(no_sandbox: bool) -> None:
    from arcade_dojo.workers.isolation import choose

    say(str(choose(no_sandbox)), "yellow" if no_sandbox else "dim")


def zip_path(path: Path) -> Path:
    if path.suffix.lower() != ".zip":
        raise DojoError(f"--out names a zip, so it must end in .zip: not {path}.")
    return path
