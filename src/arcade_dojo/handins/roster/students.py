"""Say which hand-ins are each student's. One that fits nobody, or two people, stays unassigned."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from arcade_dojo.handins import history
from arcade_dojo.handins.lms import Claim, blackboard, canvas, manaba, moodle
from arcade_dojo.handins.lms.gradebook import Enrolled
from arcade_dojo.handins.roster.class_list import CANVAS_TEST_STUDENT, ClassList
from arcade_dojo.handins.roster.moodle_groups import Worksheet
from arcade_dojo.handins.roster.names import Person
from arcade_dojo.handins.sheets import spellings
from arcade_dojo.handins.submission import Submission

ONE_EACH = "Moodle numbers students anew for each assignment. Give its worksheet, or a --roster."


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
    called: tuple[str, ...] = ()  # the ids under which their work came

    @property
    def excused(self) -> bool:
        return bool(self.row and self.row.excused)

    @property
    def claim(self) -> Claim:
        """How feedback reaches them, on work that did not come under their own name."""
        if self.submission and not self.team and self.submission.claims[0].reply_prefix:
            return self.submission.claims[0]
        return Claim(self.id, self.name, reply_prefix=_reply_prefix(self.row))


@dataclass(frozen=True)
class Placement:
    """Whose one hand-in is. With no owner, `doubt` says why, and else it is a flag."""

    owners: tuple[Person, ...] = ()
    doubt: str = ""
    candidates: tuple[Person, ...] = ()
    team: str = ""
    is_shared: bool = False
    unplaced: str = ""


@dataclass(frozen=True)
class Unassigned:
    label: str
    reason: str
    hand_in: Submission


class Roster:
    def __init__(self, known: ClassList, hand_ins: Sequence[Submission]) -> None:
        self._known, book = known, known.book
        self._worksheet = Worksheet(book, hand_ins) if book and book.is_moodle else None

    def whose(self, hand_in: Submission) -> Hashable:
        placed = self.place(hand_in)
        if placed.is_shared or not placed.owners:
            return hand_in.claims[0].owner if hand_in.id else (hand_in.label, hand_in.fingerprint)
        return placed.owners[0].id

    def place(self, hand_in: Submission) -> Placement:
        known, lms = self._known, hand_in.claims[0].lms
        if hand_in.assigned == "":
            return Placement()
        if hand_in.is_by_hand:  # the instructor's word is enough
            id = hand_in.assigned or hand_in.id
            found = known.named(id)
            return Placement((found.pop() if len(found) == 1 else Person(id, id),))
        if self._worksheet and lms == moodle.LMS:
            return self._by_worksheet(hand_in, self._worksheet)
        own = Placement((Person(hand_in.id, hand_in.name),))
        if not known.is_given and (lms or not known.people.all):
            return (
                own
                if hand_in.id
                else _nobodys(hand_in, "Only a roster (--roster CSV) can say whose this is")
            )
        if lms == canvas.LMS and known.book and not known.book.is_moodle:
            if person := known.of_row(hand_in.id):
                return self._checked(hand_in, person)
            if not known.has_roster:  # Canvas knows them, so the export is out of date
                return own
        placed = self._by_name(hand_in)
        return own if hand_in.had_a_mark and not placed.owners else placed

    def students(self, hand_ins: Sequence[Submission], sheet_run: int = 0) -> list[Student]:
        """Everyone who handed in or is in the class, by name.

        `sheet_run` is the run in which the gradebook was first given as it now stands.
        """
        shares: dict[str, list[tuple[Submission, Placement]]] = defaultdict(list)
        people = {person.id: person for person in self._known.people.all}
        may_be_theirs: dict[str, list[str]] = defaultdict(list)
        for hand_in in hand_ins:
            placed = self.place(hand_in)
            for person in placed.owners:
                people.setdefault(person.id, person)
                shares[person.id].append((hand_in, placed))
            for person in placed.candidates:
                may_be_theirs[person.id].append(hand_in.label)
        students = [
            self._student(person, shares[id], may_be_theirs[id], sheet_run)
            for id, person in people.items()
            if shares[id] or (self._known.is_given and person.name not in CANVAS_TEST_STUDENT)
        ]
        students = students if self._known.is_given else _with_namesakes_flagged(students)
        return sorted(students, key=lambda student: (student.name.casefold(), student.id))

    def unassigned(self, hand_ins: Sequence[Submission]) -> list[Unassigned]:
        """Less those whose very work has since been given to a student, or to nobody."""
        placed = [self.place(each) for each in hand_ins]
        settled = {
            each.content_key: each.arrived
            for each, placement in zip(hand_ins, placed, strict=True)
            if placement.owners and each.answers
        }
        return [
            Unassigned(label, placement.doubt, each)
            for each, label, placement in zip(
                hand_ins, history.labels(hand_ins), placed, strict=True
            )
            if not placement.owners and each.assigned != ""
            if settled.get(each.content_key, 0) <= each.arrived
        ]

    def _student(
        self,
        person: Person,
        shares: Sequence[tuple[Submission, Placement]],
        may_be_theirs: Sequence[str],
        sheet_run: int,
    ) -> Student:
        row = self._known.rows.get(person.id)
        student = Student(person.id, person.name, None, row, aliases=person.aliases)
        if not shares:
            return student
        work = history.latest([_as_share(*share, row) for share in shares])
        flags = [
            *work.flags,
            *(f"{path} may be theirs too, and is not graded." for path in may_be_theirs),
        ]
        names = {each.name for each, _ in shares if each.claims[0].lms == moodle.LMS}
        if len(names) > 1 and not self._known.is_given:
            flags.append(
                f"The downloads call {person.id} {' and '.join(sorted(names))}. {ONE_EACH}"
            )
        last = shares[-1][1]
        return replace(
            student,
            submission=replace(work, id=person.id, name=person.name, flags=flags),
            team=last.team,
            unplaced=last.unplaced,
            is_newer_than_sheet=any(h.arrived > sheet_run for h, _ in shares if not h.is_by_hand),
            called=tuple(each.id for each, placed in shares if each.id and not placed.is_shared),
        )

    def _by_worksheet(self, hand_in: Submission, worksheet: Worksheet) -> Placement:
        found = worksheet.owners(hand_in)
        if owners := tuple(filter(None, (self._known.of_row(row.id) for row in found.rows))):
            if found.team or found.doubt:
                return Placement(owners, found.doubt, team=found.team, is_shared=found.is_shared)
            return self._checked(hand_in, owners[0])
        if not found.doubt:
            own = Placement((Person(hand_in.id, hand_in.name),))
            return self._by_name(hand_in) if self._known.has_roster else own
        id = f"group-{hand_in.id}"
        flag = (
            f"The worksheet does not say who is in {hand_in.name}: {found.doubt}. "
            f"Type {id} under same_as for each of its members."
        )
        return Placement((Person(id, hand_in.name),), unplaced=flag)

    def _by_name(self, hand_in: Submission) -> Placement:
        people, claim = self._known.people, hand_in.claims[0]
        typed = people.meant_by(hand_in.typed) if hand_in.typed else set()
        if not claim.lms:
            each_names = [people.meant_by(each.name) for each in hand_in.claims]
            found = set.intersection(*each_names) or set.union(*each_names)
            found = found & typed or found | typed
        else:
            by_id, by_name = people.with_id(hand_in.id), people.with_name(hand_in.name)
            if claim.lms == manaba.LMS:
                by_id |= people.with_id(claim.name)
            if by_id and claim.lms in (manaba.LMS, blackboard.LMS):  # the school's own ids
                found = by_id
            elif claim.lms == moodle.LMS:  # whose numbers are new for each assignment
                found = by_id & by_name or by_name
            else:
                found = by_id & by_name or by_id | by_name
            found = found & typed or found or typed
        if len(found) == 1:
            return self._checked(hand_in, found.pop())
        if not found:
            return _nobodys(hand_in, "This matches nobody in the class")
        candidates = tuple(sorted(found, key=lambda person: person.id))
        either = " or ".join(f"{each.name} ({each.id})" for each in candidates[:5])
        return replace(_nobodys(hand_in, f"This could be from {either}"), candidates=candidates)

    def _checked(self, hand_in: Submission, person: Person) -> Placement:
        typed = self._known.people.meant_by(hand_in.typed) if hand_in.typed else set()
        if typed and person not in typed:
            return Placement((person,), f"The zip was packed under the name {hand_in.typed!r}.")
        return Placement((person,))


def ids_of(students: Sequence[Student]) -> dict[str, str]:
    """Map each way to write a student's id, or another of their names, to the id."""
    owners: dict[str, set[str]] = defaultdict(set)
    for student in students:
        in_book = (student.row.identifier, student.row.id) if student.row else ()
        for name in filter(None, (*student.aliases, *in_book, *student.called)):
            owners[name].add(student.id)
    others = {name: ids.pop() for name, ids in owners.items() if len(ids) == 1}
    return others | spellings([student.id for student in students])


