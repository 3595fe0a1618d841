"""What an author is told beforehand will not work in a page."""

import pytest

from arcade_dojo.course.starters import reference
from arcade_dojo.course.work import Work
from arcade_dojo.projects.game import Game, of_chapter
from arcade_dojo.web.sharing.obstacles import obstacles
from tests.kit import COURSE


def found_in(code):
    files = {"main.py": b"import helpers", "helpers.py": f"\n{code}".encode()}
    return obstacles(Game("", files | {"art/hero.png": b"", "unused.py": b"import scipy"}))


@pytest.mark.parametrize(
    ("code", "what", "why"),
    [
        ("import pymunk", "pymunk", "no pymunk"),
        ("arcade.PymunkPhysicsEngine()", "PymunkPhysicsEngine", "no pymunk"),
        ("from scipy.linalg import norm, inv", "scipy", "cannot install"),
        ("arcade.run(); print(1); save(best)", "save()", "after `arcade.run()`"),
        (r"open('C:\\games\\best.txt')", r"C:\games\best.txt", "this computer only"),
        ("arcade.get_controllers()", "get_controllers", "controllers"),
        ("from threading import Thread", "threading", "no threads"),
        ("def on_close(self): save(best)", "on_close", "never called"),
        ("with shelve.open(f) as db: arcade.run()", "with", "before the first frame"),
        ("pyglet.media.synthesis.Sine(1)", "media.synthesis", "sound files only"),
        ("pyglet.gl.glLineWidth(2)", "glLineWidth", "no OpenGL"),
        ("import tkinter", "tkinter", "not in a page"),
        ("import smtplib", "smtplib", "not in a page"),
        ("from urllib import request", "urllib.request", "network"),
        ("name = input('Who?')", "input()", "no terminal"),
        ("ctx.program(geometry_shader=G)", "geometry_shader", "WebGL 2"),
        ("from PIL import ImageFilter; ImageFilter.BLUR", "ImageFilter.BLUR", "Pillow"),
        ("import PIL.Image; a = PIL.Image.open(f); a.copy().rotate(9)", "Image.rotate", "Pillow"),
        ("from PIL import ImageDraw as D; d = D.Draw(a); d.text()", "ImageDraw.text", "Pillow"),
        ("from PIL.Image import effect_noise", "Image.effect_noise", "Pillow"),
        ("from PIL import Image; Image.open(f).resize((1, 1))", "resize", "NEAREST"),
        ("load('C:/Users/me/hero.png')", "C:/Users/me/hero.png", "this computer only"),
        ("load('../hero.png')", "../hero.png", "no such file"),
        ("load(HERE / 'Hero.png')", "Hero.png", "called art/hero.png"),
        (r"load('art\\hero.png')", r"art\hero.png", "needs /"),
    ],
)
def test_each_is_told_once_with_its_line(code, what, why):
    (found,) = found_in(code)
    assert (found.file, found.line, found.what) == ("helpers.py", 2, what)
    assert why in found.why


@pytest.mark.parametrize(
    "code",
    [
        "import arcade.gui, random, json, pyglet.math, numpy, shelve, sqlite3",
        "arcade.run(); print(best); db.close(); sys.exit()",
        "engine.run(); save()",
        "def on_close(self): print('Bye'); super().on_close()",
        "from pyglet.gl import GL_NEAREST; from arcade import easing; player.seek(0)",
        "from PIL import Image; a = Image.new(m, s); a.paste(a.crop(b)); a.width; v.rotate(1)",
        "from PIL import Image; Image.open(f).transpose(Image.FLIP_LEFT_RIGHT)",
        "arcade.PhysicsEnginePlatformer(); self.input()",
        "load('art/hero.png'), load(f'{a}_idle.png'), load(a + '_b.png'), load(':resources:a.png')",
    ],
)
def test_what_works_is_not_warned_of(code):
    assert found_in(code) == []


@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda chapter: chapter.name)
@pytest.mark.one_python
def test_no_finished_chapter_is_warned_of(chapter):
    game = of_chapter(Work.of(chapter, reference(chapter).encode()), COURSE)
    assert obstacles(game) == []
