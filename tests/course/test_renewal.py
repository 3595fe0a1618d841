"""A correction reaches an exercise that is already begun, and the student's code stays."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arcade_dojo.course.editing.renewal import renew
from arcade_dojo.course.editing.splicing import function_text, splice
from arcade_dojo.course.starters import starter
from tests.kit import COURSE, FIRST

WALK = FIRST.task("walk")
FRESH = starter(FIRST)
SOLVED = starter(FIRST, ["walk"])
DOCSTRING = '"""' + function_text(FRESH, WALK).split('"""')[1] + '"""'


def misworded(source):
    return source.replace('"""Task ', '"""Wrongly worded task ')


def renewed(mine, old):
    return renew(mine.encode(), FIRST, old)


@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda each: each.name)
@settings(max_examples=2)
@given(st.data())
@pytest.mark.slow
@pytest.mark.platform
def test_every_docstring_is_renewed_and_nothing_else_changes(chapter, data):
    solved = data.draw(st.sets(st.sampled_from([task.id for task in chapter.tasks]), min_size=1))
    mine, fresh = starter(chapter, solved) + "# My note.\n", starter(chapter)
    renewal = renew(misworded(mine).encode(), chapter, misworded(fresh))
    assert (renewal.content.decode(), renewal.as_given, renewal.kept) == (mine, fresh, [])
    assert renewal.docstrings == list(chapter.tasks)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: ("# coding: cp932\n# 見本\n" + text).encode("cp932", "replace"),
        lambda text: text.rstrip().encode(),
    ],
)
def test_the_file_keeps_its_encoding_and_line_endings(saved):
    assert renew(saved(misworded(SOLVED)), FIRST, misworded(FRESH)).content == saved(SOLVED)


def test_a_file_indented_with_tabs_is_renewed():
    renewal = renewed(misworded(SOLVED).replace("    ", "\t"), misworded(FRESH))
    assert (renewal.content.decode().split(), renewal.kept) == (SOLVED.split(), [])


@pytest.mark.parametrize("old", [misworded(FRESH), ""], ids=["known", "unknown"])
@pytest.mark.parametrize("theirs", ["", '    """My own words."""\n'], ids=["deleted", "rewritten"])
def test_a_correction_replaces_whatever_docstring_there_is(old, theirs):
    renewal = renewed(SOLVED.replace(f"    {DOCSTRING}\n", theirs), old)
    assert (renewal.content.decode(), renewal.docstrings) == (SOLVED, [WALK])


def test_notes_in_a_docstring_stay_while_the_course_has_no_correction():
    mine = SOLVED.replace(DOCSTRING, DOCSTRING[:-3] + 'My note."""')
    assert (renewed(mine, FRESH).content.decode(), renewed(mine, FRESH).kept) == (mine, [])
    stale = SOLVED.replace(DOCSTRING, misworded(DOCSTRING))
    assert (renewed(stale, FRESH).content.decode(), renewed(stale, FRESH).kept) == (stale, ["walk"])


def test_the_function_that_python_uses_is_the_one_that_is_renewed():
    second = "\n\n" + function_text(SOLVED, WALK) + "  # Mine.\n"
    renewal = renewed(misworded(FRESH + second), misworded(FRESH))
    assert function_text(renewal.content.decode(), WALK) == second.strip()


def test_a_function_on_one_line_is_left_and_reported():
    head = function_text(FRESH, WALK).partition('"""')[0].rstrip()
    mine = splice(FRESH.encode(), WALK, f"{head} return x, y, 0")
    renewal = renew(mine, FIRST, FRESH.replace(DOCSTRING, misworded(DOCSTRING)))
    assert (renewal.content, renewal.docstrings, renewal.kept) == (mine, [], ["walk"])


def test_the_games_own_code_is_corrected_where_the_student_left_it_alone():
    def faulty(source):
        source = source.replace("self.catches += 1", "self.catches += 2")
        return source.replace("import arcade\n", "import arcade\nimport retired\n", 1)

    renewal = renewed(faulty(SOLVED), faulty(FRESH))
    assert (renewal.content.decode(), renewal.kept) == (SOLVED, [])
    in_use = renewed(faulty(SOLVED) + "retired.go()\n", faulty(FRESH))
    assert b"import retired" in in_use.content


@pytest.mark.parametrize(
    ("right", "wrong", "theirs"),
    [
        ("self.catches += 1", "self.catches += 2", "self.catches += 3"),
        ("def walk(", "def walk(z, ", "def walk(z, "),
    ],
)
def test_a_correction_that_cannot_arrive_is_reported_until_it_is_taken_in(right, wrong, theirs):
    mine = SOLVED.replace(right, theirs)
    first = renewed(mine, FRESH.replace(right, wrong))
    assert (first.content.decode(), len(first.kept)) == (mine, 1)
    assert renewed(mine, first.as_given).kept == first.kept
    done = renewed(SOLVED, first.as_given)
    assert (done.kept, done.as_given) == ([], FRESH)
