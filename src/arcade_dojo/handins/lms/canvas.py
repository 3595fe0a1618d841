"""Canvas: `doejane_LATE_1001_55501_exercise.py`, all in one folder."""

import re
from collections.abc import Iterable

from arcade_dojo.handins.lms import Claim

LMS = "Canvas"
NAME = re.compile(
    r"(?P<name>.*?)_(?P<late>(?:LATE|late)_)?(?P<id>[0-9]+)_"
    r"(?:(?P<upload>[0-9]{1,18})_(?P<file>.+)|(?:text|link)\.html)"
)
ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?(?P<name>anon)_(?P<later>LATE_)?(?P<id>[A-Za-z0-9]+)_"
    r"(?:(?P<upload>[0-9]{1,18})_)?(?P<file>.+)"
)


def claims(names: Iterable[str]) -> dict[str, Claim]:
    found = {name: each for name in names if (each := claim(name))}
    people = {(each.id, each.name) for each in found.values()}
    # Other names fit the pattern too, as `jane_2026_03_02.py` does, but not with an id each.
    return found if 2 * len({id for id, _ in people}) > len(people) else {}


def claim(name: str) -> Claim | None:
    found = ANONYMOUS.fullmatch(name) or NAME.fullmatch(name)
    if found is None:
        return None
    late, upload = bool(found["late"] or found.groupdict().get("later")), int(found["upload"] or 0)
    filename = found["file"] or ""
    return Claim(found["id"], found["name"], late, upload=upload, lms=LMS, filename=filename)
