"""Write the folder from which a page loads Python, Arcade and the course."""

import dbm
import json
import posixpath
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from arcade_dojo.course.edition import Course
from arcade_dojo.course.starters import starter
from arcade_dojo.course.storage import digest, write_whole
from arcade_dojo.course.work import travels
from arcade_dojo.web.build import engine, libraries, packages, resources
from arcade_dojo.web.build.packages import OnStep
from arcade_dojo.web.examples import figures_file
from arcade_dojo.web.sharing import contents
from arcade_dojo.web.sharing.contents import LIBRARIES, ON_DEMAND, RESOURCE_FOLDERS

PACKAGE = Path(__file__).parents[2]
STATIC = PACKAGE / "web" / "static"
# The parts of this package that run in a page.
IN_PAGE = ["*.py", "web/*.py", "web/sharing/*.*", "web/runtime/*.py"]
IN_PAGE += ["web/runtime/player/*.py", "web/runtime/book/*.py", "projects/**/*.py"]
IN_PAGE += [f"{name}/**/*.py" for name in ("chapters", "course", "stage", "checking", "handins")]
# What every start imports. Bytecode is twice the size of source, so the rest is not compiled.
COMPILED = re.compile(r"arcade_dojo/(course|stage|web/runtime|checking(?!/(repair|quiz)))/")
# Pyodide has `shelve`, but not the package that it stores its files with.
DBM = ["__init__.py", "dumb.py", "sqlite3.py"]


@dataclass(frozen=True)
class Runtime:
    files: tuple[str, ...]  # all that a page may load, relative to the folder
    outside: tuple[str, ...] = ()  # addresses that it loads too, if it was built without npm


def write_runtime(course: Course, folder: Path, on_step: OnStep) -> Runtime:
    """Fill the folder, whose `dojo.js` a page imports. Raises PartsUnavailableError."""
    packs = {"course.pack": engine.pack("course", course_files(course))}
    for chapter in course.chapters:  # a release's pictures of the finished game, loaded on demand
        if targets := {
            p.name: p.read_bytes() for p in course.root.glob(f"targets/{chapter.name}/*")
        }:
            packs[f"targets-{chapter.name}.pack"] = engine.pack(chapter.name, targets)
    facts = {
        chapter.name: {
            "buildsOn": chapter.builds_on,
            "hasSolution": chapter.has_solution,
            "hasTargets": f"targets-{chapter.name}.pack" in packs,
        }
        for chapter in course.chapters
    }
    return write_player(folder, packs | {"chapters.json": json.dumps(facts).encode()}, on_step)


def write_player(folder: Path, more: dict[str, bytes], on_step: OnStep) -> Runtime:
    """Write the scripts, Python and Arcade, and these files beside them."""
    files = _runtime(more, {*LIBRARIES, *RESOURCE_FOLDERS}, on_step)
    for name, content in files.items():
        write_whole(folder / name, content)
    outside = (n for n in json.loads(files["manifest.json"])["pyodide"].values() if n not in files)
    return Runtime(tuple(sorted(files)), tuple(outside))


def course_files(course: Course) -> dict[str, bytes]:
    """What a page may know of the course. Hidden checks and the grader's probes are not of it."""
    paths = [path for name, path in course.game_files.items() if travels(name)]
    paths += course.root.glob("lent/*.py")  # for later chapters, where a solution is withheld
    starters = {}
    for chapter in course.chapters:
        paths += [chapter.folder / "chapter.toml", chapter.checks]
        paths += filter(Path.is_file, [figures_file(chapter)])
        if chapter.has_solution:
            paths.append(chapter.solution)
        else:
            starters[chapter.stored_starter] = starter(chapter).encode()
    files = {path: path.read_bytes() for path in paths} | starters
    return {path.relative_to(course.root).as_posix(): content for path, content in files.items()}


def player_for(game: Mapping[str, bytes], on_step: OnStep) -> dict[str, bytes]:
    """All that a shared page loads to play these files. Raises PartsUnavailableError."""
    files = _runtime({}, contents.extras_for(game), on_step)
    return contents.player_files(game, files.__getitem__)


