"""What games use on the desktop, beyond the course's own needs, works in a page too."""

import ast
import io
import random
import struct

import pytest
from PIL import Image, ImageDraw

from arcade_dojo.stage import fonts
from arcade_dojo.web.runtime.player.sound_length import seconds_of
from tests.games import SILENT_MP3
from tests.kit import COURSE, lacking

PLAY = """async (files, frames) => {
  const { Player } = await import("./runtime/player.js");
  window.player ??= new Player(["arcade", "resources", "dojo"]);
  const seen = { printed: "", saved: {}, warnings: [] };
  const game = player.play(canvas, files, { main: "main.py" }, {
    timeout: 60,
    onPrint: (text) => (seen.printed += text),
    onSave: (path, content) => (seen.saved[path] = content),
    onWarning: (message) => seen.warnings.push(message),
    onFrame: () => --frames === 0 && game.stop(),
  });
  return { ...(await game.ended), ...seen };
}"""
START = "import arcade, pyglet\nwindow = arcade.Window(200, 100)\n"


def play(dojo, code, files=None, frames=2):
    seen = dojo.run(PLAY, {"main.py": f"{START}{code}\narcade.run()", **(files or {})}, frames)
    assert seen["reason"] in ("stopped", "closed"), seen["messages"]
    return seen


def ogg(samples, rate):
    """Only the headers of an Ogg Vorbis file, so no browser can decode it."""
    first = b"OggS\0\2" + bytes(22) + b"\x01vorbis" + struct.pack("<IBI", 0, 1, rate)
    return first + b"OggS\0\4" + struct.pack("<q", samples)


def test_a_sounds_length_is_read_from_its_headers():
    assert seconds_of(ogg(66_150, 44_100)) == 1.5
    tag = b"ID3\4\0\0\0\0\1\0" + b"\xff\xfb\x10\xc0" * 32
    assert seconds_of(tag + SILENT_MP3) == pytest.approx(80 * 1152 / 44_100)
    assert seconds_of(b"OggS") == seconds_of(b"") == float("inf")


@pytest.mark.slow
def test_a_player_seeks_and_goes_through_its_queue(dojo, page):
    dojo.run("""() => {
      window.starts = [];
      const start = AudioBufferSourceNode.prototype.start;
      AudioBufferSourceNode.prototype.start = function (when, offset) {
        starts.push(offset);
        start.call(this, when, offset);
      };
    }""")
    page.click("button")
    code = """
player = pyglet.media.Player()
player.queue(pyglet.media.load("tune.mp3"))
player.queue(pyglet.media.load("beep.wav", streaming=False))
player.seek(1.25)
print(player.time)
player.play()
player.push_handlers(on_eos=lambda: print("next"), on_player_eos=arcade.exit)
"""
    files = {"tune.mp3": SILENT_MP3, "beep.wav": next(COURSE.root.rglob("beep.wav")).read_bytes()}
    assert play(dojo, code, files, frames=2000)["printed"].split() == ["1.25", "next", "next"]
    assert dojo.run("() => starts") == [1.25, 0]


@pytest.mark.slow
def test_a_sound_that_cannot_be_decoded_is_named_with_the_cause(dojo):
    dojo.run("() => void (HTMLMediaElement.prototype.canPlayType = () => '')")  # as older Safari
    code = "arcade.load_sound('tune.ogg').play().push_handlers(on_eos=arcade.exit)"
    [warning] = play(dojo, code, {"tune.ogg": ogg(44_100 * 60, 44_100)}, frames=2000)["warnings"]
    assert "tune.ogg is silent. This browser cannot play Ogg files" in warning


@pytest.mark.slow
def test_on_resize_is_called_at_the_start_and_after_set_size(dojo):
    code = """
class Game(arcade.View):
    def on_resize(self, width, height):
        print(width, height)
        window.set_size(300, 150)
window.show_view(Game())
"""
    assert play(dojo, code, frames=4)["printed"].splitlines() == ["200 100", "300 150"]


