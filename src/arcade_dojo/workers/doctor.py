"""Try what the course needs of this machine, and say what is wrong."""

import platform
from collections.abc import Iterator
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import TYPE_CHECKING

from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.choice import course_in_use
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.progress import Progress
from arcade_dojo.course.starters import reference, starter
from arcade_dojo.course.work import gather
from arcade_dojo.course.workspace import Workspace, find_workspace, news_of
from arcade_dojo.stage import fonts, host, versions
from arcade_dojo.workers.isolation import InBrowser, Isolation, choose

if TYPE_CHECKING:
    from arcade_dojo.workers.checker import Checker

Finding = tuple[bool | None, str]  # well, wrong or only worth knowing; and what to say
REINSTALL = "Run the README's `pip install` line again."


def findings() -> Iterator[Finding]:
    yield True, f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
    yield _arcade()
    if not host.has_display():
        yield None, "There is no display, so `dojo play` records a clip in place of a window"
    if not fonts.can_draw(fonts.JAPANESE):
        yield None, fonts.advice()
    try:
        from arcade_dojo.workers.checker import Checker

        course, workspace = course_in_use(), find_workspace(Path.cwd())
        if workspace:
            yield from _files(workspace)
        else:
            yield None, "This folder is not in a workspace. `dojo init my-dojo` makes one"
        with Checker(course) as checker:
            yield not checker.no_opengl, checker.no_opengl or "OpenGL draws, so pixels are checked"
            yield from (_trial(checker, each) for each in (workspace or course).chapters)
        if course.chapters[0].has_solution:  # a release cannot grade anybody
            well, said = _sandbox(course)
            is_a_students = workspace and workspace.root != course.root
            yield (None if is_a_students and not well else well), said
    except ImportError as error:
        yield False, f"A library is missing or damaged ({error}). {REINSTALL}"
    except (DojoError, OSError) as error:
        yield False, _sentence(error)


def _arcade() -> Finding:
    try:
        installed = version("arcade")
    except PackageNotFoundError:
        return False, f"Arcade is not installed. {REINSTALL}"
    if versions.is_supported(installed):
        return True, f"Arcade {installed}"
    return False, f"Arcade is {installed}, but the course needs {versions.SUPPORTED}. {REINSTALL}"


def _files(workspace: Workspace) -> Iterator[Finding]:
    yield True, f"Workspace: {workspace.root}"
    try:
        Progress(workspace).try_saving()
    except (DojoError, OSError) as error:
        yield False, f"`dojo check` cannot save your progress. {_sentence(error)}"
    yield from ((None, news_of(chapter)) for chapter in workspace.new_chapters)
    for chapter in workspace.chapters:
        yield from ((False, note) for note in workspace.strays(chapter))
        try:
            gather(workspace, chapter)
        except (DojoError, OSError) as error:
            yield False, _sentence(error)


def _trial(checker: "Checker", chapter: Chapter) -> Finding:
    """Check a file whose verdict is known: the solution or, where there is none, the starter."""
    known = reference(chapter) if chapter.has_solution else starter(chapter)
    expected = {"passed", "not_checked"} | (set() if chapter.has_solution else {"todo"})
    result = checker.check(chapter, known.encode())
    odd = next((task for task in result.tasks if task.status not in expected), None)
    if odd is None:
        return True, f"Chapter {chapter.number}'s checks work"
    said = "\n".join(result.error or odd.messages)
    return False, (
        f"Chapter {chapter.number}, task {odd.number}: the check refuses the course's own file. "
        "That is this machine's or the course's doing, not yours. Show this to your instructor:"
        f"\n{said}"
    )


def _sandbox(course: Course) -> Finding:
    """Whether `dojo grade` can confine submissions here."""
    from arcade_dojo.workers.checker import Checker

    if (isolation := choose()) is Isolation.BROWSER:
        try:
            with Checker(course, course.chapters[:1], timeout=30, sandbox=InBrowser()) as checker:
                well, said = _trial(checker, course.chapters[0])
        except DojoError as error:
            well, said = False, str(error)
        if not well:
            return False, f"Only an instructor needs this, for `dojo grade`. {said}"
    return True, f"`dojo grade` has a sandbox. {isolation}"


def _sentence(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error)
