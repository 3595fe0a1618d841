"""Moodle: `Jane Doe_123_assignsubmission_file/exercise.py`, or the same with `_` for the `/`.

The number is a participant's, or a group's where students hand in together.
"""

import re
import unicodedata
from collections.abc import Iterable
from datetime import timedelta

from arcade_dojo.handins.lms import Claim

LMS = "Moodle"
# The default group, of those who are in no other, has no number.
NAME = re.compile(
    r"(?P<who>(?P<name>.*?)(?:_(?P<id>[0-9]+))?)_assignsubmission_[a-z]+(?P<rest>_.*)?"
)
# The Status column's words, in English and in Japanese.
SECONDS = {"year": 365 * 86400, "day": 86400, "hour": 3600, "min": 60, "sec": 1}
SECONDS |= {"年": 365 * 86400, "日": 86400, "時": 3600, "分": 60, "秒": 1}
PERIOD = rf"([0-9]{{1,4}}) ?({'|'.join(SECONDS)})[a-z間]* ?"
LATE = r"(?:\blate\b|遅く提出)"
HANDED_IN = r"submitted\b|draft\b|評定のため|提出済み|下書き"
NOT_HANDED_IN = r"no submission|reopened|提出なし|未提出|再オープン"


def claims(names: Iterable[str]) -> dict[str, Claim]:
    return {name: _claim(found) for name in names if (found := NAME.fullmatch(name))}


def _claim(found: re.Match[str]) -> Claim:
    # Moodle takes feedback back in the form in which it gave the files out.
    ending = {None: "/", "_": "_/"}.get(found["rest"], "_")
    prefix = f"{found['who']}_assignsubmission_file{ending}"
    id, filename = found["id"] or found["name"], (found["rest"] or "")[1:]
    return Claim(id, found["name"], reply_prefix=prefix, lms=LMS, filename=filename)


def reply_prefix(name: str, participant: str) -> str:
    """Feedback goes to a participant, and never to a group."""
    return f"{as_in_a_download(name)}_{participant}_assignsubmission_file/"


def as_in_a_download(name: str) -> str:
    """A person's or a group's name, without what Moodle leaves out of a file's name."""
    text = re.sub(r"[\x00-\x1f&<>\"`|':\\/*?]", "", unicodedata.normalize("NFKC", name))
    return " ".join(text.replace("_", " ").split())


def is_understood(status: str) -> bool:
    return bool(re.match(f"(?i){HANDED_IN}|{NOT_HANDED_IN}", status)) or late_by(status) is not None


def late_by(status: str) -> timedelta | None:
    """Read `Submitted for grading - 2 days 3 hours late`. None means that it does not say."""
    if late := re.search(rf"(?:{PERIOD}){{1,4}}{LATE}", status):
        periods = re.findall(PERIOD, late[0])
        return timedelta(seconds=sum(int(count) * SECONDS[unit] for count, unit in periods))
    is_on_time = re.match(f"(?i){HANDED_IN}", status) and not re.search(f"(?i){LATE}", status)
    return timedelta() if is_on_time else None
