"""Read who is in a Canvas or Moodle export, and write the file that takes the marks back.

An export is a snapshot, and an import writes back all that it is given. Canvas takes even an empty
cell as a change, and Moodle an empty comment. So what goes back has one column of marks, and a row
only for each student whose mark is decided.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from arcade_dojo.course.errors import DojoError
from arcade_dojo.handins.sheets import Cell, Row, Sheet, as_id, inert, number

ASSIGNMENT = re.compile(r".*\([0-9]+\)", re.DOTALL)  # how Canvas heads one: Lab 1 (501)
EXCUSED = "EX"
# Canvas's importer wants these first, in this order, and then Section.
CANVAS_LOGINS = ("SIS User ID", "SIS Login ID", "Integration ID", "Root Account")
# Moodle's headings are in the instructor's language. In any other, a column is told by its place.
STATUS = ("status", "ステータス", "状態", "提出ステータス")
MODIFIED = ("last modified (grade)", "最終更新日時 (評定)")


@dataclass(frozen=True)
class Enrolled:
    """One student's row."""

    id: str
    name: str
    grade: Cell
    maximum: str
    logins: tuple[str, ...] = ()  # Canvas's other names for them
    identifier: str = ""  # the rest is Moodle's
    status: str = ""
    groups: tuple[str, ...] = ()  # their group, or the candidates where no heading says which
    email: str = ""
    upload: tuple[str, ...] = ()  # their row in the file that goes back, with its grade empty

    @property
    def excused(self) -> bool:
        return self.grade.text.upper() == EXCUSED


@dataclass(frozen=True)
class Gradebook:
    sheet: Sheet
    students: list[Enrolled]
    column: str | None  # the Canvas assignment's heading; None for Moodle, which has only one
    headings: list[list[str]]  # the rows above the students, in the file that goes back
    grade_at: int  # the grade's column in that file
    has_groups: bool = False

    @property
    def is_moodle(self) -> bool:
        return self.column is None

    @cached_property
    def by_id(self) -> dict[str, Enrolled]:
        """A download made by hand may name its folders by login. The ID has the last word."""
        logins = {login: student for student in self.students for login in student.logins}
        return logins | {student.id: student for student in self.students}

    def filled(self, shares: Mapping[str, float | None]) -> bytes:
        """Return the file to upload. `shares` are of full marks, by row, with None to excuse."""
        by_row = {self.by_id[id].id: share for id, share in shares.items() if id in self.by_id}
        # Canvas works out the separator. Moodle expects commas, and takes a point in any language.
        delimiter = ";" if self.sheet.delimiter == ";" and not self.is_moodle else ","
        text = io.StringIO()
        ending = "\n" if self.sheet.line_ending == "\n" else "\r\n"
        writer = csv.writer(text, delimiter=delimiter, lineterminator=ending)
        writer.writerows(self.headings)
        excused = {student.id for student in self.students if student.excused}
        for id, student in {student.id: student for student in self.students}.items():
            if id not in by_row or id in excused:
                continue
            if (share := by_row[id]) is not None:
                grade = f"{share * (number(student.maximum) or 0):.2f}"
            elif self.is_moodle:
                continue  # its worksheet cannot excuse anybody
            else:
                grade = EXCUSED
            row = list(student.upload)
            row[self.grade_at] = grade.replace(".", ",") if delimiter == ";" else grade
            writer.writerow(row)
        return text.getvalue().encode("utf-8-sig" if self.sheet.text[:1] == "\ufeff" else "utf-8")


def load(content: bytes, name: object, column: str | None = None) -> Gradebook:
    sheet = Sheet(content, name)
    titles, rows = _table(sheet)
    if any(map(ASSIGNMENT.fullmatch, titles)):
        return _canvas(sheet, titles, rows, _chosen(titles, column))
    return _moodle(sheet, titles, rows)


def assignments_in(content: bytes, name: object) -> list[str]:
    """The headings of a Canvas export's assignments. A Moodle worksheet has none."""
    return list(filter(ASSIGNMENT.fullmatch, _table(Sheet(content, name))[0]))


def _table(sheet: Sheet) -> tuple[list[str], list[Row]]:
    # A row with one cell is a title above the headings, or a remark below the students.
    rows = [row for row in sheet.rows if sum(bool(cell.text) for cell in row.cells) > 1]
    return [cell.text for cell in rows[0].cells] if rows else [], rows[1:]


def _chosen(titles: list[str], wanted: str | None) -> int:
    def fits(title: str) -> bool:
        name, _, id = title.casefold().rpartition("(")
        return wanted is None or wanted.casefold() in (title.casefold(), name.strip(), id[:-1])

    assignments = [n for n, title in enumerate(titles) if ASSIGNMENT.fullmatch(title)]
    chosen = [n for n in assignments if fits(titles[n])]
    if len(chosen) != 1:
        choices = ", ".join(titles[n] for n in assignments)
        absent = f"The gradebook has no assignment {wanted!r}. " * (not chosen)
        raise DojoError(
            f"{absent}Choose the assignment to fill in, with --column and its name or number. "
            f"The gradebook has: {choices}."
        )
    return chosen[0]


