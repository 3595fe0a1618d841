"""Which files does a game need? `check`, `share`, `submit` and the book all ask here.

Code, pictures, sounds, fonts and maps are packed. Any other file is packed only if the game uses
it. A link is never followed.
"""

import ast
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path, PurePosixPath

from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.game_files.naming import (
    MAPS,
    Speller,
    composed,
    files_written_in,
    folders_listed_in,
    modules_from,
    named_by_map,
    strings_in,
)

GAME_KINDS = re.compile(
    r"\.(pyw?|glsl|vert|frag|png|jpe?g|gif|bmp|webp|tga|wav|ogg|mp3|flac|m4a|opus|[to]tf|ttc"
    r"|tm[xj]|ts[xj]|tx)$",
    re.IGNORECASE,
)
# Made by tools, or too likely to be a hand-in or a whole environment.
TOOLS = re.compile(
    r"\..*|__pycache__|__MACOSX|venv|site-packages|node_modules|Thumbs\.db|desktop\.ini"
    r"|.*(~|\.(pyc|zip|ipynb|tmp|swp|bak))",
    re.IGNORECASE,
)
# Nobody made these on purpose, so nobody is told that they are left out.
LITTER = re.compile(r"\.dojo.*|\.DS_Store|\._.*|__pycache__|__MACOSX|Thumbs\.db|desktop\.ini")
BACKUPS = re.compile(
    r"(.*/)?(backups?/.*|#[^/]*#|[^/]*\.(orig|old|backup|py\.\w+)"
    r"|[^/]*[ _.-](copy|backup|old)( ?\(?\d+\)?)?\.py)",
    re.IGNORECASE,
)
SAVES = re.compile(r"(?i)score|best|save|record|progress|leader")
BUILT = ("build/", "dist/")  # where PyInstaller puts its copies

Read = Callable[[str], bytes | None]


class Why(Enum):
    UNUSED = "The game was not seen to use it."
    COPY = "It looks like a backup, or a copy that a tool built."
    TOOL = "It is hidden, or is a zip, or belongs to a tool."
    APART = "It is a Python environment, or a page that was shared earlier."
    LINK = "It is a link, and no link is followed. Put a copy in its place."
    SAVE = "It looks like your own saved game. Each player's game makes a new one."
    BAD_NAME = "Its name is too long, or has a character that Windows does not allow."


@dataclass(frozen=True)
class LeftOut:
    name: str  # a folder's ends with a slash
    why: Why

    def __str__(self) -> str:
        return f"{self.name}: {self.why.value}"


def walk(
    root: Path, is_wanted: Callable[[str], bool] = lambda folder: True
) -> Iterator[tuple[str, Why | None]]:
    """Each file, and why it cannot be a game's. A folder that is not entered comes with a slash."""
    for folder, inner, names in os.walk(root):
        prefix = "".join(f"{part}/" for part in Path(folder).relative_to(root).parts)
        folders, inner[:] = sorted(inner), []
        for name in (name for name in [*sorted(names), *folders] if not LITTER.fullmatch(name)):
            why = barred(path := Path(folder, name))
            if name not in folders:
                yield from [(prefix + name, why)] * bool(why or path.is_file())
            elif why or not is_wanted(prefix + name):
                yield f"{prefix}{name}/", why or Why.UNUSED
            else:
                inner.append(name)


def barred(path: Path) -> Why | None:
    if is_link(path):
        return Why.LINK
    if TOOLS.fullmatch(path.name):
        return Why.TOOL
    return Why.APART if is_apart(path) else None


def is_link(path: Path) -> bool:
    """A junction, on Windows, is one too."""
    return path.is_symlink() or (path.is_dir() and path.resolve().parent != path.parent.resolve())


def is_apart(folder: Path) -> bool:
    """Whether it is an environment, or a page that `dojo share` made. Neither is part of a game."""
    signs = [["pyvenv.cfg"], ["conda-meta"], ["index.html", "source"], [".dojo-out.journal"]]
    is_open = folder.is_dir() and os.access(folder, os.X_OK)
    return is_open and any(all((folder / name).exists() for name in names) for names in signs)


