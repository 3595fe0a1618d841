"""A probe agrees with every right answer, whatever else the file holds, and with no stand-in."""

import json
import runpy
from functools import cache
from random import Random

import pytest

from arcade_dojo.checking.program import Program
from arcade_dojo.course.starters import starter, with_answers
from arcade_dojo.stage.screen import NoOpenGLError
from tests.kit import COURSE, answers, lacking, mixture, needed_by, solution

CASES = 30  # about as many as the grader draws for one task

every_chapter = pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda c: c.name)
every_probed_task = pytest.mark.parametrize(
    ("chapter", "task"),
    [pytest.param(c, t, id=f"{c.name}-{t.id}") for c in COURSE.chapters for t in c.tasks],
)


@cache
def probes(name):
    return runpy.run_path(str(COURSE.root / "solutions" / "probes" / f"{name}.py"))


@cache
def reference_results(name, task_id, count):
    return results(name, task_id, solution(COURSE.chapter(name).number), count)


def results(name, task_id, exercise, count):
    probe = probes(name)[task_id]
    try:
        return json.loads(json.dumps([probe(exercise, Random(seed)) for seed in range(count)]))
    except NoOpenGLError:  # a view's probe needs the hidden window
        lacking("OpenGL")


def alike(a, b):
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(alike, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(alike(a[key], b[key]) for key in a)
    if {type(a), type(b)} <= {int, float}:
        return abs(a - b) <= 1e-6 * max(1, abs(a))
    return type(a) is type(b) and a == b


def disagreements(chapter, task, source, count=CASES):
    """The seeds on which this file's answer to the task differs from the reference's."""
    wanted = reference_results(chapter.name, task.id, count)
    found = results(chapter.name, task.id, Program(source).load(), count)
    return [seed for seed in range(count) if not alike(wanted[seed], found[seed])]


@every_probed_task
def test_a_probe_gives_the_same_plain_data_again_and_the_stand_in_disagrees(chapter, task):
    assert disagreements(chapter, task, with_answers(chapter, {})) == []
    others = [each.id for each in chapter.tasks if each != task]
    assert len(disagreements(chapter, task, starter(chapter, others))) >= 5


@every_probed_task
@pytest.mark.slow
def test_no_constant_reply_is_right_for_most_cases(chapter, task):
    found = reference_results(chapter.name, task.id, 300)
    # At two thirds, a constant would get through 30 cases once in 200,000 tries.
    assert max(sum(alike(one, other) for other in found) for one in found[:30]) < 200


@every_probed_task
@pytest.mark.slow
def test_a_task_agrees_with_the_others_left_undone(chapter, task):
    assert disagreements(chapter, task, starter(chapter, needed_by(chapter, task.id)), 300) == []


@every_probed_task
@pytest.mark.slow
def test_every_right_answer_agrees_over_many_seeds(chapter, task):
    draws = "glimpse" in probes(chapter.name)[task.id].__code__.co_names  # which is slower
    count = CASES * (10 if draws else 100)
    for answer in answers(chapter, "right"):
        if answer["task"] == task.id:
            source = with_answers(chapter, {task.id: answer["code"]})
            assert disagreements(chapter, task, source, count) == [], answer["code"]


@every_chapter
@pytest.mark.slow
def test_mixtures_of_right_answers_agree(chapter):
    for seed in range(10):
        source = mixture(chapter, seed)
        for task in chapter.tasks:
            assert disagreements(chapter, task, source) == [], (seed, task.id)
