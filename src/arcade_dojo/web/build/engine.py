"""Trim Pyodide, Arcade and pytest into the packs that a page downloads. They are made once."""

import contextlib
import gzip
import io
import re
import shutil
import subprocess
import tarfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from arcade_dojo.course.zips.writing import zipped
from arcade_dojo.web.build import packages
from arcade_dojo.web.build.packages import OnStep
from arcade_dojo.web.sharing.contents import STDLIB_LEFT_OUT

PYODIDE, PYTHON = "314.0.8", "3.14"
WHEELS = {
    "arcade": {
        "arcade": "4.0.0.dev8",
        "pyglet": "3.0.dev11",
        "pytiled-parser": "2.2.9",
        "attrs": "26.1.0",
        "typing-extensions": "4.16.0",
    },
    "pytest": {
        "pytest": "9.2.0",
        "pluggy": "1.7.0",
        "iniconfig": "2.3.1",
        "packaging": "26.4",
        "pygments": "2.21.1",
    },
}
# Pyodide's files, and the pack that takes the place of each. So a host need know no file types.
PACKED = {
    "pyodide.mjs": "loader.pack",
    "pyodide.asm.mjs": "glue.pack",
    "pyodide.asm.wasm": "python.pack",
    "pyodide-lock.json": "lock.pack",
    "python_stdlib.zip": "stdlib.pack",
}
# Of those files in the npm package, for a computer that must fetch them without npm.
SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}

# These are fetched when a game opens them. See resources.py.
RESOURCES_LEFT_OUT = re.compile(r"arcade/resources/(assets/|system/fonts/ttf/Liberation/)")
LEFT_OUT = re.compile(
    r"""
    .*\.(pyi|typed|md|rst)$ | .*\.dist-info/(?!METADATA)
    | arcade/(examples|lib|cli|__pyinstaller|gl/backends/opengl)/
    | pyglet/(libs/(?!emscripten/|__init__)|extlibs/png|experimental/|info\.py|gui/|model/)
    | pyglet/graphics/api/webgl/webgl_js | packaging/(licenses/|metadata|pylock|tags|markers)
    | pyglet/(graphics/api/gl2?|font/dwrite|media/devices|media/drivers/\w+|media/codecs/\w+)/
    | pyglet/(window|input)/(win32|cocoa|xlib|wayland|headless|linux|macos)/
    | pygments/lexers/(?!__init__|_mapping|python|diff|special)
    | pygments/formatters/(?!__init__|_mapping|terminal\.)
    | pygments/styles/(?!__init__|_mapping|default)
    """,
    re.VERBOSE,
)
LICENCE = re.compile(r"(?i).*\.dist-info/(licenses/|licen[cs]e|copying)")
PYODIDE_NOTICE = f"""Pyodide {PYODIDE} is under the Mozilla Public License 2.0, whose text is at
https://mozilla.org/MPL/2.0/. Its source is at https://github.com/pyodide/pyodide.
It includes Python {PYTHON}, under the Python Software Foundation License:
https://docs.python.org/{PYTHON}/license.html
"""
HERE = Path(__file__).parent

Files = Mapping[str, bytes]


class NotCompiledError(Exception):
    """Node.js could not run Pyodide to the end. The text is the last line that it wrote."""


def prepare(on_step: OnStep, *, with_pyodide: bool = False) -> Path:
    """Return a folder of packs and licences. With npm, or if asked, it holds Pyodide too."""
    if not packages.has_npm():
        pyodide = packages.from_cdn("pyodide", PYODIDE, SHA256, on_step) if with_pyodide else None
        return _packs(pyodide, on_step, compiles=False)
    pyodide = packages.npm_packages({"pyodide": PYODIDE}, on_step) / "pyodide"
    try:
        return _packs(pyodide, on_step, compiles=True)
    except NotCompiledError as error:
        on_step(
            "Node.js could not compile Python's library, so pages will take twice as long to "
            f"start. A newer Node.js may mend that. It said: {error}"
        )
        return _packs(pyodide, on_step, compiles=False)