def _nobodys(hand_in: Submission, why: str) -> Placement:
    says = f" The student typed {hand_in.typed!r}." * bool(hand_in.typed)
    return Placement(doubt=f"{why}.{says}")


def _as_share(hand_in: Submission, placed: Placement, row: Enrolled | None) -> Submission:
    hand_in = replace(hand_in, flags=[*hand_in.flags, *filter(None, [placed.doubt])])
    if not (placed.is_shared or placed.unplaced):
        return hand_in
    claims = [replace(claim, reply_prefix=_reply_prefix(row)) for claim in hand_in.claims]
    note = [f"Handed in by the group {hand_in.name}."] * placed.is_shared
    return replace(hand_in, claims=claims, notes=[*note, *hand_in.notes])


def _reply_prefix(row: Enrolled | None) -> str:
    return moodle.reply_prefix(row.name, row.id) if row and row.identifier else ""


def _with_namesakes_flagged(students: list[Student]) -> list[Student]:
    """One name under two of Moodle's numbers, in separate downloads, may be one student."""
    runs: dict[str, set[int]] = defaultdict(set)
    works = [s.submission for s in students if s.submission]
    works = [each for each in works if each.claims[0].lms == moodle.LMS]
    for work in works:
        runs[work.name].add(work.arrived)
    for work in works:
        if len(runs[work.name]) > 1:
            work.flags.append(f"Another download has {work.name} under another number. {ONE_EACH}")
    return students
