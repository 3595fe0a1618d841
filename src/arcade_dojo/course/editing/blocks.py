"""Cut source into blocks: each is one statement with its comments, and the names that it uses."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from arcade_dojo.course.source import Function

Import = ast.Import | ast.ImportFrom
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Scope = Function | ast.ClassDef | ast.Lambda | Comprehension


@dataclass(frozen=True, eq=False)
class Block:
    node: ast.stmt
    start: int  # the block is lines[start:end]
    end: int
    indent: str
    lines: tuple[str, ...]  # without that indent
    fixed: frozenset[int]  # which of them go on with a string, where an indent would be text
    shares_a_line: bool  # with another statement, after a semicolon

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def indented(self, indent: str) -> list[str]:
        return [
            indent + line if line and n not in self.fixed else line
            for n, line in enumerate(self.lines)
        ]


def blocks(source: str, body: Sequence[ast.stmt], *, all_comments: bool = False) -> list[Block]:
    """Return a block for each statement of a module's or a class's body.

    A comment goes with the statement that it touches. One that stands apart is nobody's,
    unless `all_comments` gives it to the statement below, or else to the last.
    """
    lines = source.split("\n")
    found: list[Block] = []
    for node, following in zip(body, [*body[1:], None], strict=False):
        first, last = first_line(node) - 1, node.end_lineno or node.lineno
        floor = found[-1].end if found else 0
        if first < floor or (following and first_line(following) <= last):
            text = ast.get_source_segment(source, node) or ""
            found.append(Block(node, first, last, "", tuple(text.split("\n")), frozenset(), True))
            continue
        indent = _indent(lines[first])
        start = first
        while start > floor and (all_comments or _is_comment(lines[start - 1])):
            start -= 1
        end = len(lines) if all_comments and not following else _end(lines, last, indent)
        inner = _end_of_body(lines, last, indent)
        rows = [n for n in range(start, end) if first <= n < inner or lines[n].strip()]
        in_string = set(_string_rows(node))
        own = tuple(lines[n] if n in in_string else lines[n].removeprefix(indent) for n in rows)
        fixed = frozenset(place for place, n in enumerate(rows) if n in in_string)
        found.append(Block(node, start, end, indent, own, fixed, False))
    return found


def binds(node: ast.AST) -> set[str]:
    """The names to which this statement gives a value, in the scope where it stands."""
    if isinstance(node, Function | ast.ClassDef):
        return {node.name}
    if isinstance(node, Import):
        return set(imports(node))
    if isinstance(node, ast.Name):
        return set() if isinstance(node.ctx, ast.Load) else {node.id}
    if isinstance(node, Scope):
        return set()
    return {name for child in ast.iter_child_nodes(node) for name in binds(child)}


def alters(node: ast.AST) -> set[str]:
    """The names whose values it changes in place, as `table[0] = 1` and `table.append(1)` do."""
    if isinstance(node, Scope):
        return set()
    target: ast.AST | None = None
    if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
        target = node
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        target = node.value.func if isinstance(node.value.func, ast.Attribute) else None
    while isinstance(target, ast.Attribute | ast.Subscript):
        target = target.value
    names = {target.id} if isinstance(target, ast.Name) else set()
    return names.union(*map(alters, ast.iter_child_nodes(node)))


def reads(node: ast.AST) -> set[str]:
    """The names that it takes from outside itself."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    if isinstance(node, ast.Global):
        return set(node.names)
    children = list(ast.iter_child_nodes(node))
    names: set[str] = set().union(*map(reads, children))
    if isinstance(node, Comprehension):
        loops = node.generators
        return names.difference(*(binds(loop.target) for loop in loops)) | reads(loops[0].iter)
    if isinstance(node, Function | ast.Lambda):
        shared = [each.names for each in ast.walk(node) if isinstance(each, ast.Global)]
        arguments = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        local = arguments.union(*map(binds, children)).difference(*shared)
        return names - local | reads(node.args)
    return names


def imports(node: Import) -> dict[str, str]:
    """Each name that an import binds, and what it stands for."""
    if isinstance(node, ast.ImportFrom):
        module = "." * node.level + (node.module or "")
        return {each.asname or each.name: f"{module}.{each.name}" for each in node.names}
    packages = [(each, each.name.partition(".")[0]) for each in node.names]
    return {each.asname or top: each.name if each.asname else top for each, top in packages}


def first_line(node: ast.stmt) -> int:
    return min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def _end_of_body(lines: list[str], end: int, indent: str) -> int:
    """Take in the comments that are indented as the statement's own body is."""
    for n in range(end, len(lines)):
        if _is_comment(lines[n]) and len(_indent(lines[n])) > len(indent):
            end = n + 1
        elif lines[n].strip():
            break
    return end


def _end(lines: list[str], last: int, indent: str) -> int:
    """Take in the comments right under it too, unless they lead straight into other code."""
    end = below = _end_of_body(lines, last, indent)
    while below < len(lines) and _is_comment(lines[below]):
        below += 1
    return end if below < len(lines) and lines[below].strip() else below


def _string_rows(node: ast.AST) -> Iterator[int]:
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return  # a docstring is indented with its function
    if isinstance(node, ast.Constant | ast.JoinedStr):
        yield from range(node.lineno, node.end_lineno or 0)
    else:
        for child in ast.iter_child_nodes(node):
            yield from _string_rows(child)
