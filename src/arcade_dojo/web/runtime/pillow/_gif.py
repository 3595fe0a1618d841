"""Read the frames of a GIF file. A browser would give only the first."""

import io
import struct
from collections.abc import Iterator
from typing import Any

from . import Image, _pixels

SIGNATURES = (b"GIF87a", b"GIF89a")
HAS_PALETTE, INTERLACED = 0x80, 0x40
TO_BACKGROUND, TO_PREVIOUS = 2, 3  # what becomes of a frame's area after it has been shown
GREYS = bytes(level for level in range(256) for _ in range(3))


class GifImage(Image.Image):
    """Every frame is RGBA, with the earlier frames showing through it."""

    def __init__(self, content: bytes) -> None:
        self._frames = list(_frames(io.BytesIO(content)))
        first = self._frames[0]
        super().__init__(first.mode, first.size, first._data)
        self.n_frames, self.is_animated = len(self._frames), len(self._frames) > 1
        self.seek(0)

    def seek(self, frame: int) -> None:
        if not 0 <= frame < self.n_frames:
            raise EOFError("attempt to seek outside sequence")
        vars(self).update(vars(self._frames[frame].copy()), info=self._frames[frame].info)
        self._frame = frame

    def tell(self) -> int:
        return self._frame


def _frames(file: io.BytesIO) -> Iterator[Image.Image]:
    width, height, flags, background = struct.unpack("<6xHHBBx", file.read(13))
    shared = _palette(file, flags) or GREYS
    canvas, disposal, clear = None, 0, None
    info: dict[str, Any] = {}
    while (kind := file.read(1)) not in (b";", b""):
        if kind == b"!":
            label, data = file.read(1), _blocks(file)
            if label == b"\xf9":  # how to show the next frame
                flags, hundredths, index = struct.unpack_from("<BHB", data)
                disposal, clear = flags >> 2 & 7 or disposal, index if flags & 1 else None
                info = {"duration": 10 * hundredths}
        elif kind == b",":
            left, top, across, down, flags = struct.unpack("<4HB", file.read(9))
            palette, bits = _palette(file, flags) or shared, file.read(1)[0]
            indices = _pixels.run("unpackGif", _blocks(file), bits, across * down)
            part = _coloured(Image.Image("L", (across, down), indices), palette, clear)
            if flags & INTERLACED:
                part = _in_order(part)

            def colour(index: int, palette: bytes = palette, clear: int | None = clear) -> Any:
                alpha = 255 if clear is None else 0
                return (*palette[3 * (index if clear is None else clear) :][:3], alpha)

            before = canvas or Image.new("RGBA", (width, height), colour(0))
            frame = before.copy()
            frame.paste(part, (left, top), part)
            frame.info = info
            yield frame
            can_go_back = canvas is not None or clear is not None  # as Pillow has it
            canvas = before if disposal == TO_PREVIOUS and can_go_back else frame.copy()
            if disposal == TO_BACKGROUND:
                canvas.paste(colour(background), (left, top, left + across, top + down))
            clear = None


def _palette(file: io.BytesIO, flags: int) -> bytes:
    return file.read(6 << (flags & 7)).ljust(768, b"\0") if flags & HAS_PALETTE else b""


def _blocks(file: io.BytesIO) -> bytes:
    return b"".join(iter(lambda: file.read(int.from_bytes(file.read(1), "big")), b""))


def _coloured(indices: Image.Image, palette: bytes, clear: int | None) -> Image.Image:
    alphas = bytes(0 if index == clear else 255 for index in range(256))
    tables = [palette[0::3], palette[1::3], palette[2::3], alphas]
    bands = [Image.Image("L", indices.size, indices._data.translate(table)) for table in tables]
    return Image.merge("RGBA", bands)


def _in_order(picture: Image.Image) -> Image.Image:
    """An interlaced picture stores its rows in four passes."""
    passes = ((0, 8), (4, 8), (2, 4), (1, 2))
    places = [y for first, step in passes for y in range(first, picture.height, step)]
    rows = [row for _, row in sorted(zip(places, picture._rows(), strict=True))]
    return Image.Image(picture.mode, picture.size, bytearray().join(rows))
