"""`dojo notebook` in a real browser. One JupyterLab serves them all, since it is slow to start."""

import ast
import re

import pytest
from playwright.sync_api import expect

from arcade_dojo.course.editing.splicing import function_text
from arcade_dojo.course.scaffold import fill_workspace
from arcade_dojo.course.starters import reference, starter
from arcade_dojo.course.workspace import Workspace
from tests.browsing import open_in_jupyterlab
from tests.kit import COURSE, FIRST

pytestmark = pytest.mark.slow
expect.set_options(timeout=120_000)

BEGUN = starter(FIRST, ["walk", "cut_out"]).encode()
STAND_IN = "%%task frame_rect\n" + function_text(starter(FIRST), FIRST.task(1))
RIGHT = "%%task frame_rect\n" + function_text(reference(FIRST), FIRST.task(1))
CELLS = {
    "opening": "from arcade_dojo.book import open_chapter\nlesson = open_chapter(1)\nearly = 1",
    "check": "lesson.check('walk', 'He walks.')",
    "draft": STAND_IN,
    "slider": "figures.hit_boxes()",
    "late": "early",
    "play": "lesson.play()",
    "busy": "import os, time\nwhile not os.path.exists('go'): time.sleep(0.1)",
}
# Where the white of the hero's suit is, along the strip of floor on which he starts.
HERO_X = """(() => {
  const canvas = document.querySelector(".dojo-screen canvas");
  const { data } = canvas.getContext("2d").getImageData(60, 250, 520, 14);
  const xs = [];
  for (let i = 0; i < data.length; i += 4)
    if (data[i + 2] > 225 && data[i + 1] > 225) xs.push(60 + ((i / 4) % 520));
  return xs.reduce((a, b) => a + b, 0) / xs.length;
})()"""
# A game that writes down the keys that it hears.
KEY_LOG = """
def note(view, symbol, modifiers, word):
    with open({path!r}, "a") as file:
        print(word, symbol, file=file)
def new_game(rng):
    view = arcade.View()
    view.on_key_press = lambda *key: note(view, *key, "down")
    view.on_key_release = lambda *key: note(view, *key, "up")
    view.on_mouse_press = lambda x, y, button, _: note(view, (x, y, button), 0, "down")
    view.on_mouse_release = lambda x, y, button, _: note(view, (x, y, button), 0, "up")
    return view
"""


class Lab:
    def __init__(self, page, workspace):
        self.page, self.workspace, self.file = page, workspace, workspace.exercise(FIRST)

    def cell(self, name):
        return self.page.locator(".jp-Notebook .jp-CodeCell").nth(list(CELLS).index(name))

    def type(self, name, text):
        self.cell(name).locator(".cm-content").click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)

    def run(self, name):
        prompt = self.cell(name).locator(".jp-InputPrompt")
        before = prompt.inner_text()
        self.cell(name).locator(".cm-content").click()
        self.page.keyboard.press("Control+Enter")
        expect(prompt).not_to_have_text(before)
        expect(prompt).not_to_have_text("[*]:")
        return self.cell(name).locator(".jp-OutputArea")

    def save(self):
        self.cell("draft").get_by_role("button", name="Save into exercise.py").click()
        return self.cell("draft").get_by_role("status")

    def menu(self, title, item):
        self.page.get_by_role("menuitem", name=title, exact=True).click()
        self.page.locator(".lm-Menu").get_by_text(item, exact=True).click()

    def frames(self):
        return int(self.page.locator(".dojo-screen canvas").get_attribute("data-frames") or 0)

    def wait_for_frames(self, count):
        drawn = "document.querySelector('.dojo-screen canvas').dataset.frames"
        self.page.wait_for_function(f"{drawn} >= {self.frames() + count}")

    def play(self):
        self.run("play").locator(".dojo-screen").click()
        self.wait_for_frames(1)


