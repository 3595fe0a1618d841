"""The course and the student's files, where static/worker/disk.js puts them."""

from pathlib import Path

from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.edition import Course
from arcade_dojo.course.starters import starter
from arcade_dojo.course.work import Work, gather
from arcade_dojo.course.workspace import Workspace
from arcade_dojo.web.runtime.player.loop import WORK

COURSE = Course(Path("/course"))
WORKSPACE = Workspace(WORK, COURSE)
SCRATCH = Path("/tmp")


def work_on(chapter: Chapter) -> Work:
    """Their answer, which is the starter until they have changed it."""
    is_begun = WORKSPACE.exercise(chapter).exists()
    return gather(WORKSPACE, chapter, None if is_begun else starter(chapter).encode())
