"""Open a course as a student was given it: a folder, a zip, or the folder that Extract All made."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

from arcade_dojo.course.edition import OWN_COURSE, RELEASE, Course, is_edition, open_course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.storage import write_whole
from arcade_dojo.course.zips.archives import MB, Allowance, Refused, all_in_zip

MAX_FILES = 20_000
MAX_MEGABYTES = 500  # when it is unpacked
MAX_WRAPPERS = 3  # folders round the release
MARKER = (*OWN_COURSE.parts, RELEASE)


@contextlib.contextmanager
def given_course(path: Path) -> Iterator[Course]:
    """A zip's course lasts only for the `with` block, in which a workspace copies it."""
    if path.is_dir():
        yield open_course(_inner_folder(path))
        return
    if not path.is_file():
        raise DojoError(f"There is no zip or folder at {path}. Check how its name is spelled.")
    with tempfile.TemporaryDirectory(prefix="dojo-") as folder:
        try:
            with contextlib.ExitStack() as stack:
                _unpack(path, Path(folder), stack)
        except Refused as refusal:
            raise DojoError(f"{path} {refusal}. Ask for it again, or unpack it yourself.") from None
        try:
            course = open_course(Path(folder))
        except DojoError as error:
            raise _not_whole(path) from error
        yield course


def _inner_folder(folder: Path) -> Path:
    level = [folder]
    for _ in range(MAX_WRAPPERS + 1):
        found = [
            each
            for each in level
            if (each / RELEASE).exists() or (each / OWN_COURSE).exists() or is_edition(each)
        ]
        if len(found) > 1:
            raise _several(folder, [each.relative_to(folder).as_posix() for each in found])
        if found:
            return found[0]
        inside = (path for each in level for path in sorted(each.glob("[!.]*")) if path.is_dir())
        level = [path for path in inside if path.name != "__MACOSX"][:MAX_FILES]
    return folder


def _unpack(path: Path, folder: Path, stack: contextlib.ExitStack) -> None:
    """Only the release's own copy of the course comes out. The rest is made from that."""
    allowance = Allowance(MAX_FILES, MAX_MEGABYTES * MB)
    entries = all_in_zip(path.open("rb", buffering=0), allowance, stack)
    tops = [each.parts[: -len(MARKER)] for each in entries if each.parts[-len(MARKER) :] == MARKER]
    if len(tops) != 1:
        raise _several(path, ["/".join(top) or "." for top in tops]) if tops else _not_whole(path)
    course = (*tops[0], *OWN_COURSE.parts)
    for each in entries:
        # Windows reads a colon as a drive, and drops the spaces at the end of a name.
        if any(part.strip() == ".." or ":" in part for part in each.parts):
            raise Refused(f"has a path that leaves its folder: {each.path[:200]!r}")
        if each.parts[: len(course)] == course and each.parts[-1] and not each.is_litter:
            write_whole(folder.joinpath(*each.parts[len(tops[0]) :]), each.read(each.size))


def _several(path: Path, names: list[str]) -> DojoError:
    return DojoError(
        f"{path} holds more than one course: {', '.join(names[:5])}. "
        "Give `--course` the folder of the one that you want."
    )


def _not_whole(path: Path) -> DojoError:
    return DojoError(
        f"{path} does not hold a whole release. Ask your instructor for a zip of the folder that "
        "`dojo release` wrote, with its hidden .dojo folder. If this is a course with its "
        "solutions, unpack it, keep the folder, and give that to `--course`."
    )
