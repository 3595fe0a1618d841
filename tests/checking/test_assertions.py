import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade_dojo.checking import call, cases, on_error
from arcade_dojo.checking.advice.explain import explain
from arcade_dojo.checking.values import same


@given(st.floats(-720, 720), st.integers(-3, 3))
def test_angles_a_whole_turn_apart_are_the_same(angle, turns):
    assert same(angle + 360 * turns, angle, modulo=360)
    assert not same(angle + 360 * turns + 1, angle, modulo=360)


@pytest.mark.parametrize("got", [None, "1", [1], float("nan"), float("inf"), 10**400, 1.001])
def test_nothing_else_passes_for_a_number(got):
    assert not same(got, 1)
    assert not same(got, 1, modulo=360)


def test_cases_are_the_same_every_time_and_smallest_first():
    made = cases(lambda rng: rng.randint(-99, 99))
    assert made == cases(lambda rng: rng.randint(-99, 99)) == sorted(made, key=abs)


def test_an_exception_can_be_a_named_mistake():
    with pytest.raises(IndexError) as caught, on_error(IndexError, "off_the_end"):
        call([].pop, 3)
    problem = explain(caught.value, None)
    assert (problem.mistake, problem.messages[0]) == ("off_the_end", "pop(3)")
