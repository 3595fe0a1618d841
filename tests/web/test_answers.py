"""The page gives the terminal's verdict on the sample answers."""

import pytest

from arcade_dojo.course.starters import reference, starter, with_answers
from tests.kit import COURSE, answers, check_one_task, sample_files, source_of
from tests.web.pages import files_of

pytestmark = pytest.mark.slow
every_chapter = pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda c: c.name)


@every_chapter
def test_the_solution_and_the_starter_get_the_terminals_whole_verdict(dojo, checker, chapter):
    for source in (reference(chapter), starter(chapter)):
        verdict = dojo.check(chapter.name, files_of(chapter, source))
        for task in verdict["tasks"]:
            assert (task.pop("pictures"), task.pop("steppable")) == (None, False)
        assert verdict == _as_json(checker.check(chapter, source.encode()).to_json())


@every_chapter
def test_every_right_answer_passes(dojo, chapter):
    for file in sample_files(chapter, "right"):
        tasks = dojo.check(chapter.name, files_of(chapter, source_of(chapter, file)))["tasks"]
        assert {task["id"]: task["messages"] for task in tasks if task["status"] != "passed"} == {}


@every_chapter
def test_wrong_answers_get_the_terminals_status_and_mistake(dojo, checker, chapter):
    """A page draws by other means, so it tries every wrong answer to a task that draws.

    The other tasks are plain Python, as in the terminal. It tries the first wrong answer to each.
    """
    drawing = {check.task for check in checker.checks(chapter) if check.draws}
    found, expected, tried = {}, {}, set()
    for number, answer in enumerate(answers(chapter, "wrong")):
        task = chapter.task(answer["task"])
        if task.id in tried - drawing:
            continue
        tried.add(task.id)
        source = with_answers(chapter, {task.id: answer["code"]})
        mistake = check_one_task(checker, chapter, source, task).mistake
        options = {"only": task.id, "pictures": False}
        (verdict,) = dojo.check(chapter.name, files_of(chapter, source), options)["tasks"]
        found[number, task.id] = verdict["status"], verdict["mistake"]
        expected[number, task.id] = "failed", mistake
    assert found == expected


def _as_json(value):
    if isinstance(value, dict):
        return {key: _as_json(each) for key, each in value.items()}
    return [_as_json(each) for each in value] if isinstance(value, list | tuple) else value
