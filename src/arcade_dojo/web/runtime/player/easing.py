"""What a page imports as `arcade.easing`: Arcade 3.3's interface, over Arcade 4's curves."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from arcade.anim import Easing  # type: ignore[import-not-found, unused-ignore]

Curve = Callable[[float], float]

linear = Easing.LINEAR
ease_in, ease_out, ease_in_out = Easing.QUAD_IN, Easing.QUAD_OUT, Easing.QUAD
ease_in_sin, ease_out_sin, ease_in_out_sin = Easing.SINE_IN, Easing.SINE_OUT, Easing.SINE
ease_in_back, ease_out_back = Easing.BACK_IN, Easing.BACK_OUT
ease_out_elastic, ease_out_bounce = Easing.ELASTIC_OUT, Easing.BOUNCE_OUT


def smoothstep(percent: float) -> float:
    return 3 * percent**2 - 2 * percent**3


@dataclass
class EasingData:
    start_period: float
    cur_period: float
    end_period: float
    start_value: float
    end_value: float
    ease_function: Curve

    def reset(self) -> None:
        self.cur_period = self.start_period


def easing(percent: float, easing_data: EasingData) -> float:
    start, end = easing_data.start_value, easing_data.end_value
    return start + easing_data.ease_function(percent) * (end - start)


def ease_value(
    start_value: float,
    end_value: float,
    *,
    time: float | None = None,
    rate: float | None = None,
    ease_function: Curve = linear,
) -> EasingData:
    seconds = time if rate is None else abs(end_value - start_value) / rate
    if seconds is None:
        raise ValueError("An easing needs a `time` or a `rate`.")
    return EasingData(0, 0, seconds, start_value, end_value, ease_function)


def ease_position(
    start_position: Sequence[float], end_position: Sequence[float], **options: Any
) -> tuple[EasingData, ...]:
    if (rate := options.pop("rate", None)) is not None:  # both axes must arrive together
        options["time"] = math.dist(start_position[:2], end_position[:2]) / rate
    return tuple(ease_value(start_position[n], end_position[n], **options) for n in (0, 1))


def ease_angle(start_angle: float, end_angle: float, **options: Any) -> EasingData | None:
    turn = end_angle - start_angle
    shortest = math.remainder(turn, 360)
    if abs(shortest) == 180:
        shortest = math.copysign(180, turn)
    return ease_value(start_angle, start_angle + shortest, **options) if shortest else None


def ease_update(easing_data: EasingData, delta_time: float) -> tuple[bool, float]:
    length = easing_data.end_period
    now = easing_data.cur_period = min(length, easing_data.cur_period + delta_time)
    return now >= length, easing(now / length, easing_data) if length else easing_data.end_value


def ease_angle_update(easing_data: EasingData, delta_time: float) -> tuple[bool, float]:
    done, angle = ease_update(easing_data, delta_time)
    return done, angle % 360 if done and angle != 360 else angle