def confined_player(extras: Collection[str], on_step: OnStep) -> dict[str, bytes]:
    """All that static/confined.js may ask for. `extras` are from `contents.extras_for`."""
    files = _runtime({}, extras, on_step)
    groups = json.loads(files["player.json"]).values()
    return {name: files[name] for name in chain(["manifest.json", "player.json"], *groups)}


def scripts_in(folder: Path) -> dict[str, bytes]:
    """By their paths in the folder."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.js")}


def scripts(*first: str) -> dict[str, bytes]:
    """These scripts, and all that they import."""
    names, found = list(first), {}
    for name in names:  # which grows by what each imports
        found[name] = (STATIC / name).read_bytes()
        paths = re.findall(r'(?m)^(?:import|}).* from "(\..+)";\r?$', found[name].decode())
        imported = (posixpath.normpath(f"{name}/../{path}") for path in paths)
        names += [each for each in imported if each not in names]
    return found


def _runtime(
    more: Mapping[str, bytes], extras: Collection[str], on_step: OnStep
) -> dict[str, bytes]:
    laid_out = resources.prepare(on_step)
    made = [*engine.prepare(on_step).iterdir(), laid_out / "resources.pack"]
    files = {path.name: path.read_bytes() for path in made} | scripts_in(STATIC)
    files |= {**more, "dojo.pack": own_pack(on_step)}
    groups = {"always": _for_a_shared_page(files)}
    for extra in sorted(extras):
        if extra in LIBRARIES:
            group = {f"{ON_DEMAND}{extra}.pack": libraries.library(extra, on_step)}
        else:
            paths = sorted(laid_out.glob(f"{ON_DEMAND}{extra}-*"))
            group = {ON_DEMAND + path.name: path.read_bytes() for path in paths}
        files |= group
        groups[extra] = list(group)
    has_pyodide = files.keys() >= set(engine.PACKED.values())
    cdn = packages.cdn_address("pyodide", engine.PYODIDE)
    manifest = {
        "pyodide": engine.PACKED if has_pyodide else {name: cdn + name for name in engine.PACKED},
        "libraries": {f"{ON_DEMAND}{name}.pack": line for name, line in LIBRARIES.items()},
        "sizes": {name: _sizes(files[name]) for name in sorted(files) if name.endswith(".pack")},
    }
    return files | {
        "manifest.json": json.dumps(manifest).encode(),
        "player.json": json.dumps(groups).encode(),
    }


def _sizes(pack: bytes) -> tuple[int, int]:
    """Zipped and unzipped. A gzip file ends with the second."""
    return len(pack), int.from_bytes(pack[-4:], "little")


def _for_a_shared_page(files: Mapping[str, bytes]) -> list[str]:
    packs = ["arcade.pack", "resources.pack", "dojo.pack", *engine.PACKED.values()]
    needed = {*scripts("shared.js", "worker/worker.js"), *packs, "LICENCES.txt"}
    return sorted(files.keys() & needed)


def own_pack(on_step: OnStep) -> bytes:
    """This package, as a page has it."""
    files = _own_modules()
    source = engine.pack("library", files)

    def make(folder: Path) -> None:
        chosen = {name: files.pop(name) for name in [*files] if COMPILED.match(name)}
        compiled = engine.compiled_if_possible(chosen, folder / "scratch", on_step)
        (folder / "dojo.pack").write_bytes(engine.pack("library", files | compiled))

    key = repr([digest(source), COMPILED.pattern, engine.recipe(), packages.has_npm()])
    return (packages.cached("dojo", key, make) / "dojo.pack").read_bytes()


def _own_modules() -> dict[str, bytes]:
    paths = [path for pattern in IN_PAGE for path in PACKAGE.glob(pattern)]
    files = {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}
    stores = filter(Path.is_file, (Path(dbm.__file__).with_name(name) for name in DBM))
    files |= {f"dbm/{path.name}": path.read_bytes() for path in stores}
    return files | {
        f"PIL/{p.name}": p.read_bytes() for p in PACKAGE.glob("web/runtime/pillow/*.py")
    }