def _packs(pyodide: Path | None, on_step: OnStep, *, compiles: bool) -> Path:
    wheels = {name: packages.wheels(pins, PYTHON, on_step) for name, pins in WHEELS.items()}

    def make(folder: Path) -> None:
        on_step("Packing Python and Arcade for the browser")
        trees = {name: unzipped(paths) for name, paths in wheels.items()}
        licences = {"Pyodide": PYODIDE_NOTICE.encode()}
        for tree in trees.values():
            licences |= _licences(tree)
        trees = {name: _trimmed(tree) for name, tree in trees.items()}
        if pyodide:
            stdlib = unzipped([pyodide / "python_stdlib.zip"])
            trees["stdlib"] = {n: c for n, c in stdlib.items() if not STDLIB_LEFT_OUT.match(n)}
            if compiles:
                trees = _compiled(trees, pyodide, folder / "scratch")
            own = {name: (pyodide / name).read_bytes() for name in PACKED}
            # Its files are smaller gzipped as one.
            own["python_stdlib.zip"] = zipped(sorted(trees.pop("stdlib").items()), deflate=False)
            for name, content in own.items():
                (folder / PACKED[name]).write_bytes(_gzipped(content))
        for name, tree in trees.items():
            (folder / f"{name}.pack").write_bytes(pack("library", tree))
        notices = [
            b"==== %s ====\n\n%s\n" % (name.encode(), text) for name, text in licences.items()
        ]
        (folder / "LICENCES.txt").write_bytes(b"\n".join(notices))

    return packages.cached("engine", repr([recipe(), bool(pyodide), compiles]), make)


def recipe() -> list[str]:
    """All that decides what is in a pack, for the key of a cache."""
    code = [(HERE / name).read_text(encoding="utf-8") for name in ("engine.py", "compile.mjs")]
    return [*code, STDLIB_LEFT_OUT.pattern]


def arcade_wheel(on_step: OnStep) -> Path:
    wheels = packages.wheels(WHEELS["arcade"], PYTHON, on_step)
    return next(path for path in wheels if path.name.startswith("arcade-"))


def compiled_if_possible(
    files: dict[str, bytes], scratch: Path, on_step: OnStep
) -> dict[str, bytes]:
    """Source works too, and `prepare` has said why a page will be slower to start."""
    if packages.has_npm():
        pyodide = packages.npm_packages({"pyodide": PYODIDE}, on_step) / "pyodide"
        with contextlib.suppress(NotCompiledError):
            return _compiled({"library": files}, pyodide, scratch)["library"]
    return files


def pack(folder: str, files: Files) -> bytes:
    """Return a gzipped tar of these files in that folder. The same files give the same bytes."""
    tar = io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w", format=tarfile.USTAR_FORMAT, encoding="utf-8") as out:
        for name, content in sorted(files.items()):
            member = tarfile.TarInfo(f"{folder}/{name}")
            member.size = len(content)
            out.addfile(member, io.BytesIO(content))
    return _gzipped(tar.getvalue())


def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def unzipped(paths: list[Path]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for path in paths:
        with zipfile.ZipFile(path) as archive:
            files |= {n: archive.read(n) for n in archive.namelist() if not n.endswith("/")}
    return files


def _trimmed(files: Files) -> dict[str, bytes]:
    kept = {
        name: content
        for name, content in files.items()
        if not (LEFT_OUT.match(name) or RESOURCES_LEFT_OUT.match(name))
    }
    for name in kept:
        if name.endswith("/METADATA"):  # a package may look up its own version there
            kept[name] = kept[name].partition(b"\n\n")[0]
        elif name.endswith("gamecontrollerdb.txt"):  # read on import, and of no use in a worker
            kept[name] = b""
    return kept


def _licences(files: Files) -> dict[str, bytes]:
    found = {name: content for name, content in files.items() if LICENCE.match(name)}
    for name, content in files.items():
        package, _, rest = name.partition(".dist-info/")
        if rest == "METADATA" and not any(each.startswith(package) for each in found):
            found[name] = b"\n".join(
                re.findall(rb"(?m)^(?:License|Author|Project-URL).*$", content)
            )
    return found


def _compiled(
    trees: dict[str, dict[str, bytes]], pyodide: Path, scratch: Path
) -> dict[str, dict[str, bytes]]:
    """Put bytecode in place of the source, which is most of the time that a page takes to start."""
    for tree, files in trees.items():
        for name, content in files.items():
            (scratch / tree / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / tree / name).write_bytes(content)
    node = shutil.which("node") or "node"
    command = [node, *map(str, (HERE / "compile.mjs", pyodide / "pyodide.mjs", scratch))]
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode:
        raise NotCompiledError(done.stderr.strip().rpartition("\n")[2])
    compiled = {
        tree: {
            path.relative_to(scratch / tree).as_posix(): path.read_bytes()
            for path in (scratch / tree).rglob("*")
            if path.is_file()
        }
        for tree in trees
    }
    shutil.rmtree(scratch)
    return compiled
