"""See what a game draws in a frame, for the hit boxes, values and trails of a paused game."""

import contextlib
import math
import sys
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import arcade

from arcade_dojo.web.runtime.player.game_objects import named_objects, numbers_of, values_of, worded

MOST_THINGS = 600
MOST_PATHS = 200
LONGEST_STEP = 120  # pixels between two looks; anything further has been put somewhere new
SCENERY = 0.5  # of the window's width or height, above which a drawing is no character
TOOL = 4  # one of the numbers that `sys.monitoring` leaves free

Box = tuple[float, float, float, float]  # its middle, its width and its height


@dataclass
class Thing:
    key: Hashable  # the same from frame to frame
    name: str
    box: Box
    camera: int
    sprite: Any = None
    owner: Any = None  # an object of the game's, with its own `x` and `y`, that this is drawn for
    owners_box: Box | None = None


@dataclass
class Sighting:
    things: list[Thing] = field(default_factory=list)
    cameras: list[list[float]] = field(default_factory=list)  # each as a matrix, world to window

    def describe(self) -> dict[str, Any]:
        """What is in the window. What was drawn last is on top, so it is kept first."""
        shown = [thing for thing in self.things if self._is_in_view(thing)][-MOST_THINGS:]
        return {"cameras": self.cameras, "things": [_describe(thing) for thing in shown]}

    def _is_in_view(self, thing: Thing) -> bool:
        (a, b, c, d, e, f), (x, y, width, height) = self.cameras[thing.camera], thing.box
        reach, window = math.hypot(a, b) * math.hypot(width, height) / 2, arcade.get_window()
        return (
            -reach < a * x + c * y + e < window.width + reach
            and -reach < b * x + d * y + f < window.height + reach
        )


@contextlib.contextmanager
def watching(*, with_names: bool) -> Iterator[Sighting]:
    """Note what is drawn inside this block. Outside it, drawing costs nothing extra."""
    sighting, window = Sighting(), arcade.get_window()
    cameras: list[object] = []
    calls: Counter[str] = Counter()

    def camera() -> int:
        if (current := window.current_camera) not in cameras:
            cameras.append(current)
            sighting.cameras.append(_matrix(current))
        return cameras.index(current)

    def add_sprites(sprites: list[Any]) -> None:
        number = camera()
        sighting.things += [
            Thing(s, type(s).__name__, (*s.position, s.width, s.height), number, s)
            for s in sprites
            if s.visible
        ]

    def on_call(code: CodeType, offset: int) -> None:
        frame = sys._getframe(1)
        given = frame.f_locals
        # A wrong argument is Arcade's to complain of.
        with contextlib.suppress(AttributeError, TypeError):
            if code is arcade.SpriteList.draw.__code__:
                add_sprites(given["self"].sprite_list if given["self"].visible else [])
            elif code is arcade.draw_sprite.__code__:
                add_sprites([given["sprite"]])
            elif (line := _callers_line(frame)) and _is_small(box := _box_of(given), window):
                calls[line] += 1
                sighting.things.append(Thing((line, calls[line]), line, box, camera()))

    monitoring = vars(sys)["monitoring"]
    drawers: list[Any] = [arcade.SpriteList.draw, arcade.draw_sprite, arcade.draw_texture_rect]
    drawers += [arcade.draw_rect_filled, arcade.draw_ellipse_filled]
    monitoring.use_tool_id(TOOL, "rewind")
    monitoring.register_callback(TOOL, monitoring.events.PY_START, on_call)
    for drawer in drawers:
        monitoring.set_local_events(TOOL, drawer.__code__, monitoring.events.PY_START)
    try:
        yield sighting
    finally:
        monitoring.free_tool_id(TOOL)
    if with_names and arcade.window_commands._window:
        _find_owners(sighting.things)


def _matrix(camera: Any) -> list[float]:
    far = 1000
    (e, f), right, up = (camera.project(point)[:2] for point in [(0, 0), (far, 0), (0, far)])
    return [(right[0] - e) / far, (right[1] - f) / far, (up[0] - e) / far, (up[1] - f) / far, e, f]


def _callers_line(frame: FrameType) -> str | None:
    caller = frame.f_back
    while caller and caller.f_globals.get("__name__", "").startswith("arcade."):
        if caller.f_code is arcade.draw_sprite.__code__:
            return None  # it has been counted as a sprite
        caller = caller.f_back
    return caller and f"Drawn at {Path(caller.f_code.co_filename).name}:{caller.f_lineno}"


