"""Cuts the sheets into pictures, as chapters 1 and 2 did, and lays out a level's tiles."""

from typing import Any

import arcade

from arcade_dojo.assets import asset
from arcade_dojo.chapters.ch08_platformer.bodies import TILE, Tile

# Each level takes the next season: its own row of land.png, and one of these behind it.
SEASONS = ["view_spring.png", "view_autumn.png", "view_night.png", "view_winter.png"]
LAYERS = [(0, 480), (480, 260), (740, 170)]  # the top and height of the sky, far hills, near hills
CAST = ["stand", "run", "beetle", "crow", "frog", "ghost", "coin", "things", "sparks"]
CELL, FRAMES = 40, 5  # the size of a picture in cast.png, and how many are in a row
BLOCK, FIRST_PLANT, PLANTS = 16, 17, 5  # places in a row of land.png, after 16 kinds of earth
STRIP = 16  # columns of the level that are drawn together
BOX = arcade.hitbox.algo_bounding_box  # quick to make, and this game has its own boxes

Sprites = arcade.SpriteList[arcade.BasicSprite]


def load(name: str) -> arcade.Texture:
    return arcade.load_texture(asset(name), hit_box_algorithm=BOX)


def cut_row(sheet: arcade.Texture, row: int, size: int) -> list[arcade.Texture]:
    return [sheet.crop(left, row * size, size, size) for left in range(0, sheet.width, size)]


class Art:
    def __init__(self) -> None:
        sheet = load("cast.png")
        self._loops = {(name, 1): cut_row(sheet, row, CELL) for row, name in enumerate(CAST)}
        self.gate, self._land = load("gate.png"), load("land.png")
        self._seasons: dict[int, tuple[list[arcade.Texture], list[arcade.Texture]]] = {}

    def loop(self, name: str, facing: int = 1) -> list[arcade.Texture]:
        """Return the frames of a row of cast.png, or the one frame of a file. All face right."""
        if (name, 1) not in self._loops:
            if "." not in name:
                raise ValueError(f"There is no picture {name!r}. Use a PNG file, or one of {CAST}.")
            self._loops[name, 1] = [load(name)]
        if facing < 0 and (name, -1) not in self._loops:
            self._loops[name, -1] = [each.flip_left_right() for each in self._loops[name, 1]]
        return self._loops[name, -1 if facing < 0 else 1]

    def season(self, level: int) -> tuple[list[arcade.Texture], list[arcade.Texture]]:
        """Return the tiles of this level, and the layers behind them."""
        number = level % len(SEASONS)
        if number not in self._seasons:
            view = load(SEASONS[number])
            layers = [view.crop(0, top, view.width, height) for top, height in LAYERS]
            self._seasons[number] = cut_row(self._land, number, TILE), layers
        return self._seasons[number]


def standing(picture: arcade.Texture, tile: Tile) -> arcade.BasicSprite:
    """Return a sprite that stands on the bottom of the tile."""
    column, row = tile
    return arcade.BasicSprite(picture, 1, (column + 0.5) * TILE, row * TILE + picture.height / 2)


def lay_out(world: Any, land: list[arcade.Texture]) -> dict[int, Sprites]:
    """Return the level in upright strips, so that only those on the screen need to be drawn."""
    strips: dict[int, Sprites] = {}

    def put(picture: arcade.Texture, column: int, row: int) -> None:
        if column // STRIP not in strips:
            strips[column // STRIP] = arcade.SpriteList()
        strips[column // STRIP].append(standing(picture, (column, row)))

    earth, blocks = world.find("#"), world.find("=")
    taken = world.walls | world.spikes | world.springs | world.lanterns | world.goals

    def is_open(column: int, row: int) -> bool:
        return (column, row) not in earth and row >= 0 and 0 <= column * TILE < world.width

    for column, row in sorted(earth):
        # Each open side adds its own number, and the sum picks the tile with those edges.
        sides = {1: (0, 1), 2: (1, 0), 4: (0, -1), 8: (-1, 0)}
        put(
            land[sum(n for n, (x, y) in sides.items() if is_open(column + x, row + y))], column, row
        )
        plant = (
            column * column * 7 + column * 3 + row * 5
        ) % 11  # it looks random, and never changes
        if plant < PLANTS and (column, row + 1) not in taken:
            put(land[FIRST_PLANT + plant], column, row + 1)
    for column, row in sorted(blocks):
        put(land[BLOCK], column, row)
    return strips
