"""Notice a list that stands for a tuple, or a tuple for a list, where the game would feel it.

The checks accept either (see `sequences`), so without a note the marks would hide the trouble.
"""

import ast
from collections.abc import Callable, Iterator

from arcade_dojo.checking.advice.walking import nodes_of
from arcade_dojo.checking.sentences import Line, Sentence
from arcade_dojo.course.source import Function


def mixup_notes(tree: ast.Module) -> Iterator[str]:
    functions = [node for node in tree.body if isinstance(node, Function)]
    aliases = {
        node.targets[0].id: node.value
        for node in tree.body
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
    }
    as_list, as_tuple = {}, {}  # a function's name: the line on which it returns the other kind
    for function in functions:
        promised = function.returns
        if isinstance(promised, ast.Name):
            promised = aliases.get(promised.id)
        match promised:
            case ast.Subscript(value=ast.Name(id="tuple")):
                as_list[function.name] = _line_returning(function, "list")
            case ast.Subscript(value=ast.Name(id="list")):
                as_tuple[function.name] = _line_returning(function, "tuple")
    for function in functions:
        for name, line in _uses(function, as_list, _compared):
            yield Sentence(
                f"`{name}` returns a list on ",
                Line(as_list.pop(name) or 0),
                ", and ",
                Line(line),
                " compares it or puts it in a set. The checks let that pass, but in the game a "
                "list never equals a tuple, and cannot go in a set. Could it return a tuple?",
            )
        for name, line in _uses(function, as_tuple, _joined):
            yield Sentence(
                f"`{name}` returns a tuple on ",
                Line(as_tuple.pop(name) or 0),
                ", and ",
                Line(line),
                " joins it with `+`. The checks let that pass, but in the game a tuple cannot be "
                "joined to a list. Could it return a list?",
            )


def _line_returning(function: Function, kind: str) -> int | None:
    displays = (ast.List, ast.ListComp) if kind == "list" else (ast.Tuple,)
    for node in nodes_of(function):
        match node:
            case ast.Return(value=ast.expr() as value):
                if isinstance(value, displays) or _callee(value) == kind:
                    return node.lineno
    return None


def _uses(
    function: Function,
    suspects: dict[str, int | None],
    operands: Callable[[ast.AST], list[ast.expr]],
) -> list[tuple[str, int]]:
    """For each suspect, the first line on which its result is one of these operands."""
    nodes = nodes_of(function) if any(suspects.values()) else []
    holders = {
        node.targets[0].id: _callee(node.value)
        for node in nodes
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
    }
    found: dict[str, int] = {}
    for operand in (each for node in nodes for each in operands(node)):
        source = holders.get(operand.id, "") if isinstance(operand, ast.Name) else _callee(operand)
        if suspects.get(source):
            found.setdefault(source, operand.lineno)
    return list(found.items())


def _compared(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Compare(left=left, ops=[ast.Eq() | ast.NotEq()], comparators=[right]):
            return [left, right]
        case ast.Compare(
            ops=[ast.In() | ast.NotIn()], comparators=[ast.Tuple() | ast.List() as among]
        ):
            return [node.left, *among.elts]
        case ast.Set(elts=members):
            return members
    return []


def _joined(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            return [left, right]
    return []


def _callee(node: ast.AST) -> str:
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""
