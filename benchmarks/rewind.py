"""Measure rewind on the shooter in Chromium: a rebuild's speed, a recording's cost, and memory.

    python -m benchmarks.rewind [speed] [cost] [memory] [--minutes N]

With no part named, all three run. The exit status is 1 if a target is missed.
The page does not wait for the screen: each frame follows the last at once, with a made-up time.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from arcade_dojo.course.starters import reference
from arcade_dojo.stage import host
from benchmarks.browser import FLAT, FLAT_PROCESSES, WEBGL_ALONE, resident_megabytes, verdict
from benchmarks.frames import SETTLING, SHOOTER
from tests.browsing import launch
from tests.kit import COURSE
from tests.web.pages import Client, files_of, serving, write_site
from tests.web.recording import HELPERS

LEAST_SPEED = 5  # times the speed of play
MOST_COST = 0.10  # of a frame
ROUNDS = 3
TEN_SECONDS = 600  # frames
# To fit ten minutes into one, the long run has fewer frames a second, and draws few of them.
LONG_RATE, LONG_DRAWN = 30, 8

# The autopilot plays, and starts again when it loses. The seed makes every round the same game.
MAIN = """
class Piloted(GameView):
    frames = 0

    def on_update(self, delta_time):
        self.frames += 1
        if self.state != PLAYING:
            self.on_key_press(arcade.key.A if self.state == TITLE else arcade.key.ENTER, 0)

    def on_draw(self):
        if self.frames % {drawn} == 0:
            super().on_draw()

