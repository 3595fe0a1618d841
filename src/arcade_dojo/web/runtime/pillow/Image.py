"""Pictures in the modes L, LA, RGB and RGBA, each held as one bytearray, top row first."""

from __future__ import annotations

import enum
import itertools
import operator
import os
import struct
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import IO, Any, NoReturn

from . import NotInPageError, _files, _pixels, missing

MODES = ("L", "LA", "RGB", "RGBA")
Size = tuple[int, int]
Box = tuple[int, int, int, int]
Color = int | Sequence[int] | str


class Transpose(enum.IntEnum):
    FLIP_LEFT_RIGHT, FLIP_TOP_BOTTOM, ROTATE_90, ROTATE_180, ROTATE_270 = range(5)
    TRANSPOSE, TRANSVERSE = 5, 6


class Resampling(enum.IntEnum):
    NEAREST, LANCZOS, BILINEAR, BICUBIC, BOX, HAMMING = range(6)


globals().update(Transpose.__members__ | Resampling.__members__)


class Image:
    def __init__(self, mode: str, size: Size, data: bytearray) -> None:
        self.mode, self.size, self._data = mode, size, data
        self.width, self.height = size
        self._depth = len(mode)  # bytes to a pixel
        self.info: dict[str, Any] = {}

    def __getattr__(self, name: str) -> NoReturn:
        missing("Image", name)

    def __repr__(self) -> str:
        return f"<PIL.Image.Image image mode={self.mode} size={self.width}x{self.height}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Image):
            return False
        return (self.mode, self.size, self._data) == (other.mode, other.size, other._data)

    def __enter__(self) -> Image:
        return self

    def __exit__(self, *exception: object) -> None:
        pass

    def close(self) -> None:
        pass

    def copy(self) -> Image:
        return Image(self.mode, self.size, self._data.copy())

    def tobytes(self) -> bytes:
        return bytes(self._data)

    def save(self, fp: str | Path | IO[bytes], format: str | None = None, **options: Any) -> None:
        kind = format or Path(getattr(fp, "name", "") if hasattr(fp, "write") else fp).suffix[1:]
        if kind.upper() != "PNG" or options.get("save_all"):
            raise NotInPageError("Saving anything but a still PNG")
        png = _files.encode_png(self.mode, self.size, self._data)
        if isinstance(fp, str | os.PathLike):
            Path(fp).write_bytes(png)
        else:
            fp.write(png)

    def getbands(self) -> tuple[str, ...]:
        return tuple(self.mode)

    def getpixel(self, xy: Sequence[float]) -> Any:
        at = self._offset(xy)
        return self._data[at] if self._depth == 1 else tuple(self._data[at : at + self._depth])

    def putpixel(self, xy: Sequence[float], value: Color) -> None:
        at = self._offset(xy)
        self._data[at : at + self._depth] = ink(value, self.mode)

    def load(self) -> PixelAccess:
        return PixelAccess(self)

    def getdata(self, band: int | None = None) -> list[Any]:
        if band is not None or self._depth == 1:
            return list(self._data[band or 0 :: self._depth])
        return list(zip(*[iter(self._data)] * self._depth, strict=True))

    def get_flattened_data(self, band: int | None = None) -> tuple[Any, ...]:
        return tuple(self.getdata(band))

    def putdata(self, data: Sequence[Color]) -> None:
        if len(data) > self.width * self.height:
            raise TypeError("too many data entries")
        inks = {value: ink(value, self.mode) for value in set(data)}
        self._data[: len(data) * self._depth] = b"".join(map(inks.__getitem__, data))

    def getcolors(self, maxcolors: int = 256) -> list[tuple[int, Any]] | None:
        groups = itertools.groupby(sorted(self.getdata()))
        colors = [(len(list(same)), color) for color, same in groups]
        return colors if len(colors) <= maxcolors else None

    def getchannel(self, channel: int | str) -> Image:
        if isinstance(channel, str) and channel not in self.getbands():
            raise ValueError(f'The image has no channel "{channel}"')
        index = self.mode.index(channel) if isinstance(channel, str) else channel
        return Image("L", self.size, self._data[index :: self._depth])

    def split(self) -> tuple[Image, ...]:
        return tuple(map(self.getchannel, self.mode))

    def putalpha(self, alpha: Image | int) -> None:
        if not isinstance(alpha, Image):
            alpha = new("L", self.size, alpha)
        if (alpha.mode, alpha.size) != ("L", self.size):
            raise ValueError("images do not match")
        vars(self).update(vars(self.convert(self.mode.removesuffix("A") + "A")))
        self._data[self._depth - 1 :: self._depth] = alpha._data

    def getextrema(self) -> Any:
        ranges = [(min(band._data), max(band._data)) for band in self.split()]
        return ranges[0] if self._depth == 1 else tuple(ranges)

    def getbbox(self, *, alpha_only: bool = True) -> Box | None:
        if alpha_only and self.mode.endswith("A"):
            return self.getchannel("A").getbbox()
        used = [(y, row) for y, row in enumerate(self._rows()) if row.strip(b"\0")]
        if not used:
            return None
        left = min(len(row) - len(row.lstrip(b"\0")) for _, row in used) // self._depth
        right = (max(len(row.rstrip(b"\0")) for _, row in used) - 1) // self._depth + 1
        return left, used[0][0], right, used[-1][0] + 1

    def point(self, lut: Callable[[int], float] | Sequence[float]) -> Image:
        levels = [lut(level) for level in range(256)] * self._depth if callable(lut) else lut
        if len(levels) != 256 * self._depth:
            raise ValueError("wrong number of lut entries")
        table = bytes(_clip(round(level)) for level in levels)
        bands = [
            Image("L", self.size, band._data.translate(table[256 * n : 256 * (n + 1)]))
            for n, band in enumerate(self.split())
        ]
        return merge(self.mode, bands)

    def convert(self, mode: str | None = None) -> Image:
        if mode in (None, self.mode):
            return self.copy()
        _require_mode(mode)
        data = _pixels.run("convert", self._data, self._depth, len(mode))
        return Image(mode, self.size, data)

    def crop(self, box: Sequence[float] | None = None) -> Image:
        if box is None:
            return self.copy()
        if box[2] < box[0]:
            raise ValueError("Coordinate 'right' is less than 'left'")
        if box[3] < box[1]:
            raise ValueError("Coordinate 'lower' is less than 'upper'")
        left, top, right, bottom = map(round, box)
        part = new(self.mode, (right - left, bottom - top))
        part._place(self, -left, -top)
        return part

    def paste(
        self,
        im: Image | Color,
        box: Image | Sequence[int] | None = None,
        mask: Image | None = None,
    ) -> None:
        if isinstance(box, Image):
            box, mask = None, box
        left, top, *corner = map(operator.index, box or (0, 0))
        sized = im if isinstance(im, Image) else mask
        if corner:
            size = corner[0] - left, corner[1] - top
        elif sized is None:
            raise ValueError("cannot determine region size; use 4-item box")
        else:
            size = sized.size
        if any(isinstance(each, Image) and each.size != size for each in (im, mask)):
            raise ValueError("images do not match")
        if isinstance(im, Image):
            source = im.convert(self.mode)
        else:
            source = new(self.mode, (max(0, size[0]), max(0, size[1])), im)
        if mask is not None:
            if mask.mode == "RGB":
                raise ValueError("bad transparency mask")
            under = self.crop((left, top, left + size[0], top + size[1]))
            weights, is_stencil = mask.split()[-1]._data, sized is mask and mask.mode == "L"
            source._data = _pixels.run("mask", under._data, source._data, weights, is_stencil)
        self._place(source, left, top)

    def alpha_composite(self, im: Image, dest: Size = (0, 0)) -> None:
        box = (*dest, dest[0] + im.width, dest[1] + im.height)
        self.paste(alpha_composite(self.crop(box), im), box)

    def transpose(self, method: int) -> Image:
        method = Transpose(method)
        # Each is some of these three, in this order: swap the axes, mirror, turn upside down.
        swap = method.name in ("ROTATE_90", "ROTATE_270", "TRANSPOSE", "TRANSVERSE")
        mirror = method.name in ("FLIP_LEFT_RIGHT", "ROTATE_180", "ROTATE_270", "TRANSVERSE")
        flip = method.name in ("ROTATE_90", "ROTATE_180", "TRANSVERSE")
        if method == Transpose.FLIP_TOP_BOTTOM:  # every frame that is read back takes this path
            return Image(self.mode, self.size, bytearray().join(reversed(self._rows())))
        across = range(0, self.width * self._depth, self._depth)
        down = [y * self.width * self._depth for y in range(self.height)]
        columns, rows = (down, list(across)) if swap else (list(across), down)
        return self._pick(columns[:: -1 if mirror else 1], rows[:: -1 if flip else 1])

    def resize(self, size: Size, resample: int | None = None) -> Image:
        width, height = map(operator.index, size)
        if (width, height) == self.size:
            return self.copy()
        if resample != Resampling.NEAREST:
            raise NotInPageError("`resize` without `Image.Resampling.NEAREST`")
        if width <= 0 or height <= 0:
            raise ValueError("height and width must be > 0")
        columns = [x * self._depth for x in _nearest(self.width, width)]
        rows = [y * self.width * self._depth for y in _nearest(self.height, height)]
        return self._pick(columns, rows)

    def reduce(self, factor: int) -> Image:
        if factor == 1:
            return self.copy()
        if self.mode.endswith("A"):
            raise NotInPageError("`reduce` on a picture with alpha")
        size = -(-self.width // factor), -(-self.height // factor)
        return Image(self.mode, size, _pixels.run("reduce", self._data, *self.size, factor))

    def _pick(self, columns: list[int], rows: list[int]) -> Image:
        """A picture whose pixel at (x, y) is the one at byte `columns[x] + rows[y]` of this."""
        data = _pixels.run("pick", self._data, self._depth, columns, rows)
        return Image(self.mode, (len(columns), len(rows)), data)

    def _rows(self) -> list[bytearray]:
        stride = self.width * self._depth
        return [self._data[y * stride : (y + 1) * stride] for y in range(self.height)]

    def _offset(self, xy: Sequence[float]) -> int:
        x, y = xy
        x, y = int(x), int(y)
        if not (-self.width <= x < self.width and -self.height <= y < self.height):
            raise IndexError("image index out of range")
        return (y % self.height * self.width + x % self.width) * self._depth

    def _place(self, source: Image, left: int, top: int) -> None:
        first, last = max(0, left), min(self.width, left + source.width)
        length = (last - first) * self._depth
        for y in range(max(0, top), min(self.height, top + source.height)) if length > 0 else ():
            to = (y * self.width + first) * self._depth
            start = ((y - top) * source.width + first - left) * self._depth
            self._data[to : to + length] = source._data[start : start + length]


class PixelAccess:
    def __init__(self, image: Image) -> None:
        self._image = image

    def __getitem__(self, xy: Size) -> Any:
        return self._image.getpixel(xy)

    def __setitem__(self, xy: Size, color: Color) -> None:
        self._image.putpixel(xy, color)


def __getattr__(name: str) -> NoReturn:
    missing("Image", name)


def ink(color: Color, mode: str) -> bytes:
    """One pixel of this colour."""
    if isinstance(color, str):
        if not color.startswith("#") or len(color) not in (7, 9):
            raise NotInPageError(f"The colour {color!r}, in place of numbers or '#rrggbb',")
        levels = bytearray.fromhex(color[1:].ljust(8, "f"))
        return Image("RGBA", (1, 1), levels).convert(mode).tobytes()
    if isinstance(color, tuple) and len(color) == 1:
        color = color[0]
    if isinstance(color, int):
        if mode == "L":
            return bytes([_clip(color)])
        packed = (color % 2**32).to_bytes(4, "little")
        return packed[::3] if mode == "LA" else packed[: len(mode)]
    if not isinstance(color, tuple):
        raise TypeError("color must be int or tuple")
    if mode == "L":
        raise TypeError("color must be int or single-element tuple")
    if mode == "LA" and len(color) != 2:
        raise TypeError("color must be int, or tuple of one or two elements")
    if mode != "LA" and len(color) not in (3, 4):
        raise TypeError("color must be int, or tuple of one, three or four elements")
    return bytes(_clip(operator.index(level)) for level in (*color, 255))[: len(mode)]


def new(mode: str, size: Size, color: Color | None = 0) -> Image:
    _require_mode(mode)
    width, height = map(operator.index, size)
    if width < 0 or height < 0:
        raise ValueError("Width and height must be >= 0")
    return Image(mode, (width, height), bytearray(ink(color or 0, mode)) * (width * height))


def frombytes(
    mode: str,
    size: Size,
    data: bytes,
    decoder_name: str = "raw",
    raw_mode: str | None = None,
    stride: int = 0,
    orientation: int = 1,
) -> Image:
    _require_mode(mode)
    stored = "RGBA" if raw_mode == "RGBX" and mode == "RGB" else mode
    if decoder_name != "raw" or stride or (raw_mode not in (None, mode) and stored == mode):
        raise NotInPageError(f"Decoding {decoder_name} {raw_mode} data")
    length = size[0] * size[1] * len(stored)
    if len(data) < length:
        raise ValueError("not enough image data")
    image = Image(stored, (size[0], size[1]), bytearray(data[:length])).convert(mode)
    return image.transpose(Transpose.FLIP_TOP_BOTTOM) if orientation < 0 else image


frombuffer = frombytes


def open(fp: str | Path | IO[bytes], mode: str = "r") -> Image:
    """A picture with a palette opens as RGBA. Of animations, only a GIF has all its frames."""
    from . import _gif  # which builds on this module

    content = Path(fp).read_bytes() if isinstance(fp, str | os.PathLike) else fp.read()
    if content.startswith(_gif.SIGNATURES):
        try:
            return _gif.GifImage(content)
        except (IndexError, struct.error) as error:
            raise OSError(f"image file {str(fp)!r} is damaged") from error
    return Image(*_files.decode(content, fp))


def merge(mode: str, bands: Sequence[Image]) -> Image:
    if len(bands) != len(mode):
        raise ValueError("wrong number of bands")
    image = new(mode, bands[0].size)
    for index, band in enumerate(bands):
        image._data[index :: len(mode)] = band._data
    return image


def blend(im1: Image, im2: Image, alpha: float) -> Image:
    return combine("blend", im1, im2, alpha)


def alpha_composite(im1: Image, im2: Image) -> Image:
    if im1.mode != "RGBA":
        raise ValueError("image has wrong mode")
    return combine("over", im1, im2)


def combine(how: str, first: Image, second: Image, *numbers: float) -> Image:
    """Make one picture from two that match, with that function of pixels.js."""
    if (first.mode, first.size) != (second.mode, second.size):
        raise ValueError("images do not match")
    return Image(first.mode, first.size, _pixels.run(how, first._data, second._data, *numbers))


def _require_mode(mode: str | None) -> None:
    if mode not in MODES:
        raise NotInPageError(f"The mode {mode!r}")


def _clip(level: int) -> int:
    return max(0, min(255, level))


def _nearest(old: int, new: int) -> Iterable[int]:
    # Added up step by step, so that it rounds as Pillow does.
    return map(int, itertools.accumulate([old / new / 2] + [old / new] * (new - 1)))
