"""Which files on a disk are the game."""

import json
import os
import unicodedata
from pathlib import Path

import pytest

from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.game_files.naming import Speller
from arcade_dojo.course.game_files.needs import Why
from arcade_dojo.course.work import Work, unpack
from arcade_dojo.projects import packing
from tests.kit import COURSE


def pack(root, files, what=".", also=()):
    unpack({name: text.encode() for name, text in files.items()}, root)
    choose = packing.of_folder if what == "." else packing.of_file
    return choose(root / what, Work("", {}), COURSE, also)


def left_out(game):
    return {each.name: each.why for each in game.left_out}


def test_code_art_sound_fonts_and_maps_go_and_all_else_is_named(tmp_path):
    kept = ["main.py", "art/hero.png", "unused.py", "gold.py", "a.ttf", "a.tmj", "b/a.ogg"]
    kept += ["assets/env/tree.png", "art/build/tower.png"]
    spare = [".env", "main.py~", "main.py.bak", "main copy.py", "main - Copy (2).py", "project.txt"]
    spare += ["old.zip", "main.py.orig", "secrets.json", "id_rsa", "grades.xlsx", "clip.png"]
    spare += ["backup/main.py", "build/main/art/hero.png"]
    folders = [".git/config", "env/pyvenv.cfg", "snake/conda-meta/x"]
    folders += ["page/index.html", "page/source/main.py"]
    litter = ["art/.DS_Store", "__pycache__/a.pyc", ".dojo-game.json"]
    game = pack(tmp_path, dict.fromkeys(kept + spare + folders + litter, ""))
    assert sorted(game.files) == sorted(kept)
    assert set(left_out(game)) == {*spare, *(name.split("/")[0] + "/" for name in folders)}


@pytest.mark.parametrize(
    ("code", "name", "is_packed"),
    [
        ("open('words.txt')", "words.txt", True),
        ("open('words.txt'", "words.txt", True),
        ("open(HERE / 'levels' / f'{n}.csv')", "levels/12.csv", True),
        ("os.listdir('levels')", "levels/first", True),
        ("load('build/tower.png')", "build/tower.png", True),
        ("import enemy_old", "enemy_old.py", True),
        ("os.listdir('art')", "art/grades.xlsx", False),
        ("keys = ['i', 'd', '_', 'r', 's', 'a']", "id_rsa", False),
        ("# open('secrets.json')", "secrets.json", False),
        ("open('scores.json')", "private/scores.json", False),
    ],
)
def test_any_other_file_goes_only_if_the_game_names_it(tmp_path, code, name, is_packed):
    tool = {"upload.py": "open('secrets.json')", "art/a.png": ""}  # which the game never imports
    game = pack(tmp_path, {"main.py": code, name: "", **tool})
    assert (name in game.files, name in left_out(game)) == (is_packed, not is_packed)


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ('"walk_" + str(i).zfill(4) + ".png"', "walk_0007.png"),
        ('f"frames/{i:04d}.png"', "frames/0007.png"),
        ('"shot%06d.png" % i', "shot000007.png"),
        ('"assets/env/tree.png"', "assets/env/tree.png"),
        ('"maps/a.tmj"', "tiles/\u8349.png"),
    ],
)
def test_one_program_takes_its_frames_and_its_maps_pictures(tmp_path, code, name):
    level = json.dumps({"image": "../tiles/\u8349.png"}).replace("/", "\\/")
    assert (
        name in pack(tmp_path, {"a.py": f"x = {code}", name: "", "maps/a.tmj": level}, "a.py").files
    )


@pytest.mark.parametrize("on_disk", ["NFC", "NFD"])
@pytest.mark.parametrize("in_code", ["NFC", "NFD"])
def test_an_accent_is_packed_in_the_form_that_the_code_has(tmp_path, on_disk, in_code):
    typed, stored = (unicodedata.normalize(form, "ゲーム/café.txt") for form in (in_code, on_disk))
    game = pack(tmp_path, {"main.py": f"open('{typed}')", stored: ""})
    assert set(game.files) == {"main.py", typed}


def test_with_adds_a_file_or_a_folder_of_the_games_own(tmp_path):
    files = dict.fromkeys(["main.py", ".config", "text/a.md", "text/.git/x", "../b.txt"], "")
    game = pack(tmp_path / "game", files, also=[Path(".config"), tmp_path / "game/text"])
    assert sorted(game.files) == [".config", "main.py", "text/a.md"]
    for path, complaint in (("../b.txt", "not inside"), ("c.txt", "no such file")):
        with pytest.raises(DojoError, match=complaint):
            pack(tmp_path / "game", {}, also=[Path(path)])


