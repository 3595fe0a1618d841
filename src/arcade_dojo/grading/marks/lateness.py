"""How late a piece of work is, and what that costs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from arcade_dojo.handins.lms import Claim, blackboard, canvas, moodle


@dataclass(frozen=True)
class LatePolicy:
    due: datetime | None = None
    penalty: float = 0  # per cent of the points earned, taken once
    per_day: float = 0  # per cent more, for each day or part of one

    def percent(self, days: int) -> float:
        return min(100, self.penalty + self.per_day * days) if days else 0


@dataclass(frozen=True)
class Lateness:
    days: int = 0  # a part of a day counts as one
    known: bool = True  # False when nothing says when the work came; it then counts as on time
    exact: bool = True  # False when it is late by a time that nothing gives; it counts as a day


UNKNOWN = Lateness(known=False)


def lateness_of(claims: Sequence[Claim], status: str, due: datetime | None) -> Lateness:
    """`claims` are those of the files that count, and `status` is from Moodle's worksheet."""
    found = [_of_upload(claim, status, due) for claim in claims] or [UNKNOWN]
    return Lateness(
        max(each.days for each in found),
        all(each.known for each in found),
        all(each.exact for each in found),
    )


def second_penalty_notice(before: LatePolicy, now: LatePolicy, *, on_canvas: bool) -> list[str]:
    """What to tell the instructor on the run that first sets a penalty."""
    if not on_canvas or before.percent(1) or not now.percent(1):
        return []
    return [
        "Canvas has a late policy of its own. If it is on, Canvas takes its penalty from these "
        "marks too, and late students lose points twice. Turn it off in the Gradebook's settings, "
        "under Late Policies, or run this again with --late-penalty 0 --late-per-day 0."
    ]


def _of_upload(claim: Claim, status: str, due: datetime | None) -> Lateness:
    if claim.lms == canvas.LMS:
        return Lateness(int(claim.late), exact=not claim.late)
    if claim.lms == moodle.LMS:
        by = moodle.late_by(status)
    else:
        handed_in = blackboard.time_of(claim)
        by = handed_in - due if handed_in and due else None
    return UNKNOWN if by is None else Lateness(max(0, math.ceil(by / timedelta(days=1))))
