"""Try small edits of a task's function against its visible checks, the likeliest first."""

import __future__

import ast
import contextlib
import copy
import inspect
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from types import CodeType, FrameType, ModuleType
from typing import Any

import pytest

from arcade_dojo.checking.guard import guarded
from arcade_dojo.checking.program import Program
from arcade_dojo.checking.repair import loop_guard
from arcade_dojo.checking.repair.code import Code, Edit
from arcade_dojo.checking.repair.expression_edits import expression_edits
from arcade_dojo.checking.repair.scope import Scope
from arcade_dojo.checking.repair.statement_edits import statement_edits
from arcade_dojo.checking.runner import Runner
from arcade_dojo.checking.transcript import Transcript
from arcade_dojo.course.source import definition, nodes_in, parse

MAX_NODES = 1500
OVERTIME = 0.5  # seconds
WATCHED_STEPS = 3000  # of one check, after which its lines are noted but its variables are not
# Code that may touch files or programs is not run with edits that its author never made.
RISKY = {"open", "os", "shutil", "subprocess", "unlink", "rmdir", "rename", "save"}
RISKY |= {"write_text", "write_bytes"}
CLOCKS = {"wall": time.perf_counter, "processor": time.process_time}


def find_repair(
    runner: Runner, function: str, checks: Sequence[int], seconds: float, clock: str, skip: int
) -> dict[str, Any]:
    """Return the `line` of an edit that passes, if any, and how many edits have been `tried`.

    The order is the same each time, so a later search can `skip` those.
    """
    now = CLOCKS[clock]
    began = now()
    end = began + seconds

    def reply(tried: int, edit: Edit | None = None, finished: bool = True) -> dict[str, Any]:
        place = {"line": edit and edit.line, "adds_a_line": edit and edit.adds_a_line}
        return {**place, "tried": tried, "finished": finished, "took": now() - began}

    tree = parse(runner.program.source)
    found = definition(tree, function)
    nodes = nodes_in(found) if found else []
    names = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
    if not found or len(nodes) > MAX_NODES or names & RISKY:
        return reply(skip)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        items = [runner.items[index] for index in checks]
        search = Search(runner, tree, Code(runner.program.source, found), items)
        edits = search.likely_edits(lambda: now() > end + OVERTIME)
        for tried, edit in enumerate(edits[skip:], skip):
            if now() > end and tried > skip:
                return reply(tried, finished=False)
            # One that is under way may finish, or a slow check could never be passed.
            if search.is_repair(edit, lambda: now() > end + OVERTIME):
                return reply(tried + 1, edit)
    return reply(len(edits))


