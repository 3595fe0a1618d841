import ast
import textwrap

import pytest

from arcade_dojo.checking.advice.failed_task_slips import slip_in
from arcade_dojo.course.source import definition
from arcade_dojo.course.starters import with_answers
from tests.kit import COURSE, answers

CARET, COMPARES, SWAP = "^ in place of **", "== in place of =", "Overwritten before a swap"


def slip(body):
    return slip_in(ast.parse("def f(a, b, self):\n" + textwrap.indent(body, "    ")).body[0])


@pytest.mark.parametrize(
    ("body", "mistake", "line"),
    [
        ("return a ^ 2", CARET, 2),
        ("c = 1\nreturn (a - 1) ^ 2 + (b - 1) ^ 2 < c", CARET, 3),
        ("return (a * a + b * b) ^ 0.5", CARET, 2),
        ("return a ^ (1 / 2)", CARET, 2),
        ("a ^= 2", CARET, 2),
        ("if a:\n    self.alive == False", COMPARES, 3),
        ("for c in a:\n    c[0] == 1", COMPARES, 3),
        ("a, b == 1, 2\nreturn a", COMPARES, 2),
        ("a = b\nb = a", SWAP, 2),
        ("a = 1 - b\nb = 1 - a", SWAP, 2),
        ("c = a\na = b\nb = a", SWAP, 3),
        ("if a:\n    pass\nelse:\n    self.x = self.y\n    self.y = self.x", SWAP, 5),
        ("a[1] = a[3]\na[3] = a[1]", SWAP, 2),
        ("c, d = a\nc = d\nd = c", SWAP, 3),
    ],
)
def test_a_slip_is_named_with_its_line(body, mistake, line):
    found = slip(body)
    assert (found.mistake, found.line) == (mistake, line)
    assert found.sentence.startswith(f"Line {line} ")


@pytest.mark.parametrize(
    "body",
    [
        "return a ** 2",
        "return (a < 0) ^ (b < 0)",
        "a ^= 1",
        "return a ^ b",
        "return a == b",
        "assert a == b",
        "print(a == b)",
        "a, b = b, a",
        "c = a\na = b\nb = c",
        "c = a\na = c",
        "a = a + b\nb = b + a",
        "a = b - 1\nb = a + 5",
        "a = self\nb = self",
    ],
)
def test_what_may_be_meant_is_not_a_slip(body):
    assert slip(body) is None


def test_a_last_line_that_compares_may_lack_its_return():
    assert "need a `return`?" in slip("a == b").sentence
    assert "return" not in slip("a == b\nreturn a").sentence


def test_a_sum_too_long_to_quote_is_no_error():
    assert slip("a = b" + " + 1" * 800 + "\nb = a" + " + 1" * 800) is None


@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda c: c.name)
def test_no_right_answer_has_a_slip(chapter):
    for answer in answers(chapter, "right"):
        task = chapter.task(answer["task"])
        tree = ast.parse(with_answers(chapter, {task.id: answer["code"]}))
        assert slip_in(definition(tree, task.function)) is None


def test_the_verdict_points_at_the_slip(any_checker):
    chapter = COURSE.chapter(2)
    code = "left, top, right, bottom = uv\ntop = 1 - bottom\nbottom = 1 - top\nreturn uv"
    source = with_answers(chapter, {"flip_v": code})
    result = any_checker.check(chapter, source.encode()).tasks[2]
    assert (result.mistake, source.split("\n")[result.line - 1]) == (SWAP, "    top = 1 - bottom")
    assert result.messages[-1].startswith(f"Line {result.line} overwrites `top`")
