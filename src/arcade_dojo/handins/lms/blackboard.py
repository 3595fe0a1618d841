"""Blackboard: `Lab 1_jdoe_attempt_2026-03-02-14-05-33_exercise.py`, with a receipt beside it."""

import itertools
import re
from collections.abc import Iterable
from datetime import datetime

from arcade_dojo.handins.lms import Claim

LMS = "Blackboard"
# The word `attempt` is translated, but the date after it keeps its shape.
NAME = re.compile(
    r"(?P<who>[^_]+_.+?)_[^_0-9]+_(?P<when>[0-9]{4}(?:-[0-9]{2}){5})(?P<rest>\.txt|_.*|)"
)


def claims(names: Iterable[str]) -> dict[str, Claim]:
    """Both the title and a user name may hold underscores. The title is what they all share."""
    found = {name: match for name in names if (match := NAME.fullmatch(name))}
    words = zip(*(match["who"].split("_")[:-1] for match in found.values()), strict=False)
    shared = itertools.takewhile(lambda column: len(set(column)) == 1, words)
    title, result = "".join(f"{column[0]}_" for column in shared), {}
    for name, match in found.items():
        user, rest = match["who"].removeprefix(title), match["rest"]
        result[name] = Claim(
            user, user, attempt=match["when"], is_receipt=rest == ".txt", lms=LMS, filename=rest[1:]
        )
    return result


def student_on(receipt: bytes) -> tuple[str, str] | None:
    """A receipt begins `Name: Jane Doe (jdoe)`. Return the name and the user name."""
    text = receipt.decode("utf-8-sig", "replace")
    found = re.match(r"[^:\n]{1,20}: *(.{1,100}) \(([^()\n]{1,100})\)", text)
    return (found[1], found[2]) if found else None


def time_of(claim: Claim) -> datetime | None:
    try:
        return datetime.strptime(claim.attempt, "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None
