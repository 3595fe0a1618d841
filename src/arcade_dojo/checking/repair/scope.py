"""Which names a student might have meant, judged by their code and by the values that it held."""

import ast
import builtins
import difflib
import inspect
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from arcade_dojo.checking.repair.code import Code
from arcade_dojo.course.source import Definition

Ranked = Iterator[tuple[float, str]]  # a cost and a text
UNKNOWN: Any = object()

# Words that are taken for each other, as whole names or as parts of names.
FAMILIES = [
    family.split()
    for family in [
        "x y",
        "dx dy",
        "u v",
        "width height",
        "w h",
        "row column",
        "rows columns",
        "row col",
        "left right",
        "top bottom",
        "up down",
        "across upward",
        "across down",
        "old new",
        "before after",
        "first last",
        "start end",
        "min max",
        "sin cos",
        "radians degrees",
        "floor ceil",
        "int round",
        "atan atan2",
        "append extend",
        "add discard",
        "add append",
        "remove discard",
        "any all",
        "randint randrange",
        "randint uniform",
        "choice choices",
        "press release",
        "motion drag",
        "enter return",
        "a b",
        "sort reverse",
        "sorted reversed",
        "filled outline",
        "lbwh lrbt",
        "full empty",
        "list set",
        "range enumerate",
        "keys values items",
        "left right top bottom",
    ]
]


def relatives(name: str) -> list[str]:
    """`center_y` for `center_x`, and `DOWN` for `UP`."""
    parts, found = name.split("_"), []
    for index, part in enumerate(parts):
        for family in (each for each in FAMILIES if part.lower() in each):
            for word in family:
                word = word.upper() if part.isupper() else word
                found.append("_".join([*parts[:index], word, *parts[index + 1 :]]))
    return [each for each in dict.fromkeys(found) if each != name]


def kind_of(value: object) -> object:
    if isinstance(value, bool):
        return bool
    if isinstance(value, int | float):
        return float
    return "routine" if inspect.isroutine(value) else type(value)


