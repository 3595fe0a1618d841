"""Lift one task's function or class out of a file, and put a draft of it back in.

What a draft saves is its function, whatever that uses, and the imports, helpers and CONSTANTS
above it. Its other lines only try things out. Nothing that the game came with is replaced.
"""

import ast
import builtins
import re
import textwrap
from dataclasses import dataclass

from arcade_dojo.course.chapter import Task
from arcade_dojo.course.editing.blocks import (
    Block,
    Import,
    alters,
    binds,
    blocks,
    first_line,
    imports,
    reads,
)
from arcade_dojo.course.editing.line_edits import LineEdits
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.source import Definition, Function, decode, definition, parse


@dataclass(frozen=True)
class Change:
    name: str  # such as "walk", "Character.near" or "import math"
    old: str  # "" for something added
    new: str  # "" for something removed


@dataclass(frozen=True)
class Merge:
    content: bytes  # the whole new file
    changes: tuple[Change, ...]
    try_out: str  # the draft's other lines, each at its own line number
    game_names: tuple[str, ...]  # those of the game's names that the try-out sets
    cell_lines: dict[int, int]  # the draft's number for each of its lines of code in the file

    @property
    def source(self) -> str:
        return decode(self.content)


def function_text(source: str, task: Task) -> str:
    """Return the task's function with its comments. A method stands without its class's indent."""
    return _File(source, task).target.text


def splice(content: bytes, task: Task, draft: str, starter: str | None = None) -> bytes:
    """Return the file with the draft in it."""
    return merge(content, task, draft, starter).content


def merge(content: bytes, task: Task, draft: str, starter: str | None = None) -> Merge:
    """Work out what saving the draft would do. Raises SyntaxError or DojoError if it cannot be.

    `starter` tells the game's names from the student's earlier helpers, which a draft may replace.
    Without it, every name in the file counts as the game's.
    """
    source = decode(content)
    try:
        file = _File(source, task)
        cell = _Draft(draft, task)
        saved, game_names = cell.choose(file, file.protected(starter or source))
        edits = _Edits(file)
        edits.place(saved, cell.function)
    except RecursionError as error:
        raise DojoError("The code is nested too deeply to be saved.") from error
    merged = edits.apply(content)
    try:
        parse(decode(merged))
    except SyntaxError as error:
        raise DojoError(f"With this draft, Python could not read the file: {error.msg}.") from error
    lines = _line_numbers(saved, _File(decode(merged), task))
    return Merge(
        merged, tuple(edits.changes), cell.try_out(saved), tuple(sorted(game_names)), lines
    )


def overwrites(source: str, task: Task, draft: str, starter: str) -> list[tuple[str, int, int]]:
    """Each of the game's names that the draft would replace, and the first and last line to do it.

    `import *` is given as "*". Raises SyntaxError or DojoError, as `merge` does.
    """
    file, cell = _File(source, task), _Draft(draft, task)
    protected = file.protected(starter) | {"*"}
    return [
        (min(names), first_line(part.node), part.node.end_lineno or part.node.lineno)
        for part in cell.parts
        if part is not cell.function
        if (names := file.clashes(part, protected) - (alters(part.node) - binds(part.node)))
    ]


@dataclass(frozen=True, eq=False)
class _Part:
    """A block, and the names that it sets. A method's name is "Class.name"."""

    block: Block
    names: frozenset[str]
    in_class: bool = False

    @property
    def node(self) -> ast.stmt:
        return self.block.node

    @property
    def label(self) -> str:
        is_import = isinstance(self.node, Import)
        return ast.unparse(self.node) if is_import else ", ".join(sorted(self.names))


def _part(block: Block, owner: str = "") -> _Part:
    if owner:
        return _Part(block, frozenset(f"{owner}.{name}" for name in binds(block.node)), True)
    return _Part(block, frozenset(binds(block.node) | alters(block.node)))


