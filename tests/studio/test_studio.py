"""The studio in Chromium, as a student uses it. All of these share one built site."""

import io
import json
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

from arcade_dojo.course.work import unpack
from tests.book.live_kit import (
    FIRST_PAGE,
    PATIENCE,
    Visitor,
    answer,
    build_live,
    editor,
    hosted,
    press,
    ready,
    shows,
)
from tests.browsing import serious_barriers, spills_sideways
from tests.cli.test_new import run_alone
from tests.kit import COURSE, dojo

pytestmark = pytest.mark.slow

CHROMEBOOK = {"viewport": {"width": 1366, "height": 657}}  # what its browser leaves of 768
GREEN = (0, 255, 0)
NO_ROOM = """IDBObjectStore.prototype.put = new Proxy(IDBObjectStore.prototype.put, {
    apply(put, store, values) {
        if (self.isFull) throw new DOMException("", "QuotaExceededError");
        return put.apply(store, values);
    },
})"""
SAVES = """import pathlib, arcade
count = pathlib.Path("count.txt")
count.write_text(str(int(count.read_text()) + 1 if count.exists() else 1))
pathlib.Path("main.py").write_text("spoiled")
print("<b>run</b>", count.read_text())
window = arcade.Window(200, 150)
"""
HANGS = """def draw():
    while True:
        pass
window.on_draw = draw
arcade.run()
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_live(COURSE, tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="module")
def home(site):
    with hosted(site) as server:
        yield server.url


@pytest.fixture
def student(browser, home):
    visitor = Visitor(browser, home, **CHROMEBOOK)
    yield visitor
    visitor.context.close()
    assert visitor.faults == []


def code(page):
    return page.get_by_role("textbox", name="Code")


def write(page, text):
    code(page).press("ControlOrMeta+a")
    page.keyboard.insert_text(text)


def saved(page):
    expect(page.locator(".saved")).to_have_text("Saved", timeout=PATIENCE)


def play(page):
    press(page, "Play")
    page.locator(".curtain").wait_for(state="hidden")


def download(page, name="Download"):
    with page.expect_download() as coming:
        press(page, name)
    return coming.value.path().read_bytes()


def files_in(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zip_of(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def open_zip(page, content, name="game.zip"):
    if not page.locator("dialog").count():
        press(page, "My games")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a zip").click()
    chooser.value.set_files({"name": name, "mimeType": "application/zip", "buffer": content})


def green_pixels(canvas):
    picture = Image.open(io.BytesIO(canvas.screenshot())).convert("RGB")
    return sum(count for count, colour in picture.getcolors(2**24) if colour == GREEN)


def test_from_the_front_page_to_a_friend_who_plays_with_a_drawn_hero(browser, site, tmp_path):
    with hosted(site) as server:
        student = Visitor(browser, server.url, service_workers="allow", **CHROMEBOOK)
        page = student.open("index.html")
        assert not [url for url in student.requests if "/studio/" in url]
        page.get_by_role("link", name="Make a game in the studio").click()
        shows(code(ready(page)), "arcade.run()")
        assert (serious_barriers(page), spills_sideways(page)) == ([], False)

        press(page, "Draw")
        press(page, "Create")
        page.locator("input[type=color]").fill("#00ff00")
        page.get_by_role("radio", name="Fill").check()
        page.locator(".tool-paper").click()
        press(page, "Use it instead of player.png")
        press(page, "Sound")
        press(page, "Create")
        press(page, "Use it instead of chime.wav")
        page.get_by_role("textbox", name="Title").fill("Green <b>hero</b>")
        play(page)
        assert green_pixels(page.locator(".screen canvas").first) > 300
        press(page, "Pause")
        page.get_by_role("slider", name="Time").wait_for()
        press(page, "Stop")

        press(page, "Copy link")
        box = page.get_by_role("textbox", name="Link")
        expect(box).not_to_have_value("", timeout=PATIENCE)
        friend = Visitor(browser, server.url, **CHROMEBOOK)
        theirs = friend.context.new_page()
        theirs.goto(box.input_value())
        press(theirs, "Play")
        theirs.locator("#bar:visible").wait_for()
        assert any(green_pixels(theirs.locator("canvas").first) > 300 for _ in range(600))
        theirs.get_by_text("Remix", exact=True).click()
        shows(code(ready(theirs)), '"hero.png"')
        expect(theirs.get_by_role("textbox", name="Title")).to_have_value("Green <b>hero</b>")
        friend.context.close()
        page.wait_for_selector("[data-offline=everything]")

    page.reload()  # with no host
    shows(code(ready(page)), '"beep.wav"')
    published = files_in(download(page, "Zip for itch.io"))
    shows(page.locator(".notice"), "Your page is ready.")
    assert b"Green &lt;b&gt;hero" in published["index.html"]
    handed_in = download(page)
    student.context.close()
    assert student.faults + friend.faults == []
    assert files_in(handed_in)["assets/hero.png"] == published["source/assets/hero.png"]

    unpack(files_in(handed_in), tmp_path / "game")
    assert run_alone(tmp_path / "game", "print(view.player.texture.size)").strip() == "(32, 32)"

    (tmp_path / "class").mkdir()
    (tmp_path / "class/sample_one.zip").write_bytes(handed_in)
    done = dojo("grade", "class", "--out", "marks", "--no-clips", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    [marks] = json.loads((tmp_path / "marks/results.json").read_bytes())["students"]
    assert [each["chapter"][4:] for each in marks["chapters"]] == ["_project"]
    assert {"path": "sample_one.zip/main.py", "use": "the open project"} in marks["files"]


def test_a_game_prints_saves_and_is_told_of_its_errors(student):
    page = student.open("studio.html")
    console, curtain = page.get_by_role("log", name="Console"), page.locator(".curtain")
    write(page, SAVES)
    page.keyboard.type("arcade.draw_circle_f")
    page.get_by_role("option", name="draw_circle_filled").wait_for()
    page.wait_for_timeout(200)  # CodeMirror ignores a key that comes with the list
    page.keyboard.press("Tab")
    page.keyboard.type("(1, 2, radius, arcade.color.RED)\n")
    page.keyboard.press("Control+Enter")
    shows(curtain, "radius")
    shows(console, "<b>run</b> 1")
    press(page, "Go to line 7")
    shows(page.locator(".marked"), "arcade.draw_circle_filled(1, 2, radius, arcade.color.RED)")

    write(page, SAVES + HANGS)
    saved(page)
    press(page, "Play")
    shows(curtain, "stopped answering")
    expect(page.locator(".marked")).to_have_count(1)
    shows(console, "<b>run</b> 2")
    files = files_in(download(page))
    assert files["main.py"].decode().startswith(SAVES)
    assert "count.txt" not in files


def test_a_chapter_starts_from_the_readers_work_and_a_level_can_be_painted(student):
    page = student.open(FIRST_PAGE)
    editor(page, "frame_rect").fill(answer("frame_rect") + "\n    # my own words")
    page.get_by_role("link", name="Start from this chapter").click()
    shows(code(ready(page)), "# my own words")

    press(page, "My games")
    page.get_by_role("button", name="Chapter 8").click()
    shows(code(page), "JUMP_SPEED")
    before = files_in(download(page))
    page.get_by_title("Paint this level").first.click()
    page.get_by_role("radio", name="coin").check()
    page.locator(".tool-paper").click(position={"x": 40, "y": 10})
    after = files_in(download(page))
    [changed] = [name for name in after if after[name] != before[name]]
    assert after[changed].count(b"o") == before[changed].count(b"o") + 1
    play(page)
    press(page, "Stop")


def test_work_outlives_two_tabs_a_full_store_and_a_deletion(student):
    student.context.add_init_script(NO_ROOM)
    first = student.open("studio.html")
    second = student.open("studio.html")
    write(first, "one = 1\ntwo = 2\n")
    shows(code(second), "two = 2")

    first.evaluate("self.isFull = true")
    first.keyboard.type("three = 3")
    shows(first.get_by_role("alert"), "Not saved")
    code(second).press("ControlOrMeta+Home")
    second.keyboard.type("zero = 0\n")
    saved(second)
    first.evaluate("self.isFull = false")
    first.keyboard.type("3")
    saved(first)
    everything = "zero = 0one = 1two = 2three = 33"
    expect(code(first)).to_have_text(everything)
    expect(code(second)).to_have_text(everything)

    press(second, "prize.png")
    press(second, "Delete")
    expect(first.get_by_role("button", name="prize.png")).to_have_count(0)
    press(second, "My games")
    press(second, "Delete My game")
    press(second.get_by_role("dialog", name="Delete this game?"), "Delete")
    shows(code(second), "GameView")
    first.keyboard.type("3")  # which brings the game back
    saved(first)
    first.reload()
    expect(code(ready(first))).to_have_text(everything + "3")

    write(first, "")
    press(first, "Earlier versions")
    assert serious_barriers(first) == []
    press(first, "Bring this version back")
    shows(code(first), "zero = 0")


def test_a_browser_that_keeps_nothing_says_so_and_still_gives_the_game(student):
    student.context.add_init_script("IDBFactory.prototype.open = () => { throw new Error() }")
    page = student.open("studio.html")
    shows(page.get_by_role("alert"), "Not saved")
    write(page, "mine = 1")
    assert files_in(download(page))["main.py"] == b"mine = 1"


def test_a_zip_opens_as_people_pack_it_or_says_why_not(student):
    page = student.open("studio.html")
    original = download(page)
    refusals = {
        b"no zip": "not a zip",
        original[:-40]: "damaged",
        zip_of({"notes.txt": ""}): "no game in it",
        zip_of({"a/main.py": "", "b/main.py": ""}): "not clear which",
        zip_of({"chapters/ch01_x/exercise.py": ""}): "Open my work",
        zip_of({"main.py": "", "big.bin": bytes(51 * 2**20)}): "50 MB",
    }
    for content, why in refusals.items():
        open_zip(page, content)
        shows(page.locator("dialog [role=status]"), why)

    open_zip(page, original, "again (1).zip")
    expect(page.get_by_role("textbox", name="Title")).to_have_value("Again")
    assert files_in(download(page)) == files_in(original)

    packed = {
        "ねこ\\main.py": "print('猫')\r\n".encode("utf-8-sig"),
        "ねこ/assets/猫.txt": "a",
        "ねこ/.venv/lib/main.py": "",
        "ねこ/../outside.py": "",
        "__MACOSX/ねこ/._main.py": "",
    }
    open_zip(page, zip_of(packed))
    shows(code(page), "猫")
    files = files_in(download(page))
    assert files.keys() == {"main.py", "assets/猫.txt", ".dojo-game.json"}
    assert files["main.py"].decode() == "print('猫')\n"
