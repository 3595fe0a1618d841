"""Students' files, kept on disk under their digests, so that a class need not fit in memory."""

import tempfile
import threading
from collections.abc import Collection
from pathlib import Path
from typing import IO

from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.storage import digest, write_whole


class FileStore:
    """New files wait in a temporary one, so that a refused run leaves nothing in the folder."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._spool: IO[bytes] | None = None
        self._places: dict[
            str, tuple[int, int]
        ] = {}  # where each starts in the spool, and its size
        self._lock = threading.Lock()

    def __del__(self) -> None:
        if self._spool:
            self._spool.close()

    def add(self, content: bytes) -> str:
        key = digest(content)
        with self._lock:
            if key not in self._places:
                self._spool = self._spool or tempfile.TemporaryFile()  # noqa: SIM115
                self._places[key] = self._spool.seek(0, 2), len(content)
                self._spool.write(content)
        return key

    def read(self, key: str) -> bytes:
        with self._lock:
            if self._spool and key in self._places:
                start, size = self._places[key]
                self._spool.seek(start)
                return self._spool.read(size)
        path = self._folder and self._folder / key
        if path and path.is_file() and digest(content := path.read_bytes()) == key:
            return content
        raise DojoError(
            f"A student's file is missing from {self._folder}, or damaged. "
            "Give the whole download again, with --replace."
        )

    def save(self, keys: Collection[str]) -> None:
        for key in keys:
            if self._folder and key in self._places:
                path, size = self._folder / key, self._places[key][1]
                if not path.is_file() or path.stat().st_size != size:
                    write_whole(path, self.read(key))

    def keep_only(self, keys: Collection[str]) -> None:
        for path in self._folder.glob("*") if self._folder else ():
            if path.name not in keys:
                path.unlink()
