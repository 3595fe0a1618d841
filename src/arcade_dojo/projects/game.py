"""A game that is ready to leave this computer, and what to call it."""

import ast
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.naming import files_behind, imports_in
from arcade_dojo.course.source import decode, parse
from arcade_dojo.course.work import Work
from arcade_dojo.projects.portable import portable

MAIN = "main.py"


@dataclass(frozen=True)
class Game:
    title: str
    files: Mapping[str, bytes]  # a folder in which `python main.py` plays it
    entry: str = MAIN  # what its author calls main.py
    controls: str = ""
    flickers: bool = False
    left_out: tuple[str, ...] = ()  # what lay beside it and is not part of it

    def modules(self) -> dict[str, ast.Module]:
        """The code that can run, by the names that its author knows."""
        return modules_from(self.entry, {**self.files, self.entry: self.files[MAIN]}.get)


def of_chapter(work: Work, course: Course) -> Game:
    chapter = course.chapter(work.chapter)
    title = title_of(tree_of("exercise.py", work.content), chapter.title)
    title = re.sub(r"^Arcade Dojo \d+: ", "", title)  # a friend need not know the chapter
    return Game(title, portable(work, course), "exercise.py", chapter.controls, chapter.flickers)


def modules_from(entry: str, read: Callable[[str], bytes | None]) -> dict[str, ast.Module]:
    """That file, and each of the game's own that it imports, however indirectly."""
    trees: dict[str, ast.Module] = {}
    waiting = [entry]
    while waiting:
        name = waiting.pop()
        if name not in trees and (content := read(name)) is not None:
            trees[name] = tree_of(name, content)
            for module, _ in imports_in(trees[name], name):
                waiting += files_behind(module)
    return trees


def tree_of(name: str, content: bytes) -> ast.Module:
    try:
        return parse(decode(content))
    except SyntaxError as error:
        line = f", line {error.lineno}" if error.lineno else ""
        raise DojoError(f"Python cannot read {name}{line}: {error.msg}.") from error


def title_of(tree: ast.Module, name: str) -> str:
    """The window's title, where the code plainly gives one, or else this name."""
    constants = {
        ast.unparse(node.targets[0]): node.value
        for node in tree.body
        if isinstance(node, ast.Assign)
    }
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        if re.search(r"(Window|open_window|super\(\)\.__init__)$", ast.unparse(call.func)):
            for given in [*call.args[2:3], *(k.value for k in call.keywords if k.arg == "title")]:
                title = constants.get(ast.unparse(given), given)
                if isinstance(title, ast.Constant) and isinstance(title.value, str):
                    return title.value.strip() or name
    words = name if " " in name else re.sub(r"[-_]+", " ", name).strip()
    return words[:1].upper() + words[1:]
