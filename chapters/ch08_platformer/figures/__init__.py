"""The figures in chapter 8's notebook. `game` is the reference solution."""

import functools
import math
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from PIL import Image

from arcade_dojo.assets import asset
from arcade_dojo.book import COLORS, canvas, chart, paste, slider, still
from arcade_dojo.chapters.ch08_platformer.figures import without_matplotlib
from arcade_dojo.stage.game import Game

Point = tuple[float, float]
Fall = Callable[[float, float], tuple[float, float]]
CODE = {"family": "monospace"}
STAND, RUN, BEETLE, COIN = 0, 1, 2, 6  # rows of cast.png
SKY = "#e3f1f8"

try_view, try_level = without_matplotlib.try_view, without_matplotlib.try_level


@functools.cache
def cell(sheet: str, size: int, column: int, row: int) -> Image.Image:
    with Image.open(asset(sheet)) as image:
        return image.crop((column * size, row * size, (column + 1) * size, (row + 1) * size))


def say(axes: Axes, at: Point, words: str, color: str = COLORS.ink, **style: Any) -> None:
    axes.text(*at, words, color=color, **{"ha": "center", "va": "center"} | style)


def arrow(axes: Axes, start: Point, end: Point, color: str = COLORS.grey, **style: Any) -> None:
    look = {"arrowstyle": "-|>", "color": color, "lw": 2, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", end, start, arrowprops=look | style)


def outline(axes: Axes, at: Point, size: Point, color: str, **style: Any) -> None:
    axes.add_patch(Rectangle(at, *size, **{"fc": "none", "ec": color, "lw": 2} | style))


def actor(axes: Axes, row: int, feet: Point, scale: float = 1, frame: int = 0) -> None:
    """`feet` is the middle of the picture's bottom edge. Every canvas here has y counting up."""
    x, y = feet
    paste(axes, cell("cast.png", 40, frame, row), x - 20 * scale, y + 40 * scale, scale)


def ground(
    axes: Axes, tiles: Iterable[tuple[int, int]], at: Point = (0, 0), scale: int = 1
) -> None:
    solid, size = set(tiles), 32 * scale
    for x, y in solid:
        sides = {1: (x, y + 1), 2: (x + 1, y), 8: (x - 1, y)}
        picture = cell("land.png", 32, sum(n for n in sides if sides[n] not in solid), 0)
        paste(axes, picture, at[0] + x * size, at[1] + (y + 1) * size, scale)


def text_to_tiles(game: ModuleType, rows: list[str]) -> None:
    axes, height = canvas(640, 215, y_up=True), len(rows)
    for index, line in enumerate(rows):
        y = 40 + 32 * (height - index) - 16
        say(axes, (15, y), f"rows[{index}]", COLORS.red, ha="left", **CODE)
        for column, letter in enumerate(line):
            say(axes, (105 + 19 * column, y), letter, size=17, **CODE)
        say(axes, (345, y), f"row {height - 1 - index}", COLORS.blue, ha="right")
    for column in range(len(rows[0])):
        say(axes, (371 + 32 * column, 24), str(column), COLORS.blue)
        for row in range(height):
            outline(axes, (355 + 32 * column, 40 + 32 * row), (32, 32), "white", fc=SKY, zorder=-1)
    ground(axes, game.find_tiles(rows, "#"), (355, 40))
    for symbol, picture in (("P", STAND), ("o", COIN), ("b", BEETLE)):
        for column, row in game.find_tiles(rows, symbol):
            actor(axes, picture, (371 + 32 * column, 40 + 32 * row))
    say(axes, (345, 24), "column", COLORS.blue, ha="right")
    say(axes, (130, 192), "The text counts down", COLORS.red)
    say(axes, (480, 192), "The game counts up", COLORS.blue)
    still(
        axes,
        "Four lines of text beside the tiles that they make. The first line of the text, rows[0], "
        "is row 3 of the game, and the last line is row 0.",
    )


def one_jump(game: ModuleType) -> None:
    axes = canvas(640, 270, y_up=True)
    ground(axes, [(x, 0) for x in range(20)], (0, 28))
    for step in range(7):
        y, speed = game.fall(game.JUMP_SPEED, step / 8)
        x, feet = 85 + 80 * step, 60 + y
        actor(axes, RUN, (x, feet), frame=0 if speed > 0 else 3)
        color = COLORS.green if speed > 0 else COLORS.red if speed < 0 else COLORS.grey
        if speed:
            start = feet + (5 if speed > 0 else 5 - speed / 12)
            arrow(axes, (x + 25, start), (x + 25, start + speed / 12), color)
        say(axes, (x, feet + 72), f"{speed:g}", color, weight="bold")
        say(axes, (x, 13), f"{step / 8:g} s", COLORS.grey)
    say(axes, (15, 248), "Upward speed", ha="left")
    still(
        axes,
        "Seven moments of one jump. The upward speed starts at 600, is 0 at the top, and is "
        "minus 600 on landing. It drops by 200 between each two pictures.",
    )


def _flight(fall: Fall, fps: int) -> tuple[list[float], list[float]]:
    speed, heights = 600.0, [0.0]
    while heights[-1] >= 0:
        distance, speed = fall(speed, 1 / fps)
        heights.append(heights[-1] + distance)
    return [frame / fps for frame in range(len(heights))], heights


def frame_rates(game: ModuleType, obvious: Fall) -> None:
    def at(fps: int) -> tuple[str, Axes]:
        axes = chart(640, 250, xlabel="Seconds", ylabel="Height", xlim=(0, 0.8), ylim=(0, 130))
        axes.axhline(96, color=COLORS.grey, lw=1, ls="--")
        say(axes, (0.8, 103), "A wall of 3 tiles", COLORS.grey, ha="right")
        axes.plot(*_flight(game.fall, 400), color=COLORS.green)
        say(axes, (0.375, 123), "The true jump", COLORS.green)
        times, heights = _flight(obvious, fps)
        axes.plot(times, heights, "o-", color=COLORS.red, ms=4, lw=1.2)
        return f"{fps}: the jump is {max(heights):.0f} pixels high", axes

    slider(
        "Frames a second",
        map(at, (10, 15, 30, 60, 144)),
        "The obvious jump is always lower than the true one. At 15 frames a second or fewer, it "
        "does not get over a wall of three tiles.",
        start=1,
    )


def average_speed() -> None:
    axes = chart(640, 250, xlabel="Seconds", ylabel="Upward speed", xlim=(0, 0.45), ylim=(0, 680))
    axes.fill_between([0, 0.25], [400, 400], color=COLORS.green, alpha=0.15, lw=0)
    axes.plot([0, 0.25], [600, 200], "o-", color=COLORS.blue, clip_on=False)
    axes.set(xticks=[0, 0.125, 0.25], yticks=[0, 200, 400, 600])
    for speed, words, color in (
        (600, "At the start: too fast", COLORS.red),
        (400, "The average: exact", COLORS.green),
        (200, "At the end: too slow", COLORS.red),
    ):
        axes.plot([0, 0.25], [speed, speed], color=color, lw=1.2, ls="--")
        say(axes, (0.262, speed), words, color, ha="left")
    say(axes, (0.11, 100), "400 × 0.25 = 100 pixels", COLORS.green)
    still(
        axes,
        "In one frame of a quarter of a second, the speed falls in a straight line from 600 to "
        "200. The average is 400, so the distance is 100 pixels.",
    )


def one_axis_at_a_time() -> None:
    steps = [
        ("The hero wants to move right and down", (250, 94), (56, -56)),
        ("Move across. Now the box is inside the wall", (306, 94), None),
        ("It moved right, so put it back on the wall's left", (280, 94), (0, -56)),
        ("Move down. Now the box is inside the floor", (280, 38), None),
        ("It moved down, so put it back on top of the floor", (280, 64), None),
    ]

    def step(words: str, at: Point, wish: Point | None) -> tuple[str, Axes]:
        axes = canvas(640, 210, y_up=True)
        ground(axes, [*((x, 0) for x in range(2, 7)), (5, 1), (6, 1), (5, 2), (6, 2)], scale=2)
        actor(axes, RUN, (at[0] + 20, at[1]), 2, 3)
        outline(axes, at, (40, 60), COLORS.red if "inside" in words else COLORS.blue, lw=3)
        if wish:
            arrow(axes, at, (at[0] + wish[0], at[1] + wish[1]), COLORS.ink, lw=3)
        return words, axes

    slider(
        "Step",
        [step(*each) for each in steps],
        "The hero moves into a corner. First it moves across and is put back beside the wall. "
        "Then it moves down and is put back on the floor.",
    )


def edges() -> None:
    axes = canvas(640, 225, y_up=True)
    paste(axes, cell("land.png", 32, 16, 0), 256, 198, 4)
    for left, start, end, words in ((176, 70, 160, "dx > 0"), (384, 570, 480, "dx < 0")):
        outline(axes, (left, 72), (80, 120), COLORS.blue, fc="#e3ecfa")
        arrow(axes, (start, 125), (end, 125), COLORS.blue)
        say(axes, ((start + end) / 2, 145), words, COLORS.blue, **CODE)
        axes.plot(left, 72, "o", color=COLORS.red, ms=9)
        say(axes, (left + 28, 86), "x, y", COLORS.red, **CODE)
    arrow(axes, (176, 200), (256, 200), COLORS.blue, arrowstyle="<|-|>")
    say(axes, (216, 213), "width", COLORS.blue, **CODE)
    for x, words, side in ((256, "column * TILE ", "right"), (384, " (column + 1) * TILE", "left")):
        axes.plot([x, x], [20, 70], color=COLORS.ink, lw=1.2)
        say(axes, (x, 30), words, ha=side, **CODE)
    still(
        axes,
        "A tile with a body on each side. The body on the right has its x at the tile's right "
        "edge. The body on the left has its x one width before the tile's left edge.",
    )


def tunnelling(game: ModuleType) -> None:
    def at(fps: int) -> tuple[str, Axes]:
        axes, step = canvas(640, 280, y_up=True), 900 / fps
        for left, mover, name in (
            (60, game.move, "One move a frame"),
            (370, game.travel, "Short steps"),
        ):
            body, floor = game.Body(0, 213), {(0, 3)}
            for x in range(7):
                paste(axes, cell("land.png", 32, 16, 0), left + 32 * x, 128)
            for frame in range(math.ceil(200 / step)):
                x = left + 20 + frame * min(32, 1.6 * step)
                outline(axes, (x, body.y), (20, 30), COLORS.blue, fc="#e3ecfa", lw=1.2)
                if body.y == 128:
                    break
                mover(body, 0, -step, floor)
            is_through = body.y < 96
            say(axes, (left + 112, 264), name, weight="bold")
            if is_through:
                say(axes, (left + 165, 55), "It never\ntouched the floor", COLORS.red)
        return f"{fps}: the body falls {step:g} pixels in each frame", axes

    slider(
        "Frames a second",
        map(at, (60, 30, 20, 12)),
        "A body falls toward a thin floor. At 12 frames a second, one long move takes it from "
        "above the floor to below it. With short steps it always lands.",
        start=3,
    )


def _path(
    game: ModuleType, level: str, keys: Callable[[Any, int], tuple[bool, bool]], way: int
) -> list[Point]:
    """Where the hero's feet go. `keys` says for each frame: is jump pressed, and is it held?"""
    world, path = game.World(level, game.Progress(1)), []
    world.hero.vx = way * game.RUN_SPEED
    for frame in range(95):
        pressed, held = keys(world.hero, frame)
        world.wish = game.EARLY_TIME if pressed else 0
        world.update(1 / 60, way, held)
        path.append((world.hero.x + 10, world.hero.y))
    return path


def late_press(game: ModuleType) -> None:
    level = "P.........\n###....###\n###....###"
    leaves = 25  # the last frame that starts with the hero on the ground

    def at(late: int) -> tuple[str, Axes]:
        axes = canvas(640, 235, y_up=True)
        for left, name in ((0, "Only from the ground"), (320, "With a moment's grace")):

            def keys(hero: Any, frame: int, has_grace: int = left) -> tuple[bool, bool]:
                return frame == leaves + late and bool(has_grace or hero.on_ground), True

            path = [(left + x, y) for x, y in _path(game, level, keys, 1)[:78] if y > -20]
            ground(axes, [(x, y) for x in (0, 1, 2, 7, 8) for y in (0, 1)], (left, 0))
            color = COLORS.green if path[-1][1] >= 64 else COLORS.red
            axes.plot(*zip(*path, strict=True), color=color)
            actor(axes, RUN, path[leaves + late - 1])
            say(axes, (left + 150, 218), name, weight="bold")
        return f"{late / 60:.2f} seconds after the last moment on the ground", axes

    slider(
        "The key goes down",
        map(at, (0, 1, 3, 4, 7)),
        "The hero runs off an edge and presses jump a little late. Without grace it falls. With "
        "grace it crosses the gap, unless the press is more than a tenth of a second late.",
        start=2,
    )


def taps(game: ModuleType) -> None:
    axes = chart(640, 240, xlabel="Seconds", ylabel="Height", xlim=(0, 0.8), ylim=(0, 132))
    for frames, words in ((3, "A tap"), (8, "A short press"), (60, "Held")):
        path = _path(game, "P\n#", lambda _, n, last=frames: (n == 1, n <= last), 0)
        heights = [y - 32 for _, y in path[:47]]
        (line,) = axes.plot([n / 60 for n in range(47)], heights)
        top = max(heights)
        say(axes, (heights.index(top) / 60 + 0.05, top + 9), words, str(line.get_color()))
    still(axes, "Three jumps. A tap rises about 47 pixels, a short press 85, and a held key 112.")


def always_centred(game: ModuleType) -> None:
    run = Game(game)
    world = run.view.world
    world.progress.seconds = 10  # after the help has gone
    world.camera = world.hero.x + 10, world.hero.y + 15
    still(
        run.picture().crop((0, 130, 640, 370)),
        "The hero is in the middle of the screen. To the left and below, the ground ends, and "
        "the picture shows what is outside the level.",
    )


def camera(game: ModuleType) -> None:
    scale, level, slack = 0.4, 1504, 100
    earth = [(x, y) for x, y in game.World(game.GARDEN, game.Progress(1)).find("#") if x < 47]
    strip = Image.new("RGBA", (level, 320), SKY)
    for x, y in earth:
        strip.alpha_composite(
            cell("land.png", 32, (x, y + 1) not in earth, 0), (32 * x, 288 - 32 * y)
        )
    states, middle = [], 320.0
    for target in (80, 400, 530, 760, 680, 500, 1120, 1400):
        before, middle = middle, game.follow(middle, target, slack, 640, level)
        axes, x = canvas(640, 185, y_up=True), 19 + middle * scale
        paste(axes, strip, 19, 158, scale)
        outline(axes, (x - slack * scale, 30), (2 * slack * scale, 128), "none", fc="#ffbe6655")
        outline(axes, (x - 128, 30), (256, 128), COLORS.blue, lw=3)
        say(axes, (x, 172), "the view", COLORS.blue)
        axes.plot([x, x], [24, 158], color=COLORS.blue, lw=1, ls="--")
        say(axes, (x, 13), f"camera = {middle:g}", COLORS.blue, **CODE)
        floor = max(y + 1 for column, y in earth if column == target // 32)
        actor(axes, STAND, (19 + target * scale, 30 + 32 * floor * scale), 0.7)
        why = "the camera follows" if middle != before else "inside the slack, so the camera waits"
        why = "the view is at the level's edge" if abs(target - middle) > slack else why
        states.append((f"{target}: {why}", axes))
    slider(
        "The hero is at",
        states,
        "A whole level, with a frame around the part that is on the screen. The frame moves only "
        "when the hero leaves a band in its middle, and it stops at each end of the level.",
        start=3,
    )


def feelers() -> None:
    axes = canvas(640, 215, y_up=True)
    for left, tiles, words in (
        (10, [(0, 0), (1, 0), (2, 0)], "A floor and no wall:\nwalk on"),
        (224, [(0, 0), (1, 0), (2, 0), (2, 1)], "A wall:\nturn around"),
        (438, [(0, 0), (1, 0)], "No floor:\nturn around"),
    ):
        ground(axes, tiles, (left, 55), 2)
        actor(axes, BEETLE, (left + 102, 119), 2)
        for y, color in ((130, COLORS.blue), (108, COLORS.gold)):
            axes.plot(left + 136, y, "o", color=color, mec="white", mew=2, ms=11)
        say(axes, (left + 96, 28), words)
    say(axes, (160, 200), "● Is there a wall here?", COLORS.blue)
    say(axes, (480, 200), "● Is there a floor here?", COLORS.gold)
    still(
        axes,
        "Three beetles, each with two dots at its front: one just above its feet, and one just "
        "below. It turns when the upper dot is in a wall, or the lower dot is in the air.",
    )


def stomps() -> None:
    axes = canvas(640, 215, y_up=True)
    for left, before, now, words, color in (
        (10, (58, 23), (62, 16), "A slow fall:\na stomp", COLORS.green),
        (224, (58, 21), (62, 6), "A fast fall:\nalso a stomp", COLORS.green),
        (438, (18, 0), (40, 0), "From the side:\nthe hero is hurt", COLORS.red),
    ):
        axes.plot([left, left + 190], [55, 55], color=COLORS.grey, lw=1.2)
        actor(axes, BEETLE, (left + 110, 55), 3)
        axes.plot([left, left + 190], [85, 85], color=COLORS.gold, lw=1.5, ls="--")
        outline(axes, (left + before[0], 55 + 3 * before[1]), (60, 90), COLORS.grey, ls=":")
        outline(axes, (left + now[0], 55 + 3 * now[1]), (60, 90), color, lw=2.5)
        say(axes, (left + 95, 27), words, color)
    say(axes, (630, 190), "Dotted: one frame ago", COLORS.grey, ha="right")
    say(axes, (630, 168), "The beetle's middle", COLORS.gold, ha="right")
    still(
        axes,
        "The hero's box meets a beetle in three ways. After a fast fall its feet are below the "
        "beetle's middle, but one frame earlier they were above it.",
    )


def the_gate(game: ModuleType) -> None:
    axes = canvas(640, 260, y_up=True)
    ground(axes, [(x, 0) for x in range(10)], (0, -10), 2)
    with Image.open(asset("gate.png")) as gate:
        paste(axes, gate, 128, 246, 2)
    hero = game.Hero(90, 48)
    goals = {(3, row) for row in (1, 2, 3)}
    for column, row in goals:
        fill = "#ffbe6655" if (column, row) in game.touching(hero, goals) else "none"
        outline(axes, (64 * column, 64 * row - 10), (64, 64), COLORS.gold, fc=fill)
    actor(axes, RUN, (200, 86), 2)
    outline(axes, (180, 86), (40, 60), COLORS.blue)
    say(
        axes, (350, 150), "The gate is three goal tiles.\nThis hero touches two at once.", ha="left"
    )
    still(axes, "The gate has three goal tiles, one above another. A jumping hero touches two.")
