"""Read a student's file as Python does, and find the functions in it."""

import ast
import re
import threading
import warnings
from collections.abc import Sequence
from importlib.util import decode_source
from pathlib import Path

from arcade_dojo.course.chapter import Chapter

MAX_SOURCE_BYTES = 256 * 1024  # ten times the longest solution

Function = ast.FunctionDef | ast.AsyncFunctionDef

# catch_warnings changes the whole process, and the grader parses on several threads.
_parsing = threading.Lock()


def read_capped(path: Path) -> bytes:
    """Read no more than it takes for `decode` to see that a file is too long."""
    with path.open("rb") as file:
        return file.read(MAX_SOURCE_BYTES + 1)


def chapter_of(content: bytes, chapters: Sequence[Chapter], at_least: int = 1) -> Chapter | None:
    """Tell a file's chapter from the tasks that it defines, even if it does not parse."""
    text = content.replace(b"\0", b"").decode("ascii", errors="replace")  # UTF-16 has a 0 a letter
    defined = set(re.findall(r"\b(?:def|class)\W{1,9}(\w+)", text))

    def matches(chapter: Chapter) -> int:
        return sum(defined.issuperset(task.function.split(".")) for task in chapter.tasks)

    # Chapters may share a name, so a long one must not win on that alone.
    best = max(chapters, key=lambda chapter: matches(chapter) ** 2 / len(chapter.tasks))
    return best if matches(best) >= at_least else None


def decode(content: bytes) -> str:
    """Return the text, with a BOM, CRLF or coding line dealt with. Refusals are SyntaxErrors."""
    if len(content) > MAX_SOURCE_BYTES:
        raise SyntaxError(f"the file is over the limit of {MAX_SOURCE_BYTES // 1024} kB")
    try:
        return decode_source(content)
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise SyntaxError(
            "the file's encoding is not UTF-8. In your editor, choose Save As, then UTF-8"
        ) from error


def parse(source: str) -> ast.Module:
    """Return the syntax tree of a file that Python would accept. Refusals are SyntaxErrors."""
    if "\0" in source:
        raise SyntaxError("the file is not plain text. Its encoding should be UTF-8")
    with _parsing, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            # The compiler finds errors that the parser lets by, and refuses absurd nesting.
            compile(source, "exercise.py", "exec", dont_inherit=True)
            return ast.parse(source)
        except (RecursionError, MemoryError, ValueError) as error:
            raise SyntaxError("the code is nested too deeply for Python to read") from error


def definition(tree: ast.Module, dotted_name: str) -> Function | None:
    """Return the `def` in force for "name" or "Class.name": the last, unless it is reassigned."""
    found: ast.stmt | None = None
    body = tree.body
    for name in dotted_name.split("."):
        found = next((node for node in reversed(body) if _binds(node, name)), None)
        body = found.body if isinstance(found, ast.ClassDef) else []
    if not isinstance(found, Function) or any(
        _binds(node, dotted_name) for node in tree.body if node.lineno > found.lineno
    ):
        return None
    return found


def statements(function: Function) -> list[ast.stmt]:
    """The function's body without its docstring."""
    return function.body[1:] if ast.get_docstring(function) is not None else function.body


def _binds(node: ast.stmt, name: str) -> bool:
    if isinstance(node, ast.Assign):
        return any(
            isinstance(target, ast.Name | ast.Attribute) and ast.unparse(target) == name
            for target in node.targets
        )
    return isinstance(node, Function | ast.ClassDef) and node.name == name