def sort_out(
    names: Collection[str],
    entry: str,
    read: Read,
    kept: Collection[str] = (),
    *,
    tops: Sequence[str] = ("",),
    only_used: bool = False,
) -> list[LeftOut]:
    """Return those of the files that the game does not need, as far as its text shows.

    The code may name a file from any of `tops`. With `only_used`, no kind is packed unasked.
    """
    doubts = {name: _doubt(name) or (Why.UNUSED if only_used else None) for name in names}
    doubts |= dict.fromkeys([entry, *kept])
    if any(doubts.values()):
        doubts |= dict.fromkeys(used(names, modules_from(entry, read), read, tops))
    return [LeftOut(name, why) for name, why in doubts.items() if why]


def used(
    names: Collection[str], trees: Mapping[str, ast.Module], read: Read, tops: Sequence[str] = ("",)
) -> set[str]:
    """These modules, the files that they name, and the files that their maps name."""
    strings = [text for tree in trees.values() for text, _ in strings_in(tree)]
    speller = speller_for(trees)
    listed = Speller(text for tree in trees.values() for text in folders_listed_in(tree))
    suffixes = {text[text.rfind(".") :].lower() for text in strings if "." in text}
    art_folders = {name.rpartition("/")[0] for name in names if GAME_KINDS.search(name)}

    def is_named(name: str) -> bool:
        folder, suffix = name.rpartition("/")[0], PurePosixPath(name).suffix.lower()
        # A game that lists a folder of pictures does not want the spreadsheet that lies there.
        fits = GAME_KINDS.search(name) or suffix in suffixes or folder not in art_folders
        return any(
            speller.spells(name.removeprefix(top))
            or (fits and folder and listed.spells(folder.removeprefix(top)))
            for top in tops
        )

    found, by_name = set(trees), {composed(name): name for name in names}
    waiting = [name for name in names if not name.endswith(".py") and is_named(name)]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            inner = named_by_map(name, read(name) or b"") if name.lower().endswith(MAPS) else ()
            waiting += filter(None, (by_name.get(composed(each)) for each in inner))
    return found


def saves_among(names: Iterable[str], trees: Mapping[str, ast.Module]) -> list[str]:
    """The files that the game writes, and that have a name such as best.txt or scores.db."""
    written = Speller(text for tree in trees.values() for text in files_written_in(tree))
    return [n for n in names if SAVES.search(n) and _doubt(n) and written.spells(n)]


def speller_for(trees: Mapping[str, ast.Module]) -> Speller:
    strings = (text for tree in trees.values() for text, _ in strings_in(tree))
    # An alphabet spells anything. A module in a package may find its files from its `__file__`.
    words = [text for text in strings if not re.fullmatch("[A-Za-z]", text)]
    return Speller([*words, *(name.rpartition("/")[0] for name in trees)])


def added(root: Path, paths: Iterable[Path]) -> list[str]:
    """The files in `root` that `--with` names, whether from there or from where it was typed."""
    names = []
    for typed in paths:
        places = [Path(os.path.abspath(each)) for each in (typed, root / typed)]  # noqa: PTH100
        there = [place for place in places if os.path.lexists(place)]
        if not there:
            raise DojoError(f"--with names {typed}, but there is no such file or folder.")
        inside = (
            (place, top) for place in there for top in place.parents[::-1] if top.samefile(root)
        )
        path, top = next(inside, (None, None))
        if path is None or top is None:
            raise DojoError(f"{typed} is not inside {root}. Copy it there, and name the copy.")
        if any(is_link(each) for each in (path, *path.parents) if top in each.parents):
            raise DojoError(f"{typed} cannot be packed. {Why.LINK.value}")
        name = path.relative_to(top).as_posix()
        names += [f"{name}/{n}" for n, why in walk(path) if not why] if path.is_dir() else [name]
    return names


def _doubt(name: str) -> Why | None:
    if name.lower().startswith(BUILT) or BACKUPS.fullmatch(name):
        return Why.COPY
    return None if GAME_KINDS.search(name) else Why.UNUSED
