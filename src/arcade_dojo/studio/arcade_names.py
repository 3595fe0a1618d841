"""The names that the studio's editor offers, read from the source of the Arcade that pages run."""

import ast
import json
import re
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from arcade_dojo.course.storage import digest
from arcade_dojo.web.build import engine, packages

FILE = "arcade-names.json"
CONSTANTS = ("key", "color", "csscolor")  # modules of which every name in capitals is offered
CLASSES = """Sprite SpriteSolidColor SpriteCircle TextureAnimationSprite SpriteList Text Sound
    Texture SpriteSheet Camera2D Scene View Window PhysicsEngineSimple PhysicsEnginePlatformer"""
ELSEWHERE = re.compile(r"arcade/(examples|experimental|future|gl|gui|resources|cli)/")
MOST_PARAMETERS = 6

Entry = dict[str, str]  # a completion, in CodeMirror's own words
Definition = ast.FunctionDef | ast.ClassDef


def names_file(on_step: packages.OnStep) -> bytes:
    """Raises PartsUnavailableError."""
    pins = engine.WHEELS["arcade"]

    def make(folder: Path) -> None:
        wheels = packages.wheels(pins, engine.PYTHON, on_step)
        with zipfile.ZipFile(next(w for w in wheels if w.name.startswith("arcade-"))) as wheel:
            paths = [n for n in wheel.namelist() if n.endswith(".py") and not ELSEWHERE.match(n)]
            found = names_in({path: wheel.read(path) for path in paths})
        (folder / FILE).write_bytes(json.dumps(found, separators=(",", ":")).encode())

    key = pins["arcade"] + digest(Path(__file__).read_bytes())
    return (packages.cached("names", key, make) / FILE).read_bytes()


def names_in(sources: Mapping[str, bytes]) -> dict[str, list[Entry]]:
    """What may follow "arcade.", "arcade.key." and the like, and an object of each of `CLASSES`."""
    trees = {path: ast.parse(source) for path, source in sources.items()}
    defined = {n.name: n for tree in trees.values() for n in tree.body if isinstance(n, Definition)}
    listed = dict(_assignments(trees["arcade/__init__.py"]))["__all__"]
    public = [name for name in ast.literal_eval(listed) if not name.startswith("_")]
    found = {"arcade": [_entry(name, defined.get(name)) for name in dict.fromkeys(public)]}
    for module in CONSTANTS:
        tree = trees.get(f"arcade/{module}/__init__.py") or trees[f"arcade/{module}.py"]
        names = dict(_assignments(tree))
        found[f"arcade.{module}"] = [{"label": name} for name in names if name.isupper()]
    for name in CLASSES.split():
        members = dict(_members(defined[name], defined))
        found[name] = [_entry(*member) for member in members.items() if member[0][0] != "_"]
    return found


def _assignments(tree: ast.Module) -> Iterator[tuple[str, ast.expr]]:
    for node in tree.body:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            yield ast.unparse(target), node.value


def _members(
    node: Definition, defined: Mapping[str, Definition]
) -> Iterator[tuple[str, Definition | None]]:
    """Those of its bases come first, so that its own take their place."""
    for base in node.bases if isinstance(node, ast.ClassDef) else ():
        name = ast.unparse(base).partition("[")[0]
        if name in defined and name != node.name:
            yield from _members(defined[name], defined)
    for method in (each for each in node.body if isinstance(each, ast.FunctionDef)):
        if method.name == "__init__":
            for target in (each for each in ast.walk(method) if isinstance(each, ast.Attribute)):
                if isinstance(target.ctx, ast.Store) and ast.unparse(target.value) == "self":
                    yield target.attr, None
    for method in (each for each in node.body if isinstance(each, ast.FunctionDef)):
        if not any(ast.unparse(each).endswith(".setter") for each in method.decorator_list):
            yield method.name, method


def _entry(name: str, node: Definition | None) -> Entry:
    if node is None:
        return {"label": name}
    summary = " ".join((ast.get_docstring(node) or "").split("\n\n")[0].split())
    summary = re.sub(r":(py:)?\w+:|[`~*]", "", summary).split(". ")[0]
    entry = {"label": name, "info": summary} if summary else {"label": name}
    functions = [node] if isinstance(node, ast.FunctionDef) else node.body
    for function in (each for each in functions if isinstance(each, ast.FunctionDef)):
        is_property = any(ast.unparse(each) == "property" for each in function.decorator_list)
        if function.name in (name, "__init__") and not is_property:
            names = [each.arg for each in function.args.args if each.arg not in ("self", "cls")]
            shown = names[:MOST_PARAMETERS] + ["…"] * (len(names) > MOST_PARAMETERS)
            entry["detail"] = f"({', '.join(shown)})"
    return entry
