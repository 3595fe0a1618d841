"""Which files on a disk are the game."""

import os

import pytest

from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.naming import Speller
from arcade_dojo.course.work import Work, unpack
from arcade_dojo.projects import packing
from tests.kit import COURSE


def pack(root, files, what="."):
    unpack({name: text.encode() for name, text in files.items()}, root)
    choose = packing.of_folder if what == "." else packing.of_file
    return choose(root / what, Work("", {}), COURSE)


def test_a_folder_goes_whole_but_for_what_is_no_part_of_a_game(tmp_path):
    kept = ["main.py", "art/hero.png", "levels/1.txt", "unused.py", "gold.py"]
    spare = [".env", "main.py~", "main.py.bak", "main copy.py", "main - Copy (2).py", "project.txt"]
    spare += ["art/.DS_Store", "old.zip", "main.py.orig"]
    folders = [".git/config", "__pycache__/a.pyc", "mine/pyvenv.cfg", "snake/conda-meta/x"]
    folders += ["backup/main.py", "page/index.html", "page/source/main.py"]
    game = pack(tmp_path, dict.fromkeys(kept + spare + folders, ""))
    assert sorted(game.files) == sorted(kept)
    assert set(game.left_out) == {*spare, *(name.split("/")[0] + "/" for name in folders)}


@pytest.mark.skipif(os.name == "nt", reason="a link needs an administrator")
def test_a_link_is_not_followed_out_of_the_folder(tmp_path):
    unpack({"diary.txt": b"secret", "game/main.py": b""}, tmp_path)
    (tmp_path / "game/notes.txt").symlink_to(tmp_path / "diary.txt")
    game = pack(tmp_path / "game", {})
    assert (list(game.files), game.left_out) == (["main.py"], ("notes.txt",))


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
        ({"main.py": "import a", "a.py": "\nif"}, ".", r"cannot read a\.py, line 2"),
        ({"a.py": "import main", "main.py": ""}, "a.py", r"rename your main\.py"),
        ({"a.png": ""}, "a.png", "not a Python file"),
        ({"main.py": "", "a": "", "b": "", "c": ""}, ".", "over the limit of 3 files"),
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
