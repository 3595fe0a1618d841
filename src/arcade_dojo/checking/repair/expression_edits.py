"""Small edits inside one line. Each undoes a kind of slip, and costs less if that is common."""

import ast
import inspect
import re
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import Any

from arcade_dojo.checking.repair.code import Code, Edit
from arcade_dojo.checking.repair.scope import UNKNOWN, Scope, attribute, fields_of, kind_of

Edits = Iterator[Edit]

# What each operator may have been meant as, the likeliest first.
OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "- * /",
    ast.Sub: "+ * / %",
    ast.Mult: "/ + // ** - %",
    ast.Div: "// * % - +",
    ast.FloorDiv: "/ % *",
    ast.Mod: "// / - *",
    ast.Pow: "*",
    ast.BitXor: "**",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.Lt: "<= > >= == !=",
    ast.LtE: "< >= > == !=",
    ast.Gt: ">= < <= == !=",
    ast.GtE: "> <= < == !=",
    ast.Eq: "!= <= >= < > in",
    ast.NotEq: "== < > not_in",
    ast.Is: "is_not ==",
    ast.IsNot: "is !=",
    ast.In: "not_in ==",
    ast.NotIn: "in !=",
}
SYMBOLS = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
}
WRAPPERS = ("int", "round", "math.radians", "math.degrees", "abs", "math.ceil", "math.sqrt")
COMMON_NUMBERS = (0, 1, 2, 0.5, 90, 180, 360, 255, 1000)
COMMON_KEYWORDS = ("reverse", "pixelated")


def expression_edits(code: Code, scope: Scope) -> Edits:
    for node in code.nodes:
        if isinstance(node, ast.expr) and code.is_running_code(node):
            for kind in (_operators, _names, _literals, _calls, _orders, _parts_left_out):
                yield from kind(code, scope, node)


def other_operators(operator: ast.AST, right: ast.expr) -> Iterator[tuple[float, str]]:
    for rank, new in enumerate(OPERATORS.get(type(operator), "").split()):
        # A large power can take for ever, and nothing can interrupt it.
        if new != "**" or isinstance(right, ast.Constant) or isinstance(operator, ast.BitXor):
            yield 1 + 0.6 * rank, new.replace("_", " ")


def _operators(code: Code, scope: Scope, node: ast.expr) -> Edits:
    match node:
        case ast.BinOp(left=left, op=op, right=right):
            for cost, new in other_operators(op, right):
                yield code.operator(cost, left, right, new)
            yield from _brackets(code, node)
            yield code.replace(3, node, code.operand(left))
            yield code.replace(3.5, node, code.operand(right))
        case ast.Compare(left=left, ops=ops, comparators=others):
            for comparison, (a, b) in zip(ops, pairwise([left, *others]), strict=True):
                for cost, new in other_operators(comparison, b):
                    yield code.operator(cost, a, b, new)
        case ast.BoolOp(op=op, values=values):
            for a, b in pairwise(values):
                yield code.operator(1, a, b, "or" if isinstance(op, ast.And) else "and")
                yield code.replace(3, b, code.text(a))
                yield code.replace(3, a, code.text(b))
                if isinstance(a, ast.Compare):  # as in `a == B or C`
                    start = code.text((code.span(a)[0], code.span(a.comparators[-1])[0]))
                    yield code.replace(2.5, b, start + code.text(b))
        case ast.UnaryOp(operand=operand):
            yield code.replace(1.25, node, code.operand(operand))
    if getattr(code.parents[node], "test", None) is node or isinstance(
        code.parents[node], ast.BoolOp
    ):
        text, is_comparison = code.operand(node), isinstance(node, ast.Compare | ast.BoolOp)
        yield code.replace(3.5 if is_comparison else 1.25, node, f"not {text}")
        if not is_comparison:
            for test in ("is not None", "> 0", "== 0", "is None"):
                yield code.replace(2, node, f"{text} {test}")