class Search:
    def __init__(
        self, runner: Runner, tree: ast.Module, code: Code, items: list[pytest.Item]
    ) -> None:
        self._runner, self._code, self._items = runner, code, items
        with guarded():
            self._module = runner.program.load()
        self._names = dict(vars(self._module))
        self._outer = next(n for n in reversed(tree.body) if n.lineno <= code.definition.lineno)
        self._flags = runner.program.code.co_flags & __future__.annotations.compiler_flag
        self._trying: tuple[CodeType, Callable[[], bool]]

    def load(self) -> ModuleType:
        """As Program.load, but far quicker: only the edited definition is run again."""
        compiled, is_late = self._trying
        names = vars(self._module)
        names.update(self._names, **{loop_guard.NAME: loop_guard.LoopGuard(is_late)})
        sys.modules[self._module.__name__] = self._module
        exec(compiled, names)
        return self._module

    def likely_edits(self, is_late: Callable[[], bool]) -> list[Edit]:
        """Watch the checks run as far as the first failure, and rank the edits by what it ran."""
        code = self._code
        unedited = self._compile(code.text(code.whole_lines(code.definition)))
        if unedited is None:
            return []
        self._trying = unedited, is_late
        watch, ran_well = _Watch(self._runner.program.filename, code), set[int]()
        for item in self._items:
            with watch.watching():
                passed = self._passes(item, self)
            if not passed:
                break
            ran_well |= watch.lines
        else:
            return []  # the failure does not repeat, so a pass would prove nothing
        self._put_first(item)
        ran = {line for node in code.nodes for line in _lines_of(node) if watch.ran(node)}
        scope = Scope(code, self._names, watch.variables)

        def cost(edit: Edit) -> float:
            if edit.adds_a_line:
                return edit.cost
            is_new = bool(ran_well) and edit.line in ran and edit.line not in ran_well
            is_idle = edit.line not in ran
            penalty = is_idle * (6 if edit.must_have_run else 0.25)
            return edit.cost + penalty - 0.75 * is_new - 1.25 * (edit.line == watch.raised_at)

        edits = sorted([*expression_edits(code, scope), *statement_edits(code, scope)], key=cost)
        distinct: dict[object, Edit] = {}
        for edit in edits:
            if any(code.text((start, end)) != text for start, end, text in edit.changes):
                distinct.setdefault(edit.changes, edit)
        return list(distinct.values())

    def is_repair(self, edit: Edit, is_late: Callable[[], bool]) -> bool:
        text, whole_file = self._code.edited(edit)
        if (compiled := self._compile(text)) is None:
            return False
        self._trying = compiled, is_late
        for item in self._items:
            if not self._passes(item, self):
                self._put_first(item)
                return False
        # The student will be told that the checks pass, so see them pass on the file itself.
        program = Program(whole_file, path=self._runner.program.path)
        return all(self._passes(item, program) for item in self._items)

    def _put_first(self, item: pytest.Item) -> None:
        self._items = [item, *(each for each in self._items if each is not item)]

    def _passes(self, item: pytest.Item, program: object) -> bool:
        try:
            with contextlib.redirect_stdout(Transcript()):
                self._runner.run(item, program)
        except KeyboardInterrupt:
            raise
        except BaseException:
            return False
        return True

    def _compile(self, text: str) -> CodeType | None:
        """Compile the function, or the class that holds it, on the lines where it stands."""
        old, outer = self._code.definition, self._outer
        opening = "if 1:" if old.col_offset else ""
        try:
            body = ast.parse(opening + "\n" * (old.lineno - 1) + text).body
            new = body[0].body[0] if isinstance(body[0], ast.If) else body[0]
            vars(new)["decorator_list"] = old.decorator_list
            loop_guard.guard_loops(new)
            if isinstance(outer, ast.ClassDef) and outer is not old:
                outer = copy.copy(outer)
                outer.body = [new if each is old else each for each in outer.body]
                new = outer
            filename = self._runner.program.filename
            module = ast.Module([new], [])
            compiled: CodeType = compile(module, filename, "exec", self._flags, dont_inherit=True)
            return compiled
        except (SyntaxError, ValueError, IndexError):
            return None


def _lines_of(node: ast.AST) -> range:
    """The lines of a statement, without those of the statements inside it."""
    if not isinstance(node, ast.stmt):
        return range(0)
    body = getattr(node, "body", None)
    return range(node.lineno, body[0].lineno if body else (node.end_lineno or 0) + 1)


class _Watch:
    """Notes which lines of the task the latest check ran, and what their variables held."""

    def __init__(self, filename: str, code: Code) -> None:
        self._filename = filename
        self._own = range(code.definition.lineno, (code.definition.end_lineno or 0) + 1)
        self.variables: dict[str, dict[str, Any]] = {}
        self.lines: set[int] = set()
        self.raised_at: int | None = None
        self._steps = 0

    def ran(self, node: ast.AST) -> bool:
        return not self.lines.isdisjoint(_lines_of(node))

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        self.lines, self.raised_at, self._steps = set(), None, 0
        before = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(before)

    def _on_call(self, frame: FrameType, event: str, detail: Any) -> Any:
        is_own = frame.f_code.co_filename == self._filename and frame.f_lineno in self._own
        return self._on_step if is_own else None

    def _on_step(self, frame: FrameType, event: str, detail: Any) -> Any:
        self.lines.add(frame.f_lineno)
        self._steps += 1
        if event == "exception" and detail[0] not in (StopIteration, GeneratorExit):
            self.raised_at = self.raised_at or frame.f_lineno
        if self._steps < WATCHED_STEPS and frame.f_code.co_flags & inspect.CO_OPTIMIZED:
            self.variables.setdefault(frame.f_code.co_name, {}).update(frame.f_locals)
        return self._on_step
