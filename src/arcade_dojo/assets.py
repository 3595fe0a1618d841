"""Find a game's pictures and sounds, wherever the program that wants them has been moved."""

import difflib
import os
from pathlib import Path, PurePath

from arcade_dojo import search_path
from arcade_dojo.course.game_files.naming import composed


class UnknownAssetError(FileNotFoundError):
    """Its text says which file was probably meant."""


def asset(name: str) -> Path:
    """Return the full path of a file in the `assets` folder, such as `asset("kitchen.png")`."""
    folders = [root / "assets" for root in search_path.current().roots]
    for folder in folders:
        if found := _find(folder, os.fspath(name)):
            return found
    known = {
        path.relative_to(folder).as_posix() for folder in folders for path in folder.rglob("*.*")
    }
    by_lower_case = {each.lower(): each for each in sorted(known)}
    close = difflib.get_close_matches(str(name).lower(), by_lower_case, n=1, cutoff=0.75)
    guess = f' Did you mean "{by_lower_case[close[0]]}"?' if close else ""
    raise UnknownAssetError(f'There is no "{name}" in the assets folder.{guess}')


def saved_file(name: str) -> Path | None:
    """Return where a game may keep a file between runs, or None if it has no such place."""
    folder = search_path.current().saves
    return folder / name if folder else None


def _find(path: Path, name: str) -> Path | None:
    """Look as every system must: capitals count, and the way that an accent is stored does not."""
    for part in PurePath(name.replace("\\", "/")).parts:
        if part != ".." and not PurePath(part).anchor:
            listed = os.listdir(path) if path.is_dir() else []  # noqa: PTH208
            alike = [each for each in listed if composed(each) == composed(part)]
            if not alike:
                return None
            part = part if part in alike else alike[0]
        path /= part
    return path if path.is_file() else None
