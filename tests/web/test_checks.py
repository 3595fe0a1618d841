"""Checking in a page: what a student is shown, and what their code cannot do to the page."""

import io
from types import SimpleNamespace

import pytest
from PIL import Image

from arcade_dojo.checking.advice.general_mistakes import NEVER_FINISHED, OUT_OF_MEMORY
from arcade_dojo.course.starters import reference, starter
from arcade_dojo.course.work import Work
from tests.browsing import launch, open_watched
from tests.kit import FIRST, first_with
from tests.web.pages import Client, files_of

pytestmark = pytest.mark.slow
SOLVED = reference(FIRST)


def check(dojo, content, **beside):
    verdict = dojo.check(FIRST.name, files_of(FIRST, content, **beside))
    return verdict | {task["id"]: task for task in verdict["tasks"]}


def falling_short(verdict):
    return {t["id"]: t["mistake"] for t in verdict["tasks"] if t["status"] != "passed"}


def line_of(content, text):
    return next(n for n, line in enumerate(content.decode().split("\n"), 1) if text in line)


def test_an_error_in_a_module_of_their_own_is_told_as_in_the_terminal(dojo, checker):
    content = first_with(frame_rect="import helpers\nprint('left is', left)\nreturn helpers.box()")
    files = files_of(FIRST, content, helpers=b"def box():\n    return 1 / 0\n")
    expected = checker.check(FIRST, Work(FIRST.name, files)).tasks[0]
    task = dojo.check(FIRST.name, files)["tasks"][0]
    assert (task["file"], task["line"]) == (expected.file, expected.line) == ("helpers.py", 2)
    assert task["messages"] == list(expected.messages)
    assert "left is" in task["messages"][-1]


@pytest.mark.parametrize("line", ["def broken(:", "return x"])
def test_a_file_that_python_cannot_read_fails_every_task_at_its_line(dojo, line):
    verdict = check(dojo, f"x = 1\n{line}\n")
    assert "line 2" in verdict["error"][0]
    assert {(task["status"], task["steppable"]) for task in verdict["tasks"]} == {("failed", False)}


def test_a_wrong_picture_comes_with_its_target(dojo):
    pictures = check(dojo, first_with(draw_cast="x = 1"))["draw_cast"]["pictures"]
    yours, target = (Image.open(io.BytesIO(pictures[name])) for name in ("yours", "target"))
    assert yours.size == target.size == (640, 480)
    assert len(yours.getcolors()) == 1 < len(target.getcolors())


def test_nothing_that_one_check_did_reaches_the_next(dojo):
    vandal = """
import builtins, math, os, sys
import arcade
assert not hasattr(math, "mark") or os.path.exists("/tmp/mark")
math.mark = os.environ["MARK"] = "here"
open("/tmp/mark", "w").close()
sys.left_open = open("mark", "w")
math.hypot = builtins.divmod = None
arcade.get_window().ctx._gl.colorMask(False, False, False, False)
arcade.Sprite.__init__ = None
"""
    assert check(dojo, SOLVED + vandal)["score"] < 100
    witness = """
import math, os
assert not hasattr(math, "mark") and "MARK" not in os.environ
assert not os.path.exists("/tmp/mark") and not os.path.exists("mark")
"""
    assert falling_short(check(dojo, SOLVED + witness)) == {}


def test_the_courses_files_cannot_be_written(dojo):
    content = SOLVED + "\nopen(asset('kitchen.png'), 'w')\n"
    assert "PermissionError" in check(dojo, content)["error"][0]


def test_a_memory_hog_costs_one_task(dojo):
    content = first_with(touches="heap = []\nwhile True:\n    heap.append(bytes(1_000_000))")
    verdict = check(dojo, content)
    assert falling_short(verdict) == {"touches": OUT_OF_MEMORY}
    assert verdict["touches"]["line"] == line_of(content, "heap.append")


def test_endless_recursion_is_named(dojo):
    verdict = check(dojo, first_with(touches="def down():\n    down()\ndown()"))
    assert falling_short(verdict) == {"touches": "Endless recursion"}


def test_python_itself_stopping_costs_one_task(dojo):
    verdict = check(dojo, first_with(touches="import os\nos._exit(1)"))
    assert falling_short(verdict) == {"touches": "Python stopped"}


@pytest.mark.parametrize(
    ("loop", "has_line"),
    [
        ("while True: pass", True),
        ("while True:\n    try:\n        while True: pass\n    except BaseException: pass", True),
        ("import itertools\nsum(itertools.repeat(0))", False),
    ],
    ids=["plain", "catching everything", "inside a built-in"],
)
def test_an_endless_loop_costs_one_task_and_the_page_goes_on(dojo, loop, has_line):
    content = first_with(frame_rect=loop)
    dojo.run("() => { window.beats = 0; window.heart = setInterval(() => beats++, 20); }")
    options = {"only": "frame_rect", "timeout": 2}
    (task,) = dojo.check(FIRST.name, files_of(FIRST, content), options)["tasks"]
    assert dojo.run("() => (clearInterval(heart), beats)") > 3
    assert (task["status"], task["mistake"]) == ("failed", NEVER_FINISHED)
    assert ("while True: pass" in task["messages"][0]) == has_line


