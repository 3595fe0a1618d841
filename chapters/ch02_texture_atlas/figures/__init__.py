"""The figures in chapter 2's notebook. `game` is the reference solution.

Every quad in them is drawn by the graphics card, from the coordinates that the figure shows.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from types import ModuleType
from typing import Any

import arcade
from matplotlib.axes import Axes
from matplotlib.patches import Polygon, Rectangle
from PIL import Image

from arcade_dojo.book import COLORS, canvas, chart, paste, slider, still
from arcade_dojo.chapters.ch02_texture_atlas import decor
from arcade_dojo.chapters.ch02_texture_atlas.decor import Box, picture
from arcade_dojo.chapters.ch02_texture_atlas.figures import without_matplotlib
from arcade_dojo.chapters.ch02_texture_atlas.gpu import Atlas, Vertex
from arcade_dojo.stage.screen import drawn, open_screen

ANIMALS = ["panda", "frog", "fox", "cat"]
CENTRED: dict[str, Any] = {"ha": "center", "va": "center"}
SIDE = 256
SQUARE = (0, 480, SIDE, 480 - SIDE)  # a place in the screen's top-left corner

three_at_a_time = without_matplotlib.three_at_a_time


@cache
def atlas(name: str) -> Atlas:
    """The "grid", the "strip" or one of the animals, as a texture on the graphics card."""
    open_screen()
    if name in ANIMALS:
        return Atlas(tile(ANIMALS.index(name)))
    return Atlas(picture(f"atlas_{name}.png"), *{"grid": (2, 2), "strip": (4, 1)}[name])


def tile(index: int) -> Image.Image:
    return picture("atlas_strip.png").crop((64 * index, 0, 64 * index + 64, 64))


def photograph(name: str, corners: Sequence[Vertex], smooth: bool = False) -> Image.Image:
    """Draw one quad from that atlas, and return the whole screen."""
    atlas(name).smooth = smooth
    screen = drawn(lambda: atlas(name).draw_quad(corners))
    atlas(name).smooth = False
    return screen


def square(name: str, corners: Sequence[Vertex], smooth: bool = False) -> Image.Image:
    return photograph(name, corners, smooth).crop((0, 0, SIDE, SIDE))


def outline(axes: Axes, box: Box, color: str = COLORS.ink, width: float = 3) -> None:
    """A line with a pale edge, which shows on any of the four backgrounds."""
    left, top, right, bottom = box
    for shade, thickness in ((COLORS.paper, width + 3), (color, width)):
        size = right - left, bottom - top
        axes.add_patch(Rectangle((left, top), *size, fill=False, ec=shade, lw=thickness, zorder=3))


def arrow(axes: Axes, start: tuple[float, float], end: tuple[float, float], color: str) -> None:
    axes.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": color, "lw": 1.8})


def numbers(values: Iterable[float]) -> str:
    return f"({', '.join(f'{round(value, 4):g}' for value in values)})"


def in_a_row(panels: Sequence[tuple[Image.Image, str]], alt: str) -> None:
    """Show square pictures side by side, each over a caption of up to two lines."""
    axes, step = canvas(640, 206), min(200, 624 / len(panels))
    for n, (image, caption) in enumerate(panels):
        x = 320 + step * (n - (len(panels) - 1) / 2)
        paste(axes, image, x - 64, 18, 128 / image.width)
        axes.text(x, 158, caption, ha="center", va="top", linespacing=1.4)
    still(axes, alt)


def four_files_or_one() -> None:
    axes = canvas(640, 230)
    for n, name in enumerate(ANIMALS):
        x, y = 22 + 88 * (n % 2), 14 + 92 * (n // 2)
        paste(axes, tile(n), x, y)
        axes.text(x + 32, y + 74, f"{name}.png", color=COLORS.grey, **CENTRED)
    arrow(axes, (190, 94), (218, 94), COLORS.grey)
    paste(axes, picture("atlas_grid.png"), 226, 30)
    paste(axes, picture("atlas_strip.png"), 374, 62)
    for x, text in ((104, "four textures"), (290, "one: a 2 × 2 grid"), (502, "or a 4 × 1 strip")):
        axes.text(x, 210, text, **CENTRED)
    still(
        axes,
        "A panda, a frog, a fox and a cat, first as four separate files, then joined in one "
        "square image, and then joined in one long image.",
    )


def any_size() -> None:
    axes, grid = canvas(640, 300), picture("atlas_grid.png")
    for x, size in ((70, 64), (200, 128), (392, 224)):
        top = 254 - size
        paste(axes, grid, x, top, size / 128)
        axes.plot(x + 0.75 * size, top + 0.25 * size, "P", ms=15, mfc=COLORS.blue, mec="w")
        axes.text(x + size / 2, 270, f"{size} × {size}", color=COLORS.grey, **CENTRED)
        axes.text(x + size / 2, 288, f"pixel {numbers((0.75 * size, 0.25 * size))}", **CENTRED)
        axes.text(x, top - 11, "(0, 0)", color=COLORS.grey, **CENTRED)
    axes.text(24, 44, "The cross is at (u, v) = (0.75, 0.25)\nin all three.", size=15, va="center")
    still(
        axes,
        "The grid at three sizes, with a cross on the frog's face in each. The cross's pixel is "
        "different every time, but its texture coordinates are always (0.75, 0.25).",
    )


def sliding_window(game: ModuleType) -> None:
    def state(left: float) -> tuple[str, Axes]:
        axes, uv = canvas(640, 230), (left, 0, left + 0.25, 1)
        paste(axes, picture("atlas_strip.png"), 40, 70, 1.5)
        for n in range(5):
            axes.text(40 + 96 * n, 54, f"{n / 4:g}", color=COLORS.grey, **CENTRED)
        axes.text(232, 26, "u, across the atlas", color=COLORS.grey, **CENTRED)
        outline(axes, decor.part_of((40, 70, 424, 166), uv))
        axes.text(88 + 384 * left, 188, f"{left:g} to {left + 0.25:g}", **CENTRED)
        paste(axes, square("strip", game.quad(SQUARE, uv)), 484, 54, 0.5)
        axes.text(548, 26, "on the screen", color=COLORS.grey, **CENTRED)
        cell, rest = divmod(left, 0.25)
        seen = "parts of two cells" if rest else f"exactly cell {cell:.0f}"
        return f"The box {numbers(uv)} holds {seen}.", axes

    slider(
        "Left edge",
        (state(n / 16) for n in range(13)),
        "A frame a quarter of the strip wide slides along it, and beside it is what the screen "
        "shows. At u = 0, 0.25, 0.5 and 0.75 that is one whole animal; between them, parts of two.",
        start=4,
    )


def four_cells(game: ModuleType, find: Callable[[int], Box]) -> None:
    in_a_row(
        [
            (square("grid", game.quad(SQUARE, find(n))), f"cell {n}\n{numbers(find(n))}")
            for n in range(4)
        ],
        "Four pictures, none of them right. Each is half of one animal above half of another, "
        "stretched wide.",
    )


def counting_cells(game: ModuleType) -> None:
    columns, rows, whole = 5, 3, (70, 50, 420, 260)

    def state(index: int) -> tuple[str, Axes]:
        axes, uv = canvas(640, 280), game.cell_uv(index, columns, rows)
        for n in range(columns * rows):
            left, top, _, _ = decor.part_of(whole, game.cell_uv(n, columns, rows))
            shade = COLORS.faint if n < index else "#ffbe42" if n == index else COLORS.paper
            axes.add_patch(Rectangle((left, top), 70, 70, fc=shade, ec=COLORS.grey))
            axes.text(left + 35, top + 35, str(n), size=17, **CENTRED)
        row, column = divmod(index, columns)
        for n in range(columns + 1):
            color = COLORS.red if n - column in (0, 1) else COLORS.grey
            axes.text(70 + 70 * n, 36, f"{n}/{columns}", color=color, **CENTRED)
        for n in range(rows + 1):
            color = COLORS.blue if n - row in (0, 1) else COLORS.grey
            axes.text(46, 50 + 70 * n, f"{n}/{rows}", color=color, **CENTRED)
        axes.text(245, 14, "u", color=COLORS.red, style="italic", **CENTRED)
        axes.text(16, 155, "v", color=COLORS.blue, style="italic", **CENTRED)
        axes.text(450, 110, "Before this cell:", weight="bold")
        axes.text(450, 142, f"full rows: {row}", color=COLORS.blue)
        axes.text(450, 168, f"cells in its own row: {column}", color=COLORS.red)
        box = numbers(round(edge, 2) for edge in uv)
        return f"Cell {index} is in row {row} and column {column}. Its box is {box}.", axes

    slider(
        "Cell",
        map(state, range(columns * rows)),
        "A grid five cells wide and three tall, numbered along each row. One cell is lit, those "
        "before it are shaded, and its edges are marked in fifths across and thirds down.",
        start=7,
    )


def four_pins() -> None:
    axes = canvas(640, 330)
    paste(axes, picture("atlas_grid.png"), 30, 70, 1.5)
    paste(axes, tile(1), 384, 70, 3)
    sides = (
        ((126, 70, 222, 166), (0.5, 0, 1, 0.5), 14),
        ((384, 70, 576, 262), (250, 430, 450, 230), 22),
    )
    for box, values, gap in sides:
        outline(axes, box, width=2)
        for name, (x, y) in zip("ABCD", ((0, 1), (2, 1), (2, 3), (0, 3)), strict=True):
            axes.plot(box[x], box[y], "o", ms=20, mfc=COLORS.ink, mec="w", zorder=4)
            axes.text(box[x], box[y] + 1, name, color="w", weight="bold", zorder=5, **CENTRED)
            plate = {"fc": COLORS.paper, "ec": "none", "pad": 2}
            below = box[y] + (gap / 2 + 14) * (1 if y == 3 else -1)
            text = numbers((values[x], values[y]))
            axes.text(box[x], below, text, bbox=plate, zorder=5, **CENTRED)
    arrow(axes, (250, 118), (364, 160), COLORS.grey)
    axes.text(126, 16, "On the atlas: (u, v)", weight="bold", **CENTRED)
    axes.text(480, 16, "On the screen: (x, y)", weight="bold", **CENTRED)
    axes.text(320, 316, "Corner B is the vertex (450, 430, 1, 0).", color=COLORS.grey, **CENTRED)
    still(
        axes,
        "The frog's cell on the atlas and a larger frog on the screen. Both have pins A, B, C and "
        "D, clockwise from the top left, with (u, v) on the atlas and (x, y) on the screen.",
    )


def pins_moved(game: ModuleType) -> None:
    corners = game.quad(SQUARE, game.cell_uv(2, 2, 2))

    def repinned(order: str) -> Image.Image:
        pins = [corners["ABCD".index(name)][2:] for name in order]
        return square("grid", [(*at[:2], *pin) for at, pin in zip(corners, pins, strict=True)])

    ways = {"ABCD": "as drawn", "BADC": "mirrored", "DABC": "turned", "ABDC": "a mistake"}
    in_a_row(
        [(repinned(order), f"{' '.join(order)}\n{name}") for order, name in ways.items()],
        "The fox four times: as drawn, mirrored, turned a quarter turn, and smeared and folded "
        "along a diagonal because two corners were exchanged.",
    )


def two_rulers() -> None:
    axes = canvas(640, 290)
    paste(axes, picture("atlas_grid.png"), 208, 46, 1.75)
    outline(axes, (208, 46, 320, 158))
    for x, way, color, title in ((180, 1, COLORS.blue, "Our"), (460, -1, COLORS.red, "OpenGL's")):
        arrow(axes, (x, 158 - 114 * way), (x, 158 + 120 * way), color)
        axes.text(x - 50 * way, 20, f"{title} v", color=color, weight="bold", **CENTRED)
        for n in range(5):
            y = 158 + way * 56 * (n - 2)
            axes.text(x - 34 * way, y, f"{n / 4:g}", color=color, **CENTRED)
            axes.plot([x, x + 22 * way], [y, y], color=color, lw=1, ls=":")
    still(
        axes,
        "The grid between two rulers. Ours runs from 0 at the top to 1 below, and OpenGL's "
        "from 0 at the bottom to 1 at the top. The panda spans 0 to 0.5, or 1 to 0.5.",
    )


def asking_for_the_panda(game: ModuleType, attempt: Callable[[Box], Box]) -> None:
    def panda(name: str, change: Callable[[Box], Box]) -> Image.Image:
        uv = game.cell_uv(0, atlas(name).columns, atlas(name).rows)
        return square(name, game.quad_corners(SQUARE, change(uv)))

    in_a_row(
        [
            (panda("strip", lambda uv: uv), "the strip,\nunchanged"),
            (panda("strip", attempt), "the strip,\nswapped"),
            (panda("grid", lambda uv: uv), "the grid,\nunchanged"),
            (panda("grid", attempt), "the grid,\nswapped"),
        ],
        "Asking for the panda four times. The strip gives a panda upside down, then the right way "
        "up. The grid gives a fox upside down, then a fox the right way up.",
    )


def two_filters(game: ModuleType) -> None:
    axes = canvas(640, 250)
    plain_row = (60 / 128, 64.5 / 128, 68 / 128, 64.5 / 128)  # eight texels with no animal in them
    for top, name in ((50, "nearest"), (130, "linear")):
        screen = photograph("grid", game.quad((0, 480, 480, 420), plain_row), name == "linear")
        paste(axes, screen.crop((0, 0, 480, 60)), 120, top)
        axes.text(104, top + 30, name, ha="right", va="center", weight="bold")
        axes.plot([150 + 60 * n for n in range(8)], [top + 30] * 8, "o", color="w", ms=5)
    axes.plot([360, 360], [38, 198], color=COLORS.ink, lw=1.5, ls="--")
    axes.text(360, 24, "u = 0.5", **CENTRED)
    axes.text(220, 24, "the fox's cell", color=COLORS.green, **CENTRED)
    axes.text(500, 24, "the cat's cell", color=COLORS.blue, **CENTRED)
    axes.plot([360, 360, 390, 390], [202, 208, 208, 202], color=COLORS.red, lw=1.5)
    axes.text(375, 226, "half a texel", color=COLORS.red, **CENTRED)
    still(
        axes,
        "Eight texels across the border between a green cell and a blue one, with a dot at each "
        "centre. Nearest filtering changes colour at the border. Linear filtering fades from the "
        "last green centre to the first blue one, half a texel into each cell.",
    )


def insets(game: ModuleType) -> None:
    def state(texels: float) -> tuple[str, Axes]:
        uv = game.inset(game.cell_uv(3, 2, 2), 128, 128, texels)
        screen = photograph("grid", game.quad((0, 480, 2560, -2080), uv), smooth=True)
        axes = canvas(640, 280)
        paste(axes, picture("atlas_grid.png").crop((62, 62, 69, 69)), 48, 16, 32)
        edge = 32 * (2 + texels)
        axes.plot([48 + edge, 48 + edge, 272], [240, 16 + edge, 16 + edge], color="w", lw=1.5)
        for n in range(2, 7):
            axes.plot([128, 64 + 32 * n], [32 + 32 * n, 96], "o", color=COLORS.ink, ms=5)
        paste(axes, screen.crop((0, 0, 224, 224)), 368, 16)
        axes.text(160, 260, "the atlas: the box's edge in white", **CENTRED)
        axes.text(480, 260, "the screen: 40 pixels to a texel", **CENTRED)
        own = screen.getpixel((22, 22))
        fringe = sum(screen.getpixel((22, y)) != own for y in range(22))
        return f"With an inset of {texels:g} texels, the fringe is {fringe} pixels wide.", axes

    slider(
        "Inset",
        (state(n / 10) for n in range(9)),
        "Where the four cells meet, beside the corner of the cat as it is drawn. A gold and "
        "green fringe narrows as the box moves inwards, and is gone at half a texel.",
    )


def two_cuts() -> None:
    axes = canvas(640, 220)
    ways = {"one diagonal": ("ABC", "ACD"), "the other": ("ABD", "BCD"), "a notch": ("ABC", "BCD")}
    for n, (name, halves) in enumerate(ways.items()):
        left = 56 + 200 * n
        at = {"A": (left, 36), "B": (left + 128, 36), "C": (left + 128, 164), "D": (left, 164)}
        for half, color in zip(halves, (COLORS.blue, COLORS.red), strict=True):
            axes.add_patch(Polygon([at[each] for each in half], fc=(color, 0.3), ec=color, lw=2))
        for letter, (x, y) in at.items():
            axes.text(x + (12 if x > left else -12), y + (8 if y > 36 else -8), letter, **CENTRED)
        axes.text(left + 64, 198, name, **CENTRED)
    still(
        axes,
        "Three squares, each with a blue and a red triangle. Cut along either diagonal, the two "
        "cover the square. When they share a side, they overlap and leave a notch uncovered.",
    )


def arcades_border(game: ModuleType) -> None:
    open_screen()
    own = arcade.DefaultTextureAtlas((140, 140))
    cells = game.cut_cells(arcade.Texture(picture("atlas_grid.png")), 2, 2)
    regions = [own.add(cell)[1] for cell in cells]
    axes, image = canvas(640, 340), own.to_image()
    axes.add_patch(Rectangle((24, 20), 280, 280, fc=COLORS.faint, zorder=-1))
    paste(axes, image, 24, 20, 2)
    outline(axes, (146, 142, 174, 170), width=1.5)
    paste(axes, image.crop((61, 61, 75, 75)), 336, 20, 20)
    for region in regions:
        edges = region.x, region.y, region.x + region.width, region.y + region.height
        left, top, right, bottom = (20 * min(max(edge - 61, 0), 14) for edge in edges)
        size = right - left, bottom - top
        axes.add_patch(Rectangle((336 + left, 20 + top), *size, fill=False, ec="w", lw=2))
    axes.text(164, 320, "an atlas that Arcade built", **CENTRED)
    axes.text(476, 320, "its middle: each box in white", **CENTRED)
    still(
        axes,
        "The four animals in Arcade's atlas, and a close view of where they meet. Each "
        "picture's colour goes on for two texels beyond its box, so the boxes are four apart.",
    )


def shelves(game: ModuleType) -> None:
    pictures, width = decor.oddments(), 288
    as_they_come, x, y, floor = [], 0, 0, 0
    for each in pictures:
        x, y = (x, y) if x + each.width <= width else (0, floor)
        as_they_come.append((x, y))
        x, floor = x + each.width, max(floor, y + each.height)
    sizes = [each.size for each in pictures]
    ways = {"As they come": as_they_come, "Tallest first": game.pack(sizes, width)}
    axes, area = canvas(640, floor + 70), sum(each.width * each.height for each in pictures)
    for left, (name, spots) in zip((20, 332), ways.items(), strict=True):
        packed = decor.paste_up(pictures, spots, width)
        axes.add_patch(Rectangle((left, 54), *packed.size, fc=COLORS.faint, zorder=-1))
        paste(axes, packed, left, 54)
        waste = 1 - area / (width * packed.height)
        axes.text(left, 22, name, weight="bold")
        axes.text(left, 42, f"{packed.height} texels high, {waste:.0%} empty", color=COLORS.grey)
    still(
        axes,
        "Sixteen pictures of unequal size on shelves. Placed as they come, small ones leave wide "
        "gaps beside tall ones. Placed tallest first, the same pictures need a shorter atlas.",
    )


def timings(counts: Sequence[int], milliseconds: Mapping[str, Sequence[float]]) -> None:
    axes = chart(xlabel="quads in a frame", ylabel="milliseconds")
    colors = (COLORS.gold, COLORS.red, COLORS.green)
    for (name, times), color, marker in zip(milliseconds.items(), colors, "s^o", strict=False):
        axes.plot(counts, times, marker=marker, color=color, label=name)
    axes.axhline(1000 / 60, color=COLORS.grey, ls=":", lw=1.5, label="one frame at 60 a second")
    axes.set(xlim=(0, None), ylim=(0, None))
    # Above the chart, since where the lines fall depends on the machine.
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
    still(
        axes,
        "A chart of drawing time against the number of quads. The two lines with a call for each "
        "quad climb steeply. The line with one call for all of them stays far below.",
    )
