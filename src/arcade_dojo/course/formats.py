"""Stored JSON. Each kind of file has its own version, and its own way up from older ones."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from arcade_dojo.course.errors import DamagedFileError, NewerFormatError
from arcade_dojo.course.storage import write_whole

Record = dict[str, Any]


class Format:
    """`Format()` is at version 1. Each upgrade takes a record from one version to the next."""

    def __init__(self, *upgrades: Callable[[Record], Record]) -> None:
        self._upgrades = upgrades
        self.version = len(upgrades) + 1

    def dumps(self, record: Mapping[str, Any], indent: int | None = 1) -> bytes:
        return json.dumps({"format": self.version, **record}, indent=indent).encode() + b"\n"

    def loads(self, content: bytes, source: object) -> Record:
        """Return the record as the newest version has it. `source` names the file in an error."""
        try:
            record: Record = json.loads(content)
            version = record.pop("format")
            if type(version) is not int or version < 1:
                raise DamagedFileError(source)
            if version > self.version:
                raise NewerFormatError(source)
            for upgrade in self._upgrades[version - 1 :]:
                record = upgrade(record)
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise DamagedFileError(source) from error
        return record

    def write(self, path: Path, record: Mapping[str, Any]) -> None:
        write_whole(path, self.dumps(record))

    def read(self, path: Path) -> Record:
        """Return what was stored, or nothing if there is no such file yet."""
        try:
            return self.loads(path.read_bytes(), path)
        except FileNotFoundError:
            return {}
