"""The pictures and sounds in assets/ are what make.py makes, and keep to one palette."""

import runpy
import struct
import subprocess
import sys
import wave
import zlib
from pathlib import Path

import pytest
from PIL import Image

pytestmark = pytest.mark.one_python
ASSETS = Path(__file__).parents[1] / "assets"
BESIDE = "tub.png fish.png scoop.png cat.png splash.wav chime.wav"  # a student may add their own
FILES = {path.name: path for path in [*ASSETS.glob("*.png"), *ASSETS.glob("*.wav")]}
FILES |= {name: ASSETS.parent / "chapters/ch07_goldfish" / name for name in BESIDE.split()}
PICTURES = sorted(name for name in FILES if name.endswith(".png"))
MUSIC, MAP = "road_music.wav", "road_map.json"
SOUNDS = sorted(name for name in FILES if name.endswith(".wav") and name != MUSIC)


@pytest.fixture(scope="module")
def remade(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("assets")
    subprocess.run([sys.executable, "-B", ASSETS / "make.py", "--out", folder], check=True)
    return folder


def picture(path: Path) -> Image.Image:
    with Image.open(path) as image:
        loaded: Image.Image = image.copy()
    return loaded


def samples(path: Path) -> tuple[int, ...]:
    with wave.open(str(path)) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, 22050)
        count = file.getnframes()
        return struct.unpack(f"<{count}h", file.readframes(count))


@pytest.mark.slow
def test_the_script_makes_exactly_the_committed_files(remade: Path) -> None:
    assert {path.name for path in remade.iterdir()} == {*PICTURES, *SOUNDS, MUSIC, MAP}


@pytest.mark.slow
def test_the_script_reproduces_every_picture(remade: Path) -> None:
    assert [name for name in PICTURES if picture(remade / name) != picture(FILES[name])] == []


@pytest.mark.slow
def test_the_script_reproduces_every_sound(remade: Path) -> None:
    for name in SOUNDS:
        pairs = zip(samples(remade / name), samples(FILES[name]), strict=True)
        # Maths libraries may round a sine differently.
        assert max(abs(new - old) for new, old in pairs) <= 1, name


@pytest.mark.slow
def test_the_script_reproduces_the_map(remade: Path) -> None:
    assert (remade / MAP).read_bytes().split() == (ASSETS / MAP).read_bytes().split()


@pytest.mark.slow
def test_the_music_is_reproduced_and_is_gentle_and_small_and_loops_in_silence(remade: Path) -> None:
    new, old = ((folder / MUSIC).read_bytes() for folder in (remade, ASSETS))
    assert max(abs(a - b) for a, b in zip(new, old, strict=True)) <= 1
    sound = [byte - 128 for byte in old[44:]]  # after the header, 8 bits to a sample
    assert sound[0] == sound[-1] == 0
    assert 0.1 < max(map(abs, sound)) / 128 < 0.4
    assert len(zlib.compress(old)) < 50_000  # every reader of the book downloads it


@pytest.mark.parametrize("name", [name for name in PICTURES if name != "lcd_font.png"])
def test_every_visible_pixel_is_in_the_palette(name: str) -> None:
    palette = runpy.run_path(str(ASSETS / "studio" / "palette.py"))
    allowed = set(palette["PALETTE"].values())
    if name == "characters.png":
        allowed.add(palette["KEY"])
    pixels = set(struct.iter_unpack("4B", picture(FILES[name]).convert("RGBA").tobytes()))
    assert {pixel[:3] for pixel in pixels if pixel[3]} <= allowed


def test_all_of_the_heros_cells_differ() -> None:
    sheet = picture(ASSETS / "characters.png")
    corners = [(x, y) for x in range(0, 200, 40) for y in range(0, 200, 40)]
    assert len({sheet.crop((x, y, x + 40, y + 40)).tobytes() for x, y in corners}) == 25


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_is_gentle_and_starts_and_ends_in_silence(name: str) -> None:
    sound = samples(FILES[name])
    assert sound[0] == sound[-1] == 0
    assert 0.1 < max(map(abs, sound)) / 32767 < 0.4
