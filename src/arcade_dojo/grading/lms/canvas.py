"""Canvas: `doejane_LATE_1001_55501_exercise.py`, all in one folder."""

import re

from arcade_dojo.grading.lms import Claim

NAME = re.compile(
    r"(?P<name>.*?)_(?P<late>(?:LATE|late)_)?(?P<id>[0-9]+)_"
    r"(?:(?P<upload>[0-9]{1,18})_.+|(?:text|link)\.html)"
)
ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?(?P<name>anon)_(?P<later>LATE_)?(?P<id>[A-Za-z0-9]+)_"
    r"(?:(?P<upload>[0-9]{1,18})_)?.+"
)


def claim(name: str) -> Claim | None:
    found = ANONYMOUS.fullmatch(name) or NAME.fullmatch(name)
    if found is None:
        return None
    late = bool(found["late"] or found.groupdict().get("later"))
    return Claim(found["id"], found["name"], late, upload=int(found["upload"] or 0))
