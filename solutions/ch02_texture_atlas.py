"""Chapter 2: texture atlases. A gallery in which every picture comes from one texture.

Play it with `dojo play 2`, and check it with `dojo check 2`. The tasks come first in this file.

A `uv` is a box on a texture, in fractions of its size: u counts across and v counts down.
A `place` is a box on the screen, in pixels, where y counts up. Both are (left, top, right, bottom).
"""

import random

import arcade

from arcade_dojo.assets import asset
from arcade_dojo.chapters.ch02_texture_atlas import decor
from arcade_dojo.chapters.ch02_texture_atlas.gpu import Atlas

WIDTH, HEIGHT = 640, 480

Box = tuple[float, float, float, float]  # left, top, right, bottom
Vertex = tuple[float, float, float, float]  # x and y on the screen, u and v on the texture


def cell_uv(index: int, columns: int, rows: int) -> tuple[float, float, float, float]:
    """Task 1: return the (left, top, right, bottom) of one cell, as fractions of the atlas.

    The atlas is a grid of equal cells. Cell 0 is at the top left, and the rest are counted along
    each row, as you read. (0, 0) is the atlas's top-left corner and (1, 1) its bottom right.

    >>> cell_uv(1, columns=2, rows=2)
    (0.5, 0.0, 1.0, 0.5)
    >>> cell_uv(2, columns=4, rows=1)
    (0.5, 0.0, 0.75, 1.0)
    """
    # BEGIN SOLUTION
    row, column = divmod(index, columns)
    left, right = column / columns, (column + 1) / columns
    top, bottom = row / rows, (row + 1) / rows
    return left, top, right, bottom
    # END SOLUTION


def quad_corners(place: Box, uv: Box) -> list[Vertex]:
    """Task 2: return the four corners of a quad that shows the box `uv` at `place` on the screen.

    Each corner is (x, y, u, v): a corner of `place`, then the same corner of `uv`.
    List them clockwise: top left, top right, bottom right, bottom left.

    >>> quad_corners((10, 90, 50, 20), (0.5, 0, 0.75, 1))
    [(10, 90, 0.5, 0), (50, 90, 0.75, 0), (50, 20, 0.75, 1), (10, 20, 0.5, 1)]
    """
    left, top, right, bottom = place
    # BEGIN SOLUTION
    u_left, v_top, u_right, v_bottom = uv
    return [
        (left, top, u_left, v_top),
        (right, top, u_right, v_top),
        (right, bottom, u_right, v_bottom),
        (left, bottom, u_left, v_bottom),
    ]
    # END SOLUTION


def flip_v(uv: Box) -> Box:
    """Task 3: return the same box as OpenGL measures it, with v counting up from the bottom.

    In `uv` the top of the atlas is at v = 0. For OpenGL it is at v = 1, and the bottom is at 0.
    Keep the order (left, top, right, bottom), although top is now the larger number.

    >>> flip_v((0.5, 0.0, 1.0, 0.25))
    (0.5, 1.0, 1.0, 0.75)
    """
    # BEGIN SOLUTION
    left, top, right, bottom = uv
    # Swapping top and bottom is not enough: each must be measured from the other end.
    return left, 1 - top, right, 1 - bottom
    # END SOLUTION


def inset(uv: Box, width: int, height: int, texels: float = 0.5) -> Box:
    """Task 4: return the box with each of its four edges moved inwards by `texels`.

    A texel is one pixel of the atlas, and the whole atlas is `width` by `height` of them.
    This comes before the flip, so v counts down and top is the smaller number.

    >>> inset((0.5, 0.0, 1.0, 1.0), width=8, height=2)
    (0.5625, 0.25, 0.9375, 0.75)
    """
    # BEGIN SOLUTION
    left, top, right, bottom = uv
    # Unless the atlas is square, a texel is not the same fraction of it both ways.
    across, down = texels / width, texels / height
    return left + across, top + down, right - across, bottom - down
    # END SOLUTION


