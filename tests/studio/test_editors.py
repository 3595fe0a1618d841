"""The studio's four tools, used in Chromium as a student would use them."""

import hashlib
import io
import wave
from array import array

import arcade
import pyglet
import pytest
from PIL import Image

from tests.browsing import serious_barriers, spills_sideways
from tests.kit import ROOT
from tests.studio.tool_page import ToolPage, site_with

pytestmark = pytest.mark.slow

RED, GOLD, CLEAR = (216, 48, 60, 255), (255, 190, 66, 255), (0, 0, 0, 0)
HIT = (ROOT / "assets/hit.wav").read_bytes()
LEGEND = {".": "air", "#": "earth", "o": "a coin"}
LEVEL = "\n    ....\n    .F\n    ####\n    "


def png(size, mode="RGBA", colour=0):
    content = io.BytesIO()
    Image.new(mode, size, colour).save(content, "PNG")
    return content.getvalue()


def painted(content):
    picture = Image.open(io.BytesIO(content))
    places = [(x, y) for x in range(picture.width) for y in range(picture.height)]
    return {at: picture.getpixel(at) for at in places if picture.getpixel(at) != CLEAR}


@pytest.fixture(scope="module")
def shared_page(browser, tmp_path_factory):
    theirs = {f"images/tiles/wall{n:02}.png": png((8, 8)) for n in range(60)}
    theirs |= {"zoo/yak.png": png((8, 8)), "sounds/coin1.wav": HIT}
    page = ToolPage(browser, site_with(theirs, tmp_path_factory.mktemp("site")), has_touch=True)
    yield page
    page.stop()


@pytest.fixture
def tool(shared_page):
    shared_page.errors.clear()
    yield shared_page
    assert shared_page.errors == []


def test_a_drawing_is_made_by_mouse_finger_and_keys(tool):
    tool.mount("pixel-editor", png((8, 8)), name="hero.png")
    tool.press("Space Shift+ArrowRight Shift+ArrowRight Delete")
    tool.drag((0, 2), (7, 2))
    tool.click("gold", "radio")
    tool.click("Mirror")
    tool.page.touchscreen.tap(*tool.centre(1, 5))
    tool.click("Mirror")
    tool.drag((7, 2), (7, 2), button="right")
    line = {(x, 2): RED for x in range(7)}
    assert painted(tool.close()) == {(0, 0): RED, (1, 0): RED, (1, 5): GOLD, (6, 5): GOLD} | line


def test_fill_stops_at_a_line_and_a_stroke_is_undone_whole(tool):
    tool.mount("pixel-editor", png((4, 4)), name="hero.png")
    tool.drag((0, 1), (3, 1))
    tool.click("gold", "radio")
    tool.drag((0, 3), (3, 3))
    tool.press("Control+z Control+z Control+y")
    tool.click("Picker", "radio")
    tool.drag((0, 1), (0, 1))
    tool.click("Fill", "radio")
    tool.drag((2, 0), (2, 0))
    assert painted(tool.close()) == {(x, y): RED for x in range(4) for y in range(2)}


def test_frames_survive_a_reopening_and_their_python_plays_them(tool, tmp_path):
    tool.mount("pixel-editor", png((8, 6)), name="assets/hero.png")
    tool.press("Space")
    tool.click("Add frame")
    tool.press("ArrowDown Space")
    sheet = tool.close()
    assert painted(sheet) == {(0, 0): RED, (8, 0): RED, (8, 1): RED}
    (tmp_path / "hero.png").write_bytes(sheet)
    tool.mount("pixel-editor", sheet, name="assets/hero.png", path='ASSETS / "hero.png"')
    tool.page.get_by_text("Python that loads it").click()
    tool.click("Add to my code")
    names = {"arcade": arcade, "ASSETS": tmp_path}
    exec(tool.close(), names)
    hero = names["hero"]
    assert hero.size == (8, 6) and hero.texture.image.getpixel((0, 1)) == CLEAR
    hero.update_animation(0.13)
    assert hero.texture.image.getpixel((0, 1)) == RED


