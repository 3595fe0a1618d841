"""Rectangles and filled ellipses. A box includes its right and bottom edges, as in Pillow."""

from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

from . import NotInPageError, missing
from .Image import Box, Color, Image


class ImageDraw:
    def __init__(self, im: Image) -> None:
        self._image = im

    def __getattr__(self, name: str) -> NoReturn:
        missing("ImageDraw", name)

    def rectangle(
        self,
        xy: Sequence[Any],
        fill: Color | None = None,
        outline: Color | None = None,
        width: int = 1,
    ) -> None:
        left, top, right, bottom = _box(xy)
        if fill is not None:
            self._fill(fill, left, top, right, bottom)
        elif outline is None:
            outline = "#ffffff"
        for n in range(width) if outline is not None and outline != fill else ():
            for y in (top + n, bottom - n):
                self._fill(outline, left, y, right, y)
            # Pillow's sides run from below the top edge towards the bottom one, whichever way.
            start, end = top + width, bottom - width + 1
            first, last = (start, end - 1) if start <= end else (end + 1, start)
            for x in (left + n, right - n):
                self._fill(outline, x, first, x, last)

    def ellipse(
        self, xy: Sequence[Any], fill: Color | None = None, outline: Color | None = None
    ) -> None:
        if fill is None or outline not in (None, fill):
            raise NotInPageError("An ellipse's outline")
        left, top, right, bottom = _box(xy)
        width, height = right - left, bottom - top
        for x, y in _quarter(width, height) if width or height else ():
            for row in (top + (height - y) // 2, top + (height + y) // 2):
                self._fill(fill, left + (width - x) // 2, row, left + (width + x) // 2, row)

    def _fill(self, color: Any, left: int, top: int, right: int, bottom: int) -> None:
        self._image.paste(color, (left, top, right + 1, bottom + 1))


Draw = ImageDraw


def __getattr__(name: str) -> NoReturn:
    missing("ImageDraw", name)


def _box(xy: Sequence[Any]) -> Box:
    left, top, right, bottom = [*xy[0], *xy[1]] if len(xy) == 2 else xy
    if right < left:
        raise ValueError("x1 must be greater than or equal to x0")
    if bottom < top:
        raise ValueError("y1 must be greater than or equal to y0")
    return int(left), int(top), int(right), int(bottom)


def _quarter(a: int, b: int) -> Iterator[tuple[int, int]]:
    """Walk a quarter of the ellipse in half pixels, always to the neighbour nearest the curve."""

    def error(point: tuple[int, int]) -> int:
        return abs((a * point[1]) ** 2 + (b * point[0]) ** 2 - (a * b) ** 2)

    x, y = a, b % 2
    yield x, y
    while (x, y) != (a % 2, b):
        inward = [(x - 2, y + 2), (x - 2, y)] if x > 1 else []
        x, y = min([(x, y + 2), *inward], key=error)
        yield x, y
