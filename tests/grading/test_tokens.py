from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from arcade_dojo.course.starters import starter
from arcade_dojo.grading.reports import listings
from arcade_dojo.grading.similarity import likeness, outlines, tokens
from tests.kit import FIRST

PIECES = ["def walk", "def", "class", "(", ")", ":", "\n", "    ", '"""', "'", "\\", "#", "x", "é"]
OUTLINER = likeness.outliner_for(FIRST)


def texts(content):
    return ["".join(token.text for token in line.tokens) for line in tokens.split(content)]


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_is_spelt_by_its_tokens_and_can_be_outlined(text):
    assert texts(text.encode()) == text.rstrip().split("\n")
    assert set(OUTLINER.outlines(text.encode())) <= {"walk"}


def test_a_file_saved_in_notepad_has_the_same_lines():
    plain = starter(FIRST).encode()
    assert tokens.split(b"\xef\xbb\xbf" + plain.replace(b"\n", b"\r\n")) == tokens.split(plain)


def test_a_docstring_holds_no_code():
    lines = tokens.split(b'"""One\ndef two(): # three\n""" + four')
    assert [[token.kind for token in line.code] for line in lines] == [
        ["string"],
        ["string"],
        ["string", "symbol", "name"],
    ]


def test_a_task_that_is_a_class_is_all_of_its_methods():
    chapter = replace(FIRST, tasks=(replace(FIRST.tasks[0], function="Fish"),))
    fish = b'class Fish:\n    """Swims."""\n    def a(self):\n        go(1)\n\n    def b(self):\n'
    fish += b"        go(2)\ndef c():\n    go(3)\n"
    (outline,) = outlines.Outliner(chapter, b"class Fish:\n    pass").outlines(fish).values()
    assert [statement.words[-1] for statement in outline.statements] == ["1", "2"]
    assert [row.number for row in listings.excerpt(tokens.split(fish), 1)] == [1, 3, 4, 5, 6, 7]


def test_another_tasks_method_is_not_taken_for_a_helper():
    tasks = tuple(replace(FIRST.tasks[0], id=name, function=name) for name in "AB")
    source = b"class A:\n    def swim(self):\n        go(1)\n"
    source += b"class B:\n    def tick(self):\n        self.fish.swim()\n"
    found = outlines.Outliner(replace(FIRST, tasks=tasks), b"").outlines(source)
    assert found["B"].functions == (range(4, 6),)


def test_endless_lines_and_files_are_cut_short():
    lines = texts(b"x" * 5000 + b"\ny" * 9000)
    assert (len(lines), lines[0][-3:]) == (tokens.MAX_LINES, "x …")
