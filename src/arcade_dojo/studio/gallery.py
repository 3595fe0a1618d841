"""List the palette, pictures and sounds that the studio's tools offer.

static/editors/catalog.js reads the list, and fetches a file only when it is seen or heard.
"""

import io
import json
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from arcade_dojo.course.edition import Course, installed_course
from arcade_dojo.web.build import resources

CATALOG = "gallery.json"
PICTURES, SOUNDS = (".png", ".jpg"), (".wav", ".ogg", ".mp3")
COLOUR = re.compile(r'(?m)^ +".": \((\d+), (\d+), (\d+)\),  # (.+)$')

Item = dict[str, object]


def site_files(course: Course, laid_out: Path, runtime: str) -> dict[str, bytes]:
    """The catalog and the course's files, by their paths from the folder that holds the catalog.

    Arcade's files are not copied. `laid_out` is the folder that `resources.prepare` returns, and
    `runtime` is the way from the catalog to where the site has them, such as "runtime/".
    """
    files, items = {}, []
    for name, path in sorted(course.game_files.items()):
        if name == f"assets/{path.name}" and name.endswith(PICTURES + SOUNDS):
            file = f"gallery/{path.name}"
            files[file] = path.read_bytes()
            items.append(_item(path.name, file, 0, files[file]))
    catalog = {"palette": palette(), "items": [*items, *_arcades_items(laid_out, runtime)]}
    return {**files, CATALOG: json.dumps(catalog, separators=(",", ":")).encode()}


def palette() -> list[dict[str, str]]:
    """The file is read as text, since the colours' names are in its comments."""
    source = installed_course().root / "assets" / "studio" / "palette.py"
    return [
        {"name": name, "hex": "#" + bytes(map(int, rgb)).hex()}
        for *rgb, name in COLOUR.findall(source.read_text(encoding="utf-8"))
    ]


def _arcades_items(laid_out: Path, runtime: str) -> Iterator[Item]:
    with tarfile.open(laid_out / "resources.pack") as pack:
        listing = pack.extractfile(f"library/{resources.INDEX}")
        assert listing
        index = json.load(listing)
    top = f"{resources.TOP}assets/"
    for file, members in index.items():
        joined, at = (laid_out / file).read_bytes(), 0
        for path, size in members:
            if path.startswith(top) and path.endswith(PICTURES + SOUNDS):
                name = f":resources:{path.removeprefix(top)}"
                yield _item(name, runtime + file, at, joined[at : at + size])
            at += size


def _item(name: str, file: str, at: int, content: bytes) -> Item:
    item: Item = {"name": name, "file": file, "at": at, "size": len(content)}
    if name.endswith(PICTURES):
        with Image.open(io.BytesIO(content)) as picture:
            item["pixels"] = picture.size
    return item
