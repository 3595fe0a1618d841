"""Tell from a program's text which modules it imports and which files it names."""

import ast
import contextlib
import functools
import html
import json
import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping

from arcade_dojo.course.source import decode, parse

MAPS = (".json", ".tmj", ".tsj", ".tmx", ".tsx", ".tx")  # Tiled's files, which name others
GAP = re.compile(r"\{[^{}]*\}|%[\d.]*[dis]")  # where `format` or `%` puts something
START = re.compile(r"^(:\w+:)?(\.?/)*")  # such as ":resources:" or "./"
LISTS_A_FOLDER = {"listdir", "scandir", "iterdir", "glob", "rglob"}
WRITES = re.compile(r"sqlite3\.connect\(|.*\.write_(text|bytes)\(|(.*\.)?open\(.*'[wa][bt+]*'")
# A long number that begins a name is likelier the date of a photograph than the number of a frame.
FRAME_NUMBER = re.compile(r"/|\d{1,5}(?!\d)|(?<=[^/])\d+")
QUOTED = r'"((?:[^"\\\n]|\\.){1,1500}\.\w{2,4})"'
MAP_PART = re.compile(rf'(?:"(?:image|source|template)"\s*:\s*|\b(?:source|template)=){QUOTED}')
IS_TILED = re.compile(rb'tilewidth|<template|"type"\s*:\s*"template"')


def composed(name: str) -> str:
    """macOS may store an accent apart from its letter. This is the name as a keyboard types it."""
    return unicodedata.normalize("NFC", name)


def as_spelled(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Give each name the form, composed or not, that the code has. Only macOS finds either."""
    code = b"\n".join(data for name, data in files.items() if name.endswith((".py", *MAPS)))

    def spell(word: re.Match[str]) -> str:
        apart = unicodedata.normalize("NFD", word[0])
        return apart if apart.encode() in code and word[0].encode() not in code else word[0]

    return {re.sub(r"[^\W\d_]+", spell, composed(name)): data for name, data in files.items()}


def modules_from(entry: str, read: Callable[[str], bytes | None]) -> dict[str, ast.Module]:
    """That file, and each of the game's own that it imports, however indirectly."""
    trees: dict[str, ast.Module] = {}
    waiting = [entry]
    while waiting:
        name = waiting.pop()
        if name not in trees and (content := read(name)) is not None:
            trees[name] = tree_of(content)
            for module, _ in imports_in(trees[name], name):
                waiting += files_behind(module)
    return trees


@functools.lru_cache(maxsize=64)
def tree_of(content: bytes) -> ast.Module:
    """Of a file with a syntax error, only its strings and imports, each on its own line."""
    with contextlib.suppress(SyntaxError):
        return parse(decode(content), thorough=False)
    lines = []
    for line in content.decode(errors="replace").splitlines():
        module = re.match(r"\s*(?:from|import) +(\w+)", line)
        strings = re.findall(r"""["']([^"']+)["']""", line)
        lines.append(f"import {module[1]}" if module else f"_ = {strings!r}")
    with contextlib.suppress(SyntaxError):
        return parse("\n".join(lines), thorough=False)
    return ast.Module([], [])


def strings_in(tree: ast.AST) -> Iterator[tuple[str, int]]:
    """Each string and its line. An f-string comes in pieces, and a docstring not at all."""
    prose = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and id(node) not in prose:
            yield node.value, node.lineno


def folders_listed_in(tree: ast.AST) -> Iterator[str]:
    """The strings behind each call such as `os.listdir(MUSIC)`."""
    strings = _strings_behind(tree, lambda call: getattr(call.func, "attr", "") in LISTS_A_FOLDER)
    return (text.partition("/*")[0].rstrip("/") for text in strings)


def files_written_in(tree: ast.AST) -> Iterator[str]:
    """The strings behind each call such as `open(BEST, "w")`."""
    return _strings_behind(tree, lambda call: bool(WRITES.match(ast.unparse(call))))


def _strings_behind(tree: ast.AST, is_wanted: Callable[[ast.Call], bool]) -> Iterator[str]:
    """The strings in each such call, and in the variables that it uses."""
    nodes = list(ast.walk(tree))
    values = {ast.unparse(n.targets[0]): n.value for n in nodes if isinstance(n, ast.Assign)}
    waiting: list[ast.AST] = [n for n in nodes if isinstance(n, ast.Call) and is_wanted(n)]
    while waiting:
        node = waiting.pop()
        yield from (text for text, _ in strings_in(node))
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
    quoted = re.findall(QUOTED, content.decode(errors="replace"))
    return {beside(name, _unescaped(each, content)) for each in quoted}


def parts_of_map(name: str, content: bytes) -> list[str]:
    """The pictures, tile sets and templates that a Tiled file must have, as it writes them."""
    if not (name.lower().endswith(MAPS) and IS_TILED.search(content)):
        return []
    quoted = MAP_PART.findall(content.decode(errors="replace"))
    return list(dict.fromkeys(_unescaped(each, content) for each in quoted))


def beside(name: str, path: str) -> str:
    """Where a path leads that is written in the file with this name."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))


def _unescaped(text: str, content: bytes) -> str:
    if b"<" in content[:8]:
        return html.unescape(text)
    with contextlib.suppress(ValueError):
        return str(json.loads(f'"{text}"'))
    return text


class Speller:
    """Says whether a path can be put together from these strings, slashes and small numbers.

    So `FOLDER / "art" / f"walk{n}.png"` spells art/walk3.png, and no other picture in art.
    Capitals and the slashes' direction are ignored, as on Windows.
    """

    def __init__(self, strings: Iterable[str]) -> None:
        plain = (START.sub("", composed(each).replace("\\", "/")).casefold() for each in strings)
        self._pieces = {piece for each in plain for piece in GAP.split(each) if piece}

    def spells(self, path: str) -> bool:
        path = composed(path).casefold()
        return len(path) in self._reached(path) and not path.rpartition("/")[2].isdigit()

    def leads_into(self, folder: str) -> bool:
        """Whether it may spell something in that folder."""
        path = f"{composed(folder).casefold()}/"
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
