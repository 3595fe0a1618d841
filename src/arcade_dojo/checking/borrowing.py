"""Let a chapter run on earlier ones: the student's where they pass, and else the reference."""

import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from arcade_dojo.checking.program import Program, guarded
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.edition import Course, installed_course
from arcade_dojo.course.progress import Progress
from arcade_dojo.course.source import decode
from arcade_dojo.course.starters import reference
from arcade_dojo.course.workspace import Workspace, find_workspace

Loans = dict[str, tuple[str, bool]]  # chapter's name: (its source, whether it is the student's)


@dataclass(frozen=True)
class Borrowed:
    module: ModuleType
    yours: bool


_loans: Loans = {}


def lend(loans: Loans) -> None:
    """Decide what `borrow` will find in this process."""
    _loans.update(loans)


def borrow(borrower: str, name: str) -> Borrowed:
    """Import the chapter `name`, which the chapter `borrower` lists under `builds_on`."""
    if name not in _loans:  # started as `python exercise.py`, so nobody has chosen yet
        workspace = find_workspace(Path(sys.argv[0]), Path.cwd())
        course = workspace.course if workspace else installed_course()
        chapter = course.chapter(borrower)
        lend(earned(workspace, chapter) if workspace else references(course, chapter))
    source, yours = _loans[name]
    with guarded():  # a file that calls main() as it is imported must not start its own game
        return Borrowed(Program(source, name).load(), yours)


def references(course: Course, chapter: Chapter) -> Loans:
    return {name: (reference(course.chapter(name)), False) for name in chapter.builds_on}


def earned(workspace: Workspace, chapter: Chapter) -> Loans:
    """Choose the student's file for each chapter that it finishes, checking any that changed."""
    from arcade_dojo.checking.checker import Checker

    course, progress = workspace.course, Progress(workspace)
    earlier = [course.chapter(name) for name in chapter.builds_on]
    earlier = [each for each in earlier if workspace.exercise(each).exists()]
    if changed := [each for each in earlier if not progress.is_current(each)]:
        with Checker(course, changed) as checker:
            for each in changed:
                checker.check_workspace(workspace, each)
    return references(course, chapter) | {
        each.name: (decode(workspace.read_exercise(each)), True)
        for each in earlier
        if progress.passed(each) and progress.next_task(each) is None
    }
