"""Advice on files, sounds, maps and modules is true of the game, and of where it runs."""

import os
import unicodedata

import pyglet.media
import pytest

from arcade_dojo import search_path
from arcade_dojo.assets import UnknownAssetError, asset
from arcade_dojo.checking.advice.explain import explain
from arcade_dojo.checking.job import lay_out
from arcade_dojo.checking.program import Program
from arcade_dojo.course.work import Work, unpack
from tests.games import GAMES, SILENT_MP3
from tests.kit import COURSE, FIRST

FORMS = pytest.mark.parametrize(("stored", "typed"), [("NFC", "NFD"), ("NFD", "NFC")])


def advice_on(folder, source, for_page=False):
    program = Program(source, "mine", folder / "main.py")
    with pytest.raises(Exception) as raised:
        exec(program.code, {})
    return "\n".join(explain(raised.value, program, for_page=for_page).sentences())


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        ("ModuleNotFoundError(name='_tkinter')", "arcade.gui"),
        ("ModuleNotFoundError(name='pymunk')", "no pymunk"),
        ("ModuleNotFoundError(\"The module 'pandas' is not installed.\\nUse micropip\")", "cannot"),
        ("ModuleNotFoundError(name='numpy')", "made without numpy"),
        ('RuntimeError("can\'t start new thread")', "no threads"),
        ("FileNotFoundError(2, 'No such file', 'hero.png')", "the game's folder"),
    ],
)
def test_a_page_speaks_of_a_page(tmp_path, error, advice):
    said = advice_on(tmp_path, f"error = {error}\nraise error", for_page=True)
    assert advice in said
    assert not any(untrue in said for untrue in ("exercise.py", "chapter", "pip"))


def test_a_game_of_ones_own_hears_nothing_of_chapters_or_pages(tmp_path):
    said = advice_on(tmp_path, "import helpres")
    assert ("beside main.py" in said, "chapter" in said, "page" in said) == (True, False, False)


def test_a_sound_that_cannot_be_decoded_is_not_called_missing(tmp_path, monkeypatch):
    def no_decoder(filename, **options):
        raise pyglet.util.DecodeException("No decoders available")

    for name in ("load", "load_audio"):
        monkeypatch.setattr(pyglet.media, name, no_decoder, raising=False)
    (song := tmp_path / "song.mp3").write_bytes(SILENT_MP3)
    said = advice_on(tmp_path, f"import arcade; arcade.load_sound({str(song)!r})")
    assert "no decoder for .mp3" in said
    assert not any(untrue in said for untrue in ("no such file", "NotFound"))


def test_off_screen_such_a_sound_costs_no_marks(checker):
    code = FIRST.solution.read_bytes() + b"\narcade.play_sound(arcade.load_sound('song.ogg'))\n"
    work = Work.of(FIRST, code)
    work = Work(FIRST.name, {**work.files, f"chapters/{FIRST.name}/song.ogg": b"OggS" + bytes(99)})
    assert checker.check(FIRST, work).passed


def test_a_map_without_its_picture_names_both(tmp_path, opengl):
    unpack({"maps/cave.tmj": GAMES["cave_map"].files["maps/level1.tmj"]}, tmp_path)
    said = advice_on(
        tmp_path, f"import arcade; arcade.load_tilemap({str(tmp_path)!r} + '/maps/cave.tmj')"
    )
    assert ("cave.tmj uses the picture 岩.png" in said, "return" in said) == (True, False)


@pytest.fixture
def assets(tmp_path, monkeypatch):
    monkeypatch.setattr(search_path, "_chosen", search_path.SearchPath((tmp_path,)))
    return tmp_path / "assets"


def test_a_folders_capitals_count_even_where_the_system_ignores_them(assets):
    unpack({"art/x.png": b""}, assets)
    assert asset("art/x.png") == asset("art\\x.png") == assets / "art/x.png"
    with pytest.raises(UnknownAssetError, match=r'Did you mean "art/x\.png"'):
        asset("Art/x.png")


@FORMS
def test_an_asset_is_found_however_its_accents_are_stored(assets, stored, typed):
    unpack({unicodedata.normalize(stored, "ゲーム/café.png"): b"mine"}, assets)
    assert asset(unicodedata.normalize(typed, "ゲーム/café.png")).read_bytes() == b"mine"


@FORMS
def test_so_is_a_picture_beside_an_exercise(tmp_path, stored, typed):
    stored, typed = (unicodedata.normalize(form, "背景が2.png") for form in (stored, typed))
    work = Work.of(FIRST, f"load('{typed}')".encode())
    work = Work(FIRST.name, {**work.files, f"chapters/{FIRST.name}/{stored}": b""})
    job = lay_out(work, COURSE, tmp_path, for_marks=True)
    assert typed in os.listdir(os.path.dirname(job.file))  # noqa: PTH120, PTH208
