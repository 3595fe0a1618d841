"""The folder in which a student works: finding it, and changing its files safely."""

import itertools
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from arcade_dojo.course.chapter import GIVEN, Chapter
from arcade_dojo.course.edition import (
    CHAPTER_FILES,
    OWN_COURSE,
    RELEASE,
    SETTINGS,
    Course,
    installed_course,
    is_course,
    is_edition,
    open_course,
    own_course,
)
from arcade_dojo.course.errors import DamagedFileError, DojoError
from arcade_dojo.course.formats import Format
from arcade_dojo.course.source import read_capped
from arcade_dojo.course.storage import digest, write_whole

SETTINGS_FORMAT = Format()


@dataclass(frozen=True)
class Workspace:
    root: Path
    course: Course

    @property
    def private(self) -> Path:
        """Where the dojo keeps progress, backups and pictures."""
        return self.root / SETTINGS.parent

    @property
    def new_chapters(self) -> list[Chapter]:
        """Those that the course has gained since this workspace was last filled."""
        absent = [each for each in self.course.chapters if not self.exercise(each).parent.exists()]
        given = read_settings(self.root).get("files", {}) if absent else {}
        return [each for each in absent if f"chapters/{each.name}/exercise.py" not in given]

    @property
    def chapters(self) -> list[Chapter]:
        """Those that the student has been given."""
        new = self.new_chapters
        return [each for each in self.course.chapters if each not in new] or new

    def exercise(self, chapter: Chapter) -> Path:
        return self.root / "chapters" / chapter.name / "exercise.py"

    def read_exercise(self, chapter: Chapter) -> bytes:
        try:
            return read_capped(self.exercise(chapter))
        except FileNotFoundError as error:
            if chapter in self.new_chapters:
                raise DojoError(news_of(chapter)) from error
            raise DojoError(
                f"{self.exercise(chapter)} is missing. If you renamed it, give it back its name. "
                f"For a fresh one: dojo reset {chapter.number}"
            ) from error

    def replace(self, path: Path, content: bytes) -> Path | None:
        """Write the file. If it held something else, return the path of the backup made first."""
        backup = self.back_up(path) if path.exists() and path.read_bytes() != content else None
        write_whole(path, content)
        return backup

    def back_up(self, path: Path, label: str = "") -> Path:
        stamp = time.strftime("%Y-%m-%d-%H%M%S") + (label and f"-{label}")
        names = (f"{path.stem}-{stamp}-{n}{path.suffix}" for n in itertools.count(1))
        home = path.parent.parent if path.parent.name == GIVEN else path.parent
        folder = self.private / "backups" / home.name.removeprefix(".")
        backup = next(folder / name for name in names if not (folder / name).exists())
        write_whole(backup, path.read_bytes())
        return backup

    def changed_since_given(self, names: Sequence[str]) -> list[str]:
        """Those of these given files that the student edited, and that are not merely older."""
        as_given = read_settings(self.root).get("files", {}) if names else {}
        paths = {name: self.root / name for name in names}
        return [
            n
            for n, p in paths.items()
            if not p.exists() or digest(p.read_bytes()) != as_given.get(n)
        ]

    def strays(self, chapter: Chapter) -> list[str]:
        """Point out files that will confuse Python or their owner."""
        exercise = self.exercise(chapter)
        taken = sys.stdlib_module_names | {"arcade", "arcade_dojo", "pyglet", "PIL", "pytest"}
        folders = (self.root, self.root / "notebooks", exercise.parent)
        notes = [
            f"Your file {path.relative_to(self.root)} has the name of a Python module, so "
            f"`import {path.stem}` can find it instead of the real one. Please rename it."
            for folder in folders
            for path in sorted(folder.glob("*.py"))
            if path.stem in taken
        ]
        notes += [
            f"Only chapters/{chapter.name} is played, checked and handed in, not {path.name!r}."
            for path in sorted(exercise.parents[1].glob(f"*{chapter.name[:5]}*"))
            if path.is_dir() and path.name not in (each.name for each in self.course.chapters)
        ]
        return notes + [
            f"Only exercise.py is checked and handed in, not {path.name!r} beside it."
            for path in sorted(exercise.parent.glob("[eE]xercise*"))
            if path.name.lower() != exercise.name and path.suffix in (".py", ".txt")
        ]


def news_of(chapter: Chapter) -> str:
    return f"Chapter {chapter.number}, {chapter.title}, is new. `dojo update` brings it in."


def read_settings(root: Path) -> dict[str, Any]:
    settings = SETTINGS_FORMAT.read(root / SETTINGS)
    if not isinstance(settings.get("course") or "", str):
        raise DamagedFileError(root / SETTINGS)
    # Without the digests, an update only makes more backups than it need.
    return settings if isinstance(settings.get("files", {}), dict) else settings | {"files": {}}


def workspace_root(start: Path) -> Path | None:
    start = start.resolve()
    return next((up for up in (start, *start.parents) if any(up.glob(CHAPTER_FILES))), None)


def find_workspace(*starts: Path) -> Workspace | None:
    """Return the workspace round the first of these places, or else the installed clone."""
    root = next(filter(None, map(workspace_root, starts)), None)
    installed = installed_course()
    if root is None or root == installed.root:
        is_clone = (installed.root / "pyproject.toml").exists()
        return Workspace(installed.root, installed) if is_clone else None
    if (root / RELEASE).exists() or (root / OWN_COURSE).exists():
        return Workspace(root, own_course(root))
    edition = read_settings(root).get("course")
    if edition and not is_edition(Path(edition)):
        raise DojoError(
            f"This workspace was made from the course in {edition}, which is no longer there. "
            "Say where it is now: dojo update --course DIR"
        )
    if edition:
        return Workspace(root, open_course(Path(edition)))
    return Workspace(root, Course(root) if is_course(root) else installed)


def require_workspace(*starts: Path) -> Workspace:
    workspace = find_workspace(*starts, Path.cwd())
    if workspace is None:
        raise DojoError(
            "This folder is not in a workspace. Go to yours with cd, or make one: dojo init my-dojo"
        )
    return workspace
