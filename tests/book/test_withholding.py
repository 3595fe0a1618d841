"""Which of a notebook's cells a release can keep."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from arcade_dojo.book.handouts.withholding import readable_texts, without_answers
from arcade_dojo.course import leaks
from arcade_dojo.course.editing.splicing import function_text
from arcade_dojo.course.starters import reference
from tests.kit import FIRST

OPENING = "lesson = open_chapter(1)\nfigures, game = lesson.figures, lesson.reference"
ANSWER = function_text(reference(FIRST), FIRST.task("frame_rect"))
SECRETS = leaks.answers(FIRST)


def released(*sources, printed="out"):
    cells = [new_code_cell(source) for source in [OPENING, *sources]]
    for cell in cells[1:]:
        cell.outputs = [new_output("stream", text=printed)]
    return without_answers(new_notebook(cells=cells), FIRST, SECRETS, [])


def fates(*sources, **options):
    """For each cell after the first: whether it runs, is only listed, or is a recording."""
    first, *rest = released(*sources, **options).cells
    assert first.source == OPENING
    kinds = {"code": "runs", "markdown": "listed"}
    return ["recorded" if "recorded(" in c.source else kinds[c.cell_type] for c in rest]


@pytest.mark.parametrize(
    "source", ["print(1)", "%time x = 1", "lesson.check('walk', 'Alt')", "def f(game): game.x"]
)
def test_a_cell_that_needs_no_solution_still_runs(source):
    assert fates(source) == ["runs"]


@pytest.mark.parametrize(
    "source",
    [
        "print(game.walk)",
        "print(lesson.reference.walk)",
        "from arcade_dojo.chapters.ch01_sprite_animation.figures import hero",
    ],
)
def test_a_cell_that_needs_one_is_listed_with_what_it_showed(source):
    assert fates(source) == ["listed", "recorded"]


def test_what_such_a_cell_defines_is_missing_until_it_is_defined_again():
    cells = ("import math\nx = game.WIDTH", "print(math.pi)", "import math\nx = 1", "math.sin(x)")
    assert fates(*cells) == [*["listed", "recorded"] * 2, "runs", "runs"]


@pytest.mark.parametrize(
    "source", ["figures.race(game)", ANSWER, "clip = lesson.film(script, {'walk': 'return 1'})"]
)
def test_a_figures_call_and_an_answer_are_not_even_listed(source):
    assert fates(source) == ["recorded"]


def test_an_answer_in_an_output_or_a_draft_is_dropped():
    notebook = released("print(source)", f"%%task frame_rect\n{ANSWER}", printed=ANSWER)
    assert [cell.source for cell in notebook.cells] == [OPENING]


def test_a_check_that_shares_its_cell_with_a_figure_still_runs():
    notebook = released("figures.race(game)\nlesson.check('walk', 'Alt')")
    assert "lesson.check('walk', 'Alt')" in readable_texts(notebook)


def test_a_link_to_an_unreleased_notebook_becomes_its_words():
    cell = new_markdown_cell("[back](01_a.ipynb#top), [on](02_b.ipynb)")
    notebook = without_answers(new_notebook(cells=[cell]), None, [], ["01_a.ipynb"])
    assert notebook.cells[0].source == "[back](01_a.ipynb#top), on"
