"""Read a student's file as Python does, and find the functions in it.

This runs outside any worker, where no timeout can help, so no file may make it slow or deep.
"""

import ast
import codecs
import contextlib
import io
import re
import sys
import threading
import tokenize
import warnings
from collections.abc import Sequence
from importlib.util import decode_source
from pathlib import Path

from arcade_dojo.course.chapter import Chapter

MAX_SOURCE_BYTES = 256 * 1024  # ten times the longest solution
MAX_BRACES = 5000  # before 3.12, Python reads an f-string in the square of its fields' count
MAX_DEPTH = 100  # levels kept in a tree, which `ast.dump` and `ast.unparse` walk by recursion
MAX_NUMBER_BITS = 2000  # Python may refuse to print a longer number
MAX_COMPILED_NODES = 10_000  # three times the longest solution
SLOW_ENCODINGS = ("idna", "punycode")  # made for host names, and quadratic on a file

# A closing quote is optional, so that no search fails and starts again.
STRING_OR_COMMENT = re.compile(
    r'''#.*|"""(?P<inside>(?s:.*?))(?:"""|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?'''
)

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef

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
        encoding, _ = tokenize.detect_encoding(io.BytesIO(content).readline)
        if codecs.lookup(encoding).name in SLOW_ENCODINGS:
            raise LookupError(encoding)
        return decode_source(content)
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise SyntaxError(
            "the file's encoding is not UTF-8. In your editor, choose Save As, then UTF-8"
        ) from error


def parse(source: str, *, thorough: bool = True) -> ast.Module:
    """Return a syntax tree to read, and never to run: its absurdly deep or long parts are cut.

    Refusals are SyntaxErrors. Those that only the compiler finds, such as a `break` outside a
    loop, are left for the worker if the file is unusual, or if this need not be `thorough`.
    """
    if "\0" in source:
        raise SyntaxError("the file is not plain text. Its encoding should be UTF-8")
    if source.count("{") > MAX_BRACES:
        raise SyntaxError(f"the file is over the limit of {MAX_BRACES:,} curly brackets")
    with _parsing, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            if sys.version_info < (3, 11):
                _refuse_depth(source)
            tree = ast.parse(source, "exercise.py")
            if _prune(tree) and thorough:
                compile(source, "exercise.py", "exec", dont_inherit=True)
        except (RecursionError, MemoryError, ValueError) as error:
            raise SyntaxError("the code is nested too deeply for Python to read") from error
        except SyntaxError as error:
            _refuse_unclosed_docstring(source, error)
            raise
    return tree


def _refuse_unclosed_docstring(source: str, error: SyntaxError) -> None:
    """Such a string ends where the next docstring begins, so Python blames a later function."""
    for token in STRING_OR_COMMENT.finditer(source):
        inside = (token["inside"] or "").rstrip()
        if inside.endswith(":") and re.search(r"\n *(def|class) \w+[(:]", inside):
            *above, indent = source[: token.start()].split("\n")
            number = len(above) + 1
            if number < (error.lineno or 0):
                line = indent + token[0].partition("\n")[0]
                message = 'this `"""` has no closing `"""`, so the code below it is taken for text'
                place = ("exercise.py", number, len(indent) + 1, line)
                raise SyntaxError(message, place) from error
            return


def _refuse_depth(source: str) -> None:
    """Python 3.10 crashes on building a very deep tree, where its compiler raises RecursionError.

    The repeated argument stops the compiler as soon as it has looked, and before it can be slow.
    """
    with contextlib.suppress(SyntaxError):
        compile(f"lambda a, a: 0\n{source}", "exercise.py", "exec", dont_inherit=True)


def _prune(tree: ast.Module) -> bool:
    """Cut what could not be printed again. Return whether the file is sure to compile quickly."""
    level: list[ast.AST] = [tree]
    depth, count, has_finally = 0, 0, False
    while level:
        depth, count = depth + 1, count + len(level)
        below: list[ast.AST] = []
        for node in level:
            if isinstance(node, ast.Constant):
                if isinstance(node.value, int) and node.value.bit_length() > MAX_NUMBER_BITS:
                    node.value = ...
            elif not isinstance(node, ast.Name):
                # The compiler copies a `finally` for each way out, so nested ones multiply.
                has_finally = has_finally or bool(getattr(node, "finalbody", None))
                if depth >= MAX_DEPTH:
                    _Cutter().generic_visit(node)
                below += _children(node)
        level = below
    return count <= MAX_COMPILED_NODES and not has_finally


def nodes_in(tree: ast.AST) -> list[ast.AST]:
    """`ast.walk`'s nodes, less the Load and Store marks, in a third of its time."""
    nodes = [tree]
    for node in nodes:  # which grows as it is read
        if type(node) not in (ast.Name, ast.Constant):
            nodes += _children(node)
    return nodes


def _children(node: ast.AST) -> list[ast.AST]:
    children = []
    # Only its fields: IPython's tracebacks put a `parent` on the operators that all trees share.
    for name in node._fields:
        value = getattr(node, name, None)
        if type(value) is list:
            children += [each for each in value if isinstance(each, ast.AST)]
        elif type(value) is not int and name != "ctx" and isinstance(value, ast.AST):
            children.append(value)
    return children


class _Cutter(ast.NodeTransformer):
    """Put a blank in place of each of a node's children."""

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.stmt):
            return ast.copy_location(ast.Pass(), node)
        if isinstance(node, ast.pattern):
            return ast.copy_location(ast.MatchSingleton(None), node)
        if isinstance(node, ast.JoinedStr):
            return ast.copy_location(ast.JoinedStr([]), node)
        # The pieces of an f-string cannot be anything else, so they are cut one level down.
        if isinstance(node, ast.expr) and not isinstance(node, ast.Constant | ast.FormattedValue):
            return ast.copy_location(ast.Constant(...), node)
        return node


def definition(tree: ast.Module, dotted_name: str) -> Definition | None:
    """Return the `def` or `class` for "name" or "Class.name": the last, unless it is reassigned."""
    found: ast.stmt | None = None
    body = tree.body
    for name in dotted_name.split("."):
        found = next((node for node in reversed(body) if name in defined_names(node)), None)
        body = found.body if isinstance(found, ast.ClassDef) else []
    if not isinstance(found, Definition) or any(
        dotted_name in defined_names(node) for node in tree.body if node.lineno > found.lineno
    ):
        return None
    return found


def skip_lines(source: str, lines: Sequence[int]) -> ast.Module:
    """Return the module to run, without the top-level statements that hold these lines."""

    def is_skipped(node: ast.stmt) -> bool:
        return any(node.lineno <= line <= (node.end_lineno or 0) for line in lines)

    body = ast.parse(source).body
    return ast.Module([node for node in body if not is_skipped(node)], type_ignores=[])


def statements(function: Definition) -> list[ast.stmt]:
    """The body of a function or a class, without its docstring."""
    return function.body[1:] if ast.get_docstring(function) is not None else function.body


def defined_names(node: ast.stmt) -> list[str]:
    """The names that a `def`, a `class` or an assignment gives a meaning, such as "Hero.walk"."""
    if isinstance(node, ast.Assign):
        # No one chains so many targets, and a file that does must not be walked for each task.
        return [_dotted(target) for target in node.targets[:10]]
    if isinstance(node, ast.AnnAssign) and node.value:
        return [_dotted(node.target)]
    return [node.name] if isinstance(node, Definition) else []


def _dotted(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else "?"
