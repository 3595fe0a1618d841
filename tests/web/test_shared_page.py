"""A shared game, unzipped onto a plain static host, and played by a friend in Chromium."""

import io
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

from arcade_dojo.web.build import engine, packages
from tests.book.live_kit import (
    FIRST_PAGE,
    PATIENCE,
    PHONE,
    Visitor,
    build_live,
    first_chapter_alone,
    hosted,
)
from tests.browsing import open_watched, serious_barriers, spills_sideways
from tests.kit import FIRST, dojo, lacking
from tests.web.pages import serving

pytestmark = pytest.mark.slow

MINE = (255, 0, 255)
MORE_KEYS = """        self.held.add(symbol)
        if symbol == arcade.key.S:
            self.chime.play()
            best = Path("best.txt")
            best.write_text(best.read_text() + "!" if best.exists() else "kept")
        if symbol == arcade.key.X:
            raise ValueError("<b>" + Path("best.txt").read_text())
"""
COUNT_SOUNDS = """() => {
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (...values) {
    window.heard = this.buffer.duration;
    start.apply(this, values);
  };
}"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Holds a new game with a picture of the student's own, and its page at host/some/path."""
    if not packages.has_npm():
        lacking("npm")
    home = tmp_path_factory.mktemp("shared")
    dojo("new", "my-game", cwd=home)
    Image.new("RGB", (40, 40), MINE).save(home / "my-game/assets/me é.png")
    main = home / "my-game/main.py"
    source = main.read_text("utf-8").replace("player.png", "me é.png")
    source = source.replace("SECONDS = 20", "SECONDS = 9999")
    main.write_text(source.replace("        self.held.add(symbol)\n", MORE_KEYS), "utf-8")
    done = dojo("share", "my-game", "--out", "my-page", cwd=home)
    assert done.returncode == 0, done.stderr
    assert "may not work" not in done.stdout
    with zipfile.ZipFile(home / "my-page/my-game-page.zip") as archive:
        archive.extractall(home / "host/some/path")
    return home


@pytest.fixture(scope="module")
def host(home):
    with serving(home / "host") as server:
        yield server.url


def play(page, button="Play"):
    page.set_default_timeout(PATIENCE)
    page.get_by_role("button", name=button, exact=True).click()
    page.locator("#bar:visible, #details:visible").wait_for()
    assert page.locator("#details").text_content() == ""


def my_picture(page):
    """How far across the game it is, from 0 to 1."""
    picture = Image.open(io.BytesIO(page.locator("canvas").screenshot())).convert("RGB")
    row = [picture.getpixel((x, picture.height // 2)) for x in range(picture.width)]
    return (row.index(MINE) + row.count(MINE) / 2) / picture.width


def test_a_friend_plays_it_with_keys_and_sound_and_a_crash_shows_its_line(browser, home, host):
    page, faults = open_watched(
        browser, f"{host}some/path/", viewport={"width": 640, "height": 520}
    )
    page.evaluate(COUNT_SOUNDS)
    expect(page.get_by_role("heading")).to_have_text("My game")
    page.get_by_role("button", name="Play").wait_for()
    assert serious_barriers(page) == []
    play(page)
    assert my_picture(page) == pytest.approx(0.5, abs=0.01)
    page.get_by_role("button", name="Mute").click()  # which must not take the keyboard
    page.keyboard.down("ArrowRight")
    assert any(my_picture(page) > 0.6 for _ in range(100))
    page.keyboard.up("ArrowRight")
    page.keyboard.press("s")
    page.wait_for_function("window.heard > 0")
    page.keyboard.press("Escape")
    page.get_by_text("Thanks for playing!").wait_for()
    assert "best.txt" in page.evaluate("JSON.stringify(localStorage)")

    play(page, "Play again")
    page.keyboard.press("x")
    lines = (home / "my-game/main.py").read_text("utf-8").splitlines()
    line = next(n for n, text in enumerate(lines, 1) if "raise ValueError" in text)
    expect(page.locator("#details")).to_contain_text(f"main.py, line {line}", timeout=PATIENCE)
    expect(page.locator("#details")).to_contain_text("<b>kept")
    assert faults == []
    page.close()


def test_without_npm_it_plays_from_the_cdn_and_fits_a_phone(browser, home, host):
    pyodide = packages.npm_packages({"pyodide": engine.PYODIDE}, print) / "pyodide"
    done = dojo("share", "my-game", "--out", "host/plain", cwd=home, PATH="")
    assert "no npm" in done.stdout, done.stderr
    (manifest,) = home.glob("host/plain/player/*/manifest.json")
    cdn, text = packages.cdn_address("pyodide", engine.PYODIDE), manifest.read_text("utf-8")
    assert cdn in text
    with serving(pyodide) as stand_in:
        manifest.write_text(text.replace(cdn, stand_in.url), "utf-8")
        page = browser.new_page(**PHONE)
        page.goto(f"{host}plain/")
        play(page)
        assert "/pyodide.asm.wasm" in stand_in.sent
    assert not spills_sideways(page)
    assert page.locator(".others button").all_text_contents() == [
        "Enter",
        "Escape",
        "S",
        "Space",
        "X",
    ]
    page.get_by_role("button", name="left").hover()
    page.mouse.down()
    assert page.get_by_role("button", pressed=True).get_attribute("data-key") == "LEFT"
    assert any(my_picture(page) < 0.4 for _ in range(100))
    page.close()


def test_it_says_why_it_cannot_play_from_a_file_or_without_webgl(browser, home, host):
    page, faults = open_watched(browser, (home / "my-page/index.html").as_uri())
    expect(page.get_by_role("status")).to_contain_text("cannot play this game from a file")
    expect(page.get_by_role("button")).to_have_count(0)
    assert faults == []
    page.close()
    page = browser.new_page()
    page.add_init_script("OffscreenCanvas.prototype.getContext = () => null")
    page.goto(f"{host}some/path/")
    expect(page.get_by_role("status")).to_contain_text("WebGL 2", timeout=PATIENCE)
    expect(page.get_by_role("button")).to_have_count(0)
    page.close()


def test_the_live_book_gives_the_zip_that_the_command_does(browser, workspace, tmp_path):
    exercise = workspace.exercise(FIRST)
    mine = f"{exercise.read_text('utf-8')}\n# mine\n"
    exercise.write_text(mine, "utf-8")
    dojo("share", FIRST.number, "--out", tmp_path / "out", cwd=workspace.root)
    (by_command,) = tmp_path.glob("out/*.zip")
    with hosted(build_live(first_chapter_alone(tmp_path / "course"), tmp_path / "book")) as book:
        visitor = Visitor(browser, book.url)
        page = visitor.open(FIRST_PAGE)
        page.locator(".tools input[type=file]").set_input_files(exercise)
        page.get_by_text("Opened your chapter 1").wait_for()
        with page.expect_download() as download:
            page.get_by_role("button", name="Share my game").click()
        assert download.value.suggested_filename == by_command.name
        with zipfile.ZipFile(download.value.path()) as got, zipfile.ZipFile(by_command) as wanted:
            assert got.namelist() == wanted.namelist()
            assert got.read("source/main.py").endswith(b"# mine\n")
            differ = {name for name in got.namelist() if got.read(name) != wanted.read(name)}
        assert differ == {"index.html"}  # each has an identity of its own
        assert visitor.faults == []
        visitor.context.close()
