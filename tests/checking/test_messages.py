"""What a student is told about the mistakes that belong to no one task."""

import os

import pytest
from PIL import Image

from arcade_dojo.course.source import definition, parse
from arcade_dojo.course.starters import reference, starter
from tests.kit import COURSE, FIRST, first_with, statuses

SOLUTION = reference(FIRST)
ANSWER_LINE = "    x = left + frame * width"
LINE = SOLUTION.split("\n").index(ANSWER_LINE) + 1


def said(result):
    return "\n".join([*(m for task in result.tasks for m in task.messages), *result.notes])


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("print(left, top)", "only `return` hands it"),
        ("left += 1", "ends with no `return`"),
        ("return sin(left)", "Did you mean `math.sin`?"),
        ("spin = 1\nreturn sin(left)", "Did you mean `spin` or `math.sin`?"),
        ("return randint(0, 1)", "Did you mean `random.randint`?"),
        ("globals().pop('math', 0)\nreturn math.pi", "need `import math`"),
        ("if left:\n    return 1\n    return 2", "Should it be indented less?"),
        ("return widht", "Did you mean `width`?"),
        ("arcade.load_texture('kitchen.png')", '`asset("kitchen.png")`'),
        ("open('assets/kitchen.png')", '`asset("kitchen.png")`'),
        ("return [1][frame / 3]", "needs a whole number"),
        ("return Character.body.left", "need `()` after it"),
        (
            "import dataclasses as d\nd.make_dataclass('A', 'x', frozen=True)(1).x = 2",
            "not changed",
        ),
        ("class A:\n    def f(self): return self.zq\nA().f()", "given `self.zq` a value"),
        ("open(__file__ + '.none')", "directory: 'exercise.py.none'" if os.sep == "/" else "none"),
        ("return None + 1", "Where did that None come from?"),
        ("return frame_rect(left, top, width, height, direction, frame)", "keeps calling itself"),
        ("arcade.start_render()", "self.clear()"),
        ("arcade.draw_rectangle_filled(0, 0, 1, 1, None)", "draw_rect_filled(arcade.XYWH("),
        ("arcade.draw_lrtb_rectangle_outline", "draw_lrbt_rectangle_outline"),
        ("arcade.draw_xywh_rectangle_filled", "draw_lbwh_rectangle_filled"),
        ("arcade.Camera()", "arcade.Camera2D"),
        ("from arcade import AnimatedTimeBasedSprite", "arcade.TextureAnimationSprite"),
        ("arcade.load_textures", "get_texture_grid"),
        ("arcade.get_distance(0, 0, 1, 1)", "from arcade.math import get_distance"),
        ("arcade.Sprite().draw()", "arcade.draw_sprite(sprite)"),
        ("arcade.Text('a', start_x=1, start_y=1)", "x= and y="),
        ("arcade.draw_text('a', start_x=1, start_y=1)", "x= and y="),
        ("arcade.load_texture('a.png', x=0)", "arcade.SpriteSheet(path)"),
        ("arcade.Sprite(filename='a.png')", "ignores `filename=`"),
        ("arcade.Sprite(None, image_x=3)", "ignores `image_x=`"),
        ("return 1\nreturn 2", "never runs"),
        (
            "class Roach(arcade.Sprite):\n    def update(self): pass\n"
            "all = arcade.SpriteList()\nall.append(Roach())\nall.update()",
            "(self, delta_time)",
        ),
    ],
)
def test_a_common_mistake_is_named(checker, code, advice):
    assert advice in said(checker.check(FIRST, first_with(frame_rect=code)))


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("def on_draw", "def draw", "Did you mean `on_draw`?"),
        ("def on_update", "def update", "Did you mean `on_update`?"),
        ("def on_key_release", "def on_keyrelease", "Did you mean `on_key_release`?"),
        ("self.clear()", "pass", "never calls `self.clear()`"),
        ("self.clear()", "self.clear(); arcade.Text('a', 0, 0).draw()", "Text on every frame"),
        ("self.clear()", "self.clear(); t = arcade.load_texture('a')", "picture on every frame"),
        ("self.roach.update_animation(delta_time)", "pass", "Nothing calls `update_animation"),
        ("def main(", "def new_game(): pass\ndef main(", "Python uses only the last"),
        ('if __name__ == "__main__":\n    main()', "main()", "belongs under `if __name__"),
        ("import random\n", "import random\ninput()\n", "belongs under `if __name__"),
    ],
)
def test_a_silent_slip_gets_a_note_and_costs_nothing(checker, old, new, advice):
    result = checker.check(FIRST, SOLUTION.replace(old, new).encode())
    assert advice in "\n".join(result.notes)
    assert result.score == 100


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("    x = left +\u3000frame", "a full-width space"),
        ("\u3000\u3000x = left", "a full-width space"),
        ("    x = “left”", "a curly quote"),
        ("    x = ‘left’", "a curly quote"),
        ("    x = left − 1", "a long dash"),
        ("    x = （left)", "a full-width character"),
        ("\tx = left", "Tabs and spaces"),
        ("    x = left +", "x = left +"),
    ],
)
def test_a_line_that_python_refuses_is_shown_with_its_cause(checker, line, cause):
    result = checker.check(FIRST, SOLUTION.replace(ANSWER_LINE, line).encode())
    assert f"line {LINE}" in result.error[0]
    assert cause in "\n".join(result.error)
    assert set(statuses(result).values()) == {"failed"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SOLUTION.encode("utf-16"), "encoding"),
        (SOLUTION.encode("utf-16-le"), "encoding"),
        ((SOLUTION + "# 道場\n").encode("cp932"), "encoding"),
        (SOLUTION.encode() + b"#" * 300_000, "over the limit"),
        (b"x = " + b"-" * 100_000 + b"1", "nested|complex"),
        (b"x = " + b"(" * 1000 + b")" * 1000, "nested"),
    ],
    ids=["utf-16", "no bom", "cp932", "long", "deep", "brackets"],
)
def test_a_file_that_cannot_be_read_says_why(checker, content, cause):
    assert any(word in checker.check(FIRST, content).error[0] for word in cause.split("|"))


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf" + SOLUTION.replace("\n", "\r\n").encode(),
        SOLUTION.replace("\n", "\r").encode(),
        f"# coding: cp932\n# 道場\u3000“\n{SOLUTION}".encode("cp932"),
        SOLUTION.replace("    ", "\t").encode(),
    ],
    ids=["bom and crlf", "cr", "coding line", "tabs"],
)
def test_a_file_as_editors_save_it_scores_the_same(checker, content):
    assert checker.check(FIRST, content).score == 100


