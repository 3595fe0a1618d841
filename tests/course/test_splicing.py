import ast
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arcade_dojo.course.editing.splicing import function_text, merge, splice
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.source import decode
from arcade_dojo.course.starters import reference, starter
from tests.kit import COURSE, FIRST

GAME = '''\
"""A small game, which a test can run."""

import math

WIDTH, HEIGHT = 640, 480  # the screen


def label():
    return max("a", "b")


def walk(x=0):
    # TODO
    return x


# The rest is the game.


class Hero:
    def __init__(self):
        self.size = 3

    def touches(self):
        return False

    def body(self):
        return math.floor(WIDTH)
'''
WALK = FIRST.task("walk")
TOUCHES = replace(FIRST.task("touches"), function="Hero.touches")


def saved(draft, task=WALK, onto=GAME):
    return decode(splice(onto.encode(), task, draft, GAME))


def run(source, **names):
    exec(source, names)
    return names


@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda c: c.name)
@pytest.mark.slow
@pytest.mark.platform
def test_saving_every_task_in_turn_makes_the_solution(chapter):
    content, solution = starter(chapter).encode(), reference(chapter)
    for task in chapter.tasks:
        content = splice(content, task, function_text(solution, task))
    kept = [line for line in solution.split("\n") if not line.endswith("# SOLUTION ONLY")]
    assert decode(content).split("\n") == kept


# Each helper's lines, and a term by which the function uses it.
HELPERS = [
    ("import cmath", "cmath.e"),
    ("import math", "math.pi"),
    ("from math import tau as turn", "turn"),
    ("PAD = {n}", "PAD"),
    ("base = {n}; print('tried')\ntwice = base * 2", "twice"),
    ("table = []\nfor step in range({n}):\n    table.append(step)", "len(table)"),
    ("# How far.\ndef gap():\n    return {n}\n    # No further.", "gap()"),
    ("class Box:\n    side = {n}", "Box.side"),
    ('TEXT = """{n}\n  # text\n"""', "len(TEXT)"),
]
TRIES = [
    "print('tried', {call})",
    "result = [{call}]\nnew_x = result[0]\nprint('tried', new_x)",
    "WIDTH = 100",
    "label = 'x'",
    "max = 5",
    "math.floor = None if False else math.floor",
    "# A look.\nfor n in range(2):\n    print('tried', n)",
    "import statistics\ndef demo():\n    return {call}\nprint('tried', demo())",
]


@st.composite
def drafts(draw, task):
    """A cell, the part of it that defines things, and the comments round its function."""
    chosen = draw(st.lists(st.sampled_from(HELPERS), unique=True, max_size=4))
    helpers = [code.format(n=draw(st.integers(1, 3))) for code, _ in chosen]
    cut = draw(st.integers(0, len(helpers)))
    before, after = (draw(st.sampled_from(["", f"# {side} é\n"])) for side in ("Over", "Under"))
    indent = draw(st.sampled_from(["    ", "  ", "\t"]))
    total = " + ".join(["HEIGHT", 'len("""a\n b""")', *(term for _, term in chosen)])
    name, call = ("walk(x=0)", "walk()") if task is WALK else ("touches(self)", "touches(None)")
    function = f"{before}def {name}:\n{indent}return {total}  # all\n{after}"
    tries = [each.format(call=call) for each in draw(st.lists(st.sampled_from(TRIES), max_size=3))]
    gap = draw(st.sampled_from(["\n", "\n\n\n"]))
    defining = gap.join([*helpers[:cut], function, *helpers[cut:]])
    comments = [line for line in (before + after).split("\n") if line]
    return gap.join([defining, *tries]), f"HEIGHT = 480\n{defining}\nanswer = {call}", comments


@pytest.mark.parametrize("task", [WALK, TOUCHES], ids=lambda task: task.id)
@settings(max_examples=25)
@given(data=st.data(), ending=st.sampled_from(["\n", "\r\n"]))
def test_a_save_writes_what_the_cell_means_and_nothing_else(task, data, ending):
    content = GAME.replace("\n", ending).encode()
    given_lines = [line for line in GAME.split("\n") if line.strip()]
    for line in function_text(GAME, task).split("\n"):
        given_lines.remove(line if task is WALK else f"    {line}")
    for _ in range(2):  # the second draft lands on whatever the first one left
        draft, meaning, comments = data.draw(drafts(task))
        before, merged = run(decode(content)), merge(content, task, draft, GAME)
        content, text = merged.content, decode(merged.content)
        game = run(text)

        answer = game["walk"]() if task is WALK else game["Hero"]().touches()
        assert answer == run(meaning)["answer"]
        assert all(text.count(comment) == 1 for comment in comments)

        remaining = iter(text.split("\n"))
        assert all(line in remaining for line in given_lines)
        assert (game["WIDTH"], game["label"](), game["Hero"]().body()) == (640, "b", 640)
        assert "tried" not in text
        assert not {"result", "new_x", "max", "n", "demo", "statistics"} & set(game)
        assert content.count(b"\n") == content.count(ending.encode())

        listed = " ".join(change.name for change in merged.changes)
        assert all(name in listed for name in set(game) - set(before))
        assert merged.try_out.count("tried") == draft.count("tried")
        ast.parse(merged.try_out)

        again = merge(content, task, draft, GAME)
        assert (again.content, again.changes) == (content, ())