def _canvas(sheet: Sheet, titles: list[str], rows: list[Row], column: int) -> Gradebook:
    # An account may export LastName and FirstName in place of Student.
    first_name, section = _column(titles, "firstname"), _column(titles, "section")
    id, name = _column(titles, "id", usual=1), _column(titles, "student", "lastname", usual=0)
    _require_width(sheet, rows, max(n for n, title in enumerate(titles) if title))
    possible = (row.text(column) for row in rows if not row.text(id))
    maximum = next((text for text in possible if number(text)), None)
    if maximum is None:
        raise DojoError(f"{sheet.name} has no Points Possible for {titles[column]}.")
    logins = [n for n, title in enumerate(titles) if title.upper().startswith("SIS ")]
    kept = {title: n for title in CANVAS_LOGINS if (n := _column(titles, title)) is not None}
    if "SIS Login ID" not in kept:  # the importer knows the others only beside that one
        kept = {}
    elif "SIS User ID" not in kept:
        kept = {"SIS Login ID": kept["SIS Login ID"]}

    def student(row: Row) -> Enrolled:
        called = ", ".join(filter(None, map(row.text, (name, first_name))))
        own_id, own_logins = as_id(row.text(id)), tuple(filter(None, map(row.text, logins)))
        upload = (called, own_id, *map(row.text, (*kept.values(), section)), "")
        return Enrolled(
            own_id, called, row.cells[column], maximum, own_logins, upload=(*map(inert, upload),)
        )

    students = [student(row) for row in rows if row.text(id) not in ("", titles[id or 0])]
    who = ["Student", "ID", *kept, "Section"]
    headings = [[*who, titles[column]], ["Points Possible", *[""] * (len(who) - 1), maximum]]
    return Gradebook(sheet, students, titles[column], headings, len(who))


def _moodle(sheet: Sheet, titles: list[str], rows: list[Row]) -> Gradebook:
    grade, maximum = _column(titles, "grade"), _column(titles, "maximum grade")
    in_english = grade is not None and maximum is not None
    if grade is None or maximum is None:
        # In any language, the maximum is one number all the way down, and follows the grade.
        columns = [{row.text(n) for row in rows} for n in range(len(titles))]
        same = [n for n, texts in enumerate(columns) if len(texts) == 1 and number(*texts)]
        if not same or same[-1] < 2:
            raise DojoError(
                f"{sheet.name} is neither a Canvas gradebook export nor a Moodle grading "
                "worksheet. Its first row must have the LMS's own headings. If it is only a class "
                "list, give it with --roster."
            )
        grade, maximum = same[-1] - 1, same[-1]
    identifier = _column(titles, "identifier", usual=0) or 0
    name = _column(titles, "full name", usual=None if in_english else 1)
    status, group = _column(titles, *STATUS), _column(titles, "group")
    groups = [group] if in_english or group is not None else list(range(2, grade))
    rows = [row for row in rows if re.search(r"[0-9]$", row.text(identifier))]
    _require_width(sheet, rows, max(grade, maximum, identifier))
    if odd := next((row for row in rows if not number(row.text(maximum))), None):
        raise DojoError(
            f"Row {odd.number} of {sheet.name} has a Maximum Grade that is not a number. "
            "Set the assignment's grade type to Point, and download the worksheet again."
        )
    addresses = (n for n in range(grade) if any(re.search(r"\S@\S", row.text(n)) for row in rows))
    email = _column(titles, "email address", usual=next((n for n in addresses if n != name), None))
    modified = _column(titles, *MODIFIED, usual=None if in_english else _last_dates(rows, maximum))
    kept = [n for n in (identifier, name, grade, maximum, modified) if n is not None]

    def going_back(row: Row, n: int) -> str:
        return "" if n == grade else row.text(n) if row.text(n) == "-" else inert(row.text(n))

    students = [
        Enrolled(
            re.findall(r"[0-9]+", row.text(identifier))[-1],
            row.text(name) or row.text(identifier),
            row.cells[grade],
            row.text(maximum),
            identifier=row.text(identifier),
            status=" ".join(row.text(status).split()),
            groups=tuple(filter(None, map(row.text, groups))),
            email=row.text(email),
            upload=tuple(going_back(row, n) for n in kept),
        )
        for row in rows
    ]
    headings = [[titles[n] for n in kept]]
    return Gradebook(sheet, students, None, headings, kept.index(grade), group is not None)


def _last_dates(rows: list[Row], after: int) -> int | None:
    """Moodle needs "Last modified (grade)" back. It is the last column of dates and dashes."""
    date = re.compile(r"-|.{0,50}\d ?[:.h時시] ?\d\d.{0,30}")
    width = min((len(row.cells) for row in rows), default=0)
    columns = range(width - 1, after, -1)
    return next((n for n in columns if all(date.fullmatch(row.text(n)) for row in rows)), None)


def _column(titles: list[str], *names: str, usual: int | None = None) -> int | None:
    """Find a column by its title, or else take the place that it has in every language."""
    wanted = {name.casefold() for name in names}
    plain = (unicodedata.normalize("NFKC", text).casefold() for text in titles)
    return next((n for n, text in enumerate(plain) if text in wanted), usual)


def _require_width(sheet: Sheet, rows: list[Row], column: int) -> None:
    if short := [row for row in rows if len(row.cells) <= column]:
        raise DojoError(f"Row {short[0].number} of {sheet.name} ends before the last column.")
