"""Fill a workspace from a course, and keep it up to date without losing anyone's work."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from arcade_dojo import __version__
from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.course.editing.renewal import renew
from arcade_dojo.course.editing.saves import forget_saves
from arcade_dojo.course.edition import OWN_COURSE, SETTINGS, Course, installed_course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.migration import migrate
from arcade_dojo.course.releases import forget_release, take_release
from arcade_dojo.course.source import decode, parse
from arcade_dojo.course.starters import starter
from arcade_dojo.course.storage import digest, write_whole
from arcade_dojo.course.workspace import (
    SETTINGS_FORMAT,
    Workspace,
    read_settings,
    require_workspace,
)

PYTEST_SETTINGS = b"[pytest]\ntestpaths = chapters\n"


@dataclass(frozen=True)
class Changes:
    added: list[Path] = field(default_factory=list)
    updated: list[Path] = field(default_factory=list)
    backups: list[Path] = field(default_factory=list)
    new_tasks: list[tuple[Chapter, Task]] = field(default_factory=list)
    lost_tasks: list[tuple[Chapter, Task]] = field(default_factory=list)  # the new course lacks
    lost_chapters: list[Chapter] = field(default_factory=list)
    docstrings: list[tuple[Chapter, Task]] = field(default_factory=list)  # that were renewed
    # The parts of an exercise that stay unlike the course's, and a copy of today's starter.
    kept: list[tuple[Chapter, list[str], Path]] = field(default_factory=list)
    unreadable: list[Chapter] = field(default_factory=list)  # so it could not be renewed
    already_later: list[Chapter] = field(default_factory=list)  # than this release, so kept


def fill_workspace(root: Path, course: Course, *, update: bool) -> Changes:
    """Add what is missing. With `update`, also renew the course's files and the exercises."""
    if root.exists() and not root.is_dir():
        raise DojoError(f"{root} is a file. Choose the name of a folder for the workspace.")
    if (root / SETTINGS).exists():
        migrate(root)
    settings, changes = read_settings(root), Changes()
    before = _chapters_so_far(root) if update and settings else []
    if course.is_release and (update or not settings):
        course, later = take_release(root, course)
        changes.already_later.extend(map(course.chapter, later))
    elif update:
        forget_release(root)
    _note_losses(before, course, changes)
    workspace, files = Workspace(root, course), dict(course_files(course))
    given: dict[str, str] = settings.get("files", {})
    for name, content in files.items():
        path = root / name
        is_theirs_to_change = name in course.game_files or path.suffix == ".ipynb"
        if not path.exists():
            write_whole(path, content)
            changes.added.append(path)
        elif not update or path.name in ("exercise.py", "pytest.ini"):
            continue
        elif path.read_bytes() != content:
            if digest(path.read_bytes()) == given.get(name):
                write_whole(path, content)
            elif is_theirs_to_change and digest(content) == given.get(name):
                continue  # the student's change, with nothing newer to replace it
            elif backup := workspace.replace(path, content):
                changes.backups.append(backup)
            changes.updated.append(path)
        given[name] = digest(content)
    for chapter in course.chapters:
        if update or workspace.exercise(chapter) in changes.added:
            _update_exercise(workspace, chapter, given, changes)
    if update or not settings:
        edition = None if course == installed_course() else str(course.root)
        edition = OWN_COURSE.as_posix() if course.is_release else edition
        settings = {"version": __version__, "course": edition}
    SETTINGS_FORMAT.write(root / SETTINGS, {**settings, "files": given})
    return changes


def restore_starter(workspace: Workspace, chapter: Chapter) -> Path | None:
    """Put the starter in the exercise's place, and return the backup of what was there."""
    backup = workspace.replace(workspace.exercise(chapter), starter(chapter).encode())
    write_whole(_as_given(workspace, chapter), starter(chapter))
    forget_saves(workspace, chapter)
    return backup


def course_files(course: Course) -> Iterator[tuple[str, bytes]]:
    """What a student is given, by its path in their workspace."""
    yield "pytest.ini", PYTEST_SETTINGS
    paths = [p for p in course.root.glob("notebooks/*.ipynb") if p.name not in course.replaced]
    paths += course.root.glob("assets/**/*")
    for chapter in course.chapters:
        # Made afresh, because the exercise.py in a clone may hold its owner's answers.
        yield f"chapters/{chapter.name}/exercise.py", starter(chapter).encode()
        # Any other file of checks is the instructor's, however its name is misspelled.
        inside = set(chapter.folder.rglob("*")) - set(chapter.other_check_files)
        paths += inside - {chapter.hidden_checks}
    for path in sorted(paths):
        name = path.relative_to(course.root)
        unwanted = any(part.startswith((".", "__pycache__", "exercise")) for part in name.parts)
        if path.is_file() and not unwanted:
            yield name.as_posix(), path.read_bytes()


def _chapters_so_far(root: Path) -> list[Chapter]:
    with contextlib.suppress(DojoError):  # an update is also how a lost course is replaced
        return require_workspace(root).chapters
    return []


def _note_losses(before: list[Chapter], course: Course, changes: Changes) -> None:
    tasks = {each.name: {task.id for task in each.tasks} for each in course.chapters}
    for chapter in before:
        if chapter.name in tasks:
            lost = (task for task in chapter.tasks if task.id not in tasks[chapter.name])
            changes.lost_tasks.extend((chapter, task) for task in lost)
        else:
            changes.lost_chapters.append(chapter)


def _as_given(workspace: Workspace, chapter: Chapter) -> Path:
    """The starter that an exercise began as, by which an update tells what the student changed."""
    return workspace.private / "starters" / f"{chapter.name}.txt"


def _update_exercise(
    workspace: Workspace, chapter: Chapter, given: dict[str, str], changes: Changes
) -> None:
    path, base = workspace.exercise(chapter), _as_given(workspace, chapter)
    name, fresh = path.relative_to(workspace.root).as_posix(), starter(chapter).encode()
    content = path.read_bytes()
    if content == fresh or digest(content) == given.get(name):  # not begun
        if content != fresh:
            write_whole(path, fresh)
            changes.updated.append(path)
        given[name] = digest(fresh)
        write_whole(base, fresh)
        return
    began_as = _read_starter(base)
    try:
        renewal = renew(content, chapter, began_as)
    except (SyntaxError, RecursionError):
        if began_as != starter(chapter):
            changes.unreadable.append(chapter)
        return
    if renewal.content != content and (backup := workspace.replace(path, renewal.content)):
        changes.backups.append(backup)
        changes.updated.append(path)
    changes.new_tasks.extend((chapter, task) for task in renewal.new_tasks)
    changes.docstrings.extend((chapter, task) for task in renewal.docstrings)
    if renewal.kept:
        write_whole(latest := base.with_name(f"{chapter.name}-latest.py"), fresh)
        changes.kept.append((chapter, renewal.kept, latest))
    if renewal.as_given:
        write_whole(base, renewal.as_given)


def _read_starter(path: Path) -> str:
    """Without it an update renews less, so a lost or damaged one is no reason to stop."""
    with contextlib.suppress(FileNotFoundError, SyntaxError):
        parse(source := decode(path.read_bytes()))
        return source
    return ""
