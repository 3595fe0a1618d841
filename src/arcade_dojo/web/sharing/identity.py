"""What tells one game from every other, whatever its title and wherever it is uploaded.

A friend's browser keeps the game's saves under it.
"""

import contextlib
import os
import secrets
from pathlib import Path

from arcade_dojo.course.errors import DamagedFileError
from arcade_dojo.course.formats import Format
from arcade_dojo.course.storage import digest

FORMAT = Format()
RECORD = ".dojo-game.json"  # beside the game's code, so that it moves with the game


def identity_of(program: Path) -> str:
    """The lasting identity of the game that this file starts. The first call makes one."""
    record = program.with_name(RECORD)
    games = FORMAT.read(record).get("games", {})
    if not isinstance(games, dict):
        raise DamagedFileError(record)
    if program.name in games:
        return str(games[program.name])
    with contextlib.suppress(OSError):
        identity = secrets.token_hex(12)
        FORMAT.write(record, {"games": games | {program.name: identity}})
        return identity
    return digest(os.fsencode(program.resolve()))[:24]  # the folder is read-only