def triangles(corners: list[Vertex]) -> list[Vertex]:
    """Task 5: return one list of six vertices: two triangles that exactly cover the quad.

    `corners` holds its four corners, clockwise. The first three vertices that you return make
    one triangle, and the last three the other. You may cut along either diagonal.
    Leave `corners` as it is.
    """
    # BEGIN SOLUTION
    a, b, c, d = corners
    # Both triangles need both ends of the diagonal, so a and c are sent twice.
    return [a, b, c, a, c, d]
    # END SOLUTION


def cut_cells(sheet: arcade.Texture, columns: int, rows: int) -> list[arcade.Texture]:
    """Task 6: return a texture for each cell of the sheet, in the order that `cell_uv` counts.

    `sheet.crop(x, y, width, height)` cuts one out. It counts in whole pixels from the top left.
    The sheet is `sheet.width` by `sheet.height` pixels, and divides evenly into its cells.
    """
    width, height = sheet.width // columns, sheet.height // rows  # of one cell
    # BEGIN SOLUTION
    cells = []
    for index in range(columns * rows):
        left, top, _, _ = cell_uv(index, columns, rows)
        # A fraction times a size may give 14.999999999999998, which int() would make 14.
        x, y = round(left * sheet.width), round(top * sheet.height)
        cells.append(sheet.crop(x, y, width, height))
    return cells
    # END SOLUTION


def draw_quads(atlas: Atlas, quads: list[list[Vertex]]) -> None:
    """Task 7: draw all the quads with one draw call, later ones on top of earlier ones.

    Each quad is a list of four corners, ready for OpenGL. There may be no quads at all.
    `atlas.draw_triangles(vertices)` is one draw call. It takes one flat list of vertices,
    however long, and draws a triangle for each three, in order.
    """
    # BEGIN SOLUTION
    vertices = []
    for corners in quads:
        vertices.extend(triangles(corners))
    atlas.draw_triangles(vertices)
    # END SOLUTION


def pack(sizes: list[tuple[int, int]], atlas_width: int) -> list[tuple[int, int]]:
    """Task 8 (optional): return a top-left (x, y) for each (width, height), in the same order.

    y counts down from 0. No two pictures may overlap, or stick out of the atlas's sides.
    Use no more height than shelves would: take the tallest first, set them side by side from the
    left, and when the next does not fit, start a new shelf just below the tallest on this one.

    >>> pack([(4, 2), (6, 5), (4, 3)], atlas_width=10)
    [(0, 5), (0, 0), (6, 0)]
    """
    # BEGIN SOLUTION
    spots = {}
    x = y = floor = 0  # floor is where the next shelf will start
    for index in sorted(range(len(sizes)), key=lambda each: sizes[each][1], reverse=True):
        width, height = sizes[index]
        if x + width > atlas_width:
            x, y = 0, floor
        spots[index] = x, y
        x, floor = x + width, max(floor, y + height)
    return [spots[index] for index in range(len(sizes))]
    # END SOLUTION


# The rest is the gallery that uses your functions. Read it when you are curious.

# Four overlapping pictures, as (left, top, right, bottom, cell), measured down from the top.
SCENE = [
    (100, 100, 300, 300, 0),
    (250, 50, 450, 250, 1),
    (300, 200, 500, 400, 2),
    (350, 250, 550, 450, 3),
]
PLACES = [(left, HEIGHT - top, right, HEIGHT - bottom) for left, top, right, bottom, _ in SCENE]
WHOLE = (0, 0, 1, 1)  # all of an atlas
LENS = (512, 420, 624, 308)  # the place of the magnified corner
LENS_SHOWS = (0, 0, 0.17, 0.17)  # of a picture: about 11 texels, so each is 10 pixels wide
MAP_LEFT, MAP_MIDDLE = 20, 95  # the x and y at which the atlas itself is shown
SHEET_COLUMNS, SHEET_ROWS = 4, 10  # space.png has a row for each thing, of four frames
PACKED_WIDTH = 288  # texels: half the width of its board, so that each is 2 pixels wide
FILTERS = ["nearest", "linear", "linear, inset"]
CROWD_SIZE = 200
TURN_SPEED = 0.3  # radians a second
FRAMES_A_SECOND = 8


