"""Read a game's code for what will not work in a page, so that its author hears before a friend."""

import ast
import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from arcade_dojo.checking.advice import page_limits
from arcade_dojo.checking.advice.page_limits import INPUT, NAMES, PILLOW
from arcade_dojo.course.game_files.naming import GAP, START, composed, imports_in, strings_in
from arcade_dojo.course.game_files.needs import Why
from arcade_dojo.projects.game import Game
from arcade_dojo.web.sharing.contents import STDLIB_LEFT_OUT

MEDIA = re.compile(r"(?i)[^\n*]*[^\n*/\\]\.(png|jpe?g|gif|bmp|wav|ogg|mp3|[to]tf|tm[xj]|glsl)")
ON_ONE_COMPUTER = re.compile(r"[A-Za-z]:[/\\]\w|/(home|Users)/")
DOTTED = {
    "media.synthesis": page_limits.SOUND,
    "ctx.query": page_limits.GRAPHICS,
    "ctx.wireframe": page_limits.GRAPHICS,
}
RUN = re.compile(r"(arcade|pyglet\.app|\w*window|win|game|app)\.run")
LOSES_NOTHING = {"print", "str", "int", "round", "format", "exit", "quit", "close", "close_window"}
STAND_IN = Path(__file__).parents[1] / "runtime" / "pillow"
if not STAND_IN.is_dir():  # in a page, where it has Pillow's own place
    STAND_IN = Path(__file__).parents[3] / "PIL"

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
        for line, what, why in sorted([*here, *_after_run(tree)]):
            found.setdefault((what, why), Obstacle(file, line, what, why))
    return list(found.values())


def _imports(tree: ast.Module, file: str, own: set[str]) -> Found:
    for module, line in imports_in(tree, file):
        top = module.partition(".")[0]
        if top in own:
            continue
        if lacking := page_limits.of_module(module):
            yield line, *lacking
        elif STDLIB_LEFT_OUT.match(f"{top}.py") or STDLIB_LEFT_OUT.match(
            module.replace(".", "/") + "/"
        ):
            yield line, module, page_limits.DESKTOP


def _names(tree: ast.Module) -> Found:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "input":
            yield node.lineno, "input()", INPUT
        elif isinstance(node, ast.FunctionDef) and node.name == "on_close":
            if any(
                _called(call) not in {*LOSES_NOTHING, "super", node.name} for call in _calls(node)
            ):
                yield node.lineno, node.name, page_limits.ON_CLOSE
        elif isinstance(node, ast.Attribute) and (why := DOTTED.get(_last_two(node))):
            yield node.lineno, _last_two(node), why
        elif isinstance(node, ast.Name | ast.Attribute | ast.keyword):
            name = (
                getattr(node, "id", None) or getattr(node, "attr", None) or getattr(node, "arg", "")
            )
            for names, why in NAMES.items():
                if name and re.fullmatch(names, name):
                    yield node.lineno, name, why


def _last_two(node: ast.Attribute) -> str:
    return f"{getattr(node.value, 'attr', None) or getattr(node.value, 'id', '')}.{node.attr}"


def _after_run(tree: ast.Module) -> Found:
    """What is done only once the window has closed, such as saving a score."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    starts = {each.name for each in functions if any(_runs(line, set()) for line in each.body)}
    late: list[ast.Call] = []
    for node in ast.walk(tree):
        body = body if isinstance(body := getattr(node, "body", None), list) else []
        if runs := [at for at, statement in enumerate(body) if _runs(statement, starts)]:
            after = [*body[runs[0] + 1 :], *getattr(node, "finalbody", [])]
            if isinstance(node, ast.With):
                yield node.lineno, "with", page_limits.AROUND_RUN
            late += [call for statement in after for call in _calls(statement)]
    # A function that is called during play too, as at the end of each round, loses little.
    in_play = {_called(call) for call in _calls(tree) if call not in late}
    in_play &= {each.name for each in functions}
    lost = [call for call in late if _called(call) not in in_play | LOSES_NOTHING]
    if lost:
        yield lost[0].lineno, f"{ast.unparse(lost[0].func)}()", page_limits.AFTER_RUN


def _calls(tree: ast.AST) -> list[ast.Call]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call)]


def _called(call: ast.Call) -> str:
    return ast.unparse(call.func).rpartition(".")[2]


def _runs(statement: ast.stmt, starts: set[str]) -> bool:
    call = statement.value if isinstance(statement, ast.Expr) else None
    name = ast.unparse(call.func) if isinstance(call, ast.Call) else ""
    return name in starts or bool(RUN.fullmatch(name))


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
    paths = [STAND_IN / f"{name}.py" for name in [module, *["_gif"] * (module == "Image")]]
    names = set()
    for node in ast.walk(ast.parse(b"\n".join(p.read_bytes() for p in paths if p.is_file()))):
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
    left_out = {each.name: each.why for each in game.left_out if each.why is not Why.SAVE}
    for text, line in set(strings_in(tree)):
        tail = "/" + START.sub("", composed(text).replace("\\", "/"))
        names = (composed(f"/{name}") for name in game.files)
        alike = [name for name in names if name.lower().endswith(tail.lower())]
        is_whole = (text, line) not in pieces and not GAP.search(text) and text[:1] != ":"
        is_media = is_whole and MEDIA.fullmatch(text)
        why_not = left_out.get(tail[1:]) or left_out.get(tail[1:].partition("/")[0] + "/")
        if ON_ONE_COMPUTER.match(text) or (is_media and text[0] in "/~"):
            yield line, text, "that place is on this computer only. Keep the file beside the game."
        elif why_not and not alike and is_whole and "." in text:
            yield line, text, f"that file is left out of the page. {why_not.value}"
        elif not is_whole or not (is_media or (alike and "." in text)):
            continue
        elif not alike:
            yield line, text, "no such file is among the game's. Keep it in the game's folder."
        elif "\\" in text:
            yield line, text, "a page needs / between folders, which works on Windows too."
        elif not any(name.endswith(tail) for name in alike):
            yield line, text, f"the file is called {alike[0][1:]}, and a page minds the capitals."
