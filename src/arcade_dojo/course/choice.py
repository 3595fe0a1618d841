"""The course, the chapter and the file that a command is about."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from arcade_dojo.course.chapter import GIVEN, MEDIA, Chapter
from arcade_dojo.course.edition import Course, installed_course, open_course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.game_files.needs import TOOLS
from arcade_dojo.course.progress import Progress
from arcade_dojo.course.source import chapter_of, read_capped
from arcade_dojo.course.starters import reference
from arcade_dojo.course.work import MAX_FILES, Work, from_file, gather
from arcade_dojo.course.workspace import Workspace, find_workspace, news_of, require_workspace

# A game may write its own score to a text file, and that must not start it again.
GAME_FILES = (".py", *MEDIA)
NEW_GAME = re.compile(rb"^def new_game\(\s*\w+(\s*:[^,)]*)?,?\s*\)", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class Choice:
    course: Course
    chapter: Chapter
    file: Path
    workspace: Workspace | None  # None for the solution, which owes nothing to anyone's work
    is_named: bool = True  # False if the chapter is only a guess

    @property
    def is_own(self) -> bool:
        return self.workspace is not None and self.file == self.workspace.exercise(self.chapter)

    @property
    def has_new_game(self) -> bool:
        """Whether it starts as a chapter does, with `new_game(rng)`."""
        return self.is_own or bool(NEW_GAME.search(read_capped(self.file)))

    @property
    def is_a_chapter(self) -> bool:
        """Whether it is an answer to its chapter, and not some other Arcade program."""
        return self.is_own or (self.is_named and self.has_new_game)

    def work(self) -> Work:
        if self.workspace and self.is_own:
            return gather(self.workspace, self.chapter)
        return from_file(self.file, self.chapter, self.workspace)

    def folders(self) -> list[Path]:
        """Where its files are most often saved."""
        folders = [self.file.parent, self.file.with_name(GIVEN)]
        folders += [self.workspace.root / "assets"] if self.workspace else []
        return [folder for folder in folders if folder.is_dir()]

    def stamps(self) -> dict[str, bytes]:
        """Something that changes with each file that a game uses in place, beside its `work`."""
        stamps = {}
        for folder, inner, names in islice(os.walk(self.file.parent), 0 if self.is_own else 50):
            inner[:] = sorted(name for name in inner if not TOOLS.fullmatch(name))
            for path in (Path(folder, name) for name in sorted(names)[:MAX_FILES]):
                if path.suffix.lower() in GAME_FILES and path != self.file and path.exists():
                    stamps[str(path)] = str(path.stat().st_mtime_ns).encode()
        return stamps


def course_in_use(folder: Path | None = None) -> Course:
    if folder:
        return open_course(folder)
    workspace = find_workspace(Path.cwd())
    return workspace.course if workspace else installed_course()


def chapter_in(workspace: Workspace, name: str | None) -> Chapter:
    chapter = workspace.course.chapter(name) if name else Progress(workspace).next_chapter()
    if chapter in workspace.new_chapters:
        raise DojoError(news_of(chapter))
    return chapter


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
    recognised = chapter_of(read_capped(file), course.chapters) if file else None
    if name:
        chapter = course.chapter(name)
    elif recognised:
        chapter = recognised
    else:
        chapter = chapter_in(workspace, None) if workspace else course.chapters[0]
    if file:
        # A chapter's own file, named from outside its workspace, is still that workspace's.
        home = find_workspace(file) if file.name == "exercise.py" else None
        if home and home.course == course and home.exercise(chapter) == file.resolve():
            workspace = home
        return Choice(course, chapter, file.resolve(), workspace, bool(name or recognised))
    reference(chapter)  # which says so if there is none
    return Choice(course, chapter, chapter.solution, None)


def chosen_chapters(course: Course, names: Sequence[str] | None) -> list[Chapter]:
    wanted = {course.chapter(name).name for name in names or ()}
    return [chapter for chapter in course.chapters if chapter.name in wanted or not wanted]