class Scope:
    def __init__(
        self, code: Code, module: Mapping[str, Any], seen: Mapping[str, Mapping[str, Any]]
    ) -> None:
        """`seen` has the variables of each function, by its name, as the checks ran it."""
        self.code, self.module, self._seen = code, module, seen
        nodes = [node for node in code.nodes if code.is_running_code(node)]
        self._reads = Counter(
            (code.function_of(node), node.id)
            for node in nodes
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
        )
        self._used = {name for _, name in self._reads}
        self.attributes = dict.fromkeys(n.attr for n in nodes if isinstance(n, ast.Attribute))
        texts = (ast.get_docstring(n) for n in code.nodes if isinstance(n, Definition))
        self.mentioned = dict.fromkeys(re.findall(r"\w+", " ".join(filter(None, texts))))
        self._locals: dict[ast.AST | None, dict[str, int]] = {}
        for node in sorted(nodes, key=lambda each: getattr(each, "lineno", 0)):
            if isinstance(node, ast.arg):
                self._locals.setdefault(code.function_of(node), {})[node.arg] = 0
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                own = self._locals.setdefault(code.function_of(node), {})
                own.setdefault(node.id, node.lineno)

    def variables(self, at: Any) -> list[str]:
        """The parameters and variables that may have a value at this node."""
        own = self._locals.get(self.code.function_of(at), {})
        return [name for name, line in own.items() if line <= at.lineno and name != "_"]

    def value(self, node: ast.AST, at: ast.AST | None = None) -> Any:
        """What a literal, a name or a dotted name held, or UNKNOWN."""
        match node:
            case ast.Constant(value=value):
                return value
            case ast.Name(id=name):
                function = self.code.function_of(at or node)
                if function and name in self._locals.get(function, {}):
                    return self._seen.get(function.name, {}).get(name, UNKNOWN)
                return self.module.get(name, getattr(builtins, name, UNKNOWN))
            case ast.Attribute(value=owner, attr=name):
                return attribute(self.value(owner, at), name)
            case ast.BinOp(left=left, right=right):
                kinds = kind_of(self.value(left, at)), kind_of(self.value(right, at))
                return 1.0 if float in kinds and not {str, list, tuple} & {*kinds} else UNKNOWN
        return UNKNOWN

    def is_forgotten(self, name: str, at: ast.AST) -> bool:
        """Whether nothing reads it, although it is a variable or the docstring speaks of it."""
        function = self.code.function_of(at)
        if name in self._locals.get(function, {}):
            is_hook = function and function.name.startswith("on_") and "time" not in name
            return not (self._reads[function, name] or is_hook or name == "self")
        return name in self.mentioned and name not in self._used

    def like(self, value: object, at: Any) -> Ranked:
        """The names, and attributes of variables, that hold this kind of value."""
        for cost, text, held in self._everything(at):
            if value is UNKNOWN or held is UNKNOWN:
                yield cost + 1, text
            elif kind_of(value) == kind_of(held):
                yield cost, text
            elif cost == 0 or (cost <= 1.5 and not callable(held)):
                yield cost + 3, text

    def in_place_of(self, node: ast.Name) -> Ranked:
        value = self.value(node)
        known = [*self.variables(node), *self.module, *dir(builtins)]
        yield from ((0, name) for name in relatives(node.id) if name in known)
        if node.id not in known:
            yield from ((-1, name) for name in difflib.get_close_matches(node.id, known))
        for owner in ("self", "math", "arcade", "arcade.key", "random", "self.rng"):
            if attribute(self.named(owner, node), node.id) is not UNKNOWN:
                yield -0.5, f"{owner}.{node.id}"
        for cost, text in self.like(value, node):
            shared = {*re.split(r"[_.]", text.lower())} & {*node.id.lower().split("_")}
            yield cost - 0.75 * bool(shared), text

    def other_attributes(self, node: ast.Attribute) -> Ranked:
        owner, value = self.value(node.value), self.value(node)
        if owner is UNKNOWN:
            yield from ((0.5, name) for name in relatives(node.attr))
            yield from ((2.5, name) for name in self.attributes)
            return
        names = [name for name in dir(owner) if not name.startswith("_")]
        if value is UNKNOWN or isinstance(node.ctx, ast.Store):
            close = difflib.get_close_matches(node.attr, names, n=4, cutoff=0.5)
            yield from ((-1 if value is UNKNOWN else 1, name) for name in close)
            close = difflib.get_close_matches(node.attr, self.attributes, cutoff=0.7)
            yield from ((-0.5, name) for name in close)
            yield from ((0.5, name) for name in names if name.endswith(f"_{node.attr}"))
        yield from ((0, name) for name in relatives(node.attr) if name in names)
        for name in names:
            is_near = name in self.attributes or name in self.mentioned
            if is_near or len(names) < 25:
                is_alike = value is UNKNOWN or kind_of(attribute(owner, name)) == kind_of(value)
                is_forgotten = name in self.mentioned and name not in self.attributes
                yield 2.5 - is_near - is_forgotten + 3 * (not is_alike), name

    def named(self, dotted: str, at: ast.AST) -> Any:
        return self.value(ast.parse(dotted, mode="eval").body, at)

    def _everything(self, at: Any) -> Iterator[tuple[float, str, Any]]:
        for name in self.variables(at):
            value = self.value(ast.Name(name), at)
            yield 0 if self.is_forgotten(name, at) else 1.5, name, value
            for field in fields_of(value):
                is_forgotten = field in self.mentioned and field not in self.attributes
                cost = 1 if is_forgotten else 2.5 if field in self.attributes else 3.5
                yield cost, f"{name}.{field}", attribute(value, field)
        for name, value in self.module.items():
            if self.is_forgotten(name, at) and (name.isupper() or inspect.isfunction(value)):
                yield 0, name, value
            elif name.isupper():
                yield 1.75 if name in self._used else 3.5, name, value


def attribute(owner: object, name: str) -> Any:
    try:
        return UNKNOWN if owner is UNKNOWN else getattr(owner, name)
    except Exception:  # a property can raise anything
        return UNKNOWN


def fields_of(value: object) -> list[str]:
    if callable(value) or inspect.ismodule(value):
        return []
    names = [*getattr(value, "__dict__", ()), *getattr(value, "_fields", ())]
    return [name for name in names if not name.startswith("_")][:16]
