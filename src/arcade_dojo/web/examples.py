"""Which code blocks of the text a page can run, and what each needs of the blocks before it."""

import ast
from collections.abc import Collection, Sequence
from pathlib import Path

from arcade_dojo.course.chapter import Chapter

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
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):
            return name in NOTEBOOK_ONLY
    return False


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
        while more := [n for n in body if n not in taken and _bound(n) & (wanted | _used(taken))]:
            # An import or a def stands alone. Any other line of its block may change a variable.
            taken = taken + more if all(isinstance(n, DEFINITIONS) for n in more) else body
        wanted = wanted.difference(*map(_bound, taken)) | _free(taken)
        chosen[:0] = sorted(taken, key=body.index)
    return chosen


def _free(body: Sequence[ast.stmt]) -> set[str]:
    """The names that these statements may read before they have given them a value."""
    free, bound = set[str](), set(AT_HAND)
    for node in body:
        own = _bound(node) if isinstance(node, ast.For) else set()
        free |= _used([node]) - bound - own
        bound |= _bound(node)
    return free


def _used(body: Sequence[ast.stmt]) -> set[str]:
    used = set()
    for node in body:
        inner = list(ast.walk(node))
        names = [each for each in inner if isinstance(each, ast.Name)]
        local = {each.arg for each in inner if isinstance(each, ast.arg)}
        if isinstance(node, ast.FunctionDef) and not any(isinstance(n, ast.Global) for n in inner):
            local |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
        local |= _comprehension_names(node)
        used |= {name.id for name in names if isinstance(name.ctx, ast.Load)} - local
        used |= {
            ast.unparse(each.target) for each in inner if isinstance(each, ast.AugAssign)
        } - local
    return used


def _bound(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {(each.asname or each.name).partition(".")[0] for each in node.names}
    return _stored(node) - _comprehension_names(node)


def _comprehension_names(node: ast.AST) -> set[str]:
    loops = (each for each in ast.walk(node) if isinstance(each, ast.comprehension))
    return set().union(*(_stored(loop.target) for loop in loops))


def _stored(node: ast.AST) -> set[str]:
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}
