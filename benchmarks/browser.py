"""Measure the live book in Chromium on software WebGL, each figure beside its peer.

    python -m benchmarks.browser [start] [checks] [frames] [memory] [--minutes N] [--whole-page]

With no part named, all four run. The exit status is 1 if a target is missed.
"""

import argparse
import json
import os
import shutil
import statistics
import sys
import tempfile
import time
from dataclasses import asdict, replace
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from arcade_dojo.course.chapter import Chapter, Script
from arcade_dojo.course.scaffold import fill_workspace
from arcade_dojo.course.starters import reference, starter
from arcade_dojo.course.workspace import Workspace
from arcade_dojo.stage import host
from arcade_dojo.web.build import engine, packages
from benchmarks import frames
from benchmarks.grading import fresh_pytest, timed
from tests.book.live_kit import FIRST_PAGE, build_live, check, ready
from tests.browsing import launch
from tests.kit import COURSE, FIRST
from tests.web.pages import Client, files_of, serving, write_site

MOST_SENT = 11  # MB before the first verdict, from a host that compresses nothing
MOST_STARTS = 3  # times the start of bare Pyodide
FLAT = 5  # MB by which Python's memory may grow once the shooter has met every kind of wave
FLAT_PROCESSES = 40  # MB for all of Chromium, whose collectors come and go
ROUNDS = 3
# Chromium's two uses of SwiftShader: for WebGL alone, and as the driver that paints the page too.
WEBGL_ALONE, WHOLE_PAGE = "--use-angle=swiftshader-webgl", "--use-angle=swiftshader"
THINKING = 1000  # ms between two checks, which is quick for a student

BARE = """async () => {
  const began = performance.now();
  const { loadPyodide } = await import("./pyodide/pyodide.mjs");
  (await loadPyodide()).runPython("1");
  return (performance.now() - began) / 1000;
}"""
CHECK = """async (chapter, files) => {
  const began = performance.now();
  const { tasks } = await dojo.check(chapter, files);
  const passed = tasks.filter((task) => task.status === "passed");
  return [(performance.now() - began) / 1000, passed.length];
}"""
PLAY = """async (chapter, files) => {
  window.costs = [];
  const game = dojo.play(canvas, chapter, files, { onFrame: (cost) => costs.push(cost) });
  window.ending = null;
  game.ended.then((ending) => (window.ending = ending));
}"""
# Takes the place of a chapter's `main`. Each frame is one tick of the script, as on the desktop.
SCRIPTED = """
import json, random
script = json.loads({script!r})

class Scripted(arcade.Window):
    tick = 0

    def _dispatch_updates(self, delta_time):
        for name, down, *up in script["keys"]:
            up = up[0] if up else down + 0.05
            for event, when in [("on_key_press", down), ("on_key_release", up)]:
                if self.tick == round(60 * when) and hasattr(arcade.key, name):
                    self.dispatch_event(event, getattr(arcade.key, name), 0)
        if {keeps_playing} and self.current_view.state != "playing":
            key = arcade.key.A if self.current_view.state == "title" else arcade.key.ENTER
            self.dispatch_event("on_key_press", key, 0)
        super()._dispatch_updates(1 / 60)
        self.tick += 1
        if self.tick > 60 * (script["start"] + script["seconds"]):
            arcade.exit()

window = Scripted(640, 480)
window.show_view(new_game(random.Random(0)))
while window.tick < 60 * script["start"]:
    window._dispatch_updates(0)
arcade.run()
"""
EMPTY = """
import arcade

class Empty(arcade.View):
    def on_draw(self):
        self.clear()

def new_game(rng):
    return Empty()
"""


def verdict(holds: bool) -> str:
    return "ok" if holds else "missed"


