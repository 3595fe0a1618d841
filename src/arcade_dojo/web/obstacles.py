"""Read a game's code for what will not work in a page, so that its author hears before a friend."""

import ast
import functools
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from arcade_dojo.course.naming import GAP, START, imports_in, strings_in
from arcade_dojo.projects.game import Game
from arcade_dojo.web.engine import STDLIB_LEFT_OUT

PHYSICS = "a page has no pymunk. Arcade's simple and platformer engines do work."
CONTROLLER = "a page does not hear game controllers. Let the keyboard or the mouse play too."
THREADS = "a page has no threads, and cannot start other programs."
NETWORK = "a game in a page cannot use the network, or open another page."
DESKTOP = "that part of Python is not in a page."
PACKAGE = "a page has only Arcade and Python's own modules, and cannot install a package."
INPUT = "a page has no terminal to type in. Use `on_key_press`, or a text box of `arcade.gui`."
SHADER = "a page has WebGL 2, which lacks geometry, tessellation and compute shaders."
OWN_SHADER = "a page's WebGL 2 is stricter than a desktop, so a shader of your own may not compile."
OPENGL = "a page has no OpenGL of its own. Draw through Arcade."
PILLOW = "a page has only a small part of Pillow. Save the finished picture as a PNG, and load it."
EASING = "a page runs Arcade 4, which has `arcade.anim` in its place."
VIDEO = "a page cannot play video."

MODULES = {
    r"pymunk|arcade\.pymunk_physics_engine": PHYSICS,
    r"_?thread(ing)?|multiprocessing|subprocess|concurrent": THREADS,
    r"socket(server)?|ssl|http|urllib\.request|webbrowser": NETWORK,
    r"tkinter|turtle|curses|winsound|winreg|msvcrt|termios": DESKTOP,
    r"pyglet\.gl": OPENGL,
    r"arcade\.future\.video": VIDEO,
    r"arcade\.easing": EASING,
}
NAMES = {
    r"PymunkPhysicsEngine|PymunkHitBoxAlgorithm|algo_detailed": PHYSICS,
    r"get_(game_)?controllers|get_joysticks|Controller(Manager|Window|View)": CONTROLLER,
    r"(load_)?compute_shader|(geometry|tess_control|tess_evaluation)_shader": SHADER,
    r"Shadertoy": OWN_SHADER,
}
IN_A_PAGE = {"arcade", "pyglet", "PIL", "pytiled_parser", "attr", "attrs", "typing_extensions"}
MEDIA = re.compile(r"(?i)[^\n*]*[^\n*/\\]\.(png|jpe?g|gif|bmp|wav|ogg|mp3|[to]tf|tm[xj]|glsl)")
STAND_IN = Path(__file__).with_name("pillow")

Found = Iterator[tuple[int, str, str]]  # a line, what is on it, and why that will not work


@dataclass(frozen=True)
class Obstacle:
    file: str
    line: int
    what: str
    why: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}, `{self.what}`: {self.why}"


def obstacles(game: Game) -> list[Obstacle]:
    """Each is told once, where it first appears."""
    found: dict[tuple[str, str], Obstacle] = {}
    own = {name.split("/")[0].removesuffix(".py") for name in [*game.files, game.entry]}
    for file, tree in game.modules().items():
        here = [*_imports(tree, file, own), *_names(tree), *_pillow(tree), *_paths(tree, game)]
        for line, what, why in sorted(here):
            found.setdefault((what, why), Obstacle(file, line, what, why))
    return list(found.values())


def _imports(tree: ast.Module, file: str, own: set[str]) -> Found:
    for module, line in imports_in(tree, file):
        top = module.partition(".")[0]
        known = ((re.match(rf"({names})\b", module), why) for names, why in MODULES.items())
        match, why = next(((match, why) for match, why in known if match), (None, ""))
        if top in own:
            continue
        if match:
            yield line, match[0], why
        elif top not in IN_A_PAGE | sys.stdlib_module_names:
            yield line, top, PACKAGE
        elif STDLIB_LEFT_OUT.match(f"{top}.py") or STDLIB_LEFT_OUT.match(
            module.replace(".", "/") + "/"
        ):
            yield line, module, DESKTOP


