"""Pack the libraries that a page fetches only for a game that imports them."""

import re
from pathlib import Path

from arcade_dojo.web.build import engine, packages

NUMPY = {"numpy": "2.6.0"}
PLATFORM = "pyemscripten_2026_0_wasm32"  # of the pinned Pyodide
NUMPY_LEFT_OUT = re.compile(
    r".*(/tests/|/include/|/f2py/|/_pyinstaller/|/_examples/|_tests\.|\.(pyi|pxd|a|typed)$)"
)


def library(name: str, on_step: packages.OnStep) -> bytes:
    """The pack of one of `contents.LIBRARIES`."""
    if name == "numpy":
        (wheel,) = packages.wheels(NUMPY, engine.PYTHON, on_step, PLATFORM)
    else:
        wheel = engine.arcade_wheel(on_step)

    def make(folder: Path) -> None:
        on_step(f"Packing {name} for the browser")
        files = engine.unzipped([wheel])
        if name == "numpy":  # its licences stay, in its .dist-info folder
            files = {n: content for n, content in files.items() if not NUMPY_LEFT_OUT.match(n)}
            files = engine.compiled_if_possible(files, folder / "scratch", on_step)
        else:
            files = {n: content for n, content in files.items() if n.startswith("arcade/examples/")}
        (folder / "library.pack").write_bytes(engine.pack("library", files))

    recipe = [wheel.name, Path(__file__).read_bytes(), engine.recipe(), packages.has_npm()]
    return (packages.cached(name, repr(recipe), make) / "library.pack").read_bytes()
