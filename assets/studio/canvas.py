"""A drawing surface that knows only the palette's colours, and the pixel artist's usual tricks."""

import math
from collections.abc import Iterator, Sequence

from PIL import Image, ImageDraw

from studio.palette import DARKER, PALETTE

Point = tuple[int, int]
Box = tuple[int, int, int, int]  # left, top, width, height

CLEAR = "."
SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


class Canvas:
    """A picture in which each pixel holds a colour's name. Drawing methods return the canvas."""

    def __init__(self, width: int, height: int, colour: str = CLEAR) -> None:
        self.width, self.height = width, height
        self._names = Image.new("L", (width, height), ord(colour))
        self._pen = ImageDraw.Draw(self._names)

    def at(self, x: int, y: int) -> str:
        """Return the name of the colour there. Everything beyond the edge is clear."""
        if not (0 <= x < self.width and 0 <= y < self.height):
            return CLEAR
        code = self._names.getpixel((x, y))
        assert isinstance(code, int)
        return chr(code)

    def pixels(self) -> Iterator[tuple[int, int, str]]:
        """Yield every visible pixel, as it was when the loop began."""
        for index, name in enumerate(self._names.tobytes().decode()):
            if name != CLEAR:
                yield index % self.width, index // self.width, name

    def dot(self, x: int, y: int, colour: str) -> "Canvas":
        self._pen.point((x, y), ord(colour))
        return self

    def rect(self, box: Box, colour: str, radius: int = 0) -> "Canvas":
        x, y, width, height = box
        corners = (x, y, x + width - 1, y + height - 1)
        if radius:
            self._pen.rounded_rectangle(corners, radius, ord(colour))
        else:
            self._pen.rectangle(corners, ord(colour))
        return self

    def oval(self, box: Box, colour: str) -> "Canvas":
        for x, y, _, _ in _inside_oval(box):
            self.dot(x, y, colour)
        return self

    def line(self, points: Sequence[Point], colour: str, width: int = 1) -> "Canvas":
        self._pen.line(list(points), ord(colour), width)
        return self

    def poly(self, points: Sequence[Point], colour: str) -> "Canvas":
        self._pen.polygon(list(points), ord(colour))
        return self

    def ball(self, box: Box, ramp: str) -> "Canvas":
        """Draw an oval in bands of a dark-to-light ramp, lit from the top left."""
        for x, y, u, v in _inside_oval(box):
            light = -0.42 * u - 0.56 * v + 0.71 * math.sqrt(1 - u * u - v * v)
            self.dot(x, y, ramp[min(len(ramp) - 1, int(max(light, 0) ** 1.7 * (len(ramp) - 0.7)))])
        return self

    def slab(self, box: Box, ramp: str, radius: int = 0, depth: int = 2) -> "Canvas":
        """Draw a raised block. The ramp is outline, front edge, top and highlight."""
        x, y, width, height = box
        self.rect((x - 1, y - 1, width + 2, height + 2), ramp[0], radius + 1 if radius else 0)
        self.rect(box, ramp[1], radius)
        self.rect((x, y, width, height - depth), ramp[3], radius)
        return self.rect((x + 1, y + 1, width - 1, height - depth - 1), ramp[2], radius)

    def put(self, other: "Canvas", x: int = 0, y: int = 0) -> "Canvas":
        mask = other._names.point(lambda code: 0 if code == ord(CLEAR) else 255)
        self._names.paste(other._names, (x, y), mask)
        return self

    def centre(self, other: "Canvas") -> "Canvas":
        return self.put(other, (self.width - other.width) // 2, (self.height - other.height) // 2)

    def shade(self, shape: "Canvas", left: int, top: int) -> "Canvas":
        """Darken by one step whatever lies under the shape."""
        for x, y, _ in shape.pixels():
            under = self.at(left + x, top + y)
            self.dot(left + x, top + y, DARKER.get(under, under))
        return self

    def stand(self, prop: "Canvas", x: int, y: int) -> "Canvas":
        """Put down a prop, with its shadow."""
        return self.shade(prop, x + 2, y + 3).put(prop, x, y)

    def bevel(self, colour: str, light: str, dark: str, depth: int = 2) -> "Canvas":
        """Round off every patch of one colour: light at the top left, dark at the bottom right."""
        patch = {(x, y) for x, y, name in self.pixels() if name == colour}
        for x, y in patch:
            if (x, y + depth) not in patch or (x + (depth + 1) // 2, y) not in patch:
                self.dot(x, y, dark)
            elif (x, y - 1) not in patch or (x - 1, y) not in patch:
                self.dot(x, y, light)
        return self

    def outlined(self, colour: str = "1") -> "Canvas":
        """Return a copy with a line round it, one pixel larger on every side."""
        result = Canvas(self.width + 2, self.height + 2)
        shape = self.silhouette(colour)
        for dx, dy in SIDES:
            result.put(shape, 1 + dx, 1 + dy)
        return result.put(self, 1, 1)

    def silhouette(self, colour: str) -> "Canvas":
        return _wrap(self._names.point(lambda code: code if code == ord(CLEAR) else ord(colour)))

    def swapped(self, old: str, new: str) -> "Canvas":
        """Return a copy in which each colour of `old` has become its partner in `new`."""
        table = bytes.maketrans(old.encode(), new.encode())
        return _wrap(self._names.point(list(table)))

    def flipped(self) -> "Canvas":
        return _wrap(self._names.transpose(Image.Transpose.FLIP_LEFT_RIGHT))

    def turned(self) -> "Canvas":
        """Return a copy turned a quarter turn anticlockwise."""
        return _wrap(self._names.transpose(Image.Transpose.ROTATE_90))

    def scaled(self, factor: int) -> "Canvas":
        size = (self.width * factor, self.height * factor)
        return _wrap(self._names.resize(size, Image.Resampling.NEAREST))

    def mirrored(self) -> "Canvas":
        """Return the whole figure of which this is the left half."""
        return Canvas(self.width * 2, self.height).put(self).put(self.flipped(), self.width)

    def image(self) -> Image.Image:
        """Return the picture in RGBA. Clear pixels hold ink, so filtering leaves no pale fringe."""
        colours = {ord(name): bytes((*rgb, 255)) for name, rgb in PALETTE.items()}
        colours[ord(CLEAR)] = bytes((*PALETTE["1"], 0))
        data = b"".join(colours[code] for code in self._names.tobytes())
        return Image.frombytes("RGBA", self._names.size, data)

    def opaque(self) -> Image.Image:
        return self.image().convert("RGB")


def grid(text: str) -> Canvas:
    """Read a sprite from text, one word to a row. Short rows are clear on the right."""
    rows = text.split()
    canvas = Canvas(max(map(len, rows)), len(rows))
    for y, row in enumerate(rows):
        for x, name in enumerate(row):
            canvas.dot(x, y, name)
    return canvas


def part(text: str) -> Canvas:
    """Read a sprite from text, and outline it."""
    return grid(text).outlined()


def sheet(cells: Sequence[Canvas], columns: int) -> Canvas:
    """Lay out cells of equal size, row by row."""
    width, height = cells[0].width, cells[0].height
    canvas = Canvas(width * columns, height * math.ceil(len(cells) / columns))
    for index, cell in enumerate(cells):
        canvas.put(cell, index % columns * width, index // columns * height)
    return canvas


def _wrap(names: Image.Image) -> Canvas:
    canvas = Canvas(*names.size)
    canvas._names.paste(names)
    return canvas


def _inside_oval(box: Box) -> Iterator[tuple[int, int, float, float]]:
    left, top, width, height = box
    for y in range(height):
        for x in range(width):
            u, v = (2 * x + 1) / width - 1, (2 * y + 1) / height - 1
            if u * u + v * v < 0.99:
                yield left + x, top + y, u, v
