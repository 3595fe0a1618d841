"""The text of a task's function or class, and edits to it."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from arcade_dojo.course.source import Definition, nodes_in

Span = tuple[int, int]  # offsets in the UTF-8 text, as Python's syntax trees count columns


@dataclass(frozen=True)
class Edit:
    cost: float  # the lower it is, the likelier the slip that this edit undoes
    line: int
    changes: tuple[tuple[int, int, str], ...]  # a span and its new text, in order
    adds_a_line: bool = False  # after `line`
    must_have_run: bool = True  # False if it can matter although its line never ran


class Code:
    def __init__(self, source: str, definition: Definition) -> None:
        self.definition, self.content = definition, source.encode()
        self._starts = [0, 0, *(found.end() for found in re.finditer(b"\n", self.content))]
        self._starts.append(len(self.content))
        self.nodes = nodes_in(definition)
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}

    def span(self, node: Any) -> Span:
        start = self._starts[node.lineno] + node.col_offset
        return start, self._starts[node.end_lineno] + node.end_col_offset

    def whole_lines(self, first: Any, last: Any = None) -> Span:
        return self._starts[first.lineno], self._starts[(last or first).end_lineno + 1]

    def text(self, where: ast.AST | Span) -> str:
        start, end = where if isinstance(where, tuple) else self.span(where)
        return self.content[start:end].decode(errors="replace")

    def operand(self, node: ast.AST) -> str:
        """Its text, in brackets if it could come apart beside an operator."""
        loose = ast.BinOp | ast.BoolOp | ast.Compare | ast.IfExp | ast.UnaryOp
        return f"({self.text(node)})" if isinstance(node, loose) else self.text(node)

    def replace(self, cost: float, node: Any, text: str) -> Edit:
        return Edit(cost, node.lineno, ((*self.span(node), text),))

    def swap(self, cost: float, one: Any, other: Any) -> Edit:
        changes = (*self.span(one), self.text(other)), (*self.span(other), self.text(one))
        return Edit(cost, one.lineno, tuple(sorted(changes)))

    def operator(self, cost: float, left: Any, right: Any, new: str) -> Edit:
        """Change the operator between two nodes, and keep any brackets round them."""
        gap = self.span(left)[1], self.span(right)[0]
        text = re.sub(r"[^\s()\\]+( +(not|in)\b)?", f" {new} ", self.text(gap), count=1)
        return Edit(cost, right.lineno, ((*gap, text),))

    def edited(self, edit: Edit) -> tuple[str, str]:
        """Return the definition, and the whole file, after the edit."""
        content = self.content
        for start, end, text in reversed(edit.changes):
            content = content[:start] + text.encode() + content[end:]
        start, end = self.whole_lines(self.definition)
        end += len(content) - len(self.content)
        return content[start:end].decode(errors="replace"), content.decode(errors="replace")

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def function_of(self, node: ast.AST) -> ast.FunctionDef | None:
        around = (node, *self.ancestors(node))
        return next((each for each in around if isinstance(each, ast.FunctionDef)), None)

    def is_running_code(self, node: ast.AST) -> bool:
        """False of docstrings and type annotations, which no edit can mend."""
        for each in (node, *self.ancestors(node)):
            parent = self.parents.get(each)
            if each in (getattr(parent, "annotation", None), getattr(parent, "returns", None)):
                return False
            if isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant):
                return False
        return True
