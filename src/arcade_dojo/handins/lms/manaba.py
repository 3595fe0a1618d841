"""manaba: `2401001@u1001@exercise.py`, or a folder `2401001@u1001`."""

import re
from collections.abc import Iterable

from arcade_dojo.handins.lms import Claim

LMS = "manaba"
NAME = re.compile(r"(?P<first>[A-Za-z0-9_-]+)@(?P<second>[A-Za-z0-9_-]+)(?:@(?P<file>.+))?")


def claims(names: Iterable[str]) -> dict[str, Claim]:
    """Sites differ in which id comes first. The student number is the one made of digits."""
    found = {name: match for name in names if (match := NAME.fullmatch(name))}
    number, login = "first", "second"
    if all(each[login].isdecimal() and not each[number].isdecimal() for each in found.values()):
        number, login = login, number
    return {
        name: Claim(each[number], each[login], lms=LMS, filename=each["file"] or "")
        for name, each in found.items()
    }