def _box_of(given: Any) -> Box:
    if rect := given.get("rect"):
        x, y, width, height = rect.x, rect.y, rect.width, rect.height
    else:
        x, y, width, height = map(given.get, ("center_x", "center_y", "width", "height"))
    return x + 0.0, y + 0.0, width + 0.0, height + 0.0


def _is_small(box: Box, window: arcade.Window) -> bool:
    return bool(abs(box[2]) < SCENERY * window.width and abs(box[3]) < SCENERY * window.height)


def _find_owners(things: list[Thing]) -> None:
    """Name each sprite. And many games keep a hero in an object of their own, and draw a picture
    at its `x` and `y`. That object has the values, and the box that collides."""
    by_sprite = {id(thing.sprite): thing for thing in things if thing.sprite}
    middles, feet, corners = (
        {_pixel(t.box[0] - left * t.box[2], t.box[1] - down * t.box[3]): t for t in things}
        for left, down in [(0, 0), (0, 0.5), (0.5, 0.5)]
    )
    for name, found in named_objects():
        if thing := by_sprite.get(id(found)):
            thing.name = thing.name if thing.owner else name
        elif place := numbers_of(found, "x", "y"):
            (x, y), (width, height) = place, numbers_of(found, "width", "height") or (0, 0)
            from_corner = (x + width / 2, y + height / 2, width, height)
            ways = [
                (middles.get(_pixel(x, y)), (x, y, width, height)),
                (feet.get(_pixel(x + width / 2, y)), from_corner),
                (corners.get(_pixel(x, y)), from_corner),
            ]
            for thing, box in ways:
                if thing and not thing.owner and not _is_own_sprite(thing):
                    thing.key, thing.name, thing.owner = id(found), name, found
                    thing.owners_box = box if width and height else None
                    break


def _is_own_sprite(thing: Thing) -> bool:
    """Whether the sprite is a character itself, and no mere picture of one."""
    return bool(getattr(thing.sprite, "__dict__", None))


def _pixel(x: float, y: float) -> tuple[int, int] | None:
    return (round(x), round(y)) if math.isfinite(x + y) else None


def _describe(thing: Thing) -> dict[str, Any]:
    x, y, width, height = thing.owners_box or thing.box
    if thing.sprite and not thing.owners_box:
        outline = thing.sprite.hit_box.get_adjusted_points()
    else:
        sides = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        outline = [(x + right * width / 2, y + up * height / 2) for right, up in sides]
    if source := thing.owner or thing.sprite:
        values = values_of(source)
    else:
        values = list(zip(("x", "y", "width", "height"), map(worded, thing.box), strict=True))
    return {
        "name": thing.name,
        "kind": type(source).__name__ if source else "",
        "camera": thing.camera,
        "isHitBox": bool(thing.sprite or thing.owners_box),
        "outline": [float(number) for point in outline for number in point],
        "values": values,
    }


class Trails:
    """The paths of the things that move, in the game's own coordinates."""

    def __init__(self) -> None:
        self._paths: list[dict[str, Any]] = []
        self._open: dict[Hashable, list[float]] = {}
        self._before: dict[Hashable, Box] = {}

    def add(self, frame: int, sighting: Sighting) -> None:
        before, taken = self._before, set(self._before.values())
        self._before = {thing.key: thing.box for thing in sighting.things}
        earlier, self._open = self._open, {}
        for thing in sighting.things:
            was, points = before.get(thing.key), earlier.get(thing.key)
            # A game may reuse a sprite for another thing that stands still, which is no move.
            if was and thing.box not in taken and math.dist(was[:2], thing.box[:2]) < LONGEST_STEP:
                if points is None:
                    points = [frame, *map(float, was[:2])]
                    self._paths.append({"camera": thing.camera, "points": points})
                points += [frame, *map(float, thing.box[:2])]
            elif was != thing.box:
                continue
            if points:
                self._open[thing.key] = points

    def describe(self) -> list[dict[str, Any]]:
        """The longest. Each point is three numbers: a frame, x and y."""
        return sorted(self._paths, key=lambda path: -len(path["points"]))[:MOST_PATHS]
