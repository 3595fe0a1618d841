"""List the files in a zip or a folder, within limits. Nothing is ever unpacked by its own name."""

import contextlib
import io
import lzma
import os
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

MB = 2**20
MAX_DEPTH = 3  # zips inside zips, below the download itself
MAX_DIRECTORY_BYTES = 32 * MB  # a zip's list of names, which zipfile would read whole
UNREADABLE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)

# Folders that tools make. They are listed as one entry, and never entered.
TOOL_FOLDERS = re.compile(
    r"\.venv.*|venv|site-packages|node_modules|\.git|\.dojo|\.idea|\.vscode|\.\w+_cache"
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
    files: int = 0
    size: int = 0

    def spend(self, files: int, size: int) -> None:
        if self.files + files > self.max_files:
            raise Refused(f"holds more than the limit of {self.max_files:,} files")
        if self.size + size > self.max_bytes:
            raise Refused(f"unpacks to more than the limit of {self.max_bytes // MB:,} MB")
        self.files, self.size = self.files + files, self.size + size


def class_allowance() -> Allowance:
    return Allowance(200_000, 4096 * MB)


def student_allowance() -> Allowance:
    return Allowance(50_000, 1024 * MB)  # room for a whole clone, zipped with its .venv


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]
    opener: Callable[[], IO[bytes]] | None  # None for a link, a device or a tool's folder
    size: int = 0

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
    def is_zip(self) -> bool:
        return self.parts[-1].lower().endswith(".zip") and self.opener is not None

    @contextlib.contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        if self.opener is None:
            raise Refused("is a link or a device, which is not followed")
        try:
            with self.opener() as file:
                yield file
        except (*UNREADABLE, NotImplementedError) as error:
            raise Refused(f"is damaged or unreadable ({error})") from error


def in_folder(root: Path, allowance: Allowance, leave_out: Path | None = None) -> list[Entry]:
    entries, waiting = [], [root]
    while waiting:
        for path in sorted(waiting.pop().iterdir()):
            allowance.spend(1, 0)
            parts = tuple(map(_printable, path.relative_to(root).parts))
            if path.is_symlink() or not os.access(path, os.R_OK):
                entries.append(Entry(parts, None))
            elif path.is_file():
                entries.append(Entry(parts, partial(io.FileIO, path), path.stat().st_size))
            elif not path.is_dir() or TOOL_FOLDERS.fullmatch(path.name):
                entries.append(Entry(parts, None))
            elif path != leave_out:
                waiting.append(path)
                if path.parent == root and not any(path.iterdir()):
                    entries.append(Entry((*parts, ""), None))  # a student who handed in nothing
    return sorted(entries, key=lambda entry: entry.parts)


class _Measured(io.BufferedReader):
    def read(self, size: int | None = -1) -> bytes:
        if size is not None and size > MAX_DIRECTORY_BYTES:
            raise Refused("holds more than the limit of files")
        return super().read(size)


def in_zip(file: Any, allowance: Allowance, stack: contextlib.ExitStack) -> list[Entry]:
    """List an unbuffered binary file. Its entries can be read until the stack is closed."""
    try:
        archive = stack.enter_context(zipfile.ZipFile(stack.enter_context(_Measured(file))))
    except (*UNREADABLE, NotImplementedError) as error:
        raise Refused("is not a readable zip") from error
    members = archive.infolist()
    allowance.spend(len(members), sum(member.file_size for member in members))
    entries, folders = [], set()
    for member in members:
        parts = _parts(member.filename)
        tool = next((n for n, part in enumerate(parts[:-1]) if TOOL_FOLDERS.fullmatch(part)), None)
        if tool is not None:
            folders.add(parts[: tool + 1])
        elif parts and not member.filename.endswith(("/", "\\")):
            entries.append(Entry(parts, partial(_open_member, archive, member), member.file_size))
        elif len(parts) == 1 and not TOOL_FOLDERS.fullmatch(parts[0]):
            folders.add((*parts, ""))
    filled = {entry.parts[0] for entry in entries}
    entries += [Entry(parts, None) for parts in folders if parts[-1] or parts[0] not in filled]
    return sorted(entries, key=lambda entry: entry.parts)


def in_inner_zip(entry: Entry, allowance: Allowance, stack: contextlib.ExitStack) -> list[Entry]:
    """List a zip that is itself an entry. The paths carry on from that entry's."""
    allowance.spend(0, entry.size)
    copy = stack.enter_context(tempfile.TemporaryFile(buffering=0))  # noqa: SIM115
    with entry.open() as file:
        shutil.copyfileobj(file, copy)
    inner = in_zip(io.FileIO(copy.fileno(), closefd=False), allowance, stack)
    return [Entry(entry.parts + each.parts, each.opener, each.size) for each in inner]


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise Refused("is locked with a password")
    # zipfile unpacks the other methods in one go, however much comes out.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refused("is packed by an unusual method; zip it again with the system's own tool")
    return archive.open(member)


def _parts(name: str) -> tuple[str, ...]:
    # PowerShell writes \ between folders, but after a high byte it is half of a Shift-JIS letter.
    parts = re.split(r"/|(?<![^\x00-\x7f])\\", name)
    if ".." in parts or (parts[0] == "" and any(parts)) or re.fullmatch(r"[A-Za-z]:", parts[0]):
        raise Refused(f"has a path that leaves its folder: {name[:200]!r}")
    return tuple(part for part in parts if part not in ("", "."))


def _printable(name: str) -> str:
    return os.fsencode(name).decode(errors="backslashreplace")
