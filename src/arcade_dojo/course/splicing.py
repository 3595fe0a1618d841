"""Lift one task's function out of a file, and put a new draft of it back in."""

import ast
import io
import textwrap
import tokenize

from arcade_dojo.course.chapter import Task
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.source import Function, decode, definition, parse


def function_text(source: str, task: Task) -> str:
    return _text(source, _required(parse(source), task))


def splice(content: bytes, task: Task, draft: str) -> bytes:
    """Return the file with the draft's definitions in it. Lines that only try things are left out.

    A definition replaces the one of the same name. A new one goes just above the task.
    """
    source, nodes = decode(content), parse(draft).body
    owner, _, name = task.function.rpartition(".")
    if not any(isinstance(node, Function) and node.name == name for node in nodes):
        raise DojoError(f"This cell does not define `{name}`, which is task {task.number}.")
    for node in nodes:
        if not _is_definition(node, name):
            continue
        tree = parse(source)
        target = _required(tree, task)
        outer = next(each for each in tree.body if target.lineno <= (each.end_lineno or 0))
        in_class = bool(owner) and isinstance(node, Function) and _is_method(node, name)
        scope = outer.body if in_class and isinstance(outer, ast.ClassDef) else tree.body
        old = next((each for each in reversed(scope) if _key(each) == _key(node)), None)
        anchor = old or (target if in_class else outer)
        lines = source.split("\n")
        start = _first_line(anchor) - 1
        new = textwrap.indent(_text(draft, node), lines[anchor.lineno - 1][: anchor.col_offset])
        lines[start : old.end_lineno if old else start] = [new] if old else [new, ""]
        source = "\n".join(lines)
    encoding, _ = tokenize.detect_encoding(io.BytesIO(content).readline)
    try:
        return source.replace("\n", "\r\n" if b"\r\n" in content else "\n").encode(encoding)
    except UnicodeEncodeError as error:
        raise DojoError(f"exercise.py is in {encoding}, which cannot hold this cell.") from error


def _required(tree: ast.Module, task: Task) -> Function:
    function = definition(tree, task.function)
    if function is None:
        raise DojoError(f"exercise.py has no `def` for `{task.function}`. Was it renamed?")
    return function


def _is_definition(node: ast.stmt, name: str) -> bool:
    if isinstance(node, ast.Assign | ast.AnnAssign):  # `box = frame_rect(…)` is only a try
        return not any(isinstance(each, ast.Name) and each.id == name for each in ast.walk(node))
    return isinstance(node, Function | ast.ClassDef | ast.Import | ast.ImportFrom)


def _is_method(function: Function, name: str) -> bool:
    return function.name == name or [arg.arg for arg in function.args.args[:1]] == ["self"]


def _key(node: ast.stmt) -> str:
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target)
    return getattr(node, "name", None) or ast.dump(node)


def _first_line(node: ast.stmt) -> int:
    return min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])


def _text(source: str, node: ast.stmt) -> str:
    return textwrap.dedent("\n".join(source.split("\n")[_first_line(node) - 1 : node.end_lineno]))
