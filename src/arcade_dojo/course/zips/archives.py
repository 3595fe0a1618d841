"""List the files in a zip, a tar or a folder, within limits. None is unpacked by its own name."""

import bz2
import contextlib
import gzip
import io
import lzma
import os
import re
import tarfile
import tempfile
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, Any

MB = 2**20
MAX_DEPTH = 3  # archives inside archives, below the download itself
MAX_FOLDERS = 40  # what lies deeper is listed as one entry
MAX_NAME = 300  # characters in one part of a path; no file system allows so many
MAX_TAR_HEADER_BYTES = 16 * 1024
MAX_DIRECTORY_BYTES = 32 * MB  # a zip's list of names, which zipfile would read whole
UNREADABLE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, ValueError, NotImplementedError, OverflowError, RecursionError),
)
ARCHIVE = re.compile(r"\.(zip|tar(-[0-9]+)?(\.(gz|bz2|xz))?|tgz)$", re.IGNORECASE)
UTF8_NAME = 0x800
JAPANESE = re.compile("[ -~\u3000-\u30ff\u4e00-\u9fff\uff01-\uff5e]+")

# Folders that tools make. They are listed as one entry, and never entered.
TOOL_FOLDERS = re.compile(
    r"\.venv.*|venv|\.kept|site-packages|node_modules|\.git|\.dojo|\.idea|\.vscode|\.\w+_cache"
    r"|\.ipynb_checkpoints|__pycache__|__MACOSX"
)
TOOL_FILES = re.compile(r"\.DS_Store|\._.*|Thumbs\.db|desktop\.ini")


class Refused(Exception):
    """The text completes a sentence about the file: "… is not a readable zip"."""


@dataclass
class Allowance:
    """What an archive and those inside it may hold between them."""

    max_files: int
    max_bytes: int
    max_seconds: float = 600  # of processor time, so that a busy machine costs nobody anything
    files: int = 0
    size: int = 0
    started: float = field(default_factory=time.process_time)

    def spend(self, files: int = 0, size: int = 0) -> None:
        if time.process_time() - self.started > self.max_seconds:
            raise Refused(f"was not read within the limit of {self.max_seconds:g} seconds")
        if self.files + files > self.max_files:
            raise Refused(f"holds more than the limit of {self.max_files:,} files")
        if self.size + size > self.max_bytes:
            raise Refused(f"unpacks to more than the limit of {self.max_bytes // MB:,} MB")
        self.files, self.size = self.files + files, self.size + size


def class_allowance() -> Allowance:
    return Allowance(200_000, 4096 * MB)


def student_allowance() -> Allowance:
    return Allowance(50_000, 1024 * MB, 20)  # room for a whole clone, zipped with its .venv


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]
    opener: Callable[[], IO[bytes]] | None  # None for a link, a device or a tool's folder
    size: int = 0
    date: str = ""  # as a zip gives it: 2026-03-02 14:05:33
    is_name_unsure: bool = False  # the zip does not say in which encoding its name is

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def is_litter(self) -> bool:
        name = self.parts[-1]
        return bool(
            TOOL_FILES.fullmatch(name) or (TOOL_FOLDERS.fullmatch(name) and not self.opener)
        )

    @property
    def is_archive(self) -> bool:
        return bool(ARCHIVE.search(self.parts[-1])) and self.opener is not None

    def read(self, most: int) -> bytes:
        with self.open() as file:
            return file.read(most)

    @contextlib.contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        if self.opener is None:
            raise Refused("is a link, a device or out of reach, and is not followed")
        try:
            with self.opener() as file:
                yield file
        except UNREADABLE as error:
            raise Refused(f"is damaged or unreadable ({str(error)[:200]})") from error


def of_file(path: Path) -> Entry:
    return Entry((_printable(path.name),), partial(io.FileIO, path), path.stat().st_size)


def in_folder(root: Path, allowance: Allowance, leave_out: Path | None = None) -> list[Entry]:
    entries, waiting = [], sorted(root.iterdir())
    while waiting:
        path = waiting.pop()
        allowance.spend(1)
        parts = tuple(map(_printable, path.relative_to(root).parts))
        try:
            if path.is_symlink() or not (path.is_file() or path.is_dir()):
                entries.append(Entry(parts, None))
            elif path.is_file():
                entries.append(Entry(parts, partial(io.FileIO, path), path.stat().st_size))
            elif TOOL_FOLDERS.fullmatch(path.name) or len(parts) > MAX_FOLDERS:
                entries.append(Entry(parts, None))
            elif path != leave_out:
                waiting += (inside := list(path.iterdir()))
                if len(parts) == 1 and not inside:
                    entries.append(Entry((*parts, ""), None))  # a student who handed in nothing
        except OSError:  # no permission, or a path too long for the system
            entries.append(Entry((*parts, "") if len(parts) == 1 else parts, None))
    return sorted(entries, key=lambda entry: entry.parts)


class _Measured(io.BufferedReader):
    """Keeps a library from reading whole a list of names that claims to be huge."""

    most = MAX_DIRECTORY_BYTES

    def read(self, size: int | None = -1) -> bytes:
        if size is not None and size > self.most:
            raise Refused("holds more than the limit of files")
        return super().read(size)


