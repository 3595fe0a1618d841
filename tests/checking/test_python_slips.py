"""Slips that can be seen in the text of any task or game, and the advice that rests on the code."""

import ast
from pathlib import Path

import pytest

from arcade_dojo.checking.advice.explain import explain, explain_syntax
from arcade_dojo.checking.advice.python_slips import slips_in_file
from arcade_dojo.checking.advice.silent_slips import notes_on
from arcade_dojo.checking.program import Program
from arcade_dojo.course.source import parse
from arcade_dojo.course.starters import reference, starter, with_answers
from tests.kit import COURSE, answers

BALL = "class Ball:\n    def __init__(self):\n        self.vy = 0\n    def fall(self):\n        "


@pytest.mark.parametrize(
    ("source", "mistake", "line"),
    [
        ("x = 0\nx =- speed * 2", "=- for -=", 2),
        ("x =+ 1", "=+ for +=", 1),
        ("if key == 'a' or 'b': pass", "or without a second comparison", 1),
        ("if key == arcade.key.A or arcade.key.LEFT: pass", "or without a second comparison", 1),
        ("def f(x):\n    max(0, x)", "Result thrown away", 2),
        ("def f(x):\n    return x + 1\nf(2)", "Result thrown away", 3),
        ("def f(n):\n    return 'Score {n}'", "No f before a string", 2),
        (BALL + "self.draw", "Forgot the brackets", 5),
        (BALL + "if self.fall: pass", "Forgot the brackets", 5),
        (BALL + "vy = 3", "No self.", 5),
        ("class A(arcade.View):\n    def __init__(self): pass", "No super().__init__()", 2),
    ],
)
def test_a_silent_slip_is_named_at_its_line_in_any_game(source, mistake, line):
    (slip,) = slips_in_file(ast.parse(source))
    assert (slip.mistake, slip.line) == (mistake, line)
    assert slip.sentence in notes_on(ast.parse(source))


@pytest.mark.parametrize(
    ("source", "mistake", "line"),
    [
        ("held = {}\nheld.add(1)", "{} is not a set", 1),
        ("cells = []\nfor c in 'ab':\n    cells = cells.append(c)", "Stored None", 3),
        ("from pathlib import Path\nHERE = Path('a').parent\nHERE + 'cat.png'", "+ on a path", 3),
        (BALL + "vy -= 1\nBall().fall()", "No self.", 5),
        (BALL + "self.fall = 0\nb = Ball()\nb.fall()\nb.fall()", "A name hides a method", 5),
        ("class A:\n    def f():\n        return self\nA().f()", "No self parameter", 2),
    ],
)
def test_a_crash_names_the_slip_that_caused_it(source, mistake, line):
    program = Program(source, "game", Path("game.py"))
    with pytest.raises((TypeError, AttributeError, NameError)) as crash:
        exec(program.code, {})
    why = explain(crash.value, program)
    assert (why.mistake, why.line) == (mistake, line)
    assert why.messages[-1].startswith(f"Line {line} ")


@pytest.mark.parametrize(
    "source",
    [
        "x = -1\nx=-1\nx = - 1\nx= -1",
        "if key == 'a' or done: pass\nif n == 0 or DEBUG: pass",
        "def f(n):\n    return 'Score {n}'.format(n=n)",
        "def f(n):\n    '''Like {n}.'''\n    return f'{{n}} {n}', '{other}'",
        "def f(x):\n    print(x)\n    return x\nf(1)",
        "held = {}\nheld = set()\nheld.add(1)",
        BALL + "vy = 3\n        self.vy = vy",
        BALL + "self.fall = cache(self.fall)",
        "class A(arcade.View):\n    def __init__(self): arcade.View.__init__(self)",
        "class A:\n    @property\n    def ok(self): return not self.ok",
    ],
)
def test_what_may_be_meant_is_not_named(source):
    assert slips_in_file(ast.parse(source)) == []


@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda c: c.name)
def test_no_starter_or_right_answer_has_one(chapter):
    right = answers(chapter, "right")[::5]
    sources = [with_answers(chapter, {each["task"]: each["code"]}) for each in right]
    for source in (starter(chapter), reference(chapter), *sources):
        assert slips_in_file(ast.parse(source)) == []


def test_a_times_sign_is_answered_with_a_star():
    with pytest.raises(SyntaxError) as refusal:
        parse("x = frame × width")
    assert "Write `*`" in explain_syntax(refusal.value).messages[-1]


def verdict_after(checker, number, task, old, new):
    chapter = COURSE.chapter(number)
    assert old in reference(chapter)
    result = checker.check(chapter, reference(chapter).replace(old, new).encode())
    return result.tasks[chapter.task(task).number - 1]


def test_a_cause_that_the_code_does_not_show_gives_way_to_its_symptom(checker):
    task = COURSE.chapter(3).task("whole_ticks")
    limit = "min(int(ticks), MAX_TICKS)"
    shown = verdict_after(checker, 3, task.id, limit, "int(ticks)")
    assert (shown.mistake, shown.messages[1]) == ("no_limit", task.mistakes["no_limit"])
    other = verdict_after(checker, 3, task.id, limit, "min(int(ticks), MAX_TICKS * 99)")
    assert (other.mistake, other.messages[1:]) == (None, (task.evidence["no_limit"].symptom,))


def test_a_function_that_always_returns_is_not_asked_for_a_return(checker):
    verdict = verdict_after(checker, 4, "nearest", "if not points:", "if points:")
    assert (verdict.status, verdict.mistake, len(verdict.messages)) == ("failed", None, 1)


def test_a_class_is_told_what_works_and_what_is_next(checker):
    verdict = verdict_after(checker, 7, "fish", "self.x < LEFT or self.x > RIGHT", "False")
    assert verdict.messages[0].split("\n") == [
        "These parts already work:",
        "  ✓ A fish swims along its heading",
        "  ✓ Each fish has a life of its own",
        "The next part:",
        "  · A fish bounces off every wall",
    ]


def test_a_value_that_hides_a_method_is_named_in_a_task(checker):
    verdict = verdict_after(
        checker, 7, "fish", "self.darting = 0.0", "self.darting = self.scare = 0"
    )
    assert verdict.messages[-1].startswith(f"Line {verdict.line} stores a value in `self.scare`")
    assert "function(" not in "".join(verdict.messages)
