"""Say whose a Moodle folder is. Groups and participants are numbered alike, so its name tells."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from arcade_dojo.handins.lms import moodle
from arcade_dojo.handins.lms.gradebook import Enrolled, Gradebook
from arcade_dojo.handins.roster.names import words_in
from arcade_dojo.handins.submission import Submission


@dataclass(frozen=True)
class Owners:
    rows: Sequence[Enrolled] = ()
    team: str = ""
    is_shared: bool = False  # whether the folder is the team's, and not one member's copy
    doubt: str = ""  # with no rows, why a group's members are not known


class Worksheet:
    def __init__(self, book: Gradebook, hand_ins: Sequence[Submission]) -> None:
        self._book = book
        self._members: dict[str, list[Enrolled]] = defaultdict(list)
        for row in book.students:
            for group in set(map(_key, row.groups)):
                self._members[group].append(row)
        folders = {(h.id, _key(h.name)) for h in hand_ins if h.claims[0].lms == moodle.LMS}
        self._namesakes = Counter(name for _, name in folders)
        self._has_groups = book.has_groups or any(map(self._members.get, self._namesakes))

    def owners(self, hand_in: Submission) -> Owners:
        row, name = self._book.by_id.get(hand_in.id), _key(hand_in.name)
        members = self._members.get(name) if name else None
        if members and not (row and _key(row.name) == name):
            if self._namesakes[name] > 1:
                return Owners(doubt="two groups have that name")
            return Owners(members, hand_in.name, is_shared=True)
        if row is None:
            return Owners()
        if self._is_theirs(hand_in.name, row):
            # Older versions give each member a copy of the group's files, as `Red-Jane Doe`.
            teams = (group for group in row.groups if name.startswith(f"{_key(group)}-"))
            return Owners([row], next(teams, ""))
        if self._has_groups:
            return Owners(doubt=f"no group has that name, and {row.id} is {row.name}")
        doubt = f"The download calls {row.id} {hand_in.name}, and the worksheet {row.name}."
        return Owners([row], doubt=f"{doubt} Are they the same?")

    def _is_theirs(self, name: str, row: Enrolled) -> bool:
        words, theirs = _words(name), _words(row.name)
        if words <= _words(row.identifier):  # blind marking
            return bool(words)
        return bool(theirs) and (theirs <= words or (words <= theirs and not self._has_groups))


def _key(name: str) -> str:
    return moodle.as_in_a_download(name).casefold()


def _words(name: str) -> frozenset[str]:
    return frozenset(words_in(_key(name)))