window = arcade.Window(WIDTH, HEIGHT, antialiasing=False)
window.show_view(Piloted(random.Random(0), BestScore.in_workspace()))
arcade.run()
"""
# A mouse that never rests makes the log as long as it can be.
PLAY = """async (chapter, files, isRecorded, rate) => {
  const { Recorder } = await import("./runtime/replay/recorder.js");
  await (window.game?.stop(), window.game?.ended);
  const recorder = isRecorded ? new Recorder() : undefined;
  Object.assign(window, { recorder, files, printed: "", saves: [], count: 0, wanted: 0, go: null });
  window.requestAnimationFrame = (paint) => {
    window.go = () => ((window.go = null), paint((count + 1) * Math.ceil(1e6 / rate) / 1000));
    if (count < wanted) go();
    else window.onArrival();
  };
  const onFrame = (cost) => {
    [window.python, window.memory] = [window.python + cost.seconds, cost.memory];
    const place = { clientX: 20 + (count++ % 100), clientY: 40, button: -1 };
    canvas.dispatchEvent(new PointerEvent("pointermove", place));
  };
  window.arrival = () => new Promise((resolve, reject) => {
    window.onArrival = resolve;
    game.ended.then((ending) => reject(new Error(JSON.stringify(ending))));
  });
  window.game = dojo.play(canvas, chapter, files, { recorder, onFrame });
  await arrival();
}"""
ADVANCE = """async (frames) => {
  const began = performance.now();
  [window.wanted, window.python] = [count + frames, 0];
  await Promise.all([arrival(), go()]);
  return [(performance.now() - began) / frames, (1000 * python) / frames];
}"""
PAUSE = "async () => { recorder.pause(); go(); await settled(); }"
TIMED = """async (method, value) => {
  const began = performance.now();
  recorder[method](value);
  await until(() => !recorder.isBehind);
  if (recorder.failure || recorder.fidelity !== "same") throw new Error("The replay went wrong.");
  return (performance.now() - began) / 1000;
}"""


def shooter_files(drawn: int = 1, more: str = "") -> dict[str, str]:
    chapter = COURSE.chapter(SHOOTER)
    source = reference(chapter).partition("\nif __name__")[0]
    return dict(files_of(chapter, source + more + MAIN.format(drawn=drawn)))


def play(dojo: Client, *, is_recorded: bool = True, rate: int = 60, drawn: int = 1) -> None:
    dojo.run(PLAY, COURSE.chapter(SHOOTER).name, shooter_files(drawn), is_recorded, rate)


def report_speed(dojo: Client) -> bool:
    """From the wish to the picture, so with the start of the program and the check of a still."""
    play(dojo)
    dojo.run(ADVANCE, TEN_SECONDS + ROUNDS)
    dojo.run(PAUSE)
    back = statistics.median(dojo.run(TIMED, "step", -1) for _ in range(ROUNDS))
    edits = [shooter_files(more=f"\nEDIT = {number}") for number in range(ROUNDS + 1)]
    first, *later = (dojo.run(TIMED, "change", files) for files in edits)
    holds = 10 / back >= LEAST_SPEED
    print(f"Ten seconds rebuilt in {back:.2f} s: {10 / back:.1f} times as fast, {verdict(holds)}")
    print(f"With trails: {first:.2f} s for a first change, then {statistics.median(later):.2f} s\n")
    return holds


def report_cost(dojo: Client) -> bool:
    """A whole frame is the page's part, the messages, Python's part and the drawing."""
    times: dict[bool, list[list[float]]] = {False: [], True: []}
    for is_recorded in [False, True] * ROUNDS:
        play(dojo, is_recorded=is_recorded)
        dojo.run(ADVANCE, 30)  # these compile shaders and upload pictures, which is loading
        times[is_recorded].append(dojo.run(ADVANCE, TEN_SECONDS // 2))
    plain, recorded = ([*map(min, zip(*rounds, strict=True))] for rounds in times.values())
    costs = [ours / peer - 1 for ours, peer in zip(recorded, plain, strict=True)]
    print("| | Not recorded, ms | Recorded, ms | Added | |\n" + "| --- " * 5 + "|")
    names = ["A whole frame", "Python's part"]
    for name, peer, ours, cost in zip(names, plain, recorded, costs, strict=True):
        print(f"| {name} | {peer:.2f} | {ours:.2f} | {cost:.1%} | {verdict(cost < MOST_COST)} |")
    print()
    return max(costs) < MOST_COST


def report_memory(dojo: Client, browser: Browser, minutes: int) -> bool:
    play(dojo, rate=LONG_RATE, drawn=LONG_DRAWN)
    session = dojo.page.context.new_cdp_session(dojo.page)
    print("| Minute | The log, MB | Python, MB | The page, MB | Chromium, MB |")
    print("| --- " * 5 + "|")
    sizes = []
    for minute in range(1, minutes + 1):
        dojo.run(ADVANCE, 60 * LONG_RATE)
        session.send("HeapProfiler.collectGarbage")
        heap = session.send("Runtime.getHeapUsage")
        page = (heap["usedSize"] + heap.get("backingStorageSize", 0)) / 1e6
        log, python = (size / 1e6 for size in dojo.run("() => [recorder.log.bytes, memory]"))
        whole = resident_megabytes(browser) if host.LINUX else 0
        sizes.append((python, page, whole))
        print(f"| {minute} | {log:.2f} | {python:.1f} | {page:.1f} | {whole:.0f} |", flush=True)
    settled = sizes[min(SETTLING, minutes) - 1 :]
    python, page, whole = (max(each) - each[0] for each in zip(*settled, strict=True))
    is_flat = max(python, page) <= FLAT and whole <= FLAT_PROCESSES
    print(f"\nGrowth once settled: {python:.1f}, {page:.1f} and {whole:.0f} MB, {verdict(is_flat)}")
    dojo.run(PAUSE)
    print(f"One frame back after {minutes} minutes: {dojo.run(TIMED, 'step', -1):.1f} s\n")
    return is_flat


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["speed", "cost", "memory"])
    parser.add_argument("--minutes", type=int, default=10, help="of game time")
    options, began = parser.parse_args(), time.perf_counter()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = launch(playwright, WEBGL_ALONE)
        print(f"Chromium {browser.version}, {os.cpu_count()} cores, {WEBGL_ALONE}\n")
        write_site(COURSE, Path(scratch))
        with serving(Path(scratch)) as server:
            page = browser.new_page()
            page.goto(server.url)
            dojo = Client(page, timeout=60)
            dojo.run(HELPERS)
            reports = {
                "speed": lambda: report_speed(dojo),
                "cost": lambda: report_cost(dojo),
                "memory": lambda: report_memory(dojo, browser, options.minutes),
            }
            if unknown := set(options.parts) - set(reports):
                parser.error(f"there is no part called {unknown.pop()}")
            met = [reports[name]() for name in options.parts]
    print(f"This took {time.perf_counter() - began:.0f} s.")
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
