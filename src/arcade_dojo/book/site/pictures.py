"""A notebook's stored pictures as files of the site, and where a pair's two halves lie in one."""

import base64
import io
from dataclasses import dataclass

from nbformat import NotebookNode
from PIL import Image

from arcade_dojo.course.storage import digest
from arcade_dojo.stage import clips

GAP, LABEL_HEIGHT = 8, 28  # as clips.side_by_side lays a pair out


@dataclass(frozen=True)
class Figure:
    path: str
    alt: str
    width: int
    height: int
    poster: str | None  # an animation's stand-in while it is paused


@dataclass(frozen=True)
class Box:
    left: int
    top: int
    width: int
    height: int


def path_for(png: bytes, page: str) -> str:
    """Named by its content, so that a cached picture is never stale."""
    return f"figures/{page}-{digest(png)[:10]}.png"


def extract(output: NotebookNode, page: str) -> tuple[Figure, dict[str, bytes]]:
    """Return the figure and its files."""
    png = base64.b64decode(output.data["image/png"])
    notes = output.metadata.get("image/png", {})
    image = Image.open(io.BytesIO(png))
    stem = path_for(png, page).removesuffix(".png")
    files, poster = {f"{stem}.png": png}, None
    if getattr(image, "is_animated", False):
        poster = f"{stem}-still.png"
        image.seek(getattr(image, "n_frames", 1) * 2 // 3)
        files[poster] = clips.encode([image])
    width = notes.get("width", image.width)
    height = round(image.height * width / image.width)
    return Figure(f"{stem}.png", notes.get("alt", "A figure"), width, height, poster), files


def halves(png: bytes) -> tuple[Box, Box] | None:
    """Find "before" and "after" in the picture of both, so that a phone can stack them."""
    pair = Image.open(io.BytesIO(png))
    whole_width, whole_height = pair.size

    def is_blank(left: int, top: int, right: int, bottom: int) -> bool:
        return pair.crop((left, top, right, bottom)).getcolors(1) is not None

    if min(pair.size) < 2 * LABEL_HEIGHT + GAP or not is_blank(0, 0, GAP // 2, whole_height):
        return None
    middle = whole_width // 2
    if is_blank(middle - 1, 0, middle + 1, whole_height):
        width, height = (whole_width - 3 * GAP) // 2, whole_height - LABEL_HEIGHT - GAP
        across, down = width + GAP, 0
    else:
        width, height = whole_width - 2 * GAP, (whole_height - GAP) // 2 - LABEL_HEIGHT
        across, down = 0, height + LABEL_HEIGHT
    before = Box(GAP, LABEL_HEIGHT, width, height)
    return before, Box(GAP + across, LABEL_HEIGHT + down, width, height)