def report_start(browser: Browser, folder: Path) -> bool:
    """From opening chapter 1 of the real book, with nothing cached, to its first verdict."""
    build_live(COURSE, folder / "book")
    pyodide = packages.npm_packages({"pyodide": engine.PYODIDE}, print) / "pyodide"
    shutil.copytree(pyodide, folder / "bare" / "pyodide")
    (folder / "bare" / "index.html").write_text("<!doctype html>", encoding="utf-8")
    bare, ours, sent = [], [], []
    for _ in range(ROUNDS):
        with serving(folder) as server:
            page = browser.new_page()
            page.goto(f"{server.url}bare/")
            bare.append(page.evaluate(BARE))
            page.close()
            server.sent.clear()
            page = browser.new_page()
            page.set_default_timeout(300_000)
            began = time.perf_counter()
            page.goto(f"{server.url}book/{FIRST_PAGE}")
            if check(ready(page), FIRST.tasks[0].id) != "todo":
                sys.exit("The starter got the wrong verdict.")
            ours.append(time.perf_counter() - began)
            sent.append(sum(server.sent.values()) / 1e6)
            page.close()
    ratio = statistics.median(ours) / statistics.median(bare)
    print(f"Sent before the first verdict: {max(sent):.2f} MB, {verdict(max(sent) <= MOST_SENT)}")
    print(
        f"First verdict: {statistics.median(ours):.2f} s. Bare Pyodide starts in "
        f"{statistics.median(bare):.2f} s. Ratio {ratio:.2f}, {verdict(ratio <= MOST_STARTS)}\n"
    )
    return max(sent) <= MOST_SENT and ratio <= MOST_STARTS


def report_checks(dojo: Client, folder: Path) -> bool:
    """Solve each chapter a task at a time."""
    fill_workspace(folder / "dojo", COURSE, update=False)
    workspace, ratios = Workspace(folder / "dojo", COURSE), []
    print("| Chapter | Page, ms | Fresh pytest, ms | Times sooner | Least |\n" + "| --- " * 5 + "|")
    for chapter in COURSE.chapters:
        dojo.check(chapter.name, {})
        ours, theirs = [], []
        for task in chapter.tasks:
            content = starter(chapter, [each.id for each in chapter.tasks[: task.number]]).encode()
            workspace.exercise(chapter).write_bytes(content)
            dojo.page.wait_for_timeout(THINKING)
            theirs.append(timed(fresh_pytest(chapter, workspace.exercise(chapter)), workspace.root))
            seconds, passed = dojo.run(CHECK, chapter.name, files_of(chapter, content))
            if passed != task.number:
                sys.exit(f"{chapter.name} got the wrong verdict after task {task.number}.")
            ours.append(seconds)
        page, fresh = statistics.median(ours), statistics.median(theirs)
        ratios.append(min(their / our for our, their in zip(ours, theirs, strict=True)))
        print(
            f"| {chapter.number} | {page * 1000:.0f} | {fresh * 1000:.0f} | {fresh / page:.1f} "
            f"| {ratios[-1]:.1f} |",
            flush=True,
        )
    print(f"\nEach later verdict sooner than a fresh pytest: {verdict(min(ratios) > 1)}\n")
    return min(ratios) > 1


def play(dojo: Client, chapter: Chapter, source: str, script: Script, keeps_playing: bool) -> None:
    main = SCRIPTED.format(script=json.dumps(asdict(script)), keeps_playing=keeps_playing)
    dojo.run(PLAY, chapter.name, files_of(chapter, source.partition("\nif __name__")[0] + main))


def wait_for(dojo: Client, condition: str) -> None:
    dojo.page.wait_for_function(f"ending || {condition}", polling=250, timeout=0)
    if (ending := dojo.run("() => ending")) and ending["reason"] != "closed":
        sys.exit("\n".join(["The game stopped.", *ending["messages"]]))