@pytest.mark.slow
def test_scores_in_shelve_and_sqlite_are_saved_though_never_closed(dojo):
    code = """
import shelve, sqlite3
shelf, table = shelve.open("best"), sqlite3.connect("scores.db")
table.execute("CREATE TABLE IF NOT EXISTS scores (points)")
print(dict(shelf), table.execute("SELECT * FROM scores").fetchall())
def save(delta_time):
    shelf["見本"] = [7]
    table.execute("INSERT INTO scores VALUES (7)")
    table.commit()
arcade.schedule_once(save, 0)
"""
    from_a_desktop = {"best": b"an older Python's own format"}
    first = play(dojo, code, from_a_desktop)
    assert first["printed"] == "{} []\n"
    assert play(dojo, code, from_a_desktop | first["saved"])["printed"] == "{'見本': [7]} [(7,)]\n"


def gif(disposal, background):
    chance, frames = random.Random(disposal), []
    for number in range(3):
        frame = Image.new("RGBA", (120, 90), background)
        for _ in range(6000):  # enough to fill the table of codes
            place = chance.randrange(10 * number, 100), chance.randrange(80)
            ImageDraw.Draw(frame).point(place, (chance.randrange(0, 250, 4), 60 * number, 9, 255))
        frames.append(frame)
    options = {"append_images": frames[1:], "duration": [50, 100, 200], "disposal": disposal}
    frames[0].save(file := io.BytesIO(), "GIF", save_all=True, **options)
    return file.getvalue()


@pytest.mark.slow
def test_animated_gifs_have_the_frames_that_pillow_gives(dojo, tmp_path):
    files = {
        f"{disposal}{alpha}.gif": gif(disposal, (0, 0, 200, alpha))
        for disposal in (1, 2, 3)
        for alpha in (0, 255)
    }
    Image.linear_gradient("L").save(file := io.BytesIO(), "GIF", interlace=True)
    files["still.gif"] = file.getvalue()
    code = """
import zlib, PIL.Image
def seen(image):
    grey = PIL.Image.new("RGBA", image.size, (99, 99, 99, 255))
    return zlib.crc32(PIL.Image.alpha_composite(grey, image).tobytes())
found = {"still": seen(arcade.load_texture(folder + "still.gif").image)}
for name in ("10", "1255", "20", "2255", "30", "3255"):
    frames = arcade.load_animated_gif(f"{folder}{name}.gif").animation.keyframes
    found[name] = [(frame.duration, seen(frame.texture.image)) for frame in frames]
"""
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    exec(f"import arcade\n{code}", desktop := {"folder": f"{tmp_path}/"})
    printed = play(dojo, f"folder = ''\n{code}print(found)", files)["printed"]
    assert ast.literal_eval(printed) == desktop["found"]


@pytest.mark.slow
def test_easing_gives_the_numbers_of_arcade_3(dojo):
    pytest.importorskip("arcade.easing")
    code = """
from arcade import easing
found = []
for name in dir(easing):
    if name.startswith(("ease_in", "ease_out", "linear", "smoothstep")):
        curve = {"ease_function": getattr(easing, name)}
        across, _ = easing.ease_position((1, 2), (31, 42), rate=50, **curve)
        turn = easing.ease_angle(10, 300, time=1, **curve)
        for _ in range(4):
            found += [*easing.ease_update(across, 0.3), *easing.ease_angle_update(turn, 0.3)]
found = [round(float(number), 4) for number in found]
"""
    exec(code, desktop := {})
    assert ast.literal_eval(play(dojo, f"{code}print(found)")["printed"]) == desktop["found"]


@pytest.mark.slow
def test_japanese_letters_and_underscores_are_drawn_and_not_boxes(dojo):
    if not fonts.can_draw(fonts.JAPANESE):
        lacking("a Japanese font")
    code = """
def picture(letter):
    window.clear()
    arcade.Text(letter, 20, 20, font_size=30).draw()
    return arcade.get_image().tobytes()
print(len({picture(letter) for letter in "あ日本_ "}))
"""
    assert play(dojo, code)["printed"] == "5\n"


@pytest.mark.slow
def test_a_sprite_with_more_depth_is_in_front(dojo):
    code = """
sprites = arcade.SpriteList()
for depth, color in ((5, (255, 0, 0)), (1, (0, 0, 255))):
    sprites.append(arcade.SpriteSolidColor(40, 40, 50, 50, color))
    sprites[-1].depth = depth
window.clear()
with window.ctx.enabled(window.ctx.DEPTH_TEST):
    sprites.draw()
print(*arcade.get_image().getpixel((50, 50))[:3])
"""
    assert play(dojo, code)["printed"] == "255 0 0\n"
