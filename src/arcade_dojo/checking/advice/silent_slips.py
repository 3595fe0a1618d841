"""Point out slips that Python and Arcade let by in silence. None of them costs a point."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from arcade_dojo.checking.advice.failed_task_slips import idle_comparisons
from arcade_dojo.checking.advice.list_or_tuple import mixup_notes
from arcade_dojo.checking.advice.misspelt_hooks import HOOKS, hook_meant_by
from arcade_dojo.checking.advice.python_slips import slips_in_file
from arcade_dojo.checking.advice.walking import nodes_of
from arcade_dojo.checking.sentences import Line, Sentence
from arcade_dojo.course.source import Function

IGNORED_BY_SPRITE = {"filename", "image_x", "image_y", "image_width", "image_height"}
COSTLY = {
    "load_texture": "loads a picture",
    "load_spritesheet": "loads a picture",
    "SpriteSheet": "loads a picture",
    "Text": "lays out a new Text",
}
MAX_NOTES = 5


def notes_on(tree: ast.Module) -> list[str]:
    notes = list(_defined_twice(tree.body))
    notes += [slip.sentence for slip in slips_in_file(tree)]
    nodes = nodes_of(tree)
    called = {_name(node.func) for node in nodes if isinstance(node, ast.Call)}
    if "TextureAnimationSprite" in called and "update_animation" not in called:
        notes.append(
            "Nothing calls `update_animation(delta_time)`, so a TextureAnimationSprite "
            "will stay on its first picture. Could `on_update` call it?"
        )
    views = _views(nodes)
    notes += _misnamed_hooks(views, nodes)
    notes += _misplaced_hooks(nodes)
    notes += mixup_notes(tree)
    for node in nodes:
        if isinstance(node, ast.ClassDef):
            notes += _defined_twice(node.body)
            if node in views:
                notes += _drawing(node, "clear" in called)
        elif isinstance(node, Function):
            notes += _unreachable(node)
            notes += [slip.sentence for slip in idle_comparisons(node)]
        elif isinstance(node, ast.If | ast.For | ast.While):
            notes += _indented_too_far(node)
        elif isinstance(node, ast.Call) and _called(node) == "Sprite":
            notes += [
                Sentence(
                    Line(node.lineno, "start"),
                    f": Arcade ignores `{keyword.arg}=`, which is from Arcade 2.6. "
                    "Give the Sprite a texture or a path as its first argument.",
                )
                for keyword in node.keywords
                if keyword.arg in IGNORED_BY_SPRITE
            ][:1]
    return list(dict.fromkeys(notes))[:MAX_NOTES]


def _name(node: ast.AST) -> str:
    return getattr(node, "attr", None) or getattr(node, "id", "")


def _called(node: ast.AST) -> str:
    return _name(node.func) if isinstance(node, ast.Call) else ""


def _defined_twice(body: list[ast.stmt]) -> Iterator[str]:
    seen: dict[str, int] = {}
    for node in body:
        if isinstance(node, Function) and not node.decorator_list:
            if node.name in seen:
                yield Sentence(
                    f"`{node.name}` is defined on ",
                    Line(seen[node.name]),
                    " and again on ",
                    Line(node.lineno),
                    ". Python uses only the last. Delete the one you do not want.",
                )
            seen[node.name] = node.lineno


def _unreachable(function: Function) -> Iterator[str]:
    for node, following in pairwise(function.body):
        if isinstance(node, ast.Return):
            yield Sentence(
                f"`{function.name}` returns on ",
                Line(node.lineno),
                ", so ",
                Line(following.lineno),
                " never runs. If one of the two is the stand-in, delete it.",
            )
            return


def _indented_too_far(branch: ast.If | ast.For | ast.While) -> Iterator[str]:
    for node, following in (*pairwise(branch.body), *pairwise(branch.orelse)):
        if isinstance(node, ast.Return):
            yield Sentence(
                Line(following.lineno, "start"),
                " never runs, since it lines up with the `return` on ",
                Line(node.lineno),
                ". Should it be indented less?",
            )
            return


def _views(nodes: list[ast.AST]) -> set[ast.ClassDef]:
    """The classes built on a View or a Window, directly or through another class.

    A base from another file is not seen, so a class that has a hook counts as one too.
    """
    names = {"View", "Window", "UIView"}
    views = set()
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    for each in sorted(classes, key=lambda node: node.lineno):
        bases = {_name(base) for base in each.bases}
        unknown = any("Sprite" not in base for base in bases)
        if bases & names or (unknown and any(name in HOOKS for name in _methods(each))):
            views.add(each)
            names.add(each.name)
    return views


def _methods(owner: ast.ClassDef) -> dict[str, Function]:
    return {node.name: node for node in owner.body if isinstance(node, Function)}


def _misnamed_hooks(views: set[ast.ClassDef], nodes: list[ast.AST]) -> Iterator[str]:
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    on_self = {node.attr for node in attributes if _name(node.value) == "self"}
    on_anything = {node.attr for node in attributes if _called(node.value) != "super"}
    for owner in nodes:
        if not isinstance(owner, ast.ClassDef) or not owner.bases:
            continue
        methods = _methods(owner)
        for name, method in methods.items():
            hook = hook_meant_by(name)
            if hook is None or hook in methods:
                continue
            # Many things have a `draw`. A name like `on_darw` is a slip in whatever class it is.
            bare = not name.lower().lstrip("_").startswith("on")
            if name not in on_self and (owner in views if bare else name not in on_anything):
                yield Sentence(
                    Line(method.lineno, "start"),
                    f": Arcade never calls a method named `{name}`. Did you mean `{hook}`?",
                )


def _misplaced_hooks(nodes: list[ast.AST]) -> Iterator[str]:
    named = {node.id for node in nodes if isinstance(node, ast.Name)}
    for parent in nodes:
        for node in parent.body if isinstance(parent, ast.Module | Function) else ():
            if not isinstance(node, Function) or node.name not in HOOKS or node.name in named:
                continue
            if [arg.arg for arg in node.args.args[:1]] == ["self"]:
                yield Sentence(
                    Line(node.lineno, "start"),
                    f": `{node.name}` is not a method of any class, so Arcade "
                    "never calls it. Does its `def` line up with the class's other methods?",
                )


def _drawing(view: ast.ClassDef, clears: bool) -> Iterator[str]:
    methods = _methods(view)
    if "on_draw" in methods and not clears:
        yield Sentence(
            Line(methods["on_draw"].lineno, "start"),
            ": `on_draw` never calls `self.clear()`, so each frame is painted on top of the last.",
        )
    for node in methods["on_draw"].body if "on_draw" in methods else ():
        for inner in ast.walk(node) if isinstance(node, ast.Expr | ast.Assign) else ():
            if _called(inner) in COSTLY:
                yield Sentence(
                    Line(node.lineno, "start"),
                    f" {COSTLY[_called(inner)]} on every frame, which is slow. "
                    "Could `__init__` do it once?",
                )