def report_frames(dojo: Client) -> bool:
    """Python's part of a frame: the events, the update and the drawing calls."""
    host.prepare_offscreen()
    shooter = COURSE.chapter(frames.SHOOTER)
    busy = frames.busiest_moment(frames.solution(COURSE, shooter))
    scenes = {
        "An empty view": (FIRST, EMPTY, Script(seconds=5)),
        **{each.name: (each, reference(each), each.demo) for each in COURSE.chapters},
        f"{shooter.name}, at its busiest": (shooter, reference(shooter), busy),
    }
    print("| Scene | Frames | Median, ms | 99th percentile, ms | 99th ÷ empty | |")
    print("| --- " * 6 + "|")
    worst = []
    for name, (chapter, source, script) in scenes.items():
        times = []
        for _ in range(ROUNDS):
            play(dojo, chapter, source, replace(script, seconds=max(script.seconds, 5)), False)
            wait_for(dojo, "false")
            # The first frame compiles shaders and uploads pictures, which is loading.
            times += dojo.run("() => costs.slice(1).map((cost) => 1000 * cost.seconds)")
        worst.append(statistics.quantiles(times, n=100)[-1])
        print(
            f"| {name} | {len(times)} | {statistics.median(times):.1f} | {worst[-1]:.1f} "
            f"| {worst[-1] / worst[0]:.1f} | {verdict(worst[-1] <= frames.BUDGET)} |",
            flush=True,
        )
    print()
    return max(worst) <= frames.BUDGET


def resident_megabytes(browser: Browser) -> float:
    """Of all Chromium's processes, so that a leak in JavaScript or WebGL shows too."""
    session = browser.new_browser_cdp_session()
    ids = [each["id"] for each in session.send("SystemInfo.getProcessInfo")["processInfo"]]
    session.detach()
    pages = sum(int(Path(f"/proc/{id}/statm").read_bytes().split()[1]) for id in ids)
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def report_memory(dojo: Client, browser: Browser, minutes: int) -> bool:
    shooter = COURSE.chapter(frames.SHOOTER)
    play(dojo, shooter, reference(shooter), Script(seconds=60 * minutes + 1), keeps_playing=True)
    print("| Minute of the game | Python, MB | Chromium, MB |\n| --- | --- | --- |")
    sizes = []
    for minute in range(1, minutes + 1):
        wait_for(dojo, f"costs.length >= {3600 * minute}")
        python = dojo.run("() => costs.at(-1).memory") / 1e6
        sizes.append((python, resident_megabytes(browser) if host.LINUX else 0))
        print(f"| {minute} | {python:.1f} | {sizes[-1][1]:.0f} |", flush=True)
    settled = sizes[min(frames.SETTLING, minutes) - 1 :]
    python, whole = (max(each) - each[0] for each in zip(*settled, strict=True))
    is_flat = python <= FLAT and whole <= FLAT_PROCESSES
    print(f"\nGrowth once settled: {python:.1f} MB and {whole:.0f} MB, {verdict(is_flat)}")
    return is_flat


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["start", "checks", "frames", "memory"])
    parser.add_argument("--minutes", type=int, default=10, help="of game time")
    parser.add_argument("--whole-page", action="store_true", help="paint it with SwiftShader too")
    options = parser.parse_args()
    graphics = WHOLE_PAGE if options.whole_page else WEBGL_ALONE
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder, browser = Path(scratch), launch(playwright, graphics)
        print(f"Chromium {browser.version}, {os.cpu_count()} cores, {graphics}\n")
        write_site(COURSE, folder / "runtime alone")
        with serving(folder / "runtime alone") as server:
            page = browser.new_page()
            page.goto(server.url)
            dojo = Client(page, timeout=60)
            reports = {
                "start": lambda: report_start(browser, folder),
                "checks": lambda: report_checks(dojo, folder),
                "frames": lambda: report_frames(dojo),
                "memory": lambda: report_memory(dojo, browser, options.minutes),
            }
            if unknown := set(options.parts) - set(reports):
                parser.error(f"there is no part called {unknown.pop()}")
            met = [reports[name]() for name in options.parts]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
