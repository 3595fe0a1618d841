"""What turns the book for reading into one in which to write, check and play."""

import json
import re
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from arcade_dojo.book.markup import STATIC
from arcade_dojo.book.site import codemirror
from arcade_dojo.checking.statuses import STATUSES
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.edition import Course
from arcade_dojo.course.source import decode
from arcade_dojo.course.starters import starter
from arcade_dojo.course.storage import digest
from arcade_dojo.course.work import exercise_path
from arcade_dojo.studio import site_files
from arcade_dojo.web.build import packages
from arcade_dojo.web.build.runtime import scripts_in, write_runtime

LIBRARIES = sorted({*sys.stdlib_module_names, "arcade", "arcade_dojo", "pyglet", "PIL", "pytest"})
FOLDERS = {"dojo/": "runtime", "book/": "page", "studio/": "studio"}  # as scripts import them
HINT_COMMAND = re.compile(r" Stuck\? dojo hint \d+ \d+")  # a card has its hints under it


@dataclass(frozen=True)
class Live:
    folder: str  # named for its contents, so that two editions' files never mix in a cache
    files: dict[str, bytes]  # by their paths in the site
    imports: dict[str, str]  # the pages' import map
    outside: tuple[str, ...]  # what Python loads from a CDN, if there was no npm


def prepare(course: Course, on_step: packages.OnStep) -> Live:
    """Gather the pages' scripts, the editor and Python. Raises PartsUnavailableError."""
    with tempfile.TemporaryDirectory() as scratch:
        runtime = write_runtime(course, Path(scratch), on_step)
        files = {f"runtime/{name}": Path(scratch, name).read_bytes() for name in runtime.files}
    files |= {f"editor/{name}": content for name, content in codemirror.files(on_step).items()}
    files |= {f"page/{name}": script for name, script in scripts_in(STATIC / "live").items()}
    files |= {f"studio/{name}": data for name, data in site_files.files(course, on_step).items()}
    facts = {
        "chapters": [_describe(course, chapter) for chapter in course.chapters],
        "libraries": LIBRARIES,
        "statuses": {name: {"sign": s.sign, "label": s.label} for name, s in STATUSES.items()},
    }
    files["course.json"] = json.dumps(facts).encode()
    folder = f"live/{_fingerprint(files)}"
    ours = {name: f"./{folder}/editor/{codemirror.file_name(name)}" for name in codemirror.PINS}
    imports = ours if packages.has_npm() else codemirror.addresses()
    return Live(
        folder,
        {f"{folder}/{name}": content for name, content in files.items()},
        imports | {name: f"./{folder}/{inner}/" for name, inner in FOLDERS.items()},
        runtime.outside,
    )


def offline_worker(live: Live, book: Mapping[str, bytes]) -> bytes:
    """The service worker, with a list of what it is to keep. `book` is the rest, by address."""
    python = [n for n in live.files if "/runtime/" in n and not n.endswith(".js")]
    # The studio is of no use without Python, so a reader who only reads is spared it too.
    libraries = tuple(f"/editor/{codemirror.file_name(name)}" for name in codemirror.STUDIO)
    python += [name for name in live.files if "/studio/" in name or name.endswith(libraries)]
    editor = [address for address in live.imports.values() if not address.startswith("./")]
    pages = [name for name in book if name.endswith(".html")]
    edition = {
        "id": _fingerprint(book),
        "folder": live.folder,
        "pages": pages,
        "reading": sorted({*book, *live.files, *editor} - {*pages, *python}),
        "python": sorted([*python, *live.outside]),
    }
    script = (STATIC / "offline-worker.js").read_text("utf-8")
    return f"self.edition = {json.dumps(edition)};\n\n{script}".encode()


def _describe(course: Course, chapter: Chapter) -> dict[str, Any]:
    """A chapter, in the shape that static/live/course.js gives."""
    given = {
        name: decode(path.read_bytes())
        for name, path in course.game_files.items()
        if name.startswith(f"chapters/{chapter.name}/") and path.suffix == ".py"
        if path.name != "__init__.py"
    }
    originals = {exercise_path(chapter.name): HINT_COMMAND.sub("", starter(chapter)), **given}
    return {
        "name": chapter.name,
        "number": chapter.number,
        "title": chapter.title,
        "edition": digest(repr([course.edition[chapter.name], originals]).encode())[:12],
        "buildsOn": chapter.builds_on,
        "controls": chapter.controls,
        "flickers": chapter.flickers,
        "mediaFolder": f"chapters/{chapter.name}/" if chapter.media else "assets/",
        "hasSolution": chapter.has_solution,
        "exercise": exercise_path(chapter.name),
        "originals": originals,
        "tasks": [
            {"id": t.id, "number": t.number, "function": t.function, "optional": t.optional}
            for t in chapter.tasks
        ],
    }


def _fingerprint(files: Mapping[str, bytes]) -> str:
    return digest(repr([(name, digest(files[name])) for name in sorted(files)]).encode())[:12]
