"""Who is in the class, from the roster, the gradebook, or else the LMS's own names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from arcade_dojo.course.errors import DojoError
from arcade_dojo.handins.lms.gradebook import Enrolled, Gradebook
from arcade_dojo.handins.roster.names import People, Person
from arcade_dojo.handins.submission import Submission

CANVAS_TEST_STUDENT = ("Student, Test", "Test Student")  # who is there for the instructor to try


class ClassList:
    """With both a roster and a gradebook, the roster gives the ids and the names."""

    def __init__(
        self, roster: Sequence[Person], book: Gradebook | None, hand_ins: Sequence[Submission] = ()
    ) -> None:
        self.book, self.has_roster = book, bool(roster)
        self.is_given = bool(roster or book)
        self.rows: dict[str, Enrolled] = {}  # by the student's id
        people, listed = {person.id: person for person in roster}, People(roster)
        rows = book.students if book else []
        namesakes, strangers = Counter(row.name for row in rows), []
        for row in rows:
            own = Person(row.id, row.name, tuple(filter(None, (*row.logins, row.email))))
            person = self._in_roster(row, own, listed, namesakes[row.name])
            if person is None:
                strangers += [row] * (row.name not in CANVAS_TEST_STUDENT)
                if row.id in people:
                    continue
                person = own
            elif person.id in self.rows:
                raise _cannot_join(row, book, f"{person.name} ({person.id}) has another row too")
            # Moodle's numbers are new for each assignment, so they name nobody in a roster.
            others = (*person.aliases, *own.aliases, *[row.id] * (not row.identifier))
            aliases = tuple(each for each in dict.fromkeys(others) if each != person.id)
            people[person.id], self.rows[person.id] = replace(person, aliases=aliases), row
        if strangers and (rowless := [each for each in roster if each.id not in self.rows]):
            why = f"they could be {rowless[0].name} ({rowless[0].id}), who has no row there"
            raise _cannot_join(strangers[0], book, why)
        if clashing := [row for row in strangers if self.rows.get(row.id) is not row]:
            raise _cannot_join(clashing[0], book, "another student has that id in the roster")
        if not self.is_given:  # so that a folder or an email adds nobody a second time
            named = (each for each in hand_ins if each.claims[0].lms and not each.is_by_hand)
            people = {each.id: Person(each.id, each.name) for each in named}
        self.people = People(people.values())
        self._by_id = people
        self._by_row = {row.id: people[id] for id, row in self.rows.items()}

    def of_row(self, id: str) -> Person | None:
        return self._by_row.get(id)

    def named(self, text: str) -> set[Person]:
        """Everyone whom the instructor could mean by an id, a login or a name."""
        if person := self._by_id.get(text) or self.of_row(text):
            return {person}
        return self.people.with_id(text) or self.people.with_name(text)

    @staticmethod
    def _in_roster(row: Enrolled, own: Person, roster: People, namesakes: int) -> Person | None:
        by_name = roster.with_name(row.name)
        found = {person for alias in own.aliases for person in roster.with_id(alias)}
        if not found:  # the LMS's own number may equal a student number by chance
            found = roster.with_id(row.id)
            found = found & by_name if by_name or row.identifier else found
        found = found or (by_name if namesakes == 1 else set())
        return found.pop() if len(found) == 1 else None


def _cannot_join(row: Enrolled, book: Gradebook | None, why: str) -> DojoError:
    return DojoError(
        f"The roster does not say who {row.name} ({row.id}) in {book and book.sheet.name} is: "
        f"{why}. Put that student in the roster, with the same email or login as in the gradebook."
    )
