"""Python's common slips, which can be seen in the text of any task or any game.

Each sentence says only what the code shows, so it is true whatever else is wrong.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from arcade_dojo.checking.advice.walking import nodes_of
from arcade_dojo.checking.sentences import Line, Sentence
from arcade_dojo.course.source import Function

LONGEST_QUOTE = 50
MAX_NODES = 50_000
# Calling one of these changes nothing, so its result is all that it is for.
PURE = re.compile(r"abs|min|max|round|sorted|reversed|divmod|len|math\.\w+")
PURE_ON_TEXT = {"upper", "lower", "strip"}
RETURNS_NONE = {"append", "extend", "insert", "sort", "reverse", "add", "discard", "remove"}
SIMPLE = ast.Name, ast.Constant, ast.Attribute, ast.operator  # most nodes, and none is a slip
NEED_SETTING_UP = re.compile(r"arcade\.(View|Window|Sprite\w*)")


@dataclass(frozen=True)
class Slip:
    mistake: str
    line: int
    sentence: str
    causes: str = ""  # a pattern for the text of an error that this slip leads to


def slip_at(node: ast.stmt | ast.expr, mistake: str, words: str, causes: str = "") -> Slip:
    return Slip(mistake, node.lineno, Sentence(Line(node.lineno, "start"), f" {words}"), causes)


def quoted(node: ast.AST) -> str:
    text = ast.unparse(node)
    return f"`{text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + '…'}`"


@lru_cache(maxsize=4)  # a verdict asks for each task that failed, and again for its notes
def slips_in_file(tree: ast.Module) -> Sequence[Slip]:
    nodes = nodes_of(tree)
    if len(nodes) > MAX_NODES:
        return []
    facts = _Facts(tree, nodes)
    telling = (node for node in nodes if not isinstance(node, SIMPLE))
    slips = [slip for node in telling for slip in _in_one_line(node, facts)]
    for node in nodes:
        if isinstance(node, ast.ClassDef):
            slips += _in_a_class(node, facts)
        elif isinstance(node, Function):
            slips += _missing_f(node, facts)
    return sorted(set(slips), key=lambda slip: (slip.line, slip.mistake))


class _Facts:
    """What the whole file shows of its names."""

    def __init__(self, tree: ast.Module, nodes: list[ast.AST]) -> None:
        self.classes = {node.name: node for node in nodes if isinstance(node, ast.ClassDef)}
        self.globals = {
            name for node in tree.body if isinstance(node, ast.Assign) for name in _stored(node)
        }
        self.assigned: dict[str, list[ast.expr]] = {}  # a name, or a dotted one: its values
        for node in nodes:
            if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    self.assigned.setdefault(dotted(target), []).append(node.value)
        functions = [node for node in nodes if isinstance(node, Function)]
        self.defined = {each.name for each in functions}
        stored = {n.attr for n in nodes if isinstance(n, ast.Attribute) and _is_stored(n)}
        self.methods = self.defined - stored - {f.name for f in functions if f.decorator_list}
        self.pure = {f.name for f in tree.body if isinstance(f, Function) and _is_pure(f)}
        self.formats = any(getattr(n, "attr", "") in ("format", "format_map") for n in nodes)

    def holds_only(self, node: ast.expr, pattern: str) -> bool:
        """Whether every value that the file gives this name is written like that."""
        values = self.assigned.get(dotted(node) or "?", [])
        return bool(values) and all(re.fullmatch(pattern, ast.unparse(each)) for each in values)


def dotted(node: ast.AST) -> str:
    """The text of a name such as `self.pond.x`, or "" for anything else."""
    if isinstance(node, ast.Attribute):
        owner = dotted(node.value)
        return owner and f"{owner}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def _is_stored(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)


def _stored(node: ast.AST) -> list[str]:
    return [each.id for each in nodes_of(node) if isinstance(each, ast.Name) and _is_stored(each)]


def _is_pure(function: Function) -> bool:
    nodes = nodes_of(function)
    return any(isinstance(node, ast.Return) and node.value for node in nodes) and not any(
        isinstance(node, ast.Global | ast.Raise | ast.Assert | ast.Delete | ast.AugAssign)
        or (isinstance(node, ast.Attribute | ast.Subscript) and _is_stored(node))
        or (isinstance(node, ast.Call) and not PURE.fullmatch(dotted(node.func)))
        for node in nodes
    )


def _in_one_line(node: ast.AST, facts: _Facts) -> Iterator[Slip]:
    match node:
        case ast.Expr():
            yield from _idle_line(node, facts)
        case ast.Assign(targets=[target]):
            yield from _assignment(node, target, facts)
        case ast.BoolOp(op=ast.Or(), values=[ast.Compare(ops=[ast.Eq()]) as test, other, *_]):
            name = dotted(other).rpartition(".")[2]
            is_fixed = isinstance(other, ast.Constant) and not isinstance(other.value, bool)
            if is_fixed or (name.isupper() and dotted(test.comparators[0])[-1:].isupper()):
                both = f"{ast.unparse(test)} or {ast.unparse(test.left)} == {ast.unparse(other)}"
                words = f"has {quoted(other)} alone after `or`, so it is compared with nothing."
                advice = f" Each side needs its own comparison: `{both}`." * (len(both) < 120)
                yield slip_at(node, "or without a second comparison", words + advice)
        case ast.BinOp(left=left, op=ast.Add(), right=ast.Constant(value=str()) | ast.JoinedStr()):
            if facts.holds_only(left, r"(pathlib\.)?Path\([^()]*\)(\.resolve\(\))?(\.parent)*"):
                words = (
                    f"adds text to {quoted(left)}, which is a path. Join them with `/`, not `+`."
                )
                yield slip_at(node, "+ on a path", words, r"Path' and 'str'")
        case ast.Call(func=ast.Attribute(value=owner, attr="add" | "discard" | "append")):
            for value in facts.assigned[dotted(owner)] if facts.holds_only(owner, "{}") else ():
                words = (
                    f"makes {quoted(owner)} a dictionary, because `{{}}` is an empty dictionary. "
                    "An empty set is `set()`, and an empty list is `[]`."
                )
                yield slip_at(value, "{} is not a set", words, "'dict' object has no attribute")
    for truth in _truths(node):
        if dotted(truth) in (f"self.{name}" for name in facts.methods):
            words = f"tests the method {quoted(truth)} itself, which always counts as true."
            yield slip_at(truth, "Forgot the brackets", f"{words} Write `()` after it to call it.")


def _truths(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.If(test=test) | ast.While(test=test) | ast.UnaryOp(op=ast.Not(), operand=test):
            return test.values if isinstance(test, ast.BoolOp) else [test]
    return []


def _idle_line(node: ast.Expr, facts: _Facts) -> Iterator[Slip]:
    value = node.value
    if isinstance(value, ast.Attribute):
        words = (
            f"only names {quoted(value)}, so it does nothing. "
            "To call a method, write `()` after its name, with any arguments inside."
        )
        yield slip_at(node, "Forgot the brackets", words)
    is_idle = isinstance(value, ast.BinOp) and isinstance(value.op, ast.Add | ast.Sub | ast.Mult)
    if isinstance(value, ast.Call):
        name = dotted(value.func)
        is_idle = name in facts.pure or (bool(PURE.fullmatch(name)) and name not in facts.defined)
        is_idle |= getattr(value.func, "attr", "") in PURE_ON_TEXT - facts.defined
    if is_idle:
        words = (
            f"works out {quoted(value)}, and then throws the result away. "
            "To keep a result, store it with `=` or `+=`, or `return` it."
        )
        yield slip_at(node, "Result thrown away", words)


def _assignment(node: ast.Assign, target: ast.expr, facts: _Facts) -> Iterator[Slip]:
    match node.value:
        case ast.Call(func=ast.Attribute(value=owner, attr=method)):
            is_same = dotted(owner) and dotted(owner) == dotted(target)
            if is_same and method in RETURNS_NONE - facts.defined:
                words = (
                    f"makes {quoted(target)} None, because `{method}` changes it in place and "
                    f"returns None. Call `{method}` with no `{dotted(target)} =` in front."
                )
                yield slip_at(node, "Stored None", words, "NoneType")
    first = node.value
    while isinstance(first, ast.BinOp):
        first = first.left
    if isinstance(first, ast.UnaryOp) and isinstance(first.op, ast.USub | ast.UAdd):
        # Only the spaces tell `x =- 1` from `x = -1` and `x=-1`.
        on_one_line = first.operand.lineno == target.end_lineno
        gaps = first.col_offset - (target.end_col_offset or 0), first.operand.col_offset
        has_space = gaps[1] == first.col_offset + 2 and first.end_col_offset == (
            first.operand.end_col_offset
        )
        if on_one_line and gaps[0] == 2 and has_space:
            sign = "-" if isinstance(first.op, ast.USub) else "+"
            words = f"has `={sign}`, which replaces the value of {quoted(target)}."
            yield slip_at(node, f"={sign} for {sign}=", f"{words} Did you mean `{sign}=`?")


def _missing_f(function: Function, facts: _Facts) -> Iterator[Slip]:
    nodes = nodes_of(function)
    texts = [n for n in nodes if isinstance(n, ast.Constant) and "{" in str(n.value)]
    if facts.formats or not texts:
        return
    known = {*facts.globals, *_stored(function), *(n.arg for n in nodes if isinstance(n, ast.arg))}
    meant = {n.value for n in nodes if isinstance(n, ast.Expr)}  # docstrings
    meant |= {part for n in nodes if isinstance(n, ast.JoinedStr) for part in n.values}
    for node in texts:
        for found in re.finditer(r"(?<!\{)\{(?:\w+\()?(\w+)[^{}\n]{0,40}\}", str(node.value)):
            if found[1] in known and node not in meant:
                words = (
                    f"has `{found[0]}` in a string with no `f` before its first quote, "
                    "so Python keeps those very letters and does not put the value there."
                )
                yield slip_at(node, "No f before a string", words)
                break


def _in_a_class(owner: ast.ClassDef, facts: _Facts) -> Iterator[Slip]:
    methods = [node for node in owner.body if isinstance(node, Function)]
    plain = {each.name for each in methods if not each.decorator_list}
    nodes = nodes_of(owner)
    own = [n for n in nodes if isinstance(n, ast.Attribute) and dotted(n.value) == "self"]
    called = {n.func for n in nodes if isinstance(n, ast.Call)}
    for node in own:
        if _is_stored(node) and node.attr in plain and _holds_data(node, owner):
            words = (
                f"stores a value in `self.{node.attr}`, but `{node.attr}` is also the name of a "
                "method. The value hides the method. Give one of them another name."
            )
            yield slip_at(node, "A name hides a method", words, "object is not callable")
    attributes = {node.attr for node in own if node not in called}
    for method in methods:
        yield from _missing_self(method, attributes)
        if method.name == "__init__" and (base := _arcades_base(owner, facts)):
            calls = (n.func for n in nodes_of(method) if isinstance(n, ast.Call))
            if not any(getattr(each, "attr", "") == "__init__" for each in calls):
                words = (
                    f"begins an `__init__` that never calls `super().__init__(…)`, so {base} "
                    "does not get to set this object up. Call it first."
                )
                causes = f"'{owner.name}' object has no attribute '(window|_\\w+)'"
                yield slip_at(method, "No super().__init__()", words, causes)


def _holds_data(target: ast.Attribute, owner: ast.ClassDef) -> bool:
    """False of `self.draw = cache(self.draw)`, which is meant."""
    assignments = (node for node in nodes_of(owner) if isinstance(node, ast.Assign))
    values = [node.value for node in assignments if target in node.targets]
    return any(
        isinstance(value, ast.Constant | ast.List | ast.Tuple | ast.Dict | ast.BinOp)
        or dotted(value).isupper()
        for value in values
    )


def _arcades_base(owner: ast.ClassDef, facts: _Facts) -> str:
    """The class's base in quotes, if that is built on one of Arcade's that needs setting up."""
    line = [owner]
    while line[-1].bases and len(line) < 20:
        name = dotted(line[-1].bases[0])
        if NEED_SETTING_UP.fullmatch(name):
            return quoted(owner.bases[0])
        if name not in facts.classes:
            break
        line.append(facts.classes[name])
    return ""


def _missing_self(method: Function, attributes: set[str]) -> Iterator[Slip]:
    nodes = nodes_of(method)
    parameters = [node.arg for node in nodes if isinstance(node, ast.arg)]
    if not method.decorator_list and "self" not in parameters:
        if any(dotted(node) == "self" for node in nodes):
            words = f"defines `{method.name}` without `self`. Make `self` its first parameter."
            yield slip_at(method, "No self parameter", words, "positional argument|'self'")
        return
    shared = {name for n in nodes if isinstance(n, ast.Global | ast.Nonlocal) for name in n.names}
    names = [node for node in nodes if isinstance(node, ast.Name) and node.id not in shared]
    changed = {node.target for node in nodes if isinstance(node, ast.AugAssign)}
    assigned = {
        each
        for node in nodes
        if isinstance(node, ast.Assign | ast.AnnAssign)
        for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
        for each in ast.walk(target)
    }
    read = {node.id for node in names if not _is_stored(node)}
    begun = {*parameters, *(node.id for node in names if _is_stored(node) and node not in changed)}
    for node in names:
        if node.id not in attributes or not _is_stored(node):
            continue
        meant = f"Did you mean `self.{node.id}`?"
        if node in changed and node.id not in begun:
            words = f"changes `{node.id}`, but this method has no variable of that name. {meant}"
            yield slip_at(node, "No self.", words, f"local variable '{node.id}'")
        elif (node in assigned or node in changed) and node.id not in read:
            words = (
                f"stores a value in `{node.id}`, a variable that is forgotten "
                f"when `{method.name}` ends. {meant}"
            )
            yield slip_at(node, "No self.", words, f"has no attribute '{node.id}'")