def _brackets(code: Code, node: ast.BinOp) -> Edits:
    """Group three terms the other way, which adds a pair of brackets or takes one away."""
    left, right, outer = node.left, node.right, SYMBOLS.get(type(node.op))
    if outer and isinstance(left, ast.BinOp) and (inner := SYMBOLS.get(type(left.op))):
        a, b, c = map(code.operand, (left.left, left.right, right))
        yield code.replace(2.25, node, f"({a} {inner} ({b} {outer} {c}))")
    if outer and isinstance(right, ast.BinOp) and (inner := SYMBOLS.get(type(right.op))):
        a, b, c = map(code.operand, (left, right.left, right.right))
        yield code.replace(1.75, node, f"(({a} {outer} {b}) {inner} {c})")


def _names(code: Code, scope: Scope, node: ast.expr) -> Edits:
    parent, text = code.parents[node], code.text(node)
    if not isinstance(node, ast.Name | ast.Attribute):
        return
    is_called = isinstance(parent, ast.Call) and parent.func is node
    value = scope.value(node)
    if isinstance(node, ast.Attribute):
        for cost, name in scope.other_attributes(node):
            yield code.replace(1.5 + cost, node, f"{code.operand(node.value)}.{name}")
        if node.attr in scope.variables(node):
            yield code.replace(2, node, node.attr)
        if scope.value(node.value) is scope.module.get("random", UNKNOWN) is not UNKNOWN:
            for owner in ("self.rng", "rng"):
                yield code.replace(1, node.value, owner)
        if isinstance(node.ctx, ast.Load) and not is_called:
            yield code.replace(4, node, code.text(node.value))
            for cost, name in scope.like(value, node):
                yield code.replace(2.25 + cost, node, name)
    elif isinstance(node.ctx, ast.Store):
        yield code.replace(1 if scope.is_forgotten(node.id, node) else 4, node, f"self.{text}")
        for cost, name in scope.in_place_of(node):
            if not name.isupper():
                yield code.replace(3 + cost - scope.is_forgotten(node.id, node), node, name)
    elif not inspect.ismodule(value) and node.id != "self":
        for cost, name in scope.in_place_of(node):
            yield code.replace(1.5 + cost, node, name)
        if kind_of(value) is float:
            yield from (code.replace(4.5, node, number) for number in "01")
    elif node.id == "self":
        for name in (*scope.variables(node), "super()", *(f"self.{a}" for a in fields_of(value))):
            other = UNKNOWN if name == "super()" else scope.named(name, node)
            wanted = getattr(parent, "attr", "")
            is_missing = attribute(value, wanted) is UNKNOWN
            if attribute(other, wanted) is not UNKNOWN or (name == "super()" and "on_" in wanted):
                yield code.replace(0.5 if is_missing else 2.25, node, name)
    if isinstance(node.ctx, ast.Load) and not is_called:
        is_idle = isinstance(parent, ast.Expr)
        if is_idle or inspect.isroutine(value) or getattr(node, "id", "") == "super":
            yield code.replace(0.25, node, f"{text}()")
            for name in scope.variables(node):
                yield code.replace(2, node, f"{text}({name})")


