import pytest

from arcade_dojo.checking import call, cases


@pytest.mark.task("fall")
def test_gravity_slows_a_rise_and_hastens_a_fall(exercise):
    for speed, gravity in cases(lambda rng: (rng.randint(-50, 50), rng.randint(1, 900))):
        result = call(exercise.fall, speed, gravity, 0.5)
        result.returns(speed - gravity / 2, {"upwards": speed + gravity / 2})