def test_a_sheet_from_elsewhere_is_cut_without_changing_a_pixel(tool):
    original = (ROOT / "assets/characters.png").read_bytes()
    tool.mount("pixel-editor", original, name="characters.png")
    tool.page.get_by_text("Size and rows").click()
    for side in ("width", "height"):
        tool.page.get_by_label(f"Frame {side}").fill("40")
    tool.click("Cut into frames")
    tool.page.get_by_label("Row of the sheet").select_option(label="Row 2")
    assert "frames[12:18]" in tool.page.locator("pre").text_content()
    before, after = (Image.open(io.BytesIO(each)) for each in (original, tool.close()))
    assert after.tobytes() == before.convert("RGBA").tobytes()


def test_resizing_keeps_each_frames_drawing_in_its_middle(tool):
    tool.mount("pixel-editor", png((1, 1), "RGB", RED[:3]), name="dot.png")
    tool.click("Add frame")
    tool.page.get_by_text("Size and rows").click()
    tool.page.get_by_label("Frame width").fill("3")
    tool.click("Resize")
    assert painted(tool.close()) == {(1, 0): RED, (4, 0): RED}


@pytest.mark.parametrize(
    ("content", "why"),
    [(b"", "not a PNG"), (png((8, 8))[:40], "damaged"), (png((2000, 1)), "2000 by 1 pixels")],
    ids=["empty", "cut short", "too large"],
)
def test_a_picture_that_cannot_be_edited_is_left_alone(tool, content, why):
    tool.mount("pixel-editor", content, name="odd.png")
    assert why in tool.page.get_by_role("alert").inner_text()
    assert tool.close() is None


def test_a_sound_is_an_ordinary_wav_that_its_settings_rebuild(tool, tmp_path):
    tool.mount("sound-maker", HIT, name="ping.wav")
    tool.click("Coin")
    tool.page.get_by_role("slider", name="Pitch").press("ArrowRight")
    sound = tool.close()
    with wave.open(io.BytesIO(sound)) as file:
        samples = array("h", file.readframes(file.getnframes()))
    assert max(samples) > 5000 and abs(samples[-1]) < 50
    (tmp_path / "ping.wav").write_bytes(sound)
    loaded = pyglet.media.load(str(tmp_path / "ping.wav"), streaming=False)
    assert loaded.duration == pytest.approx(len(samples) / 22050)
    settings = tool.call("synth", "m.settingsOf(Uint8Array.from(value))", [*sound])
    assert bytes(tool.call("synth", "[...m.wavFrom(value)]", settings)) == sound
    tool.mount("sound-maker", sound, name="ping.wav")
    assert tool.page.get_by_role("slider", name="Pitch").input_value() == "69"
    edited = [*sound[:100], sound[100] ^ 1, *sound[101:]]
    assert tool.call("synth", "m.settingsOf(Uint8Array.from(value))", edited) is None


def test_the_numbers_in_an_old_link_give_the_same_sounds(tool):
    settings = [[1, shape, 55, -30, 4, 20, 26, 90, 70] for shape in range(4)]
    sounds = bytes(tool.call("synth", "value.flatMap((each) => [...m.wavFrom(each)])", settings))
    assert hashlib.sha256(sounds).hexdigest()[:16] == "1f3787daa46dc319"
    with pytest.raises(Exception, match="not the settings"):
        tool.call("synth", "m.wavFrom(value)", [1, 0, 55, 0, 0, 0, 10**6, 0, 50])


def test_undo_brings_back_a_sound_that_was_not_made_here(tool):
    tool.mount("sound-maker", HIT, name="hit.wav")
    tool.click("Jump")
    tool.click("Undo")
    assert tool.page.get_by_text("was not made here").is_visible()
    assert tool.close() == HIT


def test_the_gallery_fetches_what_is_seen_and_gives_the_line_that_loads_it(tool):
    tool.mount("gallery")
    tool.page.locator("img[src]").first.wait_for()
    assert "runtime/on-demand/zoo-0.bin" not in tool.fetched
    tool.page.get_by_role("searchbox").fill(" YAK zoo")
    tool.page.locator("label:visible img[src]").wait_for()
    assert "runtime/on-demand/zoo-0.bin" in tool.fetched
    tool.click("yak, zoo", "radio")
    tool.click("Add to my game")
    assert tool.close() == {"code": 'yak = arcade.Sprite(":resources:zoo/yak.png")'}


