"""The text's own code blocks, run in a page."""

import ast
import re

import pytest

from arcade_dojo.web.examples import groundwork, runs_in_page
from tests.kit import COURSE, FIRST, ROOT


def blocks_of(chapter):
    path = ROOT / "notebooks" / "text" / chapter.notebook_name.replace(".ipynb", ".md")
    return re.findall(r"(?ms)^```python[^\n]*\n(.*?)^```", path.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("code", "runs"),
    [
        ("print(game.SPEED)", True),
        ("def f(): pass\nfigures.show(f)", True),
        ("figures.show(game)", False),
        ("lesson.task('walk')", False),
        ("strip = figures.atlas('strip')", False),
        ("import matplotlib.pyplot as plt", False),
        ("from arcade_dojo.book import open_chapter", False),
        ("%task walk", False),
    ],
)
def test_which_blocks_run_in_a_page(code, runs):
    assert runs_in_page(code) == runs


@pytest.mark.parametrize(
    ("code", "needed"),
    [
        ("print(1)", ""),
        ("random.random()", "import random"),
        ("roll()", "import random\ndef roll():\n    return random.random()"),
        ("print(stars)", "stars = []\nstars.append(2)"),
        ("stars = [3]\nprint(stars)", ""),
        ("stars += [3]", "stars = []\nstars.append(2)"),
        ("[slow for slow in 'ab']", ""),
    ],
)
def test_only_what_a_block_needs_of_the_earlier_ones_is_run(code, needed):
    earlier = [
        "import random\nslow = sum(range(10**9))",
        "stars = [1]",
        "def roll():\n    return random.random()\nprint(roll())",
        "stars = []\nstars.append(2)\nfigures.sky(stars)",
    ]
    assert "\n".join(map(ast.unparse, groundwork(ast.parse(code), earlier))) == needed


@pytest.mark.slow
@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda c: c.name)
def test_every_block_that_is_offered_runs(dojo, chapter):
    blocks = blocks_of(chapter)
    offered = [n for n, code in enumerate(blocks) if runs_in_page(code)]
    assert offered
    for n in offered:
        outputs = dojo.example(chapter.name, blocks[n], blocks[:n])
        assert [each for each in outputs if each["kind"] == "error"] == [], blocks[n]


@pytest.mark.slow
def test_prints_tables_pictures_and_the_last_value_come_in_order(dojo):
    code = """
print("width", game.WIDTH)
table(["n"], [[1], [2]])
figures.blur(game)
still(sheet.image.crop((0, 0, 4, 4)), "A corner.")
sheet.size
"""
    earlier = ["import arcade\nsheet = arcade.load_texture(game.asset('mark.png'))\nprint('old')"]
    text, table, note, picture, value = dojo.example(FIRST.name, code, earlier)
    assert (text["text"], value["text"]) == ("width 640\n", "(32, 32)\n")
    assert (table["header"], table["rows"]) == (["n"], [["1"], ["2"]])
    assert "Matplotlib" in note["text"]
    assert (picture["png"][:4], picture["alt"]) == (b"\x89PNG", "A corner.")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "figure", "old", "new"),
    [(2, "three_at_a_time", " + quads[3]", ""), (7, "x_ray", "color.GREEN", "color.RED")],
)
def test_a_figure_that_needs_no_matplotlib_follows_the_edit(dojo, number, figure, old, new):
    chapter = COURSE.chapter(number)
    blocks = blocks_of(chapter)
    (n,) = (n for n, code in enumerate(blocks) if f"figures.{figure}(" in code)
    (before,) = dojo.example(chapter.name, blocks[n], blocks[:n])
    (after,) = dojo.example(chapter.name, blocks[n].replace(old, new), blocks[:n])
    assert before["png"] != after["png"]


@pytest.mark.slow
def test_a_block_that_only_defines_a_function_says_how_to_try_it(dojo):
    (note,) = dojo.example(FIRST.name, "def double(n):\n    return 2 * n", [])
    assert note["text"].startswith("That defines `double`. To try it, call it")


@pytest.mark.slow
def test_an_error_comes_after_the_prints_with_its_line_in_the_block(dojo):
    text, error = dojo.example(FIRST.name, "speed = 1\nprint(speed)\nsped", [])
    assert (text["text"], error["line"]) == ("1\n", 3)
    assert error["messages"][-1] == "Did you mean `speed`?"
    assert dojo.example(FIRST.name, "x = 1\nx +", [])[0]["line"] == 2


@pytest.mark.slow
def test_endless_printing_is_cut_short(dojo):
    text, _, error = dojo.example(FIRST.name, "while True: print('again' * 20)", [])
    assert len(text["text"]) == 20_000
    assert "`print` inside a loop" in error["messages"][-1]
