"""Small edits of a whole line: its keyword, its indent, its place, or a line that is missing."""

import ast
import difflib
import inspect
import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace

from arcade_dojo.checking.advice.misspelt_hooks import HOOKS, hook_meant_by
from arcade_dojo.checking.repair.code import Code, Edit
from arcade_dojo.checking.repair.expression_edits import Edits, other_operators
from arcade_dojo.checking.repair.scope import Scope, attribute, fields_of, kind_of, relatives

Block = list[ast.stmt]


def statement_edits(code: Code, scope: Scope) -> Edits:
    for block in _blocks(code):
        for index, node in enumerate(block):
            if isinstance(node, ast.FunctionDef):
                yield from _headings(code, scope, node)
            elif code.is_running_code(node):
                yield from _keywords(code, scope, node)
                yield from _conditions(code, scope, node)
                yield from _renamings(code, getattr(node, "test", node))
                for edit in _places(code, block, index):
                    yield replace(edit, must_have_run=False)
            leaves = isinstance(node, ast.Return | ast.Break | ast.Continue)
            if code.function_of(code.parents[node]) and not leaves:
                yield from _missing_lines(code, scope, node, node is block[-1])


def _blocks(code: Code) -> Iterator[Block]:
    for node in code.nodes:
        for field in ("body", "orelse"):
            if isinstance(block := getattr(node, field, None), list):
                yield block


def _headings(code: Code, scope: Scope, node: ast.FunctionDef) -> Edits:
    start = code.span(node)[0] + len("def ")
    end = start + len(node.name.encode())
    known = [*HOOKS, "__init__", *scope.mentioned]
    close = difflib.get_close_matches(node.name, known, cutoff=0.6)
    for name in filter(None, (hook_meant_by(node.name), *close, *relatives(node.name))):
        cost = 3 if node.name in known else 0.5
        yield Edit(cost, node.lineno, ((start, end, name),), must_have_run=False)
    last = code.span(node.args.args[-1])[1] if node.args.args else end + 1
    for at, text in [(end + 1, "self, "), (last, ", _a"), (last, ", _a, _b")]:
        yield Edit(2.5, node.lineno, ((at, at, text),), must_have_run=False)
    for one, other in zip(node.args.args[1:], node.args.args[2:], strict=False):
        yield code.swap(3, one, other)


def _keywords(code: Code, scope: Scope, node: ast.stmt) -> Edits:
    text = code.text(node)
    match node:
        case ast.Assign(targets=[target], value=value):
            is_first = code.function_of(node) and code.function_of(node).name == "__init__"  # type: ignore[union-attr]
            for new in ("+=", "-="):
                yield code.operator(4 if is_first else 1.5, target, value, new)
            if isinstance(value, ast.UnaryOp):
                yield code.replace(1.5, node, text.replace("=-", "-=").replace("=+", "+="))
            if isinstance(value, ast.Call):
                yield code.replace(2.5, node, code.text(value))
            if isinstance(value, ast.Name | ast.Attribute):
                yield code.swap(2.5, target, value)
        case ast.AugAssign(target=target, op=op, value=value):
            yield code.operator(1.5, target, value, "=")
            for cost, new in other_operators(op, value):
                yield code.operator(cost, target, value, f"{new}=")
        case ast.Expr(value=value):
            yield code.replace(2 if isinstance(value, ast.Call) else 0.5, node, f"return {text}")
            if "==" in text:
                yield code.replace(0.25, node, text.replace("==", "=", 1))
            if text.startswith("print("):
                yield code.replace(0.5, node, "return " + text.removeprefix("print"))
            if isinstance(value, ast.BinOp):
                for new in ("+=", "-=", "*="):
                    yield code.operator(0.5, value.left, value.right, new)
            inside = [n for n in ast.walk(value) if isinstance(n, ast.Name | ast.Attribute)]
            for name in (*map(code.text, inside), *scope.variables(node)):
                if not callable(scope.named(name, node)) and name != "self":
                    yield code.replace(3, node, f"{name} = {text}")
        case ast.Return(value=ast.expr() as value):
            yield code.replace(3, node, code.text(value))
        case ast.If():
            start = code.span(node)[0]
            old = "elif" if text.startswith("elif") else "if"
            for new, cost in [("if", 1.25), ("elif", 2.5), ("while", 2.5)]:
                change = (start, start + len(old), new)
                yield Edit(cost, node.lineno, (change,), must_have_run=False)
        case ast.While():
            yield code.replace(2.5, node, text.replace("while", "if", 1))
    if isinstance(node, ast.Break | ast.Continue | ast.Pass | ast.Return):
        for new in ("break", "continue", "return"):
            yield code.replace(3.5 if getattr(node, "value", None) else 1.25, node, new)
    if text == "return":
        for name in ("[]", "True", "False", *scope.variables(node)):
            yield code.replace(1.5, node, f"return {name}")
    yield code.replace(2.75, node, "pass")


def _renamings(code: Code, node: ast.stmt | ast.expr) -> Edits:
    """One confusion that shows twice on a line, such as `min` for `max` and `max` for `min`."""
    text = code.text(node)
    words = re.split(r"(\w+)", text) if "\n" not in text else []
    for name in dict.fromkeys(words):
        for other in relatives(name):
            if other in words:
                both = {name: other, other: name}
                yield code.replace(2, node, "".join(both.get(word, word) for word in words))
            if words.count(name) > 1:
                yield code.replace(3, node, "".join(other if w == name else w for w in words))


