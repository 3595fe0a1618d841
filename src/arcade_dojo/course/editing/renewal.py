"""Bring the course's corrections and new tasks into an exercise that is already begun.

Three files are compared, part by part: the student's, the starter that it began as, and today's
starter. A part that the student left alone is renewed. In one that they changed, the code stays.
"""

import ast
from collections import Counter
from dataclasses import dataclass, field

from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.course.editing.blocks import Block, binds, blocks, first_line, reads
from arcade_dojo.course.editing.line_edits import LineEdits
from arcade_dojo.course.source import Definition, decode, defined_names, definition, parse
from arcade_dojo.course.starters import starter

Documented = ast.Module | Definition


@dataclass
class Renewal:
    content: bytes
    as_given: str  # the starter to compare with next time
    new_tasks: list[Task] = field(default_factory=list)
    docstrings: list[Task] = field(default_factory=list)  # the tasks whose docstring was renewed
    kept: list[str] = field(default_factory=list)  # the student's parts that lack a correction


@dataclass(frozen=True)
class _Key:
    """Tells an import, a constant, a function, a class or a method from the file's others."""

    owner: str  # the class that it is in, if any
    name: str
    later: int = 0  # how many more of that name follow. Python uses the last

    @classmethod
    def of(cls, task: Task) -> "_Key":
        owner, _, name = task.function.rpartition(".")
        return cls(owner, name)

    def __str__(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name


def renew(content: bytes, chapter: Chapter, as_given: str = "") -> Renewal:
    """`as_given` is the starter that the file began as, if that is known. Raises SyntaxError."""
    tasks = {_Key.of(task): task for task in chapter.tasks}
    mine, old, fresh = (
        _Exercise(each, tasks) for each in (content, as_given.encode(), starter(chapter).encode())
    )
    if not tasks.keys() & mine.parts.keys():  # it is not this exercise at all
        return Renewal(content, as_given, kept=[task.function for task in chapter.tasks])
    new = [key for key in tasks if key not in mine.parts and key not in old.parts]
    docstrings = [task for task in chapter.tasks if _needs_docstring(task, mine, old, fresh)]

    behind = _renew_parts(mine, old, fresh, new)
    _drop_retired_parts(mine, old, fresh)
    for task in docstrings:
        mine.take_docstring(task.function, fresh)
    for name in ["", *(str(key) for key in fresh.parts if key not in tasks)]:
        if as_given and mine.docstring(name) == old.docstring(name) != fresh.docstring(name):
            mine.take_docstring(name, fresh)

    unlike = [
        key
        for key, task in tasks.items()
        if key in mine.parts and fresh.docstring(task.function) not in mine.docstring(task.function)
        if mine.docstring(task.function) or task in docstrings
    ]
    return Renewal(
        mine.content,
        _next_base(old, fresh, behind) if as_given or not behind else "",
        [tasks[key] for key in new if key in mine.parts],
        [task for task in docstrings if _Key.of(task) not in unlike],
        [*dict.fromkeys(map(str, behind + unlike))],
    )


class _Exercise:
    """One of the three files. It is read again after each edit."""

    def __init__(self, content: bytes, tasks: dict[_Key, Task]) -> None:
        self.tasks = tasks
        self._read(content)

    def _read(self, content: bytes) -> None:
        self.content, self.source = content, decode(content)
        self.tree = parse(self.source, thorough=False)
        self.parts: dict[_Key, Block] = {}
        for key, block in self._keyed(self.tree, "").items():
            self.parts[key] = block
            # A class that is a task is the student's to design.
            if isinstance(block.node, ast.ClassDef) and key not in self.tasks and not key.later:
                self.parts |= self._keyed(block.node, key.name)

    def _keyed(self, scope: ast.Module | ast.ClassDef, owner: str) -> dict[_Key, Block]:
        found = blocks(self.source, scope.body)[ast.get_docstring(scope) is not None :]
        names = [_name(block.node) for block in found]
        left, keyed = Counter(names), {}
        for name, block in zip(names, found, strict=True):
            left[name] -= 1
            keyed[_Key(owner, name, left[name])] = block
        return keyed

    def put(self, start: int, end: int, lines: list[str]) -> None:
        edits = LineEdits()
        edits.replace(start, end, lines)
        self._read(edits.apply(self.content, "backslashreplace"))

    def replace(self, key: _Key, new: Block | None) -> None:
        block = self.parts[key]
        self.put(block.start, block.end, new.indented(block.indent) if new else [])

    def insert(self, key: _Key, new: Block, after: _Key | None) -> None:
        gap = [""] * (isinstance(new.node, Definition) * (1 if key.owner else 2))
        if after:
            block = self.parts[after]
            self.put(block.end, block.end, gap + new.indented(block.indent))
        elif first := next((b for k, b in self.parts.items() if k.owner == key.owner), None):
            self.put(first.start, first.start, new.indented(first.indent) + gap)

    def documented(self, name: str) -> Documented | None:
        """The function or class in force, or for "" the file itself."""
        return definition(self.tree, name) if name else self.tree

    def docstring(self, name: str) -> str:
        """Its words alone, since an editor may change the spaces."""
        node = self.documented(name)
        return " ".join(((node and ast.get_docstring(node)) or "").split())

    def take_docstring(self, name: str, fresh: "_Exercise") -> None:
        mine, theirs = self.documented(name), fresh.documented(name)
        if not (mine and theirs and fresh.docstring(name)):
            return
        old, new = blocks(self.source, mine.body)[0], blocks(fresh.source, theirs.body)[0]
        if old.shares_a_line or old.node.col_offset != len(old.indent):  # as in `def f(): return`
            return
        lines = fresh.source.split("\n")[new.node.lineno - 1 : new.node.end_lineno]
        lines = [line and old.indent + line.removeprefix(new.indent) for line in lines]
        if ast.get_docstring(mine) is not None:
            self.put(old.node.lineno - 1, old.node.end_lineno or 0, lines)
            return
        start, above = first_line(old.node) - 1, self.source.split("\n")
        while name and above[start - 1].lstrip().startswith("#"):
            start -= 1
        self.put(start, start, lines)


def _needs_docstring(task: Task, mine: _Exercise, old: _Exercise, fresh: _Exercise) -> bool:
    """A student's own notes in a docstring stay until the course changes that docstring."""
    words = fresh.docstring(task.function)
    is_news = words not in (old.docstring(task.function), mine.docstring(task.function), "")
    return is_news and _Key.of(task) in mine.parts


def _renew_parts(mine: _Exercise, old: _Exercise, fresh: _Exercise, new: list[_Key]) -> list[_Key]:
    """Add and renew what can be. Return the parts that both sides have changed."""
    behind, previous = [], dict[str, _Key]()
    needed = {*new, *(_Key("", key.owner) for key in new)}
    for key, part in fresh.parts.items():
        was, now = old.parts.get(key), mine.parts.get(key)
        if now and was and _text(now) == _text(was) != _text(part) and not now.shares_a_line:
            mine.replace(key, part)
        elif now:
            head_only = key in mine.tasks or isinstance(part.node, ast.ClassDef)
            if _code(part, head_only) not in [_code(b, head_only) for b in (was, now) if b]:
                behind.append(key)
        elif key in needed or (was is None and (old.source or new)):
            mine.insert(key, part, previous.get(key.owner))
        if key in mine.parts:
            previous[key.owner] = key
        elif was is None:
            behind.append(key)
    return behind


def _drop_retired_parts(mine: _Exercise, old: _Exercise, fresh: _Exercise) -> None:
    """What the course has taken out goes, unless the student has changed it or still uses it."""
    for key, was in reversed(old.parts.items()):
        now = mine.parts.get(key)
        if key in fresh.parts or not now or now.shares_a_line or _text(now) != _text(was):
            continue
        others = [node for node in mine.tree.body if node is not now.node]
        used = set().union(*map(reads, others)).difference(*map(binds, others))
        if not key.owner and not binds(now.node) & used:
            mine.replace(key, None)


def _next_base(old: _Exercise, fresh: _Exercise, behind: list[_Key]) -> str:
    """Today's starter, but for the corrections that did not arrive, which stay news."""
    base = _Exercise(fresh.content, fresh.tasks)
    for key in reversed(behind):
        if key in old.parts or not key.owner:
            base.replace(key, old.parts.get(key))
    return base.source


def _name(node: ast.stmt) -> str:
    return ", ".join(defined_names(node)) or ast.unparse(node).partition("\n")[0]


def _text(block: Block) -> list[str]:
    return [line.expandtabs(4).rstrip() for line in block.lines]


def _code(block: Block, head_only: bool) -> list[str]:
    """What it does, without its comments and its docstring. A head is all but the body."""
    node = block.node
    if not isinstance(node, Definition):
        return [ast.dump(node)]
    left_out = node.body if head_only else node.body[: ast.get_docstring(node) is not None]
    return [ast.dump(child) for child in ast.iter_child_nodes(node) if child not in left_out]
