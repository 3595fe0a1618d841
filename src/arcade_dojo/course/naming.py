"""Tell from a program's text which modules it imports and which files it names."""

import ast
import posixpath
import re
from collections.abc import Iterable, Iterator

MAPS = (".json", ".tmj", ".tsj", ".tmx", ".tsx", ".tx")  # Tiled's files, which name others
GAP = re.compile(r"\{[^{}]*\}|%\d*[ds]")  # where `format` or `%` puts something
START = re.compile(r"^(:\w+:)?(\.?/)*")  # such as ":resources:" or "./"
LISTS_A_FOLDER = {"listdir", "scandir", "iterdir", "glob", "rglob"}
FRAME_NUMBER = re.compile(r"/|\d{1,3}(?!\d)")


def strings_in(tree: ast.AST) -> Iterator[tuple[str, int]]:
    """Each string and its line. An f-string comes in pieces, and a docstring not at all."""
    prose = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and id(node) not in prose:
            yield node.value, node.lineno


def folders_listed_in(tree: ast.AST) -> Iterator[str]:
    """The strings in each call such as `os.listdir(MUSIC)`, and in the variables that it uses."""
    nodes = list(ast.walk(tree))
    values = {ast.unparse(n.targets[0]): n.value for n in nodes if isinstance(n, ast.Assign)}
    calls = (node for node in nodes if isinstance(node, ast.Call))
    waiting: list[ast.AST] = [
        call for call in calls if getattr(call.func, "attr", "") in LISTS_A_FOLDER
    ]
    while waiting:
        node = waiting.pop()
        yield from (text.partition("/*")[0].rstrip("/") for text, _ in strings_in(node))
        used = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        waiting += [values.pop(name) for name in used & values.keys()]


def imports_in(tree: ast.AST, file: str = "") -> Iterator[tuple[str, int]]:
    """Each dotted name that may be a module, and its line. `file` is where the tree is from."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name, node.lineno) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            stem = file.split("/")[: -node.level] if node.level else []
            stem += filter(None, [node.module])
            yield from ((".".join([*stem, alias.name]), node.lineno) for alias in node.names)


def files_behind(module: str) -> Iterator[str]:
    """The files that importing this name would run, where they exist."""
    parts = module.split(".")
    for count in range(1, len(parts) + 1):
        stem = "/".join(parts[:count])
        yield from (f"{stem}.py", f"{stem}/__init__.py")


def named_by_map(name: str, content: bytes) -> set[str]:
    """The paths of the tile sets and pictures in a map, from the folder that `name` starts in."""
    if not name.lower().endswith(MAPS):
        return set()
    quoted = re.findall(r'"([^"\n]{1,240}\.\w{2,4})"', content.decode(errors="replace"))
    paths = (each.replace("\\/", "/") for each in quoted)
    return {posixpath.normpath(posixpath.join(posixpath.dirname(name), each)) for each in paths}


class Speller:
    """Says whether a path can be put together from these strings, slashes and small numbers.

    So `FOLDER / "art" / f"walk{n}.png"` spells art/walk3.png, and no other picture in art.
    Capitals and the slashes' direction are ignored, as on Windows.
    """

    def __init__(self, strings: Iterable[str]) -> None:
        plain = (START.sub("", each.replace("\\", "/")).casefold() for each in strings)
        self._pieces = {piece for each in plain for piece in GAP.split(each) if piece}

    def spells(self, path: str) -> bool:
        path = path.casefold()
        return len(path) in self._reached(path) and not path.rpartition("/")[2].isdigit()

    def leads_into(self, folder: str) -> bool:
        """Whether it may spell something in that folder."""
        path = f"{folder.casefold()}/"
        rests = tuple(path[at:] for at in self._reached(path))
        return any(piece.startswith(rests) for piece in self._pieces)

    def _reached(self, path: str) -> set[int]:
        reached = {0}
        for start in range(len(path)):
            if start in reached:
                ends = range(start + 1, len(path) + 1)
                reached.update(end for end in ends if path[start:end] in self._pieces)
                is_mid_number = path[start - 1 : start + 1].isdigit()
                if not is_mid_number and (free := FRAME_NUMBER.match(path, start)):
                    reached.add(free.end())
        return reached