def _names(tree: ast.Module) -> Found:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "input":
            yield node.lineno, "input()", INPUT
        elif isinstance(node, ast.Name | ast.Attribute | ast.keyword):
            name = (
                getattr(node, "id", None) or getattr(node, "attr", None) or getattr(node, "arg", "")
            )
            for names, why in NAMES.items():
                if name and re.fullmatch(names, name):
                    yield node.lineno, name, why


def _pillow(tree: ast.Module) -> Found:
    """Follow each name that comes from Pillow, and ask whether the stand-in has what is used."""
    kinds = {"PIL": "PIL"}  # what each expression is: "PIL", "Image" (a module), or "Image()"
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias, (name, line) in zip(node.names, imports_in(node), strict=True):
                top, module, inner, *_ = [*name.split("."), "", ""]
                if top == "PIL" and module:
                    kinds[alias.asname or alias.name] = "" if inner else module
                if top == "PIL" and inner not in ("", "*", *_offered(module)):
                    yield line, f"{module}.{inner}", PILLOW

    def kind(node: ast.expr) -> str:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            owner = kind(node.func.value).removesuffix("()")
            if owner == "ImageDraw" and node.func.attr == "Draw":
                return "ImageDraw()"
            gives_data = node.func.attr.startswith(("get", "to", "load", "split", "histogram"))
            return "Image()" if owner in ("Image", "ImageOps") and not gives_data else ""
        if isinstance(node, ast.Attribute) and kind(node.value) == "PIL":
            return node.attr if node.attr.startswith("Image") else ""
        text = ast.unparse(node)
        return "Image()" if text.endswith("texture.image") else kinds.get(text, "")

    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and (made := kind(node.value)):
            kinds[ast.unparse(node.targets[0])] = made
        elif isinstance(node, ast.withitem) and node.optional_vars:
            kinds[ast.unparse(node.optional_vars)] = kind(node.context_expr)
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and (owner := kind(node.value)) not in ("", "PIL"):
            if node.attr not in _offered(module := owner.removesuffix("()")):
                yield node.lineno, f"{module}.{node.attr}", PILLOW
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            is_resize = node.func.attr == "resize" and kind(node.func.value) == "Image()"
            if is_resize and "NEAREST" not in ast.unparse(node):
                yield node.lineno, "resize", "a page resizes only with `Image.Resampling.NEAREST`."


@functools.cache
def _offered(module: str) -> frozenset[str]:
    """Every name that the stand-in's module defines, in its classes too."""
    path = STAND_IN / f"{module}.py"
    names = set()
    for node in ast.walk(ast.parse(path.read_bytes() if path.is_file() else "")):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            names.add(node.id if isinstance(node, ast.Name) else node.attr)
    return frozenset(names)


def _paths(tree: ast.Module, game: Game) -> Found:
    """Pictures and sounds that are not where the code says, as a page sees it."""
    pieces = {
        (part.value, part.lineno)
        for node in ast.walk(tree)
        if isinstance(node, ast.JoinedStr | ast.BinOp)
        and not isinstance(getattr(node, "op", None), ast.Div)
        for part in ast.iter_child_nodes(node)
        if isinstance(part, ast.Constant)
    }
    for text, line in set(strings_in(tree)) - pieces:
        if not MEDIA.fullmatch(text) or GAP.search(text) or text.startswith(":"):
            continue
        tail = "/" + START.sub("", text.replace("\\", "/"))
        alike = [name for name in game.files if f"/{name}".lower().endswith(tail.lower())]
        if re.match(r"[/~]|[A-Za-z]:[/\\]", text):
            yield line, text, "that place is on this computer only. Keep the file beside the game."
        elif not alike:
            yield line, text, "no such file is among the game's. Keep it in the game's folder."
        elif "\\" in text:
            yield line, text, "a page needs / between folders, which works on Windows too."
        elif not any(f"/{name}".endswith(tail) for name in alike):
            yield line, text, f"the file is called {alike[0]}, and a page minds the capitals."
