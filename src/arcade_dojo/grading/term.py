"""Join several assignments' marks: one row for each student, and never two students in one."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from arcade_dojo.course.errors import DojoError
from arcade_dojo.grading.marks.mark import tidy
from arcade_dojo.grading.term_results import Entry, Outcome, Results
from arcade_dojo.handins.lms import blackboard, canvas, moodle
from arcade_dojo.handins.roster.names import words_in
from arcade_dojo.handins.sheets import to_csv

CELLS: dict[Outcome, object] = {"excused": "EX", "unmarked": "", "missing": 0}
USE_A_ROSTER = (
    "Nothing was written. Run `dojo grade --out DIR --roster CSV` on each folder, with one class "
    "list, so that every student has the same id and name all term."
)


@dataclass(eq=False)
class TermStudent:
    id: str
    entries: dict[str, Entry] = field(default_factory=dict)  # by the assignment's title
    by_name: bool = False  # whether only their name joins some of the entries

    @property
    def name(self) -> str:
        """The fullest, since a download may have only `doejane` for "Doe, Jane"."""
        entries = self.entries.values()
        return max((e.name for e in entries if e.name != e.id), key=len, default=self.id)

    def outcome(self, assignment: Results) -> Outcome:
        entry = self.entries.get(assignment.title)
        return entry.outcome if entry else "missing"


class Term:
    def __init__(self, assignments: Sequence[Results], drop_lowest: int = 0) -> None:
        if drop_lowest >= len(assignments):
            raise DojoError(
                f"--drop-lowest {drop_lowest} would leave no marks. It must be less than the "
                f"number of folders, which is {len(assignments)}."
            )
        self.assignments, self._drop_lowest = assignments, drop_lowest
        joined = _Register(assignments).students
        self.students = sorted(joined, key=lambda each: (each.name.casefold(), each.id))

    def total(self, student: TermStudent) -> float | None:
        """Points earned, as a percentage of the points possible. One mark is never dropped."""
        counted = [
            (outcome if isinstance(outcome, float) else 0, each.max_score)
            for each in self.assignments
            if (outcome := student.outcome(each)) not in ("excused", "unmarked") and each.max_score
        ]
        counted.sort(key=lambda pair: (pair[0] / pair[1], -pair[1]))
        kept = counted[self._drop_lowest :] or counted[-1:]
        if not kept:
            return None
        return tidy(100 * sum(score for score, _ in kept) / sum(most for _, most in kept))

    def to_csv(self) -> bytes:
        rows: list[list[object]] = [["id", "name", *(a.title for a in self.assignments), "total"]]
        for student in self.students:
            outcomes = map(student.outcome, self.assignments)
            cells = (tidy(each) if isinstance(each, float) else CELLS[each] for each in outcomes)
            rows.append([student.id, student.name, *cells, self.total(student)])
        return to_csv(rows)

    def unmarked(self) -> list[str]:
        return self._those("unmarked")

    def missing(self) -> list[str]:
        return self._those("missing")

    def matched_by_name(self) -> list[str]:
        return [student.name for student in self.students if student.by_name]

    def unsettled(self) -> list[str]:
        return [f"{each.title}: {each.unsettled}" for each in self.assignments if each.unsettled]

    def _those(self, outcome: Outcome) -> list[str]:
        return [
            f"{student.name} ({student.id}): {', '.join(titles)}"
            for student in self.students
            if (titles := [a.title for a in self.assignments if student.outcome(a) == outcome])
        ]


@dataclass(frozen=True)
class _Sighting:
    student: TermStudent
    assignment: Results
    entry: Entry


class _Register:
    """Who is who, from one assignment to the next. Where that is in doubt, it stops."""

    def __init__(self, assignments: Sequence[Results]) -> None:
        self.students: list[TermStudent] = []
        self._by_label: dict[str, list[_Sighting]] = defaultdict(list)  # by id, login and email
        self._by_name: dict[str, list[_Sighting]] = defaultdict(list)
        # The best ids come first, and are the ones that the sheet shows.
        for each in sorted(assignments, key=lambda a: (not a.has_roster, _is_renumbered(a))):
            self._add(each)
        for each in assignments:
            own = [student for student in self.students if each.title in student.entries]
            is_alone = all(len(student.entries) == 1 for student in own)
            if is_alone and 1 < len(own) < len(self.students):
                raise DojoError(
                    f"No student in {each.title} is in any other folder. Either it is another "
                    f"class's, or its students have other ids. {USE_A_ROSTER}"
                )

    def _add(self, assignment: Results) -> None:
        found = {entry.id: self._by_id(assignment, entry) for entry in assignment.entries}
        taken = set(found.values())
        names = Counter(_in_any_order(entry.name) for entry in assignment.entries)
        for entry in assignment.entries:
            is_unique = names[_in_any_order(entry.name)] == 1
            found[entry.id] = found[entry.id] or self._namesake(assignment, entry, taken, is_unique)
        for entry in assignment.entries:
            student = found[entry.id]
            if student is None:
                email = min(_emails(entry), default="") if _is_renumbered(assignment) else ""
                self.students.append(student := TermStudent(email or entry.id))
            if twin := student.entries.get(assignment.title):
                raise _doubt(_Sighting(student, assignment, twin), assignment, entry)
            student.entries[assignment.title] = entry
            sighting = _Sighting(student, assignment, entry)
            for label in _labels(entry):
                self._by_label[label].append(sighting)
            for key in _name_keys(entry.name):
                self._by_name[key].append(sighting)

    def _by_id(self, assignment: Results, entry: Entry) -> TermStudent | None:
        matches = []
        for seen in _sightings(self._by_label, _labels(entry)):
            has_same_id = seen.entry.id == entry.id
            ids_decide = _ids_decide(seen.assignment, assignment)
            if ids_decide and not has_same_id:
                continue
            is_sure = ids_decide and not assignment.has_roster  # two rosters may be two classes'
            if is_sure or _emails(seen.entry) & _emails(entry):
                matches.append(seen)
            elif _is_renumbered(assignment):
                if has_same_id and seen.entry.name == entry.name and not _differ(seen.entry, entry):
                    matches.append(seen)
            elif _may_be_one_name(seen.entry, entry):
                if has_same_id or entry.id in seen.entry.aliases or seen.entry.id in entry.aliases:
                    matches.append(seen)
            elif has_same_id:
                raise _doubt(seen, assignment, entry)
        if other := next((s for s in matches if s.student is not matches[0].student), None):
            raise _doubt(other, assignment, entry)
        return matches[0].student if matches else None

    def _namesake(
        self, assignment: Results, entry: Entry, taken: set[TermStudent | None], is_unique: bool
    ) -> TermStudent | None:
        """The student whom only a name joins to this entry. Only Moodle leaves no better way."""
        candidates = [
            seen
            for seen in _sightings(self._by_name, _name_keys(entry.name))
            if seen.student not in taken
            if not any(_differ(each, entry) for each in seen.student.entries.values())
            if not _ids_decide(seen.assignment, assignment)
        ]
        if not candidates:
            return None
        students = {seen.student for seen in candidates}
        if len(students) > 1 or not is_unique or not _is_renumbered(assignment):
            raise _doubt(candidates[0], assignment, entry)
        candidates[0].student.by_name = True
        return candidates[0].student


def _sightings(index: dict[str, list[_Sighting]], keys: set[str]) -> list[_Sighting]:
    return [seen for key in sorted(keys) for seen in index.get(key, ())]


def _is_renumbered(assignment: Results) -> bool:
    """Moodle gives each student a new participant number in every assignment."""
    return assignment.layout == moodle.LMS and not assignment.has_roster


def _ids_decide(one: Results, other: Results) -> bool:
    """Whether two ids that differ are surely two people."""
    if one.has_roster or other.has_roster:
        return one.has_roster and other.has_roster
    return one.layout == other.layout and one.layout in (canvas.LMS, blackboard.LMS)


def _labels(entry: Entry) -> set[str]:
    return {label.casefold() for label in (entry.id, *entry.aliases)}


def _emails(entry: Entry) -> set[str]:
    return {label for label in _labels(entry) if "@" in label}


def _differ(one: Entry, other: Entry) -> bool:
    return bool(_emails(one) and _emails(other)) and _emails(one).isdisjoint(_emails(other))


def _in_any_order(name: str) -> str:
    return "".join(sorted(words_in(name)))


def _name_keys(name: str) -> set[str]:
    """So that "Doe, Jane" meets both "Jane Doe" and `doejane`."""
    return {_in_any_order(name), "".join(words_in(name))} - {""}


def _may_be_one_name(one: Entry, other: Entry) -> bool:
    """A download may give no name, or leave out its spaces, accents or middle part."""
    if one.name == one.id or other.name == other.id:
        return True
    shorter, longer = sorted(
        (words_in(e.name) for e in (one, other)), key=lambda w: len("".join(w))
    )
    return all(word in "".join(longer) for word in shorter) or (
        sorted("".join(shorter)) == sorted("".join(longer))
    )


def _doubt(seen: _Sighting, assignment: Results, entry: Entry) -> DojoError:
    return DojoError(
        f"{seen.assignment.title} has {seen.entry.name} ({seen.entry.id}), and {assignment.title} "
        f"has {entry.name} ({entry.id}). They could be one student or two. {USE_A_ROSTER}"
    )
