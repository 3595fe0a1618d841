"""Find the course's pictures and sounds, wherever the program that wants them has been moved."""

from pathlib import Path

from arcade_dojo.course.workspace import search_path


def asset(name: str) -> Path:
    """Return the full path of a file in the `assets` folder, such as `asset("kitchen.png")`."""
    folders = [root / "assets" for root in search_path()]
    for folder in folders:
        if (folder / name).is_file():
            return folder / name
    raise FileNotFoundError(f"There is no {name!r} in {folders[0]}")
