"""Name the slips that can spoil any task, from the text of a function that failed its checks.

Each sentence says only what the code shows, so it is true whatever else is wrong.
"""

import ast
from collections.abc import Iterator, Sequence
from itertools import pairwise

from arcade_dojo.checking.advice.python_slips import Slip, slip_at
from arcade_dojo.checking.advice.walking import nodes_of
from arcade_dojo.checking.sentences import Line, Sentence
from arcade_dojo.course.source import Definition, Function

POWERS = (2, 3, 0.5)  # nobody in this course flips these bits, and `^ 1` is a fair way to toggle
MAX_NODES = 1000  # the search for a spoiled swap takes the square of this, outside any timeout
LONGEST_QUOTE = 40
Place = ast.Name | ast.Attribute | ast.Subscript  # something that can be assigned to


def slip_in(function: Definition, in_the_file: Sequence[Slip] = ()) -> Slip | None:
    """Return the first slip in the function, among its own and those found in its file."""
    if sum(1 for _ in ast.walk(function)) > MAX_NODES:
        return None
    slips = [*_carets(function), *idle_comparisons(function), *_spoiled_swaps(function)]
    slips += [s for s in in_the_file if function.lineno <= s.line <= (function.end_lineno or 0)]
    return min(slips, key=lambda slip: slip.line, default=None)


def unused_name(function: Definition) -> Slip | None:
    """A parameter or a variable that a finished function never reads. It may be harmless."""
    if not isinstance(function, Function) or len(nodes := nodes_of(function)) > MAX_NODES:
        return None
    names = [node for node in nodes if isinstance(node, ast.Name)]
    read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
    read |= {getattr(node.target, "id", "") for node in nodes if isinstance(node, ast.AugAssign)}
    read |= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    for node in nodes:
        match node:
            case ast.Assign(targets=[ast.Name(id=name)]) if name not in read and name[0] != "_":
                words = f"gives `{name}` a value, but no line uses `{name}`."
                return slip_at(node, "A value that is never used", words)
    unused = [each.arg for each in function.args.args if each.arg not in {*read, "self"}]
    if len(unused) == 1 and not function.name.startswith("on_"):
        sentence = (
            f"`{function.name}` is given `{unused[0]}`, but no line of it uses `{unused[0]}`."
        )
        return Slip("A parameter that is never used", function.lineno, sentence)
    return None


def _carets(function: Definition) -> Iterator[Slip]:
    for node in ast.walk(function):
        if isinstance(node, ast.BinOp | ast.AugAssign) and isinstance(node.op, ast.BitXor):
            after = node.right if isinstance(node, ast.BinOp) else node.value
            if _starts_with_a_power(after):
                yield Slip(
                    "^ in place of **",
                    after.lineno,
                    Sentence(
                        Line(after.lineno, "start"),
                        " uses `^`, which in Python is not a power: `5 ^ 2` is 7, "
                        "and `5 ** 2` is 25. Did you mean `**`?",
                    ),
                )


def _starts_with_a_power(node: ast.expr) -> bool:
    # `^` binds loosely, so in `a ^ 2 + b` what follows it is `2 + b`.
    while isinstance(node, ast.BinOp):
        if isinstance(node.left, ast.Constant) and ast.unparse(node) == "1 / 2":
            return True
        node = node.left
    return isinstance(node, ast.Constant) and node.value in POWERS


def idle_comparisons(function: Definition) -> Iterator[Slip]:
    for node in nodes_of(function):
        if not isinstance(node, ast.Expr):
            continue
        # `x, y == 1, 2` is a tuple with a comparison in the middle.
        for part in node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]:
            match part:
                case ast.Compare(left=left, ops=[ast.Eq()]) if _is_target(left):
                    # As a last line it may just as well lack its `return`.
                    last = node is function.body[-1] and _returns_something(function)
                    yield Slip(
                        "== in place of =",
                        node.lineno,
                        Sentence(
                            Line(node.lineno, "start"),
                            " compares with `==` and throws the answer away, so it "
                            "changes nothing. Did you mean `=`, which stores a value",
                            ", or does the line need a `return`?" if last else "?",
                        ),
                    )


def _is_target(node: ast.expr) -> bool:
    parts = node.elts if isinstance(node, ast.Tuple) else [node]
    return all(isinstance(part, Place) for part in parts)


def _returns_something(function: Definition) -> bool:
    if not isinstance(function, Function):
        return False
    return function.returns is None or ast.unparse(function.returns) != "None"


def _spoiled_swaps(function: Definition) -> Iterator[Slip]:
    """`a = b` and then `b = a`, or the same with arithmetic: `a = 1 - b` and then `b = 1 - a`."""
    for node in ast.walk(function):
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            for first, second in pairwise(block) if isinstance(block, list) else ():
                lost = _overwritten(first, second)
                if lost and len(lost) <= LONGEST_QUOTE and _had_a_value(function, first):
                    yield Slip(
                        "Overwritten before a swap",
                        first.lineno,
                        Sentence(
                            Line(first.lineno, "start"),
                            f" overwrites `{lost}`, so ",
                            Line(second.lineno),
                            " reads its new value and not its old one. Could one line set both, as "
                            "`a, b = b, a` does?",
                        ),
                    )


def _overwritten(first: ast.stmt, second: ast.stmt) -> str | None:
    """If the second assignment is the first with its two places exchanged, name the one lost."""
    match first, second:
        case ast.Assign(targets=[one]), ast.Assign(targets=[other]):
            a, b = ast.unparse(one), ast.unparse(other)
            read = {ast.unparse(n) for n in ast.walk(first.value) if isinstance(n, Place)}
            if a not in read and b in read and _alike(first.value, second.value, b, a):
                return a
    return None


def _alike(one: object, other: object, old: str, new: str) -> bool:
    """Whether `other` is the expression `one` with the place `new` wherever that has `old`."""
    if isinstance(one, Place) and ast.unparse(one) == old:
        return isinstance(other, Place) and ast.unparse(other) == new
    if isinstance(one, ast.AST) and type(one) is type(other):
        fields = ast.iter_fields(one)
        return all(_alike(value, getattr(other, name), old, new) for name, value in fields)
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        return all(_alike(a, b, old, new) for a, b in zip(one, other, strict=True))
    return one == other


def _had_a_value(function: Definition, assignment: ast.stmt) -> bool:
    """A name that is new on this line has no old value to lose."""
    match assignment:
        case ast.Assign(targets=[ast.Name(id=name)]):
            return any(
                name in (getattr(node, "id", None), getattr(node, "arg", None))
                for node in ast.walk(function)
                if isinstance(node, ast.Name | ast.arg) and node.lineno < assignment.lineno
            )
    return True
