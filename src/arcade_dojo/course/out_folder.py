"""The one rule for every `--out`: a command replaces or deletes only what it wrote itself.

A folder's record has the name and digest of each such file. A file is added to a journal before it
is written, so the next run knows all that a killed run left. Neither holds anything but what a
visitor to the published folder could work out.
"""

import contextlib
import hashlib
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import IO

from arcade_dojo.course.errors import DamagedFileError, DojoError
from arcade_dojo.course.formats import Format
from arcade_dojo.course.storage import PARTIAL, digest, whole_file, write_whole

FORMAT = Format()
RECORD, JOURNAL, LOCK = ".dojo-out.json", ".dojo-out.journal", ".dojo-out.lock"
SHARE_RECORD = ".dojo-share.json"  # the same list of files, as `dojo share` once named it
RESERVED = "reserved"  # stands for the digest of a name that is the command's, whatever it holds
LITTER = {"__pycache__", ".pytest_cache", ".DS_Store", "Thumbs.db", "desktop.ini"}
HALF_WRITTEN = re.compile(rf"\.[0-9a-f]{{32}}{re.escape(PARTIAL)}")

# Given a folder with no record, names the files in it that an older Arcade Dojo wrote.
Earlier = Callable[[Path], Iterable[str]]


class OutFolder:
    """A folder that this run holds. Names are relative to it, with forward slashes."""

    def __init__(self, root: Path, command: str) -> None:
        self.root, self.command = root, command
        self._digests: dict[str, set[str]] = {}
        self._has_begun = False

    def names(self) -> list[str]:
        """What this command has written here, apart from reserved names."""
        return sorted(name for name, marks in self._digests.items() if RESERVED not in marks)

    def changed(self) -> list[str]:
        """The files that this command wrote, and that somebody has changed since."""
        return [name for name in self.names() if self._is_taken(name)]

    def others(self) -> list[str]:
        """The files here that this command did not write."""
        own = {*self._digests, RECORD, JOURNAL, LOCK, SHARE_RECORD}
        return sorted(name for name in _walk(self.root) if name not in own)

    def require(self, names: Iterable[str]) -> None:
        """Refuse now if writing any of these would lose somebody's file."""
        if taken := [name for name in names if self._is_taken(name)]:
            path, command = self.root / taken[0], f"`dojo {self.command}`"
            why = f"was not written by {command}"
            if taken[0] in self._digests:
                why = f"was changed after {command} wrote it"
            more = f" The same goes for {', '.join(taken[1:6])}." if taken[1:] else ""
            raise DojoError(
                f"{path} {why}, so it is left alone.{more} Move or delete that file, or give "
                "--out a new name."
            )

    def reserve(self, *names: str) -> None:
        """Take files that the user is meant to edit, or subfolders that the caller fills itself.

        From then on they are never refused as changed, and never deleted by this class.
        """
        self.require(names)
        self._note((name, RESERVED) for name in names)

    def adopt(self, names: Iterable[str]) -> None:
        """Count these files, as they now stand, among those that this command wrote."""
        for name in names:
            if mark := RESERVED if (self.root / name).is_dir() else self._on_disk(name):
                self._digests[name] = {mark}

    def write(self, name: str, content: bytes | str) -> None:
        with self.open(name) as file:
            file.write(content.encode(errors="replace") if isinstance(content, str) else content)

    @contextlib.contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        """Write one file whole, without holding it in memory."""
        self.require([name])
        self._note([])
        with whole_file(self.root / name) as file:
            yield file
            file.flush()
            self._note([(name, mark := file_digest(Path(file.name)))])
        self._digests[name] &= {mark, RESERVED}

    def remove(self, names: Iterable[str]) -> None:
        """Delete those of the files that this command wrote. One that was changed stays."""
        for name in set(names).intersection(self.names()):
            self._note([])
            if not self._is_taken(name):
                (self.root / name).unlink(missing_ok=True)
                _remove_empty_parents(self.root, name)
            del self._digests[name]

    def replace_all(self, files: Mapping[str, bytes]) -> None:
        """Make these the command's only files here, in this order. A refusal changes nothing."""
        marks = {name: digest(content) for name, content in files.items()}
        new = [name for name in files if self._on_disk(name) != marks[name]]
        self.require(new)
        self._note(marks.items())
        self.remove(name for name in self.names() if name not in files)
        for name in new:
            write_whole(self.root / name, files[name])
        self._digests |= {name: {mark} for name, mark in marks.items()}

    def _on_disk(self, name: str) -> str | None:
        path = self.root / name
        return file_digest(path) if path.is_file() else None

    def _is_taken(self, name: str) -> bool:
        path = self.root / name
        lineage = [name, *map(str, PurePosixPath(name).parents[:-1])]
        if any(RESERVED in self._digests.get(each, ()) for each in lineage):
            return False
        if path.is_symlink() or not path.resolve().is_relative_to(self.root.resolve()):
            return True
        if any((self.root / each).is_file() for each in lineage[1:]):
            return True
        if path.is_dir():
            return any(path.iterdir())
        return path.exists() and self._on_disk(name) not in self._digests.get(name, ())

    def _note(self, entries: Iterable[tuple[str, str]]) -> None:
        if not self._has_begun:
            self._save()
            (self.root / JOURNAL).write_bytes(b"")
            self._has_begun = True
        with (self.root / JOURNAL).open("a", encoding="utf-8") as journal:
            for name, mark in entries:
                journal.write(json.dumps([name, mark]) + "\n")
                self._digests.setdefault(name, set()).add(mark)

    def _save(self) -> None:
        files = sorted((name, mark) for name, marks in self._digests.items() for mark in marks)
        write_whole(
            self.root / RECORD, FORMAT.dumps({"command": self.command, "files": files}, None)
        )
        (self.root / SHARE_RECORD).unlink(missing_ok=True)

    def _load(self, earlier: Earlier | None, beside_others: bool) -> None:
        owner, self._digests = _read_record(self.root)
        if owner is None:
            self.adopt(earlier(self.root) if earlier else ())
            visible = {p.name for p in self.root.iterdir() if not p.name.startswith(".")} - LITTER
            if visible and not (self._digests or beside_others):
                raise DojoError(
                    f"{self.root} holds something else, and nothing in it was changed. "
                    + _advice(self.command)
                )
            return
        was_killed = (self.root / JOURNAL).exists()
        for name in _walk(self.root) if was_killed else ():
            if HALF_WRITTEN.fullmatch(PurePosixPath(name).name):
                (self.root / name).unlink()
                _remove_empty_parents(self.root, name)
        if owner != self.command:
            # Half of a page is no use to anybody. Half of a marks folder is somebody's marks.
            if not was_killed or owner == "grade" or self.changed():
                raise DojoError(
                    f"{self.root} holds what `dojo {owner}` wrote, and is left alone. "
                    + _advice(self.command)
                )
            killed = OutFolder(self.root, owner)
            killed._digests = self._digests
            killed.remove(killed.names())
            (self.root / RECORD).unlink()
            (self.root / JOURNAL).unlink()
            self._load(earlier, beside_others)


