"""Lay out Arcade's own pictures, sounds, maps and fonts so that a page can fetch them as needed.

There are over 800, and itch.io takes 1,000 files, so neighbours are joined end to end in one.
static/worker/resources.js reads them.
"""

import io
import json
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from PIL import Image

from arcade_dojo.web.build import engine, packages
from arcade_dojo.web.sharing.contents import ON_DEMAND

TOP = "arcade/resources/"
INDEX = f"{TOP}on-demand.json"
MOST_JOINED = 400_000  # bytes; a larger resource has a file to itself


def prepare(on_step: packages.OnStep) -> Path:
    """Return a folder that holds what `laid_out` gives for the page's Arcade."""

    def make(folder: Path) -> None:
        on_step("Packing Arcade's pictures and sounds for the browser")
        with zipfile.ZipFile(wheel) as archive:
            names = [n for n in archive.namelist() if n.startswith(TOP) and not n.endswith("/")]
            resources = {n: archive.read(n) for n in names if engine.RESOURCES_LEFT_OUT.match(n)}
        (folder / ON_DEMAND).mkdir()
        for name, content in laid_out(resources).items():
            (folder / name).write_bytes(content)

    wheel = engine.arcade_wheel(on_step)
    recipe = [wheel.name, engine.RESOURCES_LEFT_OUT.pattern, Path(__file__).read_bytes()]
    return packages.cached("resources", repr(recipe), make)


def laid_out(resources: Mapping[str, bytes]) -> dict[str, bytes]:
    """The joined files, and `resources.pack`, which says what is in each."""
    joined: dict[str, bytes] = defaultdict(bytes)
    index = defaultdict(list)
    numbers: dict[str, int] = defaultdict(int)
    at_once = {}
    for path, content in sorted(resources.items()):
        if path.endswith(".gif"):  # the browser decodes it, which it cannot do while Python waits
            at_once[path] = content
            continue
        content = _plain(content) if path.endswith((".png", ".jpg")) else content
        folder = path.split("/")[3]
        so_far = len(joined[f"{ON_DEMAND}{folder}-{numbers[folder]}.bin"])
        if so_far and so_far + len(content) > MOST_JOINED:
            numbers[folder] += 1
        name = f"{ON_DEMAND}{folder}-{numbers[folder]}.bin"
        joined[name] += content
        index[name].append((path, len(content)))
    at_once[INDEX] = json.dumps(index).encode()
    return {**joined, "resources.pack": engine.pack("library", at_once)}


def _plain(content: bytes) -> bytes:
    """The same pixels, in a PNG file that the stand-in for Pillow reads without the browser."""
    with Image.open(io.BytesIO(content)) as picture:
        if picture.format == "PNG" and picture.mode in ("RGB", "RGBA"):
            return content
        plain = io.BytesIO()
        picture.convert("RGB" if picture.format == "JPEG" else "RGBA").save(plain, "PNG")
    return plain.getvalue()