def test_the_checks_after_an_endless_loop_are_run(dojo):
    # It tells the worker that its time is up, so that the other checks need not be hurried.
    loop = "import dojo_host\ndojo_host.setAlarm(0)\nwhile True: pass"
    assert falling_short(check(dojo, first_with(touches=loop))) == {"touches": NEVER_FINISHED}


def test_the_failed_call_is_recorded_line_by_line(dojo):
    code = "total = elapsed + delta_time\nprint('total', total)\nreturn frame + 1, total"
    content = first_with(advance_frame=code)
    task = check(dojo, content)["advance_frame"]
    recording = dojo.step(FIRST.name, files_of(FIRST, content), "advance_frame")
    assert task["steppable"]
    assert task["messages"][0].startswith(recording["call"] + "\n")
    first, steps = line_of(content, "total ="), recording["steps"]
    assert [(each["event"], each["line"] - first) for each in steps] == [
        ("line", 0),
        ("line", 1),
        ("line", 2),
        ("return", 2),
    ]
    assert ["total" in dict(each["variables"]) for each in steps] == [False, True, True, True]
    assert steps[2]["printed"] == f"total {dict(steps[2]['variables'])['total']}\n"
    assert f"returned  {steps[3]['value']}" in task["messages"][0]


def test_a_recording_follows_the_call_into_their_own_module_and_up_to_the_error(dojo):
    content = first_with(frame_rect="import helpers\nreturn helpers.box(0)")
    files = files_of(FIRST, content, helpers="def box(n):\n    return 1 / n\n")
    steps = dojo.step(FIRST.name, files, "frame_rect")["steps"]
    assert [(each["event"], each["file"], each["depth"]) for each in steps[-3:]] == [
        ("line", "helpers.py", 1),
        ("raise", "helpers.py", 1),
        ("raise", "exercise.py", 0),
    ]
    assert steps[-1]["value"].startswith("ZeroDivisionError")


def test_a_recording_of_a_long_loop_is_bounded(dojo):
    content = first_with(frame_rect="for n in range(5000):\n    big = 'x' * n")
    recording = dojo.step(FIRST.name, files_of(FIRST, content), "frame_rect")
    assert recording["truncated"]
    assert len(recording["steps"]) == 500
    assert max(len(text) for each in recording["steps"] for _, text in each["variables"]) <= 300


def test_a_task_that_passes_has_nothing_to_step_through(dojo):
    assert dojo.step(FIRST.name, files_of(FIRST, SOLVED), "walk")["steps"] == []


def test_no_file_is_the_starter(dojo):
    assert dojo.check(FIRST.name, {}) == dojo.check(FIRST.name, files_of(FIRST, starter(FIRST)))


def test_without_webgl_only_the_pixel_tasks_go_unchecked(browser, server):
    blind = launch(
        SimpleNamespace(chromium=browser.browser_type),
        "--disable-gpu",
        "--disable-software-rasterizer",
    )
    page, faults = open_watched(blind, server.url)
    dojo = Client(page, timeout=60)
    verdict = check(dojo, SOLVED)
    ending = dojo.run("(chapter) => dojo.play(canvas, chapter, {}).ended", FIRST.name)
    films = dojo.picture(FIRST.name, {}, "walk")
    blind.close()
    assert falling_short(verdict) == {"draw_cast": None}
    assert (verdict["draw_cast"]["status"], verdict["complete"]) == ("not_checked", False)
    assert (ending["reason"], films, faults) == ("unavailable", None, [])
    assert "WebGL" in ending["messages"][0]


def test_a_phone_that_cannot_blend_floats_still_draws(browser, server):
    lack = """
    const { getExtension } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getExtension = function (name) {
      return name === "OES_texture_float_linear" ? null : getExtension.call(this, name);
    };
    """
    page = browser.new_page()
    page.context.route(
        "**/document.js",
        lambda route: route.fulfill(
            content_type="text/javascript", body=route.fetch().text() + lack
        ),
    )
    page.goto(server.url)
    code = """
import arcade
from arcade_dojo.stage.screen import drawn
sprites = arcade.SpriteList()
sprites.append(arcade.SpriteSolidColor(20, 20, 50, 430, arcade.color.RED))
drawn(sprites.draw).getpixel((50, 50))
"""
    outputs = Client(page, timeout=60).example(FIRST.name, code, [])
    page.close()
    assert outputs == [{"kind": "text", "text": "(255, 0, 0)\n"}]
