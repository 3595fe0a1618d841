"""Point out slips that Python and Arcade let by in silence. None of them costs a point."""

import ast
import difflib
from collections.abc import Iterator

from arcade_dojo.course.source import Function

HOOKS = ["on_draw", "on_update", "on_fixed_update", "on_key_press", "on_key_release"]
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
    nodes = list(ast.walk(tree))
    called = {_called(node) for node in nodes}
    if "TextureAnimationSprite" in called and "update_animation" not in called:
        notes.append(
            "Nothing calls `update_animation(delta_time)`, so a TextureAnimationSprite "
            "will stay on its first picture. Could `on_update` call it?"
        )
    for node in nodes:
        if isinstance(node, ast.ClassDef):
            notes += _defined_twice(node.body)
            if any(_name(base) in ("View", "Window") for base in node.bases):
                notes += _hooks(node, "clear" in called)
        elif isinstance(node, Function):
            notes += _unreachable(node)
        elif isinstance(node, ast.Call) and _called(node) == "Sprite":
            notes += [
                f"Line {node.lineno}: Arcade 3 ignores `{keyword.arg}=`, which is from Arcade 2.6. "
                "Give the Sprite a texture or a path as its first argument."
                for keyword in node.keywords
                if keyword.arg in IGNORED_BY_SPRITE
            ][:1]
    return notes[:MAX_NOTES]


def _name(node: ast.AST) -> str:
    return getattr(node, "attr", None) or getattr(node, "id", "")


def _called(node: ast.AST) -> str:
    return _name(node.func) if isinstance(node, ast.Call) else ""


def _defined_twice(body: list[ast.stmt]) -> Iterator[str]:
    seen: dict[str, int] = {}
    for node in body:
        if isinstance(node, Function) and not node.decorator_list:
            if node.name in seen:
                yield (
                    f"`{node.name}` is defined on line {seen[node.name]} and again on line "
                    f"{node.lineno}. Python uses only the last. Delete the one you do not want."
                )
            seen[node.name] = node.lineno


def _unreachable(function: Function) -> Iterator[str]:
    for node, following in zip(function.body, function.body[1:], strict=False):
        if isinstance(node, ast.Return):
            yield (
                f"`{function.name}` returns on line {node.lineno}, so line {following.lineno} "
                "never runs. If one of the two is the stand-in, delete it."
            )
            return


def _hooks(view: ast.ClassDef, clears: bool) -> Iterator[str]:
    methods = {node.name: node for node in view.body if isinstance(node, Function)}
    attributes = (node for node in ast.walk(view) if isinstance(node, ast.Attribute))
    used = {node.attr for node in attributes if _name(node.value) == "self"}
    for name, method in methods.items():
        guess = name if name.startswith("on") else f"on_{name}"
        close = difflib.get_close_matches(guess.lower(), HOOKS, n=1, cutoff=0.88)
        if close and close[0] not in methods and name not in used:
            yield (
                f"Line {method.lineno}: Arcade never calls a method named `{name}`. "
                f"Did you mean `{close[0]}`?"
            )
    if "on_draw" in methods and not clears:
        yield (
            f"Line {methods['on_draw'].lineno}: `on_draw` never calls `self.clear()`, "
            "so each frame is painted on top of the last."
        )
    for node in methods["on_draw"].body if "on_draw" in methods else ():
        for inner in ast.walk(node) if isinstance(node, ast.Expr | ast.Assign) else ():
            if _called(inner) in COSTLY:
                yield (
                    f"Line {node.lineno} {COSTLY[_called(inner)]} on every frame, which is slow. "
                    "Could `__init__` do it once?"
                )
