"""Time every chapter's frames on software OpenGL, and watch the shooter's memory.

    python -m benchmarks.frames [--cpu] [--minutes N]

A frame is the update, the drawing, and the wait until the driver has finished. The exit status
is 1 if a 99th percentile is over the budget, or if the memory is not flat. `--cpu` counts
processor time in place of time on the clock, which is steadier on a busy machine.
"""

import argparse
import gc
import itertools
import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from arcade_dojo import search_path
from arcade_dojo.checking.program import Program
from arcade_dojo.course.chapter import Chapter, Script
from arcade_dojo.course.edition import Course, installed_course
from arcade_dojo.course.starters import reference
from arcade_dojo.stage import host

if TYPE_CHECKING:
    from arcade_dojo.stage.game import Game

BUDGET = 16.7  # ms, at the 99th percentile
FLAT = 5  # MB by which the memory may grow once the shooter has met every kind of wave
SETTLING = 2  # minutes that this takes
SHOOTER, PLATFORMER = "ch06_shooter", "ch08_platformer"
FPS = 60
ROUNDS = 3  # each scene is played this often, in turn, so that a noisy spell is shared out
BUSY_SECONDS, SEARCH_SECONDS = 5, 300

Clock = Callable[[], float]


def solution(course: Course, chapter: Chapter) -> ModuleType:
    search_path.use(search_path.SearchPath((course.root,)))
    return Program(reference(chapter)).load()


def empty_program() -> ModuleType:
    import arcade

    class Empty(arcade.View):
        def on_draw(self) -> None:
            self.clear()

    program = ModuleType("empty")
    vars(program)["new_game"] = lambda rng: Empty()
    return program


def frame_times(program: ModuleType, script: Script, clock: Clock) -> list[float]:
    """Play the script, and return the milliseconds that each of its filmed frames took."""
    from PIL import Image

    from arcade_dojo.stage.game import Game

    nothing = Image.new("1", (1, 1))

    class Unread(Game):
        def picture(self) -> Image.Image:
            self.draw()
            self.view.window.ctx.finish()
            return nothing  # a real window never reads its pixels back

    # The first frame compiles shaders and uploads pictures: that is loading, and is not counted.
    film = Unread(program).film(replace(script, fps=FPS, crop=None))
    stamps = [clock() for _ in film]
    return [1000 * (after - before) for before, after in itertools.pairwise(stamps)]


def on_autopilot(shooter: ModuleType, seconds: int) -> Iterator["Game"]:
    """Yield the game after each tick. When the autopilot loses, it starts again."""
    from arcade_dojo.stage.game import Game

    game = Game(shooter)
    for _ in range(seconds * FPS):
        if game.view.state != "playing":
            game.tap("A" if game.view.state == "title" else "ENTER")
        game.step(1 / FPS)
        yield game


def busiest_moment(shooter: ModuleType) -> Script:
    """The stretch of the autopilot's first game with the most things on the screen."""

    def crowd(view: Any) -> int:
        world = view.world
        shots = [*world.bolts.flying(), *world.homing.flying(), *world.bullets.flying()]
        return len(shots) + len(world.enemies) + len(view.display.effects.blasts)

    counts = []
    for game in on_autopilot(shooter, SEARCH_SECONDS):
        if game.view.state != "playing":
            break
        counts.append(crowd(game.view))
    span = BUSY_SECONDS * FPS
    start = max(range(0, len(counts) - span, 10), key=lambda at: sum(counts[at : at + span]))
    return Script(keys=(("A", 0),), start=start / FPS, seconds=BUSY_SECONDS)


