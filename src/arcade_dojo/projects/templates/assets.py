"""Find the pictures and sounds in this folder, wherever the game is started from."""

from pathlib import Path

FOLDER = Path(__file__).resolve().parent


def asset(name: str) -> Path:
    """Return the full path of a file in this folder, such as `asset("hero.png")`."""
    if not (FOLDER / name).is_file():
        raise FileNotFoundError(f'There is no "{name}" in the assets folder beside main.py.')
    return FOLDER / name


def saved_file(name: str) -> Path:
    """Return where the game may keep a file between runs, such as a best score."""
    return FOLDER.parent / ".saved" / name
