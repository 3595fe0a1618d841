"""Stop an edited function that would never end, with no thread or signal, so a page can too."""

import ast
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from arcade_dojo.course.source import nodes_in

Item = TypeVar("Item")
NAME = "_dojo_loop_guard"
MAX_TURNS = 20_000  # of one `for` loop, or of all the `while` loops in one check


class Endless(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""


class LoopGuard:
    def __init__(self, is_late: Callable[[], bool]) -> None:
        self._is_late, self._turns = is_late, 0

    def turn(self) -> bool:
        self._turns += 1
        if self._turns > MAX_TURNS or (self._turns % 64 == 0 and self._is_late()):
            raise Endless
        return True

    def over(self, items: Iterable[Item]) -> Iterator[Item]:
        for count, item in enumerate(items):
            if count % 256 == 0 and (count > MAX_TURNS or self._is_late()):
                raise Endless
            yield item


def guard_loops(tree: ast.AST) -> None:
    """Make each loop in the tree ask the LoopGuard that its module holds under NAME."""
    for node in nodes_in(tree):
        if isinstance(node, ast.While):
            both = ast.BoolOp(ast.And(), [_asking("turn", node.test), node.test])
            node.test = ast.copy_location(both, node.test)
        elif isinstance(node, ast.For | ast.comprehension):
            node.iter = _asking("over", node.iter, node.iter)


def _asking(method: str, at: ast.expr, *arguments: ast.expr) -> ast.expr:
    guard = ast.copy_location(ast.Name(NAME, ast.Load()), at)
    function = ast.copy_location(ast.Attribute(guard, method, ast.Load()), at)
    return ast.copy_location(ast.Call(function, list(arguments), []), at)
