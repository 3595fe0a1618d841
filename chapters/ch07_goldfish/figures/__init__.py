"""The figures in chapter 7's notebook. `game` is the reference solution."""

import math
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch, Rectangle
from PIL import Image

from arcade_dojo.book import COLORS, canvas, chart, slider, still
from arcade_dojo.chapters.ch07_goldfish.figures import without_matplotlib
from arcade_dojo.stage.game import Game

Point = tuple[float, float]
WATER, WOOD, PALE_BLUE = "#dcebf8", "#e8c9a4", "#e3ecfa"
CODE = {"family": "monospace"}

x_ray = without_matplotlib.x_ray


def say(axes: Axes, at: Point, words: str, color: str = COLORS.ink, **style: Any) -> None:
    axes.text(*at, words, color=color, **{"ha": "center", "va": "center"} | style)


def arrow(axes: Axes, start: Point, end: Point, color: str = COLORS.grey, **style: Any) -> None:
    look = {"arrowstyle": "-|>", "color": color, "lw": 2, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", end, start, arrowprops=look | style)


def box(axes: Axes, at: Point, name: str, job: str, task: int = 0, width: float = 170) -> None:
    """A class. One that is a task is blue, and has its number."""
    x, y = at
    fill, edge = (PALE_BLUE, COLORS.blue) if task else (COLORS.faint, COLORS.grey)
    corner = x - width / 2, y - 20
    axes.add_patch(FancyBboxPatch(corner, width, 40, "round,pad=4", fc=fill, ec=edge, lw=1.4))
    say(axes, (x, y - 9), f"{task}  {name}" if task else name, edge, weight="bold")
    say(axes, (x, y + 11), job)


def fish_picture(game: ModuleType, heading: float) -> Image.Image:
    cell = Image.open(game.HERE / "fish.png").crop((0, 0, 48, 48))
    return cell.resize((192, 192), Image.Resampling.NEAREST).rotate(heading)


def put_fish(axes: Axes, game: ModuleType, at: Point, heading: float, size: float = 64) -> None:
    """On a canvas whose y counts up."""
    x, y, half = *at, size / 2
    extent = (x - half, x + half, y - half, y + half)
    axes.imshow(fish_picture(game, heading), extent=extent, aspect="auto", zorder=3)


def plan() -> None:
    axes = canvas(640, 330)
    views = [
        ("arcade.View", "a screen of the game", 0),
        ("PondView", "draws, and updates", 1),
        ("MouseView", "adds the mouse", 3),
        ("KeyView", "adds the keys", 5),
        ("GameView", "adds score and ending", 7),
    ]
    for row, (name, job, task) in enumerate(views):
        box(axes, (110, 35 + 65 * row), name, job, task, 176)
        if row:
            arrow(axes, (110, 11 + 65 * row), (110, 65 * row - 6))
    box(axes, (335, 100), "Pond", "one whole game", width=120)
    arrow(axes, (204, 100), (269, 100))
    say(axes, (236, 86), "has a", COLORS.grey)
    parts = [("Fish", "swims, and darts", 2), ("Scoop", "wears, and catches", 4)]
    for row, (name, job, task) in enumerate([*parts, ("Cheer", "a picture, a sound", 6)]):
        box(axes, (545, 35 + 65 * row), name, job, task, 150)
        arrow(axes, (401, 90 + 10 * row), (464, 35 + 65 * row))
    say(axes, (225, 250), "Each view is built on the one above it.", COLORS.grey, ha="left")
    say(
        axes,
        (225, 274),
        "You write the blue ones. The grey are given.",
        COLORS.grey,
        ha="left",
    )
    still(
        axes,
        "Four views stand in a chain under arcade.View: PondView, MouseView, KeyView and GameView. "
        "PondView has a Pond, which has the Fish, the Scoop and the Cheer.",
    )


def mirrors(game: ModuleType) -> None:
    axes = canvas(640, 250, y_up=True)
    for left, wall in ((10, (280, 45, 30, 195)), (330, (330, 210, 300, 30))):
        axes.add_patch(Rectangle((left, 45), 300, 195, color=WATER, lw=0))
        axes.add_patch(Rectangle(wall[:2], *wall[2:], color=WOOD, lw=0))
    for hit, before, after, far in (((280, 142), 30, 150, 125), ((480, 210), 50, -50, 130)):
        ends = [
            (hit[0] + way * math.cos(math.radians(h)), hit[1] + way * math.sin(math.radians(h)))
            for h, way in ((before, -far), (after, far), (after, far - 30))
        ]
        arrow(axes, ends[0], hit, COLORS.blue)
        arrow(axes, hit, ends[2], COLORS.red)
        put_fish(axes, game, ends[0], before)
        put_fish(axes, game, ends[1], after)
    for at, words, color in (
        ((105, 75), "30°", COLORS.blue),
        ((105, 210), "150°", COLORS.red),
        ((385, 62), "50°", COLORS.blue),
        ((575, 62), "-50°", COLORS.red),
    ):
        say(axes, at, words, color, weight="bold")
    say(axes, (160, 22), "A side wall: 180 − heading")
    say(axes, (480, 22), "The top or the bottom: −heading")
    still(
        axes,
        "A fish meets a side wall heading 30 degrees and leaves at 150. "
        "Another meets the top wall at 50 degrees and leaves at minus 50.",
    )


def trapped(game: ModuleType, places: Sequence[float]) -> None:
    def moment(frame: int) -> tuple[str, Axes]:
        axes = canvas(640, 170, y_up=True)

        def across(x: float) -> float:
            return 420 + (x - game.RIGHT) * 22

        axes.add_patch(Rectangle((10, 35), 410, 125, color=WATER, lw=0))
        axes.add_patch(Rectangle((420, 35), 210, 125, color=WOOD, lw=0))
        for x in range(585, 610, 5):
            say(axes, (across(x), 18), f"{x}", COLORS.red if x == game.RIGHT else COLORS.grey)
        x, step = places[frame], places[frame] - places[frame - 1] if frame else 1
        beyond = x > game.RIGHT
        faces_right = (step > 0) != beyond
        axes.plot([across(x)] * 2, [35, 80], color=COLORS.ink, lw=1.2)
        put_fish(axes, game, (across(x), 105), 0 if faces_right else 180, 96)
        return f"{frame}: x is {x:g}" + (", beyond the wall, so it turns" * beyond), axes

    slider(
        "Frame",
        map(moment, range(len(places))),
        "A fish steps well beyond the wall in one long frame. After that it turns round on every "
        "frame, and never gets back.",
    )


def one_dip(game: ModuleType) -> None:
    run, states = Game(game), []

    def keep(words: str) -> None:
        scoop = run.view.pond.scoop
        caption = f"{words}. Paper {scoop.paper:.1f}, score {scoop.score}"
        states.append((caption, run.picture().crop((140, 10, 640, 240))))

    run.move_mouse(374, 340)
    run.run(0.3)
    keep("In the air, ahead of a shoal")
    run.press("SPACE")
    run.run(0.3)
    keep("Sinking. The splash just misses them")
    for words in ("Sunk, and soaking", "Here they come"):
        run.run(0.5)
        keep(words)
    run.run(0.4)
    keep("All five are over the paper")
    run.release("SPACE")
    run.run(0.1)
    keep("Lifted")
    slider(
        "Moment",
        states,
        "The scoop is dipped ahead of five fish, fades as it sinks, waits until they are "
        "over it, and is lifted for 25 points.",
        start=1,
    )


def three_ways() -> None:
    """Right is held, and left is tapped in the middle of that."""
    right, left = range(6, 54), range(22, 32)
    paths: dict[str, list[float]] = {"A step for each press": [0], "One direction": [0]}
    paths["A set of held keys"] = [0]
    direction = 0
    for frame in range(60):
        pressed = (frame == right.start) - (frame == left.start)
        direction = pressed or (0 if frame in (right.stop, left.stop) else direction)
        ways = pressed, direction, (frame in right) - (frame in left)
        for path, way in zip(paths.values(), ways, strict=True):
            path.append(path[-1] + 4 * way)
    axes = chart(640, 310, xlabel="Frame", ylabel="Pixels to the right", xlim=(0, 84))
    axes.set(ylim=(-10, 225), xticks=range(0, 61, 10), yticks=range(0, 151, 50))
    for held, y, name in ((right, 212, "RIGHT is held"), (left, 184, "LEFT too")):
        axes.barh(y, len(held), 24, held.start, color=COLORS.faint)
        say(axes, ((held.start + held.stop) / 2, y), name)
    colors = COLORS.gold, COLORS.red, COLORS.green
    for (name, path), color in zip(paths.items(), colors, strict=True):
        axes.plot(path, color=color)
        say(axes, (61, path[-1]), name, color, ha="left")
    still(
        axes,
        "With a step for each press, the scoop hardly moves. With one direction, it stops for good "
        "when left comes up. With a set, it pauses while both are held, and then goes on.",
    )


def two_paths() -> None:
    axes = canvas(640, 190)
    rows = ["my-dojo/", "chapters/", "ch07_goldfish/", "exercise.py", "cat.png"]
    for row, name in enumerate(rows):
        say(axes, (20 + 22 * min(row, 3), 28 + 33 * row), name, ha="left", **CODE)
    for y, start, code, verdict, color in (
        (28, 105, '"cat.png"', "is sought where the game was started", COLORS.red),
        (160, 158, 'HERE / "cat.png"', "is sought beside exercise.py", COLORS.green),
    ):
        arrow(axes, (325, y), (start, y), color)
        say(axes, (335, y - 10), code, color, ha="left", weight="bold", **CODE)
        say(axes, (335, y + 11), verdict, color, ha="left")
    still(
        axes,
        "A tree of folders. The plain name cat.png points at my-dojo, where the game was started. "
        "HERE / cat.png points at the file, two folders down.",
    )


def sweet_spot(attempt: Callable[[float], tuple[int, float]]) -> None:
    distances = range(0, 301, 5)
    points = [score * 100 / cost for score, cost in map(attempt, distances)]
    axes = chart(xlabel="Pixels ahead of the shoal", ylabel="Points from a whole paper")
    axes.plot(distances, points)
    axes.grid(axis="y")
    axes.set(xlim=(0, 300), ylim=(0, max(points) * 1.15))
    say(axes, (45, max(points) * 0.6), "Too near:\nthey scatter", COLORS.red)
    say(axes, (235, max(points) * 0.75), "Too far:\nthe paper soaks", COLORS.gold)
    still(
        axes,
        "Points climb steeply to a peak about 110 pixels ahead of the shoal, and then fall away "
        "slowly as the wait grows longer.",
    )
