"""Make every picture and sound of the course: python assets/make.py [--out DIR]."""

import argparse
from pathlib import Path

from PIL import Image
from studio import cockroach, hero, kitchen
from studio.canvas import sheet
from studio.palette import KEY


def characters() -> Image.Image:
    """Return chapter 1's sheet. It has a colour key in place of an alpha channel."""
    image = Image.new("RGB", (256, 448), KEY)
    for figures, corner in (
        (sheet(hero.frames(), hero.FRAMES).image(), (0, 0)),
        (sheet(cockroach.frames(), 2).image(), (64, 394)),
    ):
        image.paste(figures, corner, figures)
    return image


def pictures() -> dict[str, Image.Image]:
    return {
        "characters": characters(),
        "kitchen": kitchen.picture().opaque(),
        "mark": hero.mark().image(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parent, metavar="DIR")
    folder: Path = parser.parse_args().out
    folder.mkdir(parents=True, exist_ok=True)
    for name, image in pictures().items():
        image.save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
