"""Write the folder from which a page loads Python, Arcade and the course."""

import json
import re
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from arcade_dojo.course.edition import Course
from arcade_dojo.course.naming import MAPS
from arcade_dojo.course.starters import starter
from arcade_dojo.course.storage import write_whole
from arcade_dojo.course.work import travels
from arcade_dojo.web import engine, parts
from arcade_dojo.web.examples import figures_file
from arcade_dojo.web.parts import OnStep
from arcade_dojo.web.resources import resources_named_in

PACKAGE = Path(__file__).parents[1]
STATIC = PACKAGE / "web" / "static"
# The parts of this package that run in a page.
IN_PAGE = ["*.py", "web/__init__.py", "web/examples.py", "web/player/*.py", "web/page/*.py"]
IN_PAGE += [f"{name}/**/*.py" for name in ("chapters", "course", "stage", "checking", "grading")]
IN_PAGE += ["projects/**/*.py", "web/sharing.py", "web/shared.html"]


@dataclass(frozen=True)
class Runtime:
    files: tuple[str, ...]  # all that a page may load, relative to the folder
    outside: tuple[str, ...] = ()  # addresses that it loads too, if it was built without npm


def write_runtime(course: Course, folder: Path, on_step: OnStep) -> Runtime:
    """Fill the folder, whose `dojo.js` a page imports. Raises PartsUnavailableError."""
    files = course_files(course)
    sources = (content for name, content in files.items() if name.endswith(".py"))
    packs = {
        "course.pack": engine.pack("course", files),
        "resources.pack": engine.pack("library", resources_named_in(sources, on_step)),
    }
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
    made = [*engine.prepare(on_step).iterdir(), *STATIC.glob("*.js")]
    files = {path.name: path.read_bytes() for path in made}
    files |= more | {"dojo.pack": engine.pack("library", _own_modules())}
    has_pyodide = files.keys() >= set(engine.PACKED.values())
    home = "./" if has_pyodide else parts.cdn_address("pyodide", engine.PYODIDE)
    manifest = {
        "pyodide": home,
        "packed": engine.PACKED if has_pyodide else {},
        "sizes": {name: len(files[name]) for name in sorted(files) if name.endswith(".pack")},
    }
    files["manifest.json"] = json.dumps(manifest).encode()
    files["player.json"] = json.dumps(_for_a_shared_page(files)).encode()
    for name, content in files.items():
        write_whole(folder / name, content)
    outside = () if has_pyodide else (home + name for name in engine.PACKED)
    return Runtime(tuple(sorted(files)), tuple(outside))


def course_files(course: Course) -> dict[str, bytes]:
    """What a page may know of the course. Hidden checks and the grader's probes are not of it."""
    paths = [path for name, path in course.game_files.items() if travels(name)]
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
    sources = (content for name, content in game.items() if name.endswith((".py", *MAPS)))
    more = {"resources.pack": engine.pack("library", resources_named_in(sources, on_step))}
    with tempfile.TemporaryDirectory() as scratch:
        write_player(folder := Path(scratch), more, on_step)
        names = json.loads((folder / "player.json").read_bytes())
        return {name: (folder / name).read_bytes() for name in names}


def _for_a_shared_page(files: Mapping[str, bytes]) -> list[str]:
    scripts = ["shared.js", "worker.js"]
    for script in scripts:  # which grows by what each imports
        imported = re.findall(r'(?m)^(?:import|}).* from "\./(.+)";$', files[script].decode())
        scripts += [name for name in imported if name not in scripts]
    packs = ["arcade.pack", "resources.pack", "dojo.pack", *engine.PACKED.values()]
    return sorted(files.keys() & {*scripts, *packs, "manifest.json", "LICENCES.txt"})


def _own_modules() -> dict[str, bytes]:
    paths = [path for pattern in IN_PAGE for path in PACKAGE.glob(pattern)]
    files = {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}
    return files | {f"PIL/{p.name}": p.read_bytes() for p in PACKAGE.glob("web/pillow/*.py")}
