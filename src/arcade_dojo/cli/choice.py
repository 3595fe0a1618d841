"""Arguments that several commands share, and the file and chapter that they choose."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.edition import Course, installed_course, open_course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.progress import Progress
from arcade_dojo.course.source import chapter_of, read_capped
from arcade_dojo.course.workspace import Workspace, find_workspace, require_workspace

ChapterName = Annotated[
    str | None,
    typer.Argument(metavar="[CHAPTER]", help="A number or a name. Default: the first unfinished."),
]
Solution = Annotated[bool, typer.Option("--solution", help="Use the reference solution.")]
File = Annotated[Path | None, typer.Option("--file", help="Use this file in place of exercise.py.")]
CourseFolder = Annotated[
    Path | None, typer.Option("--course", metavar="DIR", help="Use your own edition of the course.")
]


@dataclass(frozen=True)
class Choice:
    course: Course
    chapter: Chapter
    file: Path
    workspace: Workspace | None  # None for the solution, which owes nothing to anyone's work

    @property
    def is_own(self) -> bool:
        return self.workspace is not None and self.file == self.workspace.exercise(self.chapter)

    def read(self) -> bytes:
        if self.workspace and self.is_own:
            return self.workspace.read_exercise(self.chapter)
        return read_capped(self.file)


def course_in_use(folder: Path | None = None) -> Course:
    if folder:
        return open_course(folder)
    workspace = find_workspace(Path.cwd())
    return workspace.course if workspace else installed_course()


def chapter_in(workspace: Workspace, name: str | None) -> Chapter:
    return workspace.course.chapter(name) if name else Progress(workspace).next_chapter()


def choose(name: str | None, solution: bool, file: Path | None) -> Choice:
    if solution and file:
        raise DojoError("Choose one of --solution and --file, not both.")
    if not solution and not file:
        own = require_workspace()
        chapter = chapter_in(own, name)
        return Choice(own.course, chapter, own.exercise(chapter), own)
    if file and not file.is_file():
        raise DojoError(f"There is no file at {file}.")
    workspace, course = find_workspace(Path.cwd()), course_in_use()
    if name:
        chapter = course.chapter(name)
    elif file and (recognised := chapter_of(read_capped(file), course.chapters)):
        chapter = recognised
    else:
        chapter = chapter_in(workspace, None) if workspace else course.chapters[0]
    if file:
        return Choice(course, chapter, file.resolve(), workspace)
    return Choice(course, chapter, chapter.solution, None)
