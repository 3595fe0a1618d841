"""Tell which parts of a file of checks each check uses."""

import ast
from collections.abc import Collection, Iterable

from arcade_dojo.course.source import defined_names


def definition_of(check: str) -> str:
    """The top-level function or class that a check's name begins with."""
    return check.partition("[")[0].partition("::")[0]


def used_by(tree: ast.Module, names: Collection[str]) -> list[ast.stmt]:
    """These top-level definitions, and every helper, fixture and table that they lead to."""
    return _reached(tree, (node for node in tree.body if _defines(node, names)))


def without(source: str, names: Collection[str]) -> str:
    """The file with no trace of these checks, or of anything that only they use."""
    tree = ast.parse(source)
    theirs = used_by(tree, names)
    tree.body = [node for node in tree.body if not _defines(node, names)]
    tree.body = _reached(tree, (node for node in tree.body if node not in theirs))
    return ast.unparse(tree)


def names_in(nodes: Iterable[ast.AST]) -> set[str]:
    """A parameter counts, because that is how a check asks for a fixture."""
    inner = (each for node in nodes for each in ast.walk(node))
    return {getattr(each, "id", "") or getattr(each, "arg", "") or "" for each in inner} - {""}


def _defines(node: ast.stmt, names: Collection[str]) -> bool:
    unpacked = names_in(node.targets) if isinstance(node, ast.Assign) else ()
    return any(name in names for name in (*defined_names(node), *unpacked))


def _reached(tree: ast.Module, start: Iterable[ast.stmt]) -> list[ast.stmt]:
    found = set(start)
    new = set(found)
    while new:
        names = names_in(new)
        new = {node for node in tree.body if _defines(node, names)} - found
        found |= new
    return [node for node in tree.body if node in found]