class _File:
    def __init__(self, source: str, task: Task) -> None:
        self.tree, self.owner = parse(source), task.function.rpartition(".")[0]
        function = definition(self.tree, task.function)
        if function is None:
            raise DojoError(
                f"exercise.py has no `{task.keyword}` for `{task.function}`. Was it renamed?"
            )
        top = blocks(source, self.tree.body)
        self.outer = next(block for block in top if function.lineno <= block.end)
        self.parts = [*map(_part, top)]
        if self.owner and isinstance(self.outer.node, ast.ClassDef):
            self.parts += [_part(each, self.owner) for each in blocks(source, self.outer.node.body)]
        self.function = next(part for part in self.parts if part.node is function)
        self.target = self.function.block

    def protected(self, starter: str) -> set[str]:
        """The names that the game sets, and those of Python's own on which the file relies."""
        tree = parse(starter)
        names = binds(tree) | (reads(tree) | reads(self.tree)) & set(vars(builtins))
        for node in tree.body:
            if isinstance(node, ast.ClassDef) and node.name == self.owner:
                members = _attributes(node).union(*map(binds, node.body))
                names |= {f"{self.owner}.{name}" for name in members}
        return names

    def has(self, part: _Part) -> bool:
        code = ast.dump(part.node)
        return any(ast.dump(old.node) == code for old in self.parts if old.names == part.names)

    def clashes(self, part: _Part, names: set[str]) -> set[str]:
        """Which of these names it would give a new meaning."""
        if not isinstance(part.node, Import):
            return set() if self.has(part) else names & part.names
        known = self.imported()
        return {n for n, origin in imports(part.node).items() if known.get(n) != origin} & names

    def imported(self) -> dict[str, str]:
        found = (imports(node) for node in self.tree.body if isinstance(node, Import))
        return {name: origin for each in found for name, origin in each.items()}


class _Draft:
    def __init__(self, draft: str, task: Task) -> None:
        source = re.sub(r"\r\n?", "\n", draft)
        if re.sub(r"(?m)^[ \t]*(#.*)?\n", "", source).startswith((" ", "\t")):
            source = textwrap.dedent(source)  # copied out of its class
        self.owner, _, self.name = task.function.rpartition(".")
        found = blocks(source, parse(source).body, all_comments=True)
        parts = [_part(each, self.owner if self._is_method(each.node) else "") for each in found]
        drafts = [p for p in parts if isinstance(p.node, Definition) and p.node.name == self.name]
        if not drafts:
            raise DojoError(
                f"This draft does not define `{self.name}`, which is task {task.number}. "
                f"It needs a line that starts with `{task.keyword} {self.name}`, with no indent."
            )
        self.function = drafts[-1]
        self.parts = [part for part in parts if part not in drafts[:-1]]
        self.above = self.parts[: self.parts.index(self.function)]

    def choose(self, file: _File, protected: set[str]) -> tuple[list[_Part], set[str]]:
        """Return the parts to save, and the game's names that the others set."""
        others = [part for part in self.parts if part is not self.function]
        if any("*" in part.names for part in others):
            raise DojoError(
                "`import *` could replace names that the game uses. "
                "Name what you need, as in `from math import sin, cos`."
            )
        clashing = {part: file.clashes(part, protected) for part in others}
        candidates = self._candidates(others)
        saved = [self.function]
        saved += [p for p in self.above if p in candidates and _stands_alone(p) and not clashing[p]]
        for user in saved:  # it grows as the helpers' own helpers are found
            wanted = reads(user.node) | {f"{self.owner}.{name}" for name in _attributes(user.node)}
            for part in candidates:
                if part in saved or not part.names & wanted:
                    continue
                if not clashing[part]:
                    saved.append(part)
                elif part in self.above or isinstance(part.node, Definition | Import):
                    raise DojoError(
                        f"Line {part.node.lineno} would change `{min(clashing[part])}`, which the "
                        "rest of the game uses. Give yours another name, or take that line out."
                    )
        left = [part for part in others if part not in saved]
        game_names = {name for p in left for name in clashing[p] if name not in alters(p.node)}
        # What the game has already is the game's, down to its comments.
        given = [p for p in others if p.names & protected and not isinstance(p.node, Import)]
        return [part for part in self.parts if part in saved and part not in given], game_names

    def try_out(self, saved: list[_Part]) -> str:
        text = ""
        for part in self.parts:
            if part in saved:
                continue
            code = re.sub(r"\A([ \t]*#.*\n)*", "", part.block.text)
            gap = "\n" * (first_line(part.node) - 1 - text.count("\n"))
            text += (gap or ("; " if text else "")) + code
        return text

    def _candidates(self, others: list[_Part]) -> list[_Part]:
        """The parts that the function might need: all but those that can only be trying it."""
        variables = {n for p in others if not isinstance(p.node, Import) for n in binds(p.node)}
        settled = {name for part in self.above for name in binds(part.node)}
        results, found = {self.name}, []
        for part in others:
            if isinstance(part.node, Definition | Import):
                found.append(part)
            elif reads(part.node) & results:
                results |= binds(part.node)
            elif alters(part.node) <= variables and (
                part in self.above or not part.names & settled
            ):
                found.append(part)
        return found

    def _is_method(self, node: ast.stmt) -> bool:
        return isinstance(node, Function) and (
            node.name == self.name or [arg.arg for arg in node.args.args[:1]] == ["self"]
        )


