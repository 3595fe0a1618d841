"""Blackboard: `Lab 1_jdoe_attempt_2026-03-02-14-05-33_exercise.py`, with a receipt beside it."""

import os.path
import re
from collections.abc import Iterable

from arcade_dojo.grading.lms import Claim

NAME = re.compile(r"(?P<who>.+?_.+?)_attempt_(?P<when>[0-9]{4}(?:-[0-9]{2}){5})(?P<rest>.*)")


def claims(names: Iterable[str]) -> dict[str, Claim]:
    """Both the title and a user name may hold underscores. The title is what they all share."""
    found = {name: match for name in names if (match := NAME.fullmatch(name))}
    titles = [match["who"] for match in found.values()]
    shared = os.path.commonprefix(titles)  # noqa: RUF071 (these are not paths)
    result = {}
    for name, match in found.items():
        user = match["who"][shared.rfind("_") + 1 :]
        result[name] = Claim(user, user, attempt=match["when"], is_receipt=match["rest"] == ".txt")
    return result


def name_on(receipt: bytes) -> str | None:
    """A receipt begins `Name: Jane Doe (jdoe)`."""
    found = re.match(r"[^:\n]{1,20}: *(.{1,100}) \(", receipt.decode("utf-8-sig", "replace"))
    return found[1] if found else None