def test_a_failure_quotes_the_call_and_only_that_calls_prints(checker):
    code = "print('seen', elapsed)\nreturn frame, delta_time"
    task = checker.check(FIRST, first_with(advance_frame=code)).tasks[1]
    assert task.messages[0].startswith("advance_frame(0, 0.25, 0.125, ")
    assert task.messages[0].endswith("\n  returned  (0, 0.125)\n  expected  (0, 0.375)")
    assert task.messages[1] == "Your code printed:\n  seen 0.25"


@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda chapter: chapter.name)
def test_a_docstring_that_lost_its_closing_quotes_is_blamed_and_not_the_next(chapter):
    source = starter(chapter)
    for task in chapter.tasks:
        docstring = definition(parse(source), task.function).body[0]
        lines = source.split("\n")
        lines[docstring.end_lineno - 1] = lines[docstring.end_lineno - 1].removesuffix('"""')
        with pytest.raises(SyntaxError, match="has no closing") as refusal:
            parse("\n".join(lines))
        assert refusal.value.lineno == docstring.lineno


def test_an_error_above_an_odd_docstring_is_reported_as_it_is():
    with pytest.raises(SyntaxError, match="expected ':'"):
        parse('def f()\n    """Like\n    def g():\n    """\n')


def test_a_missing_function_is_named(checker):
    result = checker.check(FIRST, SOLUTION.replace("def walk(", "def stroll(").encode())
    assert "Your file has no `walk`" in said(result)


def test_a_failed_picture_is_saved_beside_the_target(checker, tmp_path):
    result = checker.check(FIRST, first_with(draw_cast="pass"), tmp_path)
    (path,) = tmp_path.iterdir()
    assert str(path) in result.tasks[6].messages[-1]
    with Image.open(path) as sheet:
        yours, target = (sheet.crop((left, 28, left + 640, 508)) for left in (8, 656))
    assert len(yours.getcolors()) == 1 < len(target.getcolors())


def test_an_error_that_only_the_compiler_finds_is_shown_with_its_line(checker):
    result = checker.check(FIRST, SOLUTION.replace(ANSWER_LINE, "    break").encode())
    assert result.error == (
        f"Python cannot read line {LINE} of exercise.py: 'break' outside loop.",
        "  break\n  ^",
    )
    assert result.score == 0