def test_try_out_lines_keep_their_numbers_and_the_game_keeps_its_names():
    draft = "def walk():\n    return WIDTH\n\n# Try.\nWIDTH = 100\nresult = walk()\nx = result[0]"
    merged = merge(GAME.encode(), WALK, draft, GAME)
    assert merged.try_out == "\n\n\n\nWIDTH = 100\nresult = walk()\nx = result[0]"
    assert merged.game_names == ("WIDTH",)
    assert [change.name for change in merged.changes] == ["walk"]


@pytest.mark.parametrize(
    ("draft", "task", "refusal"),
    [
        ("WIDTH = 1\ndef walk(): return WIDTH", WALK, "Line 1 would change `WIDTH`"),
        ("def walk(): return label()\ndef label(): pass", WALK, "Line 2 would change `label`"),
        ("def max(): pass\ndef walk(): return max()", WALK, "would change `max`"),
        ("import cmath as math\ndef walk(): return math.e", WALK, "would change `math`"),
        ("def body(self): pass\ndef touches(self): self.body()", TOUCHES, "`Hero.body`"),
        ("def size(self): pass\ndef touches(self): self.size()", TOUCHES, "`Hero.size`"),
        ("from math import *\ndef walk(): return pi", WALK, "Name what you need"),
        ("def walk(): return pi\nfrom math import *", WALK, "Name what you need"),
        ("from __future__ import annotations\ndef walk(): pass", WALK, "could not read"),
        ("def run():\n    pass", WALK, "does not define `walk`"),
        ("", WALK, "does not define `walk`"),
    ],
)
def test_what_would_harm_the_game_is_refused(draft, task, refusal):
    with pytest.raises(DojoError, match=refusal):
        saved(draft, task)


def test_a_helper_with_self_joins_the_class():
    draft = "import cmath\nPAD = 1\ndef near(self):\n    return 7\ndef touches(self):\n    return 1"
    game = run(saved(draft, TOUCHES))
    assert (game["Hero"]().near(), game["PAD"], "cmath" in game) == (7, 1, True)


def test_a_task_may_be_a_whole_class():
    task = replace(WALK, function="Hero")
    draft = "SIDE = 4\nclass Hero:\n    def body(self):\n        return SIDE\nprint(Hero().body())"
    merged = merge(GAME.encode(), task, draft, GAME)
    assert [change.name for change in merged.changes] == ["SIDE", "Hero"]
    assert run(merged.source)["Hero"]().body() == 4
    assert merged.try_out.strip() == "print(Hero().body())"


def test_a_method_copied_with_its_indent_is_the_same_draft():
    indented = "    # Mine.\n    def touches(self):\n        return 1\n"
    assert saved(indented, TOUCHES) == saved("# Mine.\ndef touches(self):\n    return 1", TOUCHES)


def test_comments_that_stand_apart_are_saved_once():
    draft = "# One.\n\n# Two.\n\ndef walk():\n    return 1\n\n# Three.\n"
    once = saved(draft)
    assert "# One.\n# Two.\ndef walk():\n    return 1\n# Three.\n\n\n# The rest" in once
    assert saved(draft, onto=once) == once


def test_a_line_that_also_sets_other_names_is_not_replaced():
    with pytest.raises(DojoError, match="sets `A` along with something else"):
        saved("A = 3\ndef walk(): return A", onto=GAME + "A, B = 1, 2\n")


def test_without_a_starter_every_name_in_the_file_is_the_games():
    once = splice(GAME.encode(), WALK, "A = 1\ndef walk(): return A")
    with pytest.raises(DojoError, match="would change `A`"):
        splice(once, WALK, "A = 2\ndef walk(): return A")


@pytest.mark.parametrize("start", [b"\xef\xbb\xbf", b"# coding: latin-1\n# caf\xe9\r\n"])
def test_the_other_lines_keep_their_bytes(start):
    content = start + GAME.encode().replace(b"\n", b"\r\n").rstrip()
    new = splice(content, WALK, "def walk(x=0):\n    # TODO\n    return -x")
    assert new == content.replace(b"return x", b"return -x")
