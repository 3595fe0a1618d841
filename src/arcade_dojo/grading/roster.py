"""Say who is in the class, and which hand-ins are each student's."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from arcade_dojo.course.errors import DojoError
from arcade_dojo.grading import history
from arcade_dojo.grading.gradebook import Enrolled, Gradebook
from arcade_dojo.grading.lms import Claim, moodle
from arcade_dojo.grading.overrides import spellings
from arcade_dojo.grading.submission import Submission

CANVAS_TEST_STUDENT = ("Student, Test", "Test Student")  # who is there for the instructor to try


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    submission: Submission | None
    row: Enrolled | None  # in the gradebook
    team: str = ""
    unplaced: str = ""  # if this is a group whose members are not known, the flag that says so
    aliases: tuple[str, ...] = ()  # their email and logins
    is_newer_than_sheet: bool = False  # their work came after the gradebook was exported

    @property
    def excused(self) -> bool:
        return bool(self.row and self.row.excused)

    @property
    def claim(self) -> Claim:
        """How feedback reaches them, on work that did not come under their own name."""
        if self.submission and not self.team and self.submission.claims[0].reply_prefix:
            return self.submission.claims[0]
        by_moodle = self.row and self.row.identifier
        prefix = moodle.reply_prefix(self.name, self.id) if by_moodle else ""
        return Claim(self.id, self.name, reply_prefix=prefix)


@dataclass(frozen=True)
class _Share:
    hand_in: Submission  # under the id of the student who has this share in it
    team: str = ""
    unplaced: str = ""


def roster(hand_ins: Sequence[Submission], book: Gradebook | None) -> list[Student]:
    """Everyone who handed in or is in the gradebook, by name."""
    shares: dict[str, list[_Share]] = defaultdict(list)
    worksheet = _Worksheet(book, hand_ins) if book and book.is_moodle else None
    for hand_in in hand_ins:
        from_moodle = hand_in.claims[0].lms == moodle.LMS
        for share in worksheet.share(hand_in) if worksheet and from_moodle else [_Share(hand_in)]:
            row = book.by_id.get(share.hand_in.id) if book else None
            shares[row.id if row else share.hand_in.id].append(share)
    rows = {row.id: row for row in book.students} if book else {}
    students = []
    for key, own in shares.items():
        work, last = history.latest([share.hand_in for share in own]), own[-1]
        students.append(Student(work.id, work.name, work, rows.get(key), last.team, last.unplaced))
    for row in rows.values():
        if row.id not in shares and row.name not in CANVAS_TEST_STUDENT:
            students.append(Student(row.id, row.name, None, row))
    return sorted(students, key=lambda student: (student.name.casefold(), student.id))


def ids_of(students: Sequence[Student]) -> dict[str, str]:
    """Map each way to write a student's id, or a login of theirs, to the id."""
    rows = ((student.row, student.id) for student in students if student.row)
    others = {
        name: id for row, id in rows for name in (*row.logins, row.identifier, row.id) if name
    }
    return others | spellings([student.id for student in students])


def named(text: str, students: Sequence[Student], *, may_be_new: bool) -> Student:
    """The student that --student means, by id, login or name."""
    id = ids_of(students).get(text)
    found = [student for student in students if student.id == id] or [
        student
        for student in students
        if _words(text) in (_words(student.name), _words(student.row.name if student.row else "?"))
    ]
    if len(found) > 1:
        raise DojoError(f"{text!r} could be {' or '.join(each.id for each in found)}. Give the id.")
    if not found and not may_be_new:
        raise DojoError(f"No student in the gradebook has the id, login or name {text!r}.")
    return found[0] if found else Student(text, text, None, None)


class _Worksheet:
    """Moodle numbers groups and participants alike, so only the name says which a folder is."""

    def __init__(self, book: Gradebook, hand_ins: Sequence[Submission]) -> None:
        self._book = book
        self._members: dict[str, list[Enrolled]] = defaultdict(list)
        for row in book.students:
            for group in {self._key(group) for group in row.groups}:
                self._members[group].append(row)
        folders = {(h.id, self._key(h.name)) for h in hand_ins if h.claims[0].lms == moodle.LMS}
        self._namesakes = Counter(name for _, name in folders)
        self._has_groups = book.has_groups or any(map(self._members.get, self._namesakes))

    def share(self, hand_in: Submission) -> list[_Share]:
        row, name = self._book.by_id.get(hand_in.id), self._key(hand_in.name)
        members = self._members.get(name) if name else None
        if members and not (row and self._key(row.name) == name):
            if self._namesakes[name] > 1:
                return self._nobodys(hand_in, "two groups have that name")
            return [_Share(self._as_member(hand_in, each), hand_in.name) for each in members]
        if row and self._is_theirs(hand_in.name, row):
            # Older versions give each member a copy of the group's files, as `Red-Jane Doe`.
            teams = (group for group in row.groups if name.startswith(f"{self._key(group)}-"))
            return [_Share(hand_in, next(teams, ""))]
        if row and self._has_groups:
            return self._nobodys(hand_in, f"no group has that name, and {row.id} is {row.name}")
        if row and self._book.sheet.is_utf8:
            doubt = f"The download calls {row.id} {hand_in.name}, and the worksheet {row.name}."
            return [_Share(replace(hand_in, flags=[*hand_in.flags, f"{doubt} Are they the same?"]))]
        return [_Share(hand_in)]

    def _is_theirs(self, name: str, row: Enrolled) -> bool:
        words = _words(self._key(name))
        if words <= _words(self._key(row.identifier)):  # blind marking
            return bool(words)
        theirs = _words(self._key(row.name))
        return bool(theirs) and (theirs <= words or (words <= theirs and not self._has_groups))

    def _as_member(self, hand_in: Submission, row: Enrolled) -> Submission:
        prefix = moodle.reply_prefix(row.name, row.id)
        claims = [replace(claim, reply_prefix=prefix) for claim in hand_in.claims]
        notes = [f"Handed in by the group {hand_in.name}.", *hand_in.notes]
        return replace(hand_in, id=row.id, name=row.name, claims=claims, notes=notes)

    def _nobodys(self, hand_in: Submission, why: str) -> list[_Share]:
        id = f"group-{hand_in.id}"
        flag = (
            f"The worksheet does not say who is in {hand_in.name}: {why}. "
            f"Type {id} under same_as for each of its members."
        )
        claims = [replace(claim, reply_prefix="") for claim in hand_in.claims]
        return [_Share(replace(hand_in, id=id, claims=claims), unplaced=flag)]

    def _key(self, name: str) -> str:
        name = moodle.as_in_a_download(name).casefold()
        # Of a worksheet in a legacy code page, only the ASCII can be read.
        return name if self._book.sheet.is_utf8 else re.sub(r"[^ -~]", "", name)


def _words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", name.casefold()))
