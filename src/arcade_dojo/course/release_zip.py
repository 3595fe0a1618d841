"""Open a course as a student was given it: a folder, a zip, or the folder that Extract All made."""

import contextlib
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from arcade_dojo.course.edition import OWN_COURSE, RELEASE, Course, is_edition, open_course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.storage import write_whole

MAX_FILES = 20_000
MAX_MEGABYTES = 500  # of the zip, and of the course when it is unpacked
MAX_WRAPPERS = 3  # folders round the release
UTF8_NAME, LOCKED = 0x800, 0x1  # flags of a file in a zip
MARKER = (*OWN_COURSE.parts, RELEASE)
UNPACK = "Unpack it yourself, and give `--course` the folder."
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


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
            _unpack(path, Path(folder))
        except UNREADABLE as error:
            raise DojoError(
                f"{path} is not a zip, or it is damaged. Try downloading it again."
            ) from error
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


def _unpack(path: Path, folder: Path) -> None:
    """Only the release's own copy of the course comes out. The rest is made from that."""
    too_big = DojoError(f"{path} is over the limit of {MAX_FILES:,} files or {MAX_MEGABYTES} MB.")
    if path.stat().st_size > MAX_MEGABYTES * 2**20:
        raise too_big
    with zipfile.ZipFile(path) as archive:
        if len(archive.infolist()) > MAX_FILES:
            raise too_big
        files = {_parts(path, each.filename): each for each in archive.infolist()}
        tops = [parts[: -len(MARKER)] for parts in files if parts[-len(MARKER) :] == MARKER]
        if len(tops) > 1:
            raise _several(path, ["/".join(top) or "." for top in tops])
        if not tops:
            raise _not_whole(path)
        course = (*tops[0], *OWN_COURSE.parts)
        wanted = {
            parts[len(tops[0]) :]: member
            for parts, member in files.items()
            if parts[: len(course)] == course and parts[-1] and not parts[-1].startswith("._")
        }
        if sum(member.file_size for member in wanted.values()) > MAX_MEGABYTES * 2**20:
            raise too_big
        for parts, member in wanted.items():
            name = "/".join(parts)
            # zipfile unpacks the other methods in one go, however much comes out.
            is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            if member.flag_bits & LOCKED or not is_plain:
                raise DojoError(f"{path} has a password, or is packed in an unusual way. {UNPACK}")
            if not (name.isascii() or member.flag_bits & UTF8_NAME):
                raise DojoError(f"{path} does not say how to read one file's name. {UNPACK}")
            with archive.open(member) as file:
                write_whole(folder / name, file.read(member.file_size + 1))


def _parts(path: Path, name: str) -> tuple[str, ...]:
    """Split a name in the zip. A folder's last part is empty. PowerShell writes backslashes."""
    parts = re.split(r"[/\\]", name)
    # Windows reads a colon as a drive, and drops the spaces at the end of a name.
    if (any(parts) and not parts[0]) or any(p.strip() == ".." or ":" in p for p in parts):
        raise DojoError(
            f"{path} has a path that leaves its folder, {name[:200]!r}. It is not used."
        )
    return tuple(part for part in parts if part != ".")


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
