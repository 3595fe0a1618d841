"""Which code blocks of the text a page can run, and what each needs of the blocks before it."""

import ast
from collections.abc import Collection, Sequence
from pathlib import Path

from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.editing.blocks import binds, reads

NOTEBOOK_ONLY = {"figures", "lesson"}  # they need Matplotlib, or processes
AT_HAND = {"game", "table", "still", *NOTEBOOK_ONLY}
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


def runs_in_page(code: str) -> bool:
    """Whether a block does something besides drawing figures, and needs no figure's result."""
    try:
        rest = [node for node in ast.parse(code).body if not is_figure(node)]
    except SyntaxError:  # such as a line that starts with % or !
        return False
    inner = [each for node in rest for each in ast.walk(node)]
    imported = [each.module or "" for each in inner if isinstance(each, ast.ImportFrom)]
    imported += [each.name for each in inner if isinstance(each, ast.alias)]
    is_lacking = any(
        name.startswith(("matplotlib", "numpy", "arcade_dojo.book")) for name in imported
    )
    return bool(rest) and not is_lacking and not _used(rest) & NOTEBOOK_ONLY


def is_whole_game(code: str) -> bool:
    """Whether a listing is a program that needs only Arcade, and so can be played as it stands."""
    try:
        body = ast.parse(code).body
    except SyntaxError:
        return False
    lines = [ast.unparse(node) for node in body]
    return "import arcade" in lines and "arcade.run()" in lines


def is_figure(node: ast.stmt) -> bool:
    """Whether this is a line such as `figures.timings(times)`."""
    return isinstance(node, ast.Expr) and ast.unparse(node).partition(".")[0] in NOTEBOOK_ONLY


def figures_file(chapter: Chapter) -> Path:
    """Where a chapter may keep the figures that a page can draw."""
    return chapter.folder / "figures" / "without_matplotlib.py"


def drawable_figures(chapter: Chapter) -> set[str]:
    path = figures_file(chapter)
    body = ast.parse(path.read_bytes()).body if path.is_file() else []
    return {node.name for node in body if isinstance(node, ast.FunctionDef)}


def draws_one_of(node: ast.stmt, figures: Collection[str]) -> bool:
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("figures"), name))):
            return name in figures
    return False


def groundwork(block: ast.Module, earlier: Sequence[str]) -> list[ast.stmt]:
    """The statements of the earlier blocks on which this one depends, in their order."""
    wanted, chosen = _free(block.body), list[ast.stmt]()
    for code in filter(runs_in_page, reversed(earlier)):
        body = [node for node in ast.parse(code).body if not is_figure(node)]
        taken: list[ast.stmt] = []
        while more := [n for n in body if n not in taken and binds(n) & (wanted | _used(taken))]:
            # An import or a def stands alone. Any other line of its block may change a variable.
            taken = taken + more if all(isinstance(n, DEFINITIONS) for n in more) else body
        wanted = wanted.difference(*map(binds, taken)) | _free(taken)
        chosen[:0] = sorted(taken, key=body.index)
    return chosen


def _free(body: Sequence[ast.stmt]) -> set[str]:
    """The names that these statements may read before they have given them a value."""
    free, bound = set[str](), set(AT_HAND)
    for node in body:
        own = binds(node) if isinstance(node, ast.For) else set()
        free |= _used([node]) - bound - own
        bound |= binds(node)
    return free


def _used(body: Sequence[ast.stmt]) -> set[str]:
    changed = (n.target for node in body for n in ast.walk(node) if isinstance(n, ast.AugAssign))
    return set(map(ast.unparse, changed)).union(*map(reads, body))
