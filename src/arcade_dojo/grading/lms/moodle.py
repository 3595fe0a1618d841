"""Moodle: `Jane Doe_123_assignsubmission_file/exercise.py`, or the same with `_` for the `/`."""

import re

from arcade_dojo.grading.lms import Claim

NAME = re.compile(r"(?P<who>(?P<name>.*?)_(?P<id>[0-9]+))_assignsubmission_[a-z]+(?P<rest>_.*)?")


def claim(name: str) -> Claim | None:
    found = NAME.fullmatch(name)
    if found is None:
        return None
    # Moodle takes feedback back in the form in which it gave the files out.
    ending = {None: "/", "_": "_/"}.get(found["rest"], "_")
    prefix = f"{found['who']}_assignsubmission_file{ending}"
    return Claim(found["id"], found["name"], reply_prefix=prefix)