def _conditions(code: Code, scope: Scope, node: ast.stmt) -> Edits:
    """An `if` that asks too much, or lacks one half of its question."""
    if not isinstance(node, ast.If):
        return
    yield code.replace(3.5, node.test, "True")
    text = code.operand(node.test)
    for other in _twin_tests(text):
        for word in ("and", "or"):
            yield code.replace(3, node.test, f"{text} {word} {other}")
    for cost, name in scope.like(True, node):
        if kind_of(scope.named(name, node)) is bool:
            for form in ("{} and {}", "{} and not {}"):
                yield code.replace(2 + cost / 2, node.test, form.format(text, name))
    for cost, name in scope.like(1.0, node):
        if not name.isupper():
            yield code.replace(3 + cost / 2, node.test, f"{name} > 0 and {text}")


def _twin_tests(test: str) -> list[str]:
    """The same test for the other axis, and for the other end of this axis."""
    words = re.split(r"(\w+)", test)
    flipped = test.translate(str.maketrans("<>", "><"))
    names = [word for word in words if relatives(word)]
    return [
        "".join(relatives(word)[0] if word in names else word for word in words),
        *(re.sub(rf"\b{name}\b", relatives(name)[0], flipped) for name in names),
    ]


def _places(code: Code, block: Block, index: int) -> Edits:
    node = block[index]
    start, end = code.whole_lines(node)

    def moved(cost: float, to: int, column: int) -> Edit:
        text = _indented(code.text((start, end)), column)
        return Edit(cost, node.lineno, tuple(sorted([(start, end, ""), (to, to, text)])))

    def indented(cost: float, column: int, last: ast.stmt) -> Edit:
        span = code.whole_lines(node, last)
        return Edit(cost, node.lineno, ((*span, _indented(code.text(span), column)),))

    parent = code.parents[node]
    if index and parent is not code.definition:
        yield indented(1.25 if node is block[-1] else 2, parent.col_offset, block[-1])  # type: ignore[attr-defined]
    before: ast.stmt | None = block[index - 1] if index else None
    while inner := getattr(before, "orelse", None) or getattr(before, "body", None):
        before = inner[-1]
        yield indented(1.75, inner[-1].col_offset, node)
        yield indented(2.75, inner[-1].col_offset, block[-1])
    for other_index, other in enumerate(block):
        if other is not node and code.is_running_code(other):
            to = code.whole_lines(other)[other_index > index]
            yield moved(1.75 + abs(other_index - index) / 2, to, node.col_offset)
        if other_index > index and isinstance(other, ast.For | ast.While | ast.If):
            first = other.body[0]
            yield moved(3.5, code.whole_lines(first)[0], first.col_offset)
    if isinstance(parent, ast.For | ast.While | ast.If) and len(block) > 1:
        for to in code.whole_lines(parent):
            yield moved(2.25, to, parent.col_offset)


def _indented(lines: str, column: int) -> str:
    return textwrap.indent(textwrap.dedent(lines), " " * column).rstrip("\n") + "\n"


def _missing_lines(code: Code, scope: Scope, after: ast.stmt, is_last: bool) -> Edits:
    end = code.whole_lines(after)[1]
    gap = "" if code.content[:end].endswith(b"\n") else "\n"
    is_first = not code.is_running_code(after)
    function = code.function_of(after)
    assert function
    for cost, text in _likely_lines(code, scope, after, function, is_last):
        line = _indented(text, after.col_offset)
        edit = Edit(cost, after.end_lineno or 0, ((end, end, gap + line),), True, False)
        # Where several places would do, a forgotten line is likelier to belong at the last.
        yield replace(edit, cost=cost + 0.5 * (not is_last and not is_first) - edit.line / 10**6)
        if after is function.body[0] and not is_first:
            start = code.whole_lines(after)[0]
            yield replace(edit, line=after.lineno - 1, changes=((start, start, line),))


def _likely_lines(
    code: Code, scope: Scope, at: ast.stmt, function: ast.FunctionDef, is_last: bool
) -> Iterator[tuple[float, str]]:
    written, names = code.text(function), scope.variables(at)
    in_loop = any(isinstance(each, ast.For | ast.While) for each in code.ancestors(at))
    if is_last and in_loop:
        yield 2, "break"
    if is_last and not isinstance(at, ast.Return):
        cost = 1.5 if at is function.body[-1] else 4
        for name in ("True", "False", *reversed(names)):
            yield cost + (not scope.is_forgotten(name, at)), f"return {name}"
    parameters = [each.arg for each in function.args.args[1:]]
    if "super()" not in written and (function.name in HOOKS or function.name == "__init__"):
        yield 1.5, f"super().{function.name}({', '.join(parameters)})"
        yield 1.75, f"super().{function.name}()"
    if function.name == "on_draw" and "clear()" not in written:
        yield 1, "self.clear()"
    own = [f"self.{field}" for field in fields_of(scope.named("self", at))]
    for owner in (*names, *(each for each in own if each[5:] in scope.attributes)):
        value = scope.named(owner, at)
        for name in dict.fromkeys(("draw", *scope.mentioned)):
            if inspect.ismethod(attribute(value, name)) and f"{owner}.{name}(" not in written:
                yield 2.75, f"{owner}.{name}()"
        for field in fields_of(value) if owner in names else ():
            target, held = f"{owner}.{field}", attribute(value, field)
            is_near = field in scope.mentioned or field in scope.attributes
            cost = 3 + 2 * (not is_near) + 1.5 * (f"{target} =" in written)
            if kind_of(held) is bool:
                yield from ((cost, f"{target} = {truth}") for truth in (True, False))
            elif kind_of(held) is float:
                yield from ((cost + 0.5, f"{target} {end}") for end in ("= 0", "+= 1", "-= 1"))
                for rank, name in scope.like(held, at):
                    if rank == 0 or name == "delta_time":
                        yield from ((cost, f"{target} {op} {name}") for op in ("=", "+=", "-="))
    for name in parameters:
        if scope.is_forgotten(name, at):
            yield 2, f"self.{name} = {name}"
