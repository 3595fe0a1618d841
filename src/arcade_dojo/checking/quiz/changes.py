"""Small changes to one line of a function, of the kind that a person makes by mistake."""

import ast
from collections.abc import Iterator, Sequence

OPERATORS: dict[type, tuple[str, str]] = {
    ast.Add: ("+", "-"),
    ast.Sub: ("-", "+"),
    ast.Mult: ("*", "+"),
    ast.Div: ("/", "*"),
    ast.FloorDiv: ("//", "%"),
    ast.Mod: ("%", "//"),
    ast.Lt: ("<", ">"),
    ast.LtE: ("<=", ">"),
    ast.Gt: (">", "<"),
    ast.GtE: (">=", "<"),
    ast.Eq: ("==", "!="),
    ast.NotEq: ("!=", "=="),
    ast.In: ("in", "not in"),
    ast.NotIn: ("not in", "in"),
    ast.And: ("and", "or"),
    ast.Or: ("or", "and"),
}
WORDS = {"min": "max", "max": "min", "ceil": "floor", "floor": "ceil", "any": "all", "all": "any"}


def changes(function: ast.FunctionDef, lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each as the number of a line, and its new text."""
    for node in (each for statement in function.body for each in ast.walk(statement)):
        for line, start, end, old, new in _edits(node):
            text = lines[line - 1].encode()  # a column is counted in bytes
            if old.encode() in text[start:end]:
                middle = text[start:end].replace(old.encode(), new.encode(), 1)
                yield line, (text[:start] + middle + text[end:]).decode()


def _edits(node: ast.AST) -> Iterator[tuple[int, int, int, str, str]]:
    """A line, two columns, what to find between them, and what to put in its place."""
    match node:
        case (
            ast.BinOp(left=left, op=op, right=right)
            | ast.AugAssign(target=left, op=op, value=right)
            | ast.Compare(left=left, ops=[op, *_], comparators=[right, *_])
            | ast.BoolOp(op=op, values=[left, right, *_])
        ) if type(op) in OPERATORS and left.end_lineno == right.lineno:
            yield right.lineno, left.end_col_offset or 0, right.col_offset, *OPERATORS[type(op)]
        case ast.Call(func=ast.Name(id=word) | ast.Attribute(attr=word)) if word in WORDS:
            yield from _within(node.func, word, WORDS[word])
        case ast.Constant(value=bool(truth)):
            yield from _within(node, str(truth), str(not truth))
        case ast.Constant(value=int(number)) if number < 10:
            yield from _within(node, str(number), str(number + 1))
        case ast.UnaryOp(op=ast.Not()):
            yield from _within(node, "not ", "")
        case ast.Break():
            yield from _within(node, "break", "continue")
        case ast.Tuple(elts=[*_, ast.Name(id=a), ast.Name(id=b)]) if a != b:
            yield from _within(node, f"{a}, {b}", f"{b}, {a}")


def _within(
    node: ast.expr | ast.stmt, old: str, new: str
) -> Iterator[tuple[int, int, int, str, str]]:
    if node.lineno == node.end_lineno:
        yield node.lineno, node.col_offset, node.end_col_offset or 0, old, new
