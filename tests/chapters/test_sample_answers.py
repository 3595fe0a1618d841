"""Every sample in tests/answers gets the verdict that it should.

Several answers share each file, since checking a file costs much the same whatever is in it.
"""

import ast

import pytest

from arcade_dojo.checking.advice.failed_task_slips import slip_in
from arcade_dojo.checking.advice.python_slips import slips_in_file
from arcade_dojo.course.source import definition
from tests.kit import COURSE, answers, mixture, needed_by, sample_files, source_of

every_chapter = pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda c: c.name)


def every_file(kind):
    """The quick run takes every right answer, and one file of wrong answers in six."""
    in_ci = [pytest.mark.slow, pytest.mark.platform] if kind == "wrong" else []
    params = [
        pytest.param(
            chapter, file, id=f"{chapter.name}-{number}", marks=in_ci if number % 6 else []
        )
        for chapter in COURSE.chapters
        for number, file in enumerate(sample_files(chapter, kind))
    ]
    return pytest.mark.parametrize(("chapter", "file"), params)


@every_chapter
def test_the_samples_cover_every_task_and_every_named_mistake(chapter):
    right, wrong = answers(chapter, "right"), answers(chapter, "wrong")
    for task in chapter.tasks:
        assert sum(answer["task"] == task.id for answer in right) >= 2, task.id
        named = {answer.get("mistake") for answer in wrong if answer["task"] == task.id}
        assert named >= set(task.mistakes), task.id


@every_chapter
@pytest.mark.parametrize("kind", ["right", "wrong"])
def test_the_files_hold_each_sample_once(chapter, kind):
    shared_out = [answer for file in sample_files(chapter, kind) for answer in file.values()]
    assert sorted(shared_out, key=repr) == sorted(answers(chapter, kind), key=repr)


@every_file("right")
def test_right_answers_earn_full_marks_and_no_advice(checker, chapter, file):
    result = checker.check(chapter, source_of(chapter, file).encode())
    assert {task.id: task.messages for task in result.tasks if task.status != "passed"} == {}
    notes = [note for answer in file.values() for note in answer.get("notes", [])]
    assert sorted(note.partition(" on line")[0] for note in result.notes) == sorted(notes)


@every_chapter
@pytest.mark.slow
def test_any_mixture_of_right_answers_earns_full_marks(checker, chapter):
    for seed in range(8):
        result = checker.check(chapter, mixture(chapter, seed).encode())
        assert [task.messages for task in result.tasks if task.status != "passed"] == [], seed


@every_file("wrong")
def test_wrong_answers_fail_and_hear_of_no_mistake_but_their_own(checker, chapter, file):
    source = source_of(chapter, file)
    result = checker.check(chapter, source.encode())
    for task, verdict in zip(chapter.tasks, result.tasks, strict=True):
        if answer := file.get(task.id):
            mistake, which = answer.get("mistake"), f"{task.id}:\n{answer['code']}"
            given = [id for id, sentence in task.mistakes.items() if sentence in verdict.messages]
            assert verdict.status == "failed", which
            tree = ast.parse(source)
            if slip := slip_in(definition(tree, task.function), slips_in_file(tree)):
                # What can be seen in the code takes the place of a guess from its results.
                assert (given, slip.sentence in verdict.messages) == ([], True), which
                continue
            assert given == ([mistake] if mistake in task.mistakes else []), which
            assert mistake in (None, verdict.mistake), which
        elif needed_by(chapter, task.id).isdisjoint(file):
            assert (verdict.status, verdict.messages) == ("passed", ()), task.id
