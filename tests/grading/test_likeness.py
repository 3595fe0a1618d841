import random
import re

from arcade_dojo.course.starters import reference, starter, with_answers
from arcade_dojo.grading import likeness
from tests.grading.classroom import mixed_answer
from tests.kit import FIRST


def found(**sources):
    alike = likeness.find(FIRST, {id: source.encode() for id, source in sources.items()})
    return {(frozenset(each.ids), each.to_reference) for each in alike}


def test_a_disguised_copy_is_listed_and_independent_work_is_not():
    first, other = (mixed_answer(random.Random(seed), 0.5)[0] for seed in (1, 2))
    original = with_answers(FIRST, first)
    renamed = re.sub(r"\belapsed\b", "timer", original).replace(":\n", ":  # mine\n")
    tweaked = with_answers(FIRST, first | {"walk": first["walk"] + "\nprint(x)"})
    assert found(a=original, b=renamed, c=with_answers(FIRST, other)) == {(frozenset("ab"), False)}
    assert found(a=original, b=tweaked) == {(frozenset("ab"), False)}


def test_the_reference_is_recognised():
    assert found(a=reference(FIRST)) == {(frozenset("a"), True)}


def test_starters_and_short_right_answers_are_not_listed():
    short = starter(FIRST, ["frame_rect"])
    assert found(a=starter(FIRST), b=starter(FIRST), c=short, d=short, e="def (") == set()