def large_level(platformer: ModuleType) -> tuple[ModuleType, Script]:
    """A run through 200 by 30 tiles. Over half are solid, with about 280 coins and 80 enemies."""
    storey = ["..c.ooo...", "..........", "...b......", "#########."]
    road = ["..........", "ooo.ooo.oo", *["##########"] * 12]
    rows = [line * 20 for line in [*["." * 10] * 4, *storey, *storey, *["=" * 10] * 4, *road]]
    rows[-13] = "P" + rows[-13][1:]
    vars(platformer)["LEVELS"] = ["\n".join(rows)]
    return platformer, Script(keys=(("RIGHT", 0, 10),), seconds=10)


def report_times(course: Course, clock: Clock) -> bool:
    shooter = solution(course, course.chapter(SHOOTER))
    busy = busiest_moment(shooter)
    scenes = {
        "An empty view": (empty_program(), Script(seconds=5)),
        **{each.name: (solution(course, each), each.demo) for each in course.chapters},
        f"{SHOOTER}, at its busiest ({busy.start:.0f} s in)": (shooter, busy),
        f"{PLATFORMER}, 200 × 30 tiles": large_level(solution(course, course.chapter(PLATFORMER))),
    }
    times: dict[str, list[float]] = {name: [] for name in scenes}
    for _ in range(ROUNDS):
        for name, (program, script) in scenes.items():
            gc.collect()  # the last scene's rubbish is not this one's to clear
            times[name] += frame_times(program, script, clock)
    print("| Scene | Frames | Median, ms | 99th percentile, ms | Median ÷ empty | 99th ÷ empty | |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    figures = {
        name: (statistics.median(each), statistics.quantiles(each, n=100)[-1])
        for name, each in times.items()
    }
    empty_median, empty_worst = figures["An empty view"]
    for name, (median, worst) in figures.items():
        print(
            f"| {name} | {len(times[name])} | {median:.2f} | {worst:.2f} "
            f"| {median / empty_median:.1f} | {worst / empty_worst:.1f} "
            f"| {'ok' if worst <= BUDGET else f'over {BUDGET} ms'} |"
        )
    return all(worst <= BUDGET for _, worst in figures.values())


def resident_megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_bytes().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def report_memory(course: Course, minutes: int) -> bool:
    print("| Minute | Wave | Resident memory, MB |\n| --- | --- | --- |")
    sizes = []
    shooter = solution(course, course.chapter(SHOOTER))
    for tick, game in enumerate(on_autopilot(shooter, 60 * minutes), start=1):
        game.draw()
        game.view.window.ctx.finish()
        if tick % (60 * FPS) == 0:
            sizes.append(resident_megabytes())
            print(f"| {len(sizes)} | {game.view.world.wave} | {sizes[-1]:.1f} |", flush=True)
    settled = sizes[min(SETTLING, minutes) - 1 :]
    growth = max(settled) - settled[0]
    print(f"\nGrowth after minute {SETTLING}: {growth:.1f} MB. Flat means {FLAT} MB at most.\n")
    return growth <= FLAT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu", action="store_true", help="count processor time")
    parser.add_argument("--minutes", type=int, default=10, help="of game time; 0 skips the memory")
    options = parser.parse_args()
    os.environ["LIBGL_ALWAYS_SOFTWARE"] = "1"
    if options.cpu:
        os.environ["LP_NUM_THREADS"] = "0"  # one thread, so that its time is the frame's time
    host.prepare_offscreen()
    from arcade_dojo.stage.screen import NoOpenGLError, open_screen

    try:
        print(f"{open_screen().ctx.info.RENDERER}, {os.cpu_count()} cores\n")
    except NoOpenGLError as error:
        sys.exit(f"OpenGL is not available ({error}). {host.graphics_advice()}")
    course, flat = installed_course(), True
    # Memory comes first: room that other scenes had freed could hide a leak.
    if options.minutes > 0 and host.LINUX:
        flat = report_memory(course, options.minutes)
    elif options.minutes > 0:
        print("Memory is measured only on Linux.\n")
    fast = report_times(course, time.process_time if options.cpu else time.perf_counter)
    sys.exit(not (fast and flat))


if __name__ == "__main__":
    main()