@pytest.fixture(scope="module")
def opened(opengl, browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    workspace = Workspace(home / "my 道場 folder", COURSE)
    fill_workspace(workspace.root, COURSE, update=False)
    with open_in_jupyterlab(browser, workspace, CELLS.values(), home) as page:
        yield Lab(page, workspace)


@pytest.fixture
def lab(opened):
    opened.file.write_bytes(BEGUN)
    return opened


def test_any_cell_may_be_the_first_one_run(lab):
    expect(lab.run("check")).to_contain_text("Passed")
    expect(lab.run("late")).to_contain_text("Run All Above")
    slider = lab.run("slider")
    slider.locator("input").fill("10")
    expect(slider.locator("output")).to_contain_text("a catch")


def test_save_writes_what_the_cell_shows_and_asks_before_it_overwrites(lab):
    lab.type("draft", STAND_IN)
    expect(lab.run("draft")).to_contain_text("Not started")
    assert lab.file.read_bytes() == BEGUN
    # Long enough that the editor keeps most of it out of the page.
    lab.type("draft", RIGHT + "\n    # Mine." * 400 + "\nWIDTH = 100")
    expect(lab.save()).to_contain_text("Task 1 passes")
    saved = lab.file.read_bytes()
    assert b"x = left + frame * width" in saved
    assert (saved.count(b"# Mine."), saved.count(b"WIDTH = 100")) == (400, 0)
    assert {path.read_bytes() for path in lab.workspace.private.glob("backups/*/*")} >= {BEGUN}

    lab.type("draft", STAND_IN)
    expect(lab.cell("draft").get_by_role("status")).to_contain_text("not saved yet")
    edited = starter(FIRST, ["frame_rect", "walk", "cut_out"]).encode()
    lab.file.write_bytes(edited)
    expect(lab.save()).to_contain_text("did not come from this cell")
    lab.page.get_by_role("button", name="No, keep the file").click()
    assert lab.file.read_bytes() == edited
    lab.save()
    lab.page.get_by_role("button", name="Yes, save it").click()
    expect(lab.cell("draft").get_by_role("status")).to_contain_text("Saved.")
    assert lab.file.read_bytes() == BEGUN


def test_save_warns_of_a_tab_that_shows_the_old_file(lab):
    lab.menu("File", "Open from Path…")
    lab.page.locator(".jp-Dialog input").fill(f"chapters/{FIRST.name}/exercise.py")
    lab.page.keyboard.press("Enter")
    lab.page.locator(".jp-FileEditor").wait_for()
    lab.page.get_by_role("tab", name=FIRST.notebook_name).click()
    lab.type("draft", RIGHT[1:])
    expect(lab.run("draft")).to_contain_text("Passed")
    expect(lab.save()).to_contain_text("open in another tab")


def test_a_click_outside_pauses_the_game_and_an_edit_restarts_it(lab):
    page = lab.page
    lab.play()
    page.keyboard.press("Space")
    page.wait_for_function(f"Math.abs({HERO_X} - 330) < 8")
    page.keyboard.down("ArrowLeft")
    page.wait_for_function(f"{HERO_X} < 290", polling=100)
    lab.cell("late").click()
    page.keyboard.up("ArrowLeft")
    expect(page.locator(".dojo-screen")).to_contain_text("Paused")
    page.locator(".dojo-screen").click()
    lab.wait_for_frames(6)
    place = page.evaluate(HERO_X)
    lab.wait_for_frames(20)
    assert place < 290
    assert page.evaluate(HERO_X) == pytest.approx(place, abs=3)  # the arrow was let go

    lab.cell("late").click()
    lab.file.write_bytes(BEGUN + b"\n1 / 0\n")
    page.locator(".dojo-screen").click()
    expect(page.locator(".dojo-player pre")).to_contain_text("ZeroDivisionError")


def test_keys_go_by_position_and_always_come_up_and_the_mouse_counts_from_the_bottom(lab):
    log = lab.workspace.root / "keys.txt"
    lab.file.write_bytes(BEGUN + KEY_LOG.format(path=str(log)).encode())
    lab.play()
    for event in ("keydown", "keyup"):
        lab.page.locator(".dojo-screen").dispatch_event(event, {"key": "я", "code": "KeyZ"})
    lab.page.keyboard.down("ArrowLeft")
    lab.page.keyboard.down("Control")
    lab.page.keyboard.up("ArrowLeft")
    lab.page.keyboard.up("Control")
    lab.wait_for_frames(8)
    assert log.read_text().splitlines() == ["down 122", "up 122", "down 65361", "up 65361"]

    box = lab.page.locator(".dojo-screen canvas").bounding_box()
    lab.page.mouse.click(box["x"] + box["width"] / 4, box["y"] + box["height"] / 4)
    lab.wait_for_frames(8)
    clicks = [ast.literal_eval(line.partition(" ")[2]) for line in log.read_text().splitlines()[4:]]
    assert clicks == [pytest.approx((160, 360, 1), abs=1)] * 2

    lab.page.keyboard.press("Escape")
    drawn = lab.frames()
    lab.page.wait_for_timeout(500)
    assert lab.frames() == drawn


def test_a_games_prints_are_shown_as_text_and_esc_hands_the_keyboard_back(lab):
    game = "print('<b>loaded</b>')\ndef new_game(rng):\n    view = arcade.View()\n"
    game += "    view.on_key_press = lambda key, _: print('heard', key)\n    return view\n"
    lab.file.write_bytes(BEGUN + game.encode())
    lab.play()
    lab.page.keyboard.press("z")
    expect(lab.cell("play").get_by_role("log")).to_have_text("<b>loaded</b>\nheard 122")
    lab.page.keyboard.press("Escape")
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.cell("busy")).to_have_class(re.compile("jp-mod-active"))
    expect(lab.page.locator(".dojo-screen")).to_contain_text("Click to play")


def test_save_waits_for_a_running_cell(lab):
    lab.type("draft", RIGHT)
    lab.run("draft")
    lab.cell("busy").locator(".cm-content").click()
    lab.page.keyboard.press("Control+Enter")
    status = lab.save()
    expect(status).to_contain_text("Waiting")
    (lab.workspace.root / "notebooks/go").touch()
    expect(status).to_contain_text("Saved.")


def test_after_a_restart_save_and_play_say_what_to_run(lab):
    lab.type("draft", RIGHT)
    lab.run("draft")
    lab.run("play")
    lab.menu("Kernel", "Restart Kernel…")
    lab.page.get_by_role("button", name="Confirm Kernel Restart").click()
    lab.page.get_by_text("| Idle").wait_for(state="hidden")
    lab.page.get_by_text("| Idle").wait_for()
    expect(lab.save()).to_contain_text("run this cell again")
    lab.page.locator(".dojo-screen").click()
    expect(lab.page.locator(".dojo-player pre")).to_contain_text("run this cell again")
    assert lab.file.read_bytes() == BEGUN
    lab.run("draft")
    expect(lab.save()).to_contain_text("Saved.")
