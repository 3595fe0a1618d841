"""Make every picture and sound of the course: python assets/make.py [--out DIR]."""

import argparse
import json
from pathlib import Path

from PIL import Image
from studio import (
    cockroach,
    effects,
    enemies,
    font,
    goldfish,
    hero,
    kitchen,
    logo,
    mountain,
    music,
    pocket_computer,
    portraits,
    roadside,
    ships,
    sky,
    sounds,
)
from studio.canvas import sheet
from studio.palette import KEY

GOLDFISH = "ch07_goldfish"  # its pictures and sounds lie beside its exercise


def characters() -> Image.Image:
    """Return chapter 1's sheet. It has a colour key in place of an alpha channel."""
    image = Image.new("RGB", (256, 448), KEY)
    for figures, corner in (
        (sheet(hero.frames(), hero.FRAMES).image(), (0, 0)),
        (sheet(cockroach.frames(), 2).image(), (64, 394)),
    ):
        image.paste(figures, corner, figures)
    return image


def space() -> Image.Image:
    """Return the shooter's atlas: a four-frame loop on each row."""
    craft = (ships.from_above, enemies.drone, enemies.moth, enemies.beetle)
    lights = (
        effects.orb,
        effects.capsule,
        effects.explosion,
        effects.comet,
        effects.bolt,
        effects.bullet,
    )
    cells = [draw(frame).image() for draw in craft for frame in range(4)]
    cells += [draw(frame) for draw in lights for frame in range(4)]
    image = Image.new("RGBA", (4 * effects.CELL, 10 * effects.CELL))
    for index, cell in enumerate(cells):
        image.paste(cell, (index % 4 * effects.CELL, index // 4 * effects.CELL))
    return image


def pictures() -> dict[str, Image.Image]:
    tiles = portraits.tiles()
    return {
        "characters": characters(),
        "kitchen": kitchen.picture().opaque(),
        "atlas_strip": sheet(tiles, 4).opaque(),
        "atlas_grid": sheet(tiles, 2).opaque(),
        "gallery": portraits.gallery().opaque(),
        "stars": sheet(sky.stars(), 4).image(),
        "nebula": sky.nebula().opaque(),
        "planet": sky.planet().image(),
        "ship_side": sheet([ships.from_the_side(frame) for frame in (0, 1)], 2).image(),
        "space": space(),
        "boss": sheet([enemies.mothership(frame) for frame in (0, 1)], 2).image(),
        "logo": logo.picture().image(),
        "lcd_font": font.mask(),
        "pocket_computer": pocket_computer.picture().opaque(),
        "mark": hero.mark().image(),
        "land": mountain.land().image(),
        "cast": roadside.cast().image(),
        "gate": roadside.gate().image(),
        **{f"view_{each.name}": mountain.view(each).image() for each in mountain.SEASONS},
    }


def festival() -> dict[str, Image.Image]:
    return {
        "tub": goldfish.tub().opaque(),
        "fish": goldfish.fishes().image(),
        "scoop": goldfish.scoops(),
        "cat": goldfish.cat().image(),
    }


def write(folder: Path, images: dict[str, Image.Image], audio: dict[str, sounds.Sound]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, image in images.items():
        image.save(folder / f"{name}.png", optimize=True)
    for name, sound in audio.items():
        sounds.save(sound, folder / f"{name}.wav")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, metavar="DIR")
    out: Path | None = parser.parse_args().out
    here = Path(__file__).resolve().parent
    write(out or here, pictures(), sounds.effects())
    music.save(music.tune(), (out or here) / "road_music.wav")
    ((out or here) / "road_map.json").write_bytes(json.dumps(mountain.tiled_map()).encode() + b"\n")
    write(out or here.parent / "chapters" / GOLDFISH, festival(), sounds.festival())


if __name__ == "__main__":
    main()
