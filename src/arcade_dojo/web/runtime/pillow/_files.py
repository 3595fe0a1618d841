"""Read and write picture files. Plain PNGs are read here, exactly; the browser reads the rest."""

import struct
import zlib

from dojo_host import decodedPicture
from pyodide.ffi import to_js

from . import UnidentifiedImageError, _pixels

PNG, JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8"
COLOR_TYPES = {"L": 0, "RGB": 2, "LA": 4, "RGBA": 6}
HEADER = struct.Struct(">IIBBxxB")  # width, height, bits, colour type, whether interlaced

Decoded = tuple[str, tuple[int, int], bytearray]  # mode, size and pixels


def decode(content: bytes, name: object) -> Decoded:
    try:
        if content.startswith(PNG) and (plain := _plain_png(content)):
            return plain
    except (KeyError, struct.error, zlib.error) as error:
        raise OSError(f"image file {str(name)!r} is damaged") from error
    picture = decodedPicture(to_js(content))
    if not picture:
        raise UnidentifiedImageError(f"cannot identify image file {str(name)!r}")
    size, data = (picture.width, picture.height), bytearray(picture.data.to_bytes())
    if content.startswith(JPEG):
        return "RGB", size, _pixels.run("convert", data, 4, 3)
    return "RGBA", size, data


def encode_png(mode: str, size: tuple[int, int], data: bytearray) -> bytes:
    stride = size[0] * len(mode)
    rows = b"".join(b"\0" + data[y * stride : (y + 1) * stride] for y in range(size[1]))
    chunks = [
        b"IHDR" + HEADER.pack(*size, 8, COLOR_TYPES[mode], 0),
        b"IDAT" + zlib.compress(rows, 1),
    ]
    return PNG + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in [*chunks, b"IEND"]
    )


def _plain_png(content: bytes) -> Decoded | None:
    chunks: dict[bytes, bytearray] = {}
    at = len(PNG)
    while b"IEND" not in chunks:
        length, kind = struct.unpack_from(">I4s", content, at)
        chunks.setdefault(kind, bytearray()).extend(content[at + 8 : at + 8 + length])
        at += length + 12
    width, height, bits, color_type, interlaced = HEADER.unpack(chunks[b"IHDR"])
    mode = next((mode for mode, number in COLOR_TYPES.items() if number == color_type), None)
    if mode is None or bits != 8 or interlaced or b"tRNS" in chunks:
        return None
    rows, stride = zlib.decompress(chunks[b"IDAT"]), width * len(mode)
    if len(rows) < (stride + 1) * height:
        raise zlib.error("rows are missing")
    return mode, (width, height), _pixels.run("unfilter", rows, stride, height, len(mode))
