"""Fill a workspace from a course, and keep it up to date without losing anyone's work."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from arcade_dojo import __version__
from arcade_dojo.course.edition import Course, installed_course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.starters import starter
from arcade_dojo.course.storage import digest, read_record, write_record, write_whole
from arcade_dojo.course.workspace import SETTINGS, Workspace

PYTEST_SETTINGS = b"[pytest]\ntestpaths = chapters\n"


@dataclass(frozen=True)
class Changes:
    added: list[Path] = field(default_factory=list)
    updated: list[Path] = field(default_factory=list)
    backups: list[Path] = field(default_factory=list)


def furnish(root: Path, course: Course, *, update: bool) -> Changes:
    """Add what is missing. With `update`, also renew all but the exercises."""
    if root.exists() and not root.is_dir():
        raise DojoError(f"{root} is a file. Choose the name of a folder for the workspace.")
    workspace, changes = Workspace(root, course), Changes()
    settings = read_record(root / SETTINGS)
    given: dict[str, str] = settings.get("files", {})
    for name, content in _files(course):
        path = root / name
        if not path.exists():
            write_whole(path, content)
            changes.added.append(path)
        elif not update or path.name in ("exercise.py", "pytest.ini"):
            continue
        elif path.read_bytes() != content:
            if digest(path.read_bytes()) == given.get(name):
                write_whole(path, content)
            elif backup := workspace.replace(path, content):
                changes.backups.append(backup)
            changes.updated.append(path)
        given[name] = digest(content)
    if update or not settings:
        edition = None if course == installed_course() else str(course.root)
        settings = {"version": __version__, "course": edition}
    write_record(root / SETTINGS, {**settings, "files": given})
    return changes


def _files(course: Course) -> Iterator[tuple[str, bytes]]:
    yield "pytest.ini", PYTEST_SETTINGS
    for chapter in course.chapters:
        # Made afresh, because the exercise.py in a clone may hold its owner's answers.
        yield f"chapters/{chapter.name}/exercise.py", starter(chapter).encode()
    for pattern in ("chapters/*/**/*", "notebooks/*.ipynb", "assets/**/*"):
        for path in sorted(course.root.glob(pattern)):
            name = path.relative_to(course.root)
            unwanted = any(part.startswith((".", "__pycache__", "exercise")) for part in name.parts)
            if path.is_file() and not unwanted:
                yield name.as_posix(), path.read_bytes()
