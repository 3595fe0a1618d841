"""Choose which files on a disk are the game, for a whole folder or for one program."""

import ast
import os
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.naming import (
    Speller,
    folders_listed_in,
    imports_in,
    named_by_map,
    strings_in,
)
from arcade_dojo.course.work import MB, TOOLS, Work
from arcade_dojo.projects import portable
from arcade_dojo.projects.game import MAIN, Game, modules_from, title_of
from arcade_dojo.projects.hand_in import CLIP, PARAGRAPH, START, is_apart

# With the page's own files, these keep within what itch.io takes: 1,000 files, 240 letters a path.
MAX_FILES, MAX_BYTES, MAX_PATH = 900, 50 * MB, 200
BACKUPS = re.compile(
    r"backups?|#.*#|.*\.(orig|old|backup|log|py\.\w+)|.*[ _.-](copy|backup|old)( ?\(?\d+\)?)?\.py",
    re.IGNORECASE,
)


def of_folder(folder: Path, work: Work, course: Course) -> Game:
    """All that is in it, but for what tools made. `work` is for a game that uses the course."""
    if not (folder / MAIN).is_file():
        programs = sorted(path for path in folder.glob("*.py") if not _is_spare(path))
        example = programs[0] if len(programs) == 1 else folder / "game.py"
        raise DojoError(
            f'{folder} has no main.py. Name the file that starts the game: dojo share "{example}"'
        )
    files = _Files(folder)
    trees = modules_from(MAIN, files.take)
    speller = _speller(trees)
    for_the_instructor = {PARAGRAPH, CLIP} if (folder / START).exists() else {PARAGRAPH}
    left_out = []
    for name, is_spare in _walk(folder, lambda inner: True):
        if is_spare or (name in for_the_instructor and not speller.spells(name)):
            left_out += [name] * (name not in files.taken)
        else:
            files.take(name)
    title = title_of(trees[MAIN], folder.resolve().name)
    whole = _with_the_course(files.taken, trees, work, course)
    return Game(title, whole, left_out=tuple(left_out))


def of_file(file: Path, work: Work, course: Course) -> Game:
    """The program, the modules that it imports, and the files that they name."""
    if file.suffix.lower() not in (".py", ".pyw"):
        raise DojoError(f"{file} is not a Python file. Name the .py file that starts the game.")
    files = _Files(file.parent)
    trees = modules_from(file.name, files.take)
    if file.name != MAIN and MAIN in trees:
        raise DojoError(f"{file.name} becomes main.py when shared, so please rename your main.py.")
    speller = _speller(trees)
    listed = Speller(text for tree in trees.values() for text in folders_listed_in(tree))
    for name, is_spare in _walk(file.parent, speller.leads_into):
        folder = name.rpartition("/")[0]
        is_listed = folder and listed.spells(folder)
        if not is_spare and not name.endswith(".py") and (is_listed or speller.spells(name)):
            files.take_with_its_tiles(name)
    taken = dict(files.taken)
    imported = {name.split(".")[0] for tree in trees.values() for name, _ in imports_in(tree)}
    taken[MAIN] = taken[file.name] if file.stem in imported else taken.pop(file.name)
    name = file.resolve().parent.name if file.name == MAIN else file.stem
    whole = _with_the_course(taken, trees, work, course)
    return Game(title_of(trees[file.name], name), whole, file.name)


class _Files:
    """Reads files of one folder, up to the limits."""

    def __init__(self, root: Path) -> None:
        self.taken: dict[str, bytes] = {}
        self._root, self._size = root, 0

    def take(self, name: str) -> bytes | None:
        path = self._root / name
        if name not in self.taken and path.is_file():
            self._size += path.stat().st_size
            if len(name) > MAX_PATH:
                raise DojoError(f"{path} has a path of over {MAX_PATH} letters. Please shorten it.")
            if self._size > MAX_BYTES or len(self.taken) == MAX_FILES:
                raise DojoError(
                    f"With {path}, the game is over the limit of {MAX_FILES} files or "
                    f"{MAX_BYTES // MB} MB. Move out what it does not need, or name its .py file, "
                    "which takes only the files that the code names."
                )
            self.taken[name] = path.read_bytes()
        return self.taken.get(name)

    def take_with_its_tiles(self, name: str) -> None:
        for inner in named_by_map(name, self.take(name) or b"") - self.taken.keys():
            is_inside = re.fullmatch(r"[^/:\\\0][^:\\\0]*", inner)
            if is_inside and not any(map(TOOLS.fullmatch, inner.split("/"))):  # nor is ".."
                self.take_with_its_tiles(inner)


def _walk(root: Path, is_wanted: Callable[[str], bool]) -> Iterator[tuple[str, bool]]:
    """Each file, and whether it is no part of a game. Such a folder comes once, with a slash."""
    for folder, inner, names in os.walk(root):
        prefix = "".join(f"{part}/" for part in Path(folder).relative_to(root).parts)
        wanted = [name for name in sorted(inner) if is_wanted(prefix + name)]
        inner[:] = [name for name in wanted if not _is_spare(Path(folder, name))]
        yield from ((f"{prefix}{name}/", True) for name in wanted if name not in inner)
        yield from ((prefix + name, _is_spare(Path(folder, name))) for name in sorted(names))


def _is_spare(path: Path) -> bool:
    if TOOLS.fullmatch(path.name) or BACKUPS.fullmatch(path.name):
        return True
    return path.is_symlink() or is_apart(path)  # a link may lead to anything on this computer


def _speller(trees: Mapping[str, ast.Module]) -> Speller:
    strings = [text for tree in trees.values() for text, _ in strings_in(tree)]
    # A module in a package may find its pictures from its own `__file__`.
    return Speller([*strings, *(name.rpartition("/")[0] for name in trees)])


def _with_the_course(
    files: dict[str, bytes], trees: Mapping[str, ast.Module], work: Work, course: Course
) -> dict[str, bytes]:
    imported = {name.split(".")[0] for tree in trees.values() for name, _ in imports_in(tree)}
    if portable.TOOLS not in imported:
        return files
    code = {name: files[name] for name in {MAIN, *trees} & files.keys()}
    added = portable.with_what_it_needs(code, work, course, "chapters")
    return added | files | {name: added[name] for name in code}