def _line_numbers(saved: list[_Part], file: _File) -> dict[int, int]:
    numbers: dict[int, int] = {}
    for part in saved:
        for twin in (each for each in file.parts if each.block.text == part.block.text):
            shift = twin.node.lineno - part.node.lineno
            rows = range(first_line(part.node), (part.node.end_lineno or 0) + 1)
            numbers |= {row + shift: row for row in rows}
    return numbers


def _stands_alone(part: _Part) -> bool:
    is_constant = isinstance(part.node, ast.Assign | ast.AnnAssign) and part.label.isupper()
    return is_constant or isinstance(part.node, Definition | Import)


def _attributes(node: ast.AST) -> set[str]:
    return {each.attr for each in ast.walk(node) if isinstance(each, ast.Attribute)}


class _Edits(LineEdits):
    """The edits that put a draft's parts into the file."""

    def __init__(self, file: _File) -> None:
        super().__init__()
        self.file = file
        self.changes: list[Change] = []

    def place(self, saved: list[_Part], function: _Part) -> None:
        """Each part takes the place of its older self. A new one keeps the draft's order."""
        file = self.file
        saved = [p for p in saved if not (isinstance(p.node, Import) and file.has(p))]
        outdated = self._outdated([part for part in saved if part is not function])
        places = {function: file.function}
        for part in saved:
            old = next((old for old in outdated if old.names == part.names), None)
            if old:
                places[part] = old
                outdated.remove(old)
        below = saved[saved.index(function) + 1 :]
        for n, part in enumerate(saved):
            if part in places:
                self._replace(places[part], part)
                continue
            self.changes.append(Change(part.label, "", part.block.text))
            home = file.target if part.in_class else file.outer
            gap = [""] * (1 if part.in_class else 2)
            lines = part.block.indented(home.indent)
            if isinstance(part.node, Import) and (last := self._last_import()):
                self.following[last.end] += lines
            elif part in below:
                self.following[home.end] += [*gap, *lines]
            else:
                later = [places[p] for p in saved[n:] if p in places and p not in below]
                starts = [p.block.start for p in later if p.in_class == part.in_class]
                self.leading[min([home.start, *starts])] += [*lines, *gap]
        for old in outdated:
            self.replace(old.block.start, old.block.end, [])
            self.changes.append(Change(old.label, old.block.text, ""))

    def _outdated(self, helpers: list[_Part]) -> list[_Part]:
        """The student's earlier definitions of these helpers' names."""
        names = {name for part in helpers for name in part.names}
        for part in helpers:
            if isinstance(part.node, Import):
                names -= part.names - self.file.clashes(part, names)
        found = [old for old in self.file.parts if old.names & names]
        for old in found:
            if old.block.shares_a_line or not old.names <= names:
                raise DojoError(
                    f"Line {old.node.lineno} of exercise.py sets `{min(old.names & names)}` along "
                    "with something else. Change it there, or give this one another name."
                )
        return found

    def _replace(self, old: _Part, new: _Part) -> None:
        if old.block.text != new.block.text:
            self.replace(old.block.start, old.block.end, new.block.indented(old.block.indent))
            self.changes.append(Change(new.label, old.block.text, new.block.text))

    def _last_import(self) -> Block | None:
        found = None
        for part in self.file.parts:
            if isinstance(part.node, Import):
                found = part.block
            elif found or part.block is self.file.outer:
                break
        return found
