"""Run a student's function, note every step and sum, and refuse what a person could not follow.

Calls to a `Trace` are written into the syntax tree. Python's own tracing sees no value inside a
line, and counts lines differently from one version to the next.
"""

import ast
import gc
import math
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from arcade_dojo.checking.quiz.data import NotDataError, copied, has_things, spelled

HOOK = "_dojo_trace"  # the name by which the rewritten code finds its Trace
MAX_STEPS = 24  # statements
MAX_DIGITS = 3  # in one number, without the zeros at either end
MAX_WORK = 45  # digits in all the numbers that are worked out
MAX_VALUE_LENGTH = 70
EASY_ANGLES = {math.radians(degrees) for degrees in (45, 90, 135, 180, 270)}  # on the way only


class TooHard(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""


@dataclass(frozen=True)
class Held:
    """What a variable held just after a line."""

    line: int
    name: str
    value: str
    is_worked_out: bool  # and not merely copied


@dataclass
class Trace:
    is_running: bool = False
    lines: list[int] = field(default_factory=list)
    held: list[Held] = field(default_factory=list)
    numbers: list[float] = field(default_factory=list)
    _work: int = 0

    def step(self, line: int) -> None:
        if self.is_running:
            self.lines.append(line)
            _require(len(self.lines) <= MAX_STEPS)

    def value(self, value: Any) -> Any:
        for each in (value if type(value) is tuple else [value]) if self.is_running else ():
            if type(each) is float and abs(each) in EASY_ANGLES:
                self.numbers.append(each)
            elif type(each) in (int, float):
                _require(abs(each) < 10**5 and each == round(each, 3))
                digits = len(f"{abs(each):.3f}".replace(".", "").strip("0"))
                _require(digits <= MAX_DIGITS)
                self.numbers.append(each)
                self._work += digits
            self._work += 0 if each and type(each) in (int, float) else 1
            _require(self._work <= MAX_WORK)
        return value

    def looped(self, items: Any) -> Any:
        """Nobody can tell in which order a set will come."""
        _require(not (self.is_running and isinstance(items, set | frozenset) and len(items) > 1))
        return items

    def after(self, line: int, name: str, value: Any, is_worked_out: bool) -> None:
        if self.is_running:
            watcher = sys.getprofile()
            sys.setprofile(None)  # what follows is not the student's code
            self.held.append(Held(line, name, self._short(value), is_worked_out))
            sys.setprofile(watcher)

    def _short(self, value: Any) -> str:
        """How to write it, or "" if nobody could be asked to."""
        try:
            data = copied(value, ())
        except NotDataError:
            return ""
        return spelled(data) if not has_things(data) and is_tidy(spelled(data)) else ""

    def run(self, action: Callable[[], Any], filename: str) -> Any:
        """Raises TooHard if it enters Python code in another file, which a page would not show."""

        def watch(frame: FrameType, event: str, _: object) -> None:
            if event == "call" and frame.f_code.co_filename not in (filename, __file__):
                raise TooHard

        gc.disable()  # a collection would call code of its own
        self.is_running = True
        sys.setprofile(watch)
        try:
            return action()
        finally:
            sys.setprofile(None)
            self.is_running = False
            gc.enable()


def is_tidy(answer: str) -> bool:
    """Whether a person could be asked to write it."""
    return len(answer) <= MAX_VALUE_LENGTH and not re.search(r"\d\.\d{4}|\de-", answer)


def _require(is_workable: bool) -> None:
    if not is_workable:
        raise TooHard


def traced(tree: ast.Module) -> ast.Module:
    """Rewrite the tree, so that it reports to whatever Trace its module has as HOOK."""
    rewritten: ast.Module = _Rewriter().visit(tree)
    return ast.fix_missing_locations(rewritten)


class _Rewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        self._in_function = False

    def visit(self, node: ast.AST) -> Any:
        was_inside = self._in_function
        if isinstance(node, ast.pattern) or (not was_inside and isinstance(node, ast.expr)):
            return node
        changed = _changed_by(node) if was_inside else []
        self._in_function = was_inside or isinstance(node, ast.FunctionDef)
        self.generic_visit(node)
        self._in_function = was_inside
        if not was_inside:
            return node
        if isinstance(node, ast.For | ast.comprehension):
            node.iter = _hook("looped", node.iter)
        if isinstance(node, ast.BinOp | ast.Call):
            return _hook("value", node)
        if not isinstance(node, ast.stmt):
            return node
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        step = ast.Expr(_hook("step", ast.Constant(node.lineno)))
        return node if is_docstring else [step, node, *changed]


def _changed_by(node: ast.AST) -> list[ast.stmt]:
    """Statements that report each variable which this one sets, or whose method it calls."""
    targets: list[ast.expr]
    match node:
        case ast.Assign(targets=targets):
            targets = [each for target in targets for each in getattr(target, "elts", [target])]
        case ast.AugAssign(target=target) | ast.AnnAssign(target=target, value=ast.expr()):
            targets = [target]
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=target))):
            targets = [target]
        case _:
            return []
    sums = ast.BinOp | ast.Call | ast.Compare | ast.BoolOp | ast.IfExp | ast.AugAssign
    is_worked_out = any(isinstance(each, sums) for each in ast.walk(node))
    reports: list[ast.stmt] = []
    for name in filter(None, map(dotted, targets)):
        value = ast.parse(name, mode="eval").body
        if isinstance(node, ast.AugAssign):
            value = _hook("value", value)
        line, flag = ast.Constant(node.end_lineno), ast.Constant(is_worked_out)
        reports.append(ast.Expr(_hook("after", line, ast.Constant(name), value, flag)))
    return reports


def dotted(node: ast.AST) -> str:
    """Such as "self.x", or "" for anything but a name and its attributes."""
    if isinstance(node, ast.Attribute):
        return (owner := dotted(node.value)) and f"{owner}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def _hook(method: str, *arguments: ast.expr) -> ast.Call:
    function = ast.Attribute(ast.Name(HOOK, ast.Load()), method, ast.Load())
    return ast.Call(function, list(arguments), [])
