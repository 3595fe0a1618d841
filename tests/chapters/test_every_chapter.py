"""What must hold of any chapter. A new one is picked up with no change here."""

import ast
import doctest
import sys
from dataclasses import replace

import pytest

from arcade_dojo.course.starters import reference, starter, with_answers
from arcade_dojo.workers.checker import Checker
from tests.kit import COURSE, check_one_task, needed_by, solution, statuses

every_chapter = pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda c: c.name)
every_task = pytest.mark.parametrize(
    ("chapter", "task"),
    [pytest.param(c, t, id=f"{c.name}-{t.id}") for c in COURSE.chapters for t in c.tasks],
)


@pytest.fixture(scope="module")
def camera(opengl):
    """A checker that has rehearsed each game, so that no film has to compile the shaders."""
    with Checker(COURSE, warm=True, timeout=60) as checker:
        for chapter in COURSE.chapters:
            checker.rehearse_film(chapter, chapter.demo)
        yield checker


@every_chapter
def test_the_solution_passes_every_task_with_nothing_to_note(checker, chapter):
    result = checker.check(chapter, reference(chapter).encode())
    assert [task.messages for task in result.tasks if task.status != "passed"] == []
    assert (result.score, result.max_score, result.notes) == (100, 100, ())


@every_chapter
def test_the_starter_scores_nothing_and_fails_nothing(checker, chapter):
    result = checker.check(chapter, starter(chapter).encode())
    assert set(statuses(result).values()) == {"todo"}
    assert (result.score, result.bonus, result.notes) == (0, 0, ())


@every_chapter
@pytest.mark.slow
@pytest.mark.platform
def test_the_starter_plays_to_the_end_of_the_demo(checker, chapter):
    clip = checker.record(chapter, starter(chapter).encode(), replace(chapter.demo, fps=2))
    assert clip.startswith(b"\x89PNG")


@every_chapter
def test_a_chapter_has_the_promised_shape(chapter):
    required = [task for task in chapter.tasks if not task.optional]
    assert 5 <= len(required) <= 7
    assert all(len(task.hints) == 3 for task in chapter.tasks)
    assert all(len(task.mistakes) >= 2 for task in required)
    assert all("?" in sentence for task in chapter.tasks for sentence in task.mistakes.values())


@every_chapter
def test_an_exercise_imports_only_what_a_student_may_rely_on(chapter):
    tree = ast.parse(reference(chapter))
    names = [a.name for n in ast.walk(tree) if isinstance(n, ast.Import) for a in n.names]
    names += [n.module for n in ast.walk(tree) if isinstance(n, ast.ImportFrom)]
    given = ("arcade_dojo.assets", f"arcade_dojo.chapters.{chapter.name}")
    allowed = sys.stdlib_module_names | {"arcade"}
    assert [n for n in names if n.split(".")[0] not in allowed and not n.startswith(given)] == []


@every_chapter
def test_the_examples_in_the_docstrings_are_true(chapter):
    outcome = doctest.testmod(solution(chapter.number))
    assert outcome.attempted > 0
    assert outcome.failed == 0


@every_task
@pytest.mark.slow
def test_leaving_one_task_costs_only_it_and_those_that_need_it(checker, chapter, task):
    others = [each.id for each in chapter.tasks if each != task]
    found = statuses(checker.check(chapter, starter(chapter, others).encode()))
    assert found[task.id] == "todo"
    assert all(task.id in needed_by(chapter, id) for id in found if found[id] != "passed")


@every_task
@pytest.mark.slow
def test_a_task_passes_although_all_that_it_does_not_need_are_broken(checker, chapter, task):
    """So a wrong answer costs no other task, and wrong samples can share a file."""
    broken = {
        each.id: "raise SystemError" if each.keyword == "def" else each.placeholder
        for each in chapter.tasks
        if each.id not in needed_by(chapter, task.id)
    }
    verdict = check_one_task(checker, chapter, with_answers(chapter, broken), task)
    assert (verdict.status, verdict.messages) == ("passed", ())


@every_task
@pytest.mark.slow
def test_finishing_a_task_changes_its_picture(camera, chapter, task):
    before = [each.id for each in chapter.tasks[: task.number - 1]]
    sources = [starter(chapter, solved).encode() for solved in (before, [*before, task.id])]

    def differ(script):
        return len({camera.record(chapter, source, script) for source in sources}) == 2

    # One frame a second is far quicker to film, and nearly always enough to show it.
    assert differ(replace(task.picture, fps=1)) or differ(task.picture)