@pytest.mark.skipif(os.name == "nt", reason="a link needs an administrator")
@pytest.mark.parametrize("what", [".", "main.py"])
def test_no_link_is_followed_even_if_the_game_names_it(tmp_path, what):
    unpack({"home/diary.txt": b"", "home/a.png": b"", "home/b.py": b"", "game/x": b""}, tmp_path)
    links = {"notes.txt": "home/diary.txt", "art": "home", "b.py": "home/b.py"}
    for name, target in links.items():
        (tmp_path / "game" / name).symlink_to(tmp_path / target)
    files = {"main.py": "import b, art.b; open('notes.txt'), open('a.tmj')", "a.tmj": '"art/a.png"'}
    game = pack(tmp_path / "game", files, what)
    assert {*game.files, *game.spare} == {*files, "x"}
    assert left_out(game) == dict.fromkeys(["notes.txt", "art/", "b.py"], Why.LINK) | {
        "x": Why.UNUSED
    }
    with pytest.raises(DojoError, match="no link is followed"):
        pack(tmp_path / "game", {}, what, also=[Path("art/diary.txt")])


def test_a_file_takes_only_what_it_names(tmp_path):
    code = '''"""See diary.txt."""
import os, helpers
from parts.enemy import Enemy
ART = Path(__file__).parent / "art"
walk = [ART / f"walk{n}.png" for n in range(2)]
faces = [f"{who}.jpg" for who in ["cat"]]
load("maps/one.tmx"), os.listdir("music"), open(".env"), open("../above.txt")
'''
    named = {
        "helpers.py": "SOUND = './beep.wav'",
        "parts/__init__.py": "",
        "parts/enemy.py": "from . import brain",
        "parts/brain.py": "",
        "maps/one.tmx": '<tileset source="../tiles/set.tsx"/> <a b="../../above.txt"/>',
        "tiles/set.tsx": '<image source="grass.png"/>',
    }
    named |= dict.fromkeys(["beep.wav", "art/walk0.png", "art/walk1.png", "cat.jpg"], "")
    named |= dict.fromkeys(["tiles/grass.png", "music/song.ogg"], "")
    others = ["diary.txt", "homework.py", "main.py", "art/selfie.png", "20240101.jpg", "me.jpg"]
    others += [".env", "../above.txt", "parts/unused.py", "tiles/other.png", "taxes/beep.wav"]
    game = pack(tmp_path / "desk", {"run.py": code, **named, **dict.fromkeys(others, "")}, "run.py")
    assert sorted(game.files) == sorted(["main.py", *named])
    assert (game.files["main.py"], game.entry) == (code.encode(), "run.py")


def test_a_file_that_uses_the_course_gets_its_own_copy(tmp_path):
    code = "from arcade_dojo.assets import asset\nasset('space.png')\n"
    game = pack(tmp_path, {"mine.py": code}, "mine.py")
    assert sorted(game.files) == ["assets/__init__.py", "assets/space.png", "main.py"]
    assert b"arcade_dojo" not in game.files["main.py"]


@pytest.mark.parametrize(
    ("code", "title"),
    [
        ("arcade.Window(1, 2, 'Moon <b>')", "Moon <b>"),
        ("T = 'Pong'\nclass G:\n def f(s): super().__init__(title=T)", "Pong"),
        ("arcade.Window(1, 2)", "Space race"),
    ],
)
def test_the_title_is_the_windows_or_else_the_files(tmp_path, code, title):
    assert pack(tmp_path, {"space_race.py": code}, "space_race.py").title == title


@pytest.mark.parametrize(
    ("files", "what", "complaint"),
    [
        ({"pong.py": ""}, ".", r"has no main\.py.*pong\.py"),
        ({"a.py": "import main", "main.py": ""}, "a.py", r"rename your main\.py"),
        ({"a.png": ""}, "a.png", "not a Python file"),
        ({"main.py": "", "a.py": "", "b.py": "", "c.py": ""}, ".", "over the limit of 3 files"),
    ],
)
def test_what_cannot_be_shared_is_refused_in_words(tmp_path, monkeypatch, files, what, complaint):
    monkeypatch.setattr(packing, "MAX_FILES", 3)
    with pytest.raises(DojoError, match=complaint):
        pack(tmp_path, files, what)


@pytest.mark.parametrize("string", ["a/b{}.png", "a/b%02d.png", ":mine:/a/b07.png", r"A\B07.PNG"])
def test_a_path_is_known_however_it_is_spelled(string):
    speller = Speller([string])
    assert speller.spells("a/b07.png")
    assert speller.leads_into("a")
    assert not speller.spells("a/c07.png")
    assert not speller.leads_into("c")
