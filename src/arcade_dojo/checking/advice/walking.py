"""Walk each part of a syntax tree only once, however many kinds of advice look at it."""

import ast
from weakref import WeakKeyDictionary

from arcade_dojo.course.source import nodes_in

_below: WeakKeyDictionary[ast.AST, list[ast.AST]] = WeakKeyDictionary()


def nodes_of(tree: ast.AST) -> list[ast.AST]:
    """`nodes_in`, for a tree that nobody will change."""
    if tree not in _below:
        _below[tree] = nodes_in(tree)[1:]  # holding the tree itself would keep it for ever
    return [tree, *_below[tree]]