def _literals(code: Code, scope: Scope, node: ast.expr) -> Edits:
    match node:
        case ast.Constant(value=bool(value)):
            yield code.replace(1.25, node, str(not value))
        case ast.Constant(value=int(value) | float(value)):
            near = (value + 1, value - 1, -value, value * 2, value / 2, value * 10, value / 10)
            for rank, number in enumerate(near):
                yield code.replace(1.75 + rank // 2, node, f"{number:g}")
            told = [int(word) for word in scope.mentioned if word.isdecimal() and len(word) < 5]
            for number in (*COMMON_NUMBERS, *told):
                yield code.replace(3.5 + (number > 2 > value), node, str(number))
        case ast.Constant(value=str(value)):
            others = [n.value for n in code.nodes if isinstance(n, ast.Constant)]
            texts = [each for each in others if isinstance(each, str) and len(each) < 20]
            for text in (value.lower(), value.upper(), value.strip(), " ", "", *texts):
                yield code.replace(2.25, node, repr(text))
            if "{" in value:
                yield code.replace(0.25, node, f"f{code.text(node)}")
            if value.isidentifier() or value.isdecimal():
                yield code.replace(1.5, node, value)
        case ast.Dict(keys=[]) | ast.List(elts=[]) | ast.Tuple(elts=[]):
            yield from (code.replace(1.5, node, empty) for empty in ("set()", "[]", "{}", "None"))
        case ast.List(elts=[only]):
            yield code.replace(2.5, node, code.operand(only))
        case ast.Subscript(value=ast.Subscript(slice=first), slice=second):
            yield code.swap(1.25, first, second)
        case ast.Slice(lower=lower, upper=upper, step=None):
            ends = [code.text(end) if end else "" for end in (upper, lower)]
            yield code.replace(1.5, node, ":".join(ends))
    if isinstance(node, ast.Constant):
        for cost, name in scope.like(UNKNOWN if node.value is None else node.value, node):
            yield code.replace(1.5 + cost, node, name)
        if not isinstance(node.value, str) and isinstance(code.parents[node], ast.Return):
            for other in ("None", "[]", "True", "False", "0"):
                yield code.replace(2, node, other)
        if type(node.value) is int and isinstance(code.parents[node], ast.Compare | ast.Dict):
            yield code.replace(3, node, f'"{node.value}"')


def _calls(code: Code, scope: Scope, node: ast.expr) -> Edits:
    if not isinstance(node, ast.Call):
        return
    name, parts = code.text(node.func), [code.text(each) for each in (*node.args, *node.keywords)]

    def given(cost: float, arguments: Sequence[str]) -> Edit:
        return code.replace(cost, node, f"{name}({', '.join(arguments)})")

    function = scope.value(node.func)
    misfit = _does_not_fit(function, node)
    for index, part in enumerate(parts):
        yield given(1 if misfit else 3.5, parts[:index] + parts[index + 1 :])
        if index < len(node.args):
            yield code.replace(2 if len(parts) == 1 else 4, node, code.operand(node.args[index]))
            starred = part[1:] if part.startswith("*") else f"*{part}"
            yield given(1 if misfit else 5, [*parts[:index], starred, *parts[index + 1 :]])
    for index in range(len(node.args) + 1):
        for cost, extra in (*scope.like(UNKNOWN, node), (2, "0"), (2, "1")):
            cost += 0.5 if misfit else 2 if cost <= 1 and index == len(node.args) else 4
            yield given(cost, [*parts[:index], extra, *parts[index:]])
    for index in range(len(node.args) - 1) if misfit else ():
        yield given(
            1, [*parts[:index], f"({parts[index]}, {parts[index + 1]})", *parts[index + 2 :]]
        )
    if misfit and len(parts) == 4:
        yield given(1, [f"({parts[0]}, {parts[1]})", f"({parts[2]}, {parts[3]})"])
    for keyword in COMMON_KEYWORDS:
        if keyword in _parameters(function) or (keyword == "reverse" and name.endswith("sort")):
            yield given(1.5, [*parts, f"{keyword}=True"])
    if not parts:
        yield code.replace(3, node, name)
    if name in ("int", "round", "math.floor", "math.ceil"):
        for other in ("int", "round", "math.ceil"):
            yield code.replace(1.75, node.func, other)


def _parameters(function: Any) -> Sequence[str]:
    try:
        return list(inspect.signature(function).parameters)
    except (TypeError, ValueError):
        return ()


def _does_not_fit(function: Any, call: ast.Call) -> bool:
    """Whether these arguments are too few or too many, as far as can be told."""
    if any(isinstance(each, ast.Starred) for each in call.args):
        return False
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return "super()" in ast.unparse(call.func) or "append" in ast.unparse(call.func)
    try:
        signature.bind(*call.args, **{each.arg or "": each for each in call.keywords})
    except TypeError:
        return True
    return False


def _orders(code: Code, scope: Scope, node: ast.expr) -> Edits:
    items: Sequence[ast.expr] = ()
    match node:
        case ast.Call(args=items) | ast.Tuple(elts=items) | ast.List(elts=items):
            pass
        case ast.BinOp(op=ast.Mult()):
            pass
        case ast.BinOp(left=left, right=right) | ast.IfExp(body=left, orelse=right):
            yield code.swap(
                3.5 if isinstance(getattr(node, "op", 0), ast.Add) else 1.5, left, right
            )
    for (i, one), (j, other) in combinations(enumerate(items[:8]), 2):
        yield code.swap(1.4 if j == i + 1 else 2.25, one, other)
    if isinstance(node, ast.Tuple | ast.List) and len(items) > 1:
        for item in items:
            yield code.replace(4, item, f"{code.text(item)}, {code.text(items[0])}")
        for extra in ("0", "255", "_", *scope.variables(node)):
            yield code.replace(4, items[-1], f"{code.text(items[-1])}, {extra}")
        yield Edit(4, node.lineno, ((code.span(items[-2])[1], code.span(items[-1])[1], ""),))


def _targets(code: Code, node: ast.AST) -> list[str]:
    """The names that this node's statement assigns to."""
    assignments = (n for n in (node, *code.ancestors(node)) if isinstance(n, ast.Assign))
    names = (n for each in assignments for n in ast.walk(each.targets[0]))
    return [name.id for name in names if isinstance(name, ast.Name)]


def _parts_left_out(code: Code, scope: Scope, node: ast.expr) -> Edits:
    """Put a number back inside a call, or beside a term or a factor that it has lost."""
    parent, value = code.parents[node], scope.value(node)
    is_owner = isinstance(parent, ast.Attribute | ast.Expr) or getattr(parent, "func", 0) is node
    if is_owner or not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
        return
    text = code.operand(node)
    if isinstance(parent, ast.For | ast.comprehension) and parent.iter is node:
        for form in ("range({})", "range(len({}))", "enumerate({})", "reversed({})", "list({})"):
            yield code.replace(2.5, node, form.format(text))
    if isinstance(value, list | tuple | str):
        for form in ("len({})", "{}[0]", "{}[1]", "{}[:3]", "(*{}, 255)"):
            yield code.replace(3.5, node, form.format(text))
    numeric = ast.Name | ast.Attribute | ast.BinOp | ast.Call | ast.Subscript
    if not isinstance(node, numeric) or (value is not UNKNOWN and kind_of(value) is not float):
        return
    inner = 0.5 * isinstance(parent, ast.BinOp)  # a whole value lacks a part more often
    is_angle = re.search("sin|cos|atan|angle|head", code.text(code.whole_lines(node)))
    for name in WRAPPERS:
        cost = (1.75 if is_angle else 5) if name[5:] in ("radians", "degrees") else 3
        yield code.replace(cost + inner + (name in WRAPPERS[4:]), node, f"{name}({text})")
    for cost, form in [(2.5, "-{}"), (3, "{} + 1"), (3, "{} - 1"), (4, "{} / 2"), (4, "{} ** 2")]:
        yield code.replace(cost + inner, node, f"({form.format(text)})")
    for form in ("max(0, {})", "min({}, 1)", "({} * 2)", "({} * 1000)", "(1 - {})", "({} % 360)"):
        yield code.replace(4 + inner, node, form.format(text))
    for name in scope.variables(node):  # as in `best = max(best, new)`
        if name in _targets(code, parent):
            yield from (code.replace(2.5, node, f"{f}({name}, {text})") for f in ("max", "min"))
    for cost, name in scope.like(1.0, node):
        for rank, form in enumerate(
            (
                "({} * {})",
                "({} + {})",
                "({} - {})",
                "({} / {})",
                "({} % {})",
                "min({}, {})",
                "max({}, {})",
            )
        ):
            yield code.replace(2 + 1.6 * cost + inner + rank / 5, node, form.format(text, name))
