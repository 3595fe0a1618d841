"""Turn frames into PNG files, still or animated."""

import io
from collections.abc import Iterable

from PIL import Image, ImageDraw

PALETTE_SAMPLES = 8
INK, PAPER = (240, 236, 226), (28, 26, 40)


def encode(frames: Iterable[Image.Image], fps: float = 20) -> bytes:
    """Return a PNG that loops through the frames. One shared palette keeps it small."""
    pictures = [frame.convert("RGB") for frame in frames]
    samples = pictures[:: max(1, len(pictures) // PALETTE_SAMPLES)]
    width, height = pictures[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        strip.paste(sample, (0, index * height))
    # Maximum coverage keeps a small sprite's colours, which a large background would outvote.
    palette = strip.quantize(256, Image.Quantize.MAXCOVERAGE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    file = io.BytesIO()
    first.save(file, "PNG", save_all=bool(rest), append_images=rest, duration=1000 / fps, loop=0)
    return file.getvalue()


def exact_png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=1)
    return file.getvalue()


def side_by_side(pictures: dict[str, Image.Image]) -> Image.Image:
    """Set pictures in a row, each under its label."""
    gap, header = 8, 28
    width = sum(picture.width + gap for picture in pictures.values()) + gap
    height = max(picture.height for picture in pictures.values()) + header + gap
    sheet = Image.new("RGB", (width, height), PAPER)
    left = gap
    for label, picture in pictures.items():
        ImageDraw.Draw(sheet).text((left, 5), label, fill=INK, font_size=16)
        sheet.paste(picture, (left, header))
        left += picture.width + gap
    return sheet