def test_a_file_of_the_courses_is_handed_over_once_it_can_be_fetched(tool):
    tool.mount("gallery")
    del tool.files["gallery/hit.wav"]
    tool.click("Sounds", "radio")
    tool.click("hit, the course", "radio")
    tool.page.get_by_text("could not be fetched").wait_for()
    tool.files["gallery/hit.wav"] = HIT
    tool.click("Add to my game")
    tool.page.wait_for_function("changes.length")
    assert bytes(tool.page.evaluate("[...changes[0].file.bytes]")) == HIT
    assert tool.close()["code"] == 'hit_sound = arcade.load_sound("assets/hit.wav")'


def test_any_files_name_gives_a_line_that_is_python(tool):
    names = ["class.png", "2 up.png", "勇者.png", 'a"b.png', "arcade.png"]
    for line in tool.call("python-lines", "value.map((name) => m.spriteLine(name))", names):
        assert compile(line, "main.py", "exec").co_names[:2] == ("arcade", "Sprite")
        assert not line.startswith("arcade ")


def test_a_level_keeps_its_indent_and_takes_symbols_that_the_legend_lacks(tool):
    tool.mount("level-painter", text=LEVEL, legend=LEGEND)
    tool.click("the symbol F", "radio")
    tool.press("Space")
    tool.page.get_by_text("Size and new symbols").click()
    tool.page.get_by_label("New symbol", exact=True).fill("W")
    tool.click("Add symbol")
    tool.drag((2, 1), (3, 1))
    tool.page.get_by_label("Rows").fill("4")
    tool.click("Resize")
    assert tool.close() == "\n    ....\n    F...\n    .FWW\n    ####\n    "


def test_the_far_corner_of_a_large_level_is_reached_and_undo_gives_the_very_text(tool):
    text = "\n".join(["." * 200] * 29 + ["#"])
    tool.mount("level-painter", text=text, legend=LEGEND)
    tool.press("End " + "ArrowDown " * 31 + "Space")
    assert tool.page.evaluate("changes.at(-1)").endswith("\n#" + "." * 198 + "#")
    assert tool.centre(199, 29)[0] < 683
    tool.press("Control+z")
    assert tool.close() == text


def test_levels_and_their_legend_are_found_in_a_program(tool):
    source = f'''"""Notes."""\nLEGEND = {LEGEND}\nENEMIES: dict[str, type] = {{"F": Frog}}
HELP = """\nRun.\nJump.\nWin.\n"""\nCAVE = """{LEVEL}"""\n'''
    [found] = tool.call("levels", "m.levelsIn(value)", source)
    assert (found["name"], source[found["start"] : found["end"]]) == ("CAVE", LEVEL)
    assert tool.call("levels", "m.legendIn(value)", source) == LEGEND | {"F": "Frog"}
    assert tool.call("levels", "m.levelsIn(value)", 'FULL_OF_COINS = """\nooo\nooo\n"""')


@pytest.mark.parametrize("module", ["pixel-editor", "sound-maker", "gallery", "level-painter"])
def test_a_tool_fits_half_a_small_screen_and_has_no_barriers(tool, module):
    content = png((16, 16))
    if module == "sound-maker":
        content = bytes(tool.call("synth", "[...m.wavFrom(m.PRESETS.Jump)]"))
    tool.mount(module, content, name="a", text=LEVEL, legend=LEGEND)
    assert tool.page.locator(".tool").evaluate("(tool) => tool.scrollHeight <= tool.clientHeight")
    tool.page.locator("details").evaluate_all("(all) => all.forEach((each) => each.open = true)")
    for scheme in ("dark", "light"):
        tool.page.emulate_media(color_scheme=scheme)
        assert serious_barriers(tool.page) == []
    assert not spills_sideways(tool.page)
    assert tool.close() is None