def quad(place: Box, uv: Box) -> list[Vertex]:
    """Return the corners that go to the graphics card. The flip comes last, and only here."""
    return quad_corners(place, flip_v(uv))


class Room(arcade.View):
    """What every room has: a wall, a clock, and number keys that lead to the others."""

    def __init__(self, keys: str) -> None:
        super().__init__()
        self.wall = decor.Wall(type(self).__name__, keys)
        self.seconds = 0.0

    def draw_exhibit(self) -> str:
        """Draw what this room shows, and return a few words for the corner of the screen."""
        raise NotImplementedError

    def on_draw(self) -> None:
        self.clear()
        self.wall.draw()
        self.wall.draw_signs(self.draw_exhibit())

    def on_update(self, delta_time: float) -> None:
        self.seconds += delta_time

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol in ROOMS:
            self.window.show_view(ROOMS[symbol]())
        elif symbol == arcade.key.ESCAPE:
            self.window.close()


class Gallery(Room):
    """The four pictures, a map of their atlas, and a lens on corner A of the chosen one."""

    def __init__(self) -> None:
        super().__init__("Left, Right: choose    G: grid or strip    F: filter    T: triangles")
        self.atlas = Atlas(decor.picture("atlas_grid.png"), columns=2, rows=2)
        self.spare = Atlas(decor.picture("atlas_strip.png"), columns=4, rows=1)
        self.chosen, self.filter, self.show_triangles = 0, 0, False
        self.tags, self.caption = decor.Tags(), decor.label("", x=624, y=286, anchor="right")
        self.hang()

    def hang(self) -> None:
        """Calculate every vertex. They stay the same until a key is pressed."""
        atlas = self.atlas
        atlas.smooth = FILTERS[self.filter] != "nearest"
        self.uvs = [cell_uv(cell, atlas.columns, atlas.rows) for *_, cell in SCENE]
        if FILTERS[self.filter] == "linear, inset":
            self.uvs = [inset(uv, atlas.width, atlas.height) for uv in self.uvs]
        self.quads = [quad(place, uv) for place, uv in zip(PLACES, self.uvs, strict=True)]
        self.tags.pin(self.quads[self.chosen])
        self.caption.text = FILTERS[self.filter]

    def draw_exhibit(self) -> str:
        atlas, uv = self.atlas, self.uvs[self.chosen]
        atlas.calls = 0
        draw_quads(atlas, self.quads)
        status = f"Draw calls: {atlas.calls}"
        if self.show_triangles:
            decor.draw_wires(triangles(self.quads[self.chosen]))
        decor.draw_frame(PLACES[self.chosen], decor.CREAM)

        half = atlas.height // 2
        chart = (MAP_LEFT, MAP_MIDDLE + half, MAP_LEFT + atlas.width, MAP_MIDDLE - half)
        atlas.draw_quad(quad(chart, WHOLE))
        decor.draw_frame(decor.part_of(chart, uv), decor.CREAM)
        atlas.draw_quad(quad(LENS, decor.part_of(uv, LENS_SHOWS)))
        decor.draw_frame(LENS, decor.MIST)
        self.caption.draw()
        self.tags.draw()
        return status

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.RIGHT:
            self.chosen = (self.chosen + 1) % len(SCENE)
        elif symbol == arcade.key.LEFT:
            self.chosen = (self.chosen - 1) % len(SCENE)
        elif symbol == arcade.key.G:
            self.atlas, self.spare = self.spare, self.atlas
        elif symbol == arcade.key.F:
            self.filter = (self.filter + 1) % len(FILTERS)
        elif symbol == arcade.key.T:
            self.show_triangles = not self.show_triangles
        self.hang()
        super().on_key_press(symbol, modifiers)