@contextlib.contextmanager
def claim(
    out: Path, command: str, *, earlier: Earlier | None = None, beside_others: bool = False
) -> Iterator[OutFolder]:
    """Hold `out` for one run of a command, or refuse it. Claim it before the slow work.

    The first time, it must be new or empty, unless `beside_others`. Hidden files do not count, so
    that it can be a new Git repository. A subfolder that `earlier` names becomes reserved.
    """
    from filelock import FileLock, Timeout  # not in a browser, which imports this package too

    if out.exists() and not out.is_dir():
        raise DojoError(f"{out} is a file, and is left alone. {_advice(command)}")
    made = [folder for folder in (out, *out.parents) if not folder.exists()]
    out.mkdir(parents=True, exist_ok=True)
    lock = FileLock(out / LOCK)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise DojoError(
            f"Another dojo command is writing in {out}. Wait until it ends, and try again."
        ) from None
    folder = OutFolder(out, command)
    try:
        folder._load(earlier, beside_others)
        yield folder
        if folder._has_begun:
            folder._save()
            (out / JOURNAL).unlink()
    finally:
        with contextlib.suppress(OSError):  # Windows refuses, and there the library deletes it
            (out / LOCK).unlink()
        lock.release()
        for each in made:
            with contextlib.suppress(OSError):  # it is not empty
                each.rmdir()


def require_file(path: Path, command: str, earlier: Callable[[Path], bool] | None = None) -> None:
    """Refuse a single file's name, unless it is free or holds what this command wrote.

    `earlier` recognises the command's output by its contents, where this computer has no note.
    """
    if path.is_dir():
        raise DojoError(f"{path} is a folder. Give the name of a file.")
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    if not (path.is_file() and (_receipt(path, command).exists() or (earlier and earlier(path)))):
        raise DojoError(
            f"{path} was not written by `dojo {command}`, or was changed since, so it is left "
            "alone. Move or delete that file, or choose another name."
        )


@contextlib.contextmanager
def single_file(
    path: Path, command: str, earlier: Callable[[Path], bool] | None = None
) -> Iterator[IO[bytes]]:
    """Write one file whole. The note that it is ours goes in the cache, not beside it."""
    require_file(path, command, earlier)
    with whole_file(path) as file:
        yield file
        file.flush()
        require_file(path, command, earlier)
        with contextlib.suppress(OSError):  # with no note, the next run refuses, which is safe
            write_whole(_receipt(Path(file.name), command), b"")


def file_digest(path: Path) -> str:
    total = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            total.update(block)
    return total.hexdigest()


def _advice(command: str) -> str:
    return "Choose a new name." if command == "new" else "Give --out a new or empty folder."


def _receipt(path: Path, command: str) -> Path:
    from platformdirs import user_cache_path

    cache = user_cache_path("arcade-dojo", appauthor=False)
    return cache / "written" / f"{command}-{file_digest(path)}"


def _read_record(root: Path) -> tuple[str | None, dict[str, set[str]]]:
    path = root / (RECORD if (root / RECORD).exists() else SHARE_RECORD)
    if not path.exists():
        return None, {}
    record, digests = FORMAT.read(path), dict[str, set[str]]()
    journal = (root / JOURNAL).read_bytes() if (root / JOURNAL).exists() else b""
    try:
        lines = journal.split(b"\n")[:-1]  # a line that was cut short has no file yet
        for name, mark in [*record["files"], *map(json.loads, lines)]:
            if ".." not in PurePosixPath(name).parts:
                digests.setdefault(name, set()).add(mark)
    except (KeyError, TypeError, ValueError) as error:
        raise DamagedFileError(path) from error
    return record.get("command", "share"), digests


def _walk(root: Path) -> Iterator[str]:
    for folder, inner, files in os.walk(root):
        inner[:] = [name for name in inner if name not in {".git", *LITTER}]
        for name in set(files) - LITTER:
            yield Path(folder, name).relative_to(root).as_posix()


def _remove_empty_parents(root: Path, name: str) -> None:
    for folder in Path(name).parents[:-1]:
        with contextlib.suppress(OSError):  # it is not empty
            (root / folder).rmdir()
