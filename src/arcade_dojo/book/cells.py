"""Tell what a notebook's code cell is for: a task, a figure, or a listing to show."""

import ast
from collections.abc import Collection

from arcade_dojo.web.examples import draws_one_of, is_figure

# A notebook's first cell makes these names. The site hides that cell, so it says what they are.
OPENING_NAMES = ("game", "figures", "table")


def statements(source: str) -> list[ast.stmt]:
    """A cell with IPython's own syntax in it has none that we can read."""
    try:
        return ast.parse(source).body
    except SyntaxError:
        return []


def _imports_figures(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and [each.asname for each in node.names] == ["figures"]


def is_hidden(source: str) -> bool:
    """Whether a cell only opens the chapter or asks for a figure, which tells a reader nothing."""
    nodes = [node for node in statements(source) if not _imports_figures(node)]
    only_figures = bool(nodes) and all(map(is_figure, nodes))
    return only_figures or "open_chapter(" in source or not source.strip()


def without_figures(source: str, kept: Collection[str] = ()) -> str:
    lines = source.split("\n")
    for node in reversed(statements(source)):
        if is_figure(node) and not draws_one_of(node, kept):
            del lines[node.lineno - 1 : node.end_lineno]
    return "\n".join(lines).strip("\n")


def lesson_calls(source: str, method: str) -> list[str]:
    """Return the first argument of each `lesson.<method>(…)`, or "" for a call with none."""
    calls = [node.value for node in statements(source) if isinstance(node, ast.Expr)]
    return [
        next((str(each.value) for each in call.args[:1] if isinstance(each, ast.Constant)), "")
        for call in calls
        if isinstance(call, ast.Call) and ast.unparse(call.func) == f"lesson.{method}"
    ]


def opening_names(source: str) -> list[str]:
    nodes = (node for statement in statements(source) for node in ast.walk(statement))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    return [name for name in OPENING_NAMES if name in used]