class Crowd(Room):
    """Many moving quads. Every vertex is calculated again for each frame."""

    def __init__(self) -> None:
        super().__init__(f"{CROWD_SIZE} pictures from one texture")
        self.atlas = Atlas(decor.picture("atlas_strip.png"), columns=4, rows=1)
        self.atlas.smooth = True  # sharp texels would flicker as they shrink and move
        cells = [cell_uv(cell, columns=4, rows=1) for cell in range(4)]
        self.uvs = [inset(uv, self.atlas.width, self.atlas.height) for uv in cells]

    def draw_exhibit(self) -> str:
        places = decor.sunflower(CROWD_SIZE, self.seconds * TURN_SPEED)
        self.atlas.calls = 0
        quads = [quad(place, self.uvs[n % len(self.uvs)]) for n, place in enumerate(places)]
        draw_quads(self.atlas, quads)
        return f"Draw calls: {self.atlas.calls}"


class Sprites(Room):
    """Arcade's own way: a SpriteList, and below it the atlas that Arcade builds for itself."""

    def __init__(self) -> None:
        super().__init__("Above: a SpriteList.    Below: the atlas that Arcade made for it.")
        self.cells = cut_cells(arcade.load_texture(asset("space.png")), SHEET_COLUMNS, SHEET_ROWS)
        # By default, a SpriteList shares one large atlas with all the others.
        atlas = arcade.DefaultTextureAtlas(size=(520, 208))  # ten cells by four, with their borders
        for texture in self.cells:
            atlas.add(texture)
        self.contents = arcade.Texture(atlas.to_image(draw_borders=True, border_color=decor.DUSK))
        self.sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(atlas=atlas)
        for number, texture in enumerate(self.cells[::SHEET_COLUMNS]):  # the first of each row
            shelf, spot = divmod(number, 5)  # five to a shelf
            x, y = 96 + 112 * spot, 400 - 80 * shelf
            self.sprites.append(arcade.Sprite(texture, scale=2, center_x=x, center_y=y))

    def draw_exhibit(self) -> str:
        frame = int(self.seconds * FRAMES_A_SECOND) % SHEET_COLUMNS
        column = self.cells[frame::SHEET_COLUMNS]  # that frame of every row
        for sprite, texture in zip(self.sprites, column, strict=False):
            sprite.texture = texture
        self.sprites.draw(pixelated=True)
        decor.draw_board(self.contents, room=(60, 252, 580, 44))
        different = {cell.image_data.hash for cell in self.cells}  # equal pictures, equal hashes
        return f"Different cells: {len(different)}"


class Packing(Room):
    """Pictures of unequal size, pasted into one atlas wherever `pack` says."""

    def __init__(self) -> None:
        super().__init__(f"Pictures of unequal size, in an atlas {PACKED_WIDTH} texels wide")
        pictures = decor.oddments()
        spots = pack([picture.size for picture in pictures], PACKED_WIDTH)
        self.packed = arcade.Texture(decor.paste_up(pictures, spots, PACKED_WIDTH))

    def draw_exhibit(self) -> str:
        decor.draw_board(self.packed, room=(32, 440, 608, 40))
        return f"Height: {self.packed.height}"


ROOMS = {
    arcade.key.KEY_1: Gallery,
    arcade.key.KEY_2: Crowd,
    arcade.key.KEY_3: Sprites,
    arcade.key.KEY_4: Packing,
}


def new_game(rng: random.Random) -> arcade.View:
    """Return the first room. The checks and the notebook start here too. Nothing is random."""
    return Gallery()


def main() -> None:
    window = arcade.Window(WIDTH, HEIGHT, "Arcade Dojo 2: Texture atlases", antialiasing=False)
    window.show_view(new_game(random.Random()))
    arcade.run()


if __name__ == "__main__":
    main()