def in_zip(file: Any, allowance: Allowance, stack: contextlib.ExitStack) -> list[Entry]:
    """List an unbuffered binary file. Its entries can be read until the stack is closed."""
    return _tidied(all_in_zip(file, allowance, stack))


def all_in_zip(file: Any, allowance: Allowance, stack: contextlib.ExitStack) -> list[Entry]:
    try:
        archive = stack.enter_context(zipfile.ZipFile(stack.enter_context(_Measured(file))))
    except UNREADABLE as error:
        raise Refused("is not a readable zip") from error
    members = archive.infolist()
    allowance.spend(len(members), sum(member.file_size for member in members))
    return [_of_member(archive, member) for member in members]


def _of_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Entry:
    name, is_unsure = _name_of(member)
    date = "{:04}-{:02}-{:02} {:02}:{:02}:{:02}".format(*member.date_time)
    opener, is_dated = partial(_open_member, archive, member), member.date_time[0] > 1980
    return Entry(_parts(name), opener, member.file_size, date * is_dated, is_unsure)


def _name_of(member: zipfile.ZipInfo) -> tuple[str, bool]:
    """Windows and macOS zip a name in their own encoding, and do not say so."""
    name = member.orig_filename
    if name.isascii() or member.flag_bits & UTF8_NAME:
        return member.filename, False
    raw = name.encode("cp437")  # as zipfile read it
    if "\ufffd" not in (utf8 := raw.decode(errors="replace")):
        return utf8, False
    japanese = raw.decode("cp932", "replace")
    return japanese if JAPANESE.fullmatch(japanese) else member.filename, True


def in_archive(entry: Entry, allowance: Allowance, stack: contextlib.ExitStack) -> list[Entry]:
    """List a zip or a tar that is itself an entry. The paths are those inside it."""
    copy = stack.enter_context(tempfile.TemporaryFile(buffering=0))  # noqa: SIM115
    is_zip = entry.parts[-1].lower().endswith(".zip")
    for chunk in _chunks(entry, decompress=not is_zip):
        allowance.spend(size=len(chunk))
        copy.write(chunk)
    copy.seek(0)
    return (in_zip if is_zip else _in_tar)(
        io.FileIO(copy.fileno(), closefd=False), allowance, stack
    )


def _chunks(entry: Entry, decompress: bool) -> Iterator[bytes]:
    # By its first bytes, since a browser may unpack a .tar.gz and leave it its name.
    openers: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZ": bz2.open, b"\xfd7": lzma.open}
    opener = openers.get(entry.read(2)) if decompress else None
    with entry.open() as packed, opener(packed) if opener else packed as file:
        yield from iter(partial(file.read, MB), b"")


def _in_tar(file: Any, allowance: Allowance, stack: contextlib.ExitStack) -> list[Entry]:
    measured, entries = stack.enter_context(_Measured(file)), []
    measured.most = MAX_TAR_HEADER_BYTES
    try:
        archive = stack.enter_context(tarfile.open(fileobj=measured, mode="r:"))  # noqa: SIM115
        for member in archive:
            allowance.spend(1)
            name = _printable(member.name) + "/" * member.isdir()
            is_plain = member.isfile() and not member.issparse()
            opener: Any = partial(archive.extractfile, member) if is_plain else None
            entries.append(Entry(_parts(name), opener, member.size))
    except UNREADABLE as error:
        raise Refused("is not a readable tar") from error
    measured.most = MAX_DIRECTORY_BYTES
    return _tidied(entries)


def _tidied(members: Iterable[Entry]) -> list[Entry]:
    """Keep the files, and one entry for each tool's folder and each empty folder at the top."""
    entries, folders = [], set()
    for member in members:
        parts = member.parts
        tool = next((n for n, part in enumerate(parts[:-1]) if TOOL_FOLDERS.fullmatch(part)), None)
        if tool is not None:
            folders.add(parts[: tool + 1])
        elif len(parts) > MAX_FOLDERS:
            folders.add(parts[:MAX_FOLDERS])
        elif parts[-1]:
            entries.append(member)
        elif len(parts) == 2:
            folders.add(parts)
    filled = {entry.parts[0] for entry in entries}
    entries += [Entry(parts, None) for parts in folders if parts[-1] or parts[0] not in filled]
    return sorted(entries, key=lambda entry: entry.parts)


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise Refused("is locked with a password")
    # zipfile unpacks the other methods in one go, however much comes out.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refused("is packed by an unusual method; zip it again with the system's own tool")
    return archive.open(member)


def _parts(name: str) -> tuple[str, ...]:
    """Split a member's name. A folder's last part is empty."""
    # PowerShell writes \ between folders, and macOS writes an accent apart from its letter.
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name))
    if ".." in parts or (parts[0] == "" and any(parts)) or re.fullmatch(r"[A-Za-z]:", parts[0]):
        raise Refused(f"has a path that leaves its folder: {name[:200]!r}")
    folders = [part for part in parts[:-1] if part not in ("", ".")][: MAX_FOLDERS + 1]
    return tuple(part[-MAX_NAME:] for part in [*folders, "" if parts[-1] == "." else parts[-1]])


def _printable(name: str) -> str:
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="backslashreplace"))
