"""Set a kernel up for one chapter's notebook."""

import atexit
import functools
import os
from pathlib import Path
from typing import Any, NoReturn

from arcade_dojo import search_path
from arcade_dojo.book.notebook.lesson import Lesson
from arcade_dojo.book.notebook.outputs import BOOK_VARIABLE, publishing
from arcade_dojo.book.notebook.task_magic import register
from arcade_dojo.course.edition import Course
from arcade_dojo.course.migration import migrate
from arcade_dojo.course.workspace import Workspace, require_workspace
from arcade_dojo.stage import host
from arcade_dojo.workers.checker import Checker


def open_chapter(name: int | str) -> Lesson:
    """Begin a notebook. Call this before importing Arcade."""
    if publishing():
        course = Course(Path(os.environ[BOOK_VARIABLE]))
        workspace = Workspace(course.root, course)
    else:
        migrate(Path.cwd())
        workspace = require_workspace()
    course, chapter = workspace.course, workspace.course.chapter(name)
    search_path.use(search_path.SearchPath((course.root,)))
    host.prepare_offscreen()
    import arcade

    os.environ.pop("ARCADE_HEADLESS", None)  # or `!dojo play` would think there is no display
    arcade.run = _refuse_to_run
    lesson = Lesson(workspace, chapter, _checker(course, chapter.name, course.edition_of(chapter)))
    register(lesson)
    return lesson


def _refuse_to_run(*arguments: Any, **options: Any) -> NoReturn:
    raise RuntimeError("arcade.run() would freeze this notebook. To play here: lesson.play()")


@functools.cache
def _checker(course: Course, name: str, edition: str) -> Checker:
    """One however often the first cell is run, until an update changes the checks."""
    checker = Checker(course, [course.chapter(name)], warm=True)
    atexit.register(checker.close)
    return checker
