"""Take a release into a workspace, which then needs nothing outside itself.

The workspace keeps the course as it was given, under .dojo, since marks come from that copy.
"""

import shutil
from pathlib import Path, PurePosixPath

from arcade_dojo.course.edition import OWN_COURSE, RELEASE, Course, is_course
from arcade_dojo.course.errors import DamagedFileError, DojoError
from arcade_dojo.course.formats import Format
from arcade_dojo.course.storage import write_whole

RELEASE_FORMAT = Format()


def release_times(folder: Path) -> dict[str, float]:
    """When each of a release's chapters was released, by its name."""
    times = RELEASE_FORMAT.read(folder / RELEASE).get("chapters", {})
    if not (isinstance(times, dict) and all(isinstance(t, int | float) for t in times.values())):
        raise DamagedFileError(folder / RELEASE)
    return times


def take_release(root: Path, release: Course) -> tuple[Course, list[str]]:
    """Merge a release into the workspace's own course. Chapters that it lacks stay as they are.

    Return that course, and the chapters of which the workspace already had a later release.
    """
    if is_course(root):
        raise DojoError(
            f"{root} is a whole course, so it cannot take a release. Make a workspace with "
            "`dojo init my-dojo --course FOLDER`, and copy your exercises into it."
        )
    own = root / OWN_COURSE
    mine, theirs = release_times(own), release_times(release.root)
    newer = [name for name in theirs if mine.get(name, 0) > theirs[name]]
    is_latest = max(theirs.values(), default=0) >= max(mine.values(), default=0)
    files = _files(release.root)
    for name, path in _files(own).items():
        chapter = _chapter_of(name, theirs)
        # A later chapter may run on a solution that an earlier release gave.
        if chapter and chapter not in newer and name not in files and name.parts[0] != "solutions":
            path.unlink()
    for name, path in files.items():
        chapter, target = _chapter_of(name, theirs), own / name
        is_current = chapter not in newer if chapter else is_latest
        if not target.exists() or (is_current and target.read_bytes() != path.read_bytes()):
            write_whole(target, path.read_bytes())
    times = mine | {name: time for name, time in theirs.items() if name not in newer}
    for folder in (own, root):
        RELEASE_FORMAT.write(folder / RELEASE, {"chapters": dict(sorted(times.items()))})
    return Course(own), newer


def forget_release(root: Path) -> None:
    """For a workspace that is moved to an edition with its solutions."""
    (root / RELEASE).unlink(missing_ok=True)
    if (root / OWN_COURSE).exists():
        shutil.rmtree(root / OWN_COURSE)


def _files(root: Path) -> dict[PurePosixPath, Path]:
    paths = (path for path in root.rglob("*") if path.is_file() and path != root / RELEASE)
    named = {PurePosixPath(path.relative_to(root).as_posix()): path for path in paths}
    return {name: path for name, path in named.items() if "__pycache__" not in name.parts}


def _chapter_of(name: PurePosixPath, chapters: dict[str, float]) -> str | None:
    owner = f"ch{name.stem}" if name.parts[0] == "notebooks" else "".join(name.parts[1:2])
    owner = owner.removesuffix(".py")
    return owner if owner in chapters else None
