"""The boxes that move through a level, and ways to ask what they touch.

A body's `x` is its left edge, and its `y` is its bottom edge. Both are in pixels, and y counts up.
A tile is a pair `(column, row)`. Column 0 is on the left, and row 0 is at the bottom.
"""

import math

TILE = 32  # the width and the height of a tile, in pixels
HAIR = 1e-6  # an overlap smaller than this is only a rounding error

Tile = tuple[int, int]


class Body:
    """A box. Its right edge is at `x + width`, and its top is at `y + height`."""

    width, height = 20, 30

    def __init__(self, x: float, y: float) -> None:
        self.x, self.y = x, y
        self.vx, self.vy = 0.0, 0.0  # its speed to the right and its speed upward
        self.facing = 1  # 1 is right, and -1 is left


class Hero(Body):
    def __init__(self, x: float, y: float) -> None:
        super().__init__(x, y)
        self.last_y = y  # where its feet were one frame ago
        self.on_ground = False
        self.grace = 0.0  # for how many more seconds a jump may start


class Enemy(Body):
    """An enemy that stands still, and always hurts. Other enemies are built on it."""

    width, height = 26, 20
    # "beetle", "crow", "frog", "ghost", or the name of your own PNG file in the assets folder.
    picture = "beetle"

    def __init__(self, x: float, y: float) -> None:
        super().__init__(x, y)
        self.facing = -1

    def update(self, delta_time: float, walls: set[Tile]) -> None:
        """The game calls this on every frame."""

    def is_stomped_by(self, hero: Hero) -> bool:
        """The game asks this when the hero touches the enemy. If it is False, the hero is hurt."""
        return False


def tile_at(x: float, y: float) -> Tile:
    """Return the tile that this point is in."""
    return int(x // TILE), int(y // TILE)


def touching(body: Body, tiles: set[Tile]) -> list[Tile]:
    """Return those of the tiles that the body overlaps. To be exactly beside one does not count."""
    left, bottom = tile_at(body.x + HAIR, body.y + HAIR)
    columns = range(left, math.ceil((body.x + body.width - HAIR) / TILE))
    rows = range(bottom, math.ceil((body.y + body.height - HAIR) / TILE))
    return [(column, row) for column in columns for row in rows if (column, row) in tiles]


def overlap(one: Body, other: Body) -> bool:
    return (
        one.x < other.x + other.width
        and other.x < one.x + one.width
        and one.y < other.y + other.height
        and other.y < one.y + one.height
    )


def standing_in(tile: Tile, kind: type[Body]) -> tuple[float, float]:
    """Return the x and y at which a body of this kind stands in the middle of the tile."""
    column, row = tile
    return column * TILE + (TILE - kind.width) / 2, row * TILE
