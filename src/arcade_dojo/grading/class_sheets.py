"""The roster and the gradebook of one run: those typed, or those that are remembered."""

from collections.abc import Callable, Collection
from pathlib import Path

from arcade_dojo.course.errors import DojoError
from arcade_dojo.grading.assignment import Assignment, Settings
from arcade_dojo.grading.marks_folder import EXPORT, GRADEBOOK, GRADES, ROSTER, MarksFolder
from arcade_dojo.handins.lms import gradebook
from arcade_dojo.handins.roster.names import Person
from arcade_dojo.handins.roster.roster_file import read_roster
from arcade_dojo.handins.sheets import Sheet, read_sheet

Members = Callable[[bytes, Path], Collection[object]]


class ClassSheets:
    def __init__(self, typed: Settings, assignment: Assignment, folder: MarksFolder) -> None:
        self.roster: list[Person] = []
        self.gradebook: gradebook.Gradebook | None = None
        self.copies: dict[str, bytes] = {}  # for the marks folder to keep
        self.warnings: list[str] = []
        self.column, self.name, self.is_fresh = assignment.column, "", False
        for given in filter(None, (typed.gradebook, typed.roster)):
            if given.resolve() in (folder.path / GRADEBOOK, folder.path / GRADES):
                raise DojoError(
                    f"{given} would be overwritten. Keep your export outside {folder.path}."
                )
        kept = folder.kept_export
        if path := typed.gradebook or _remembered(assignment.gradebook, kept, self._rows):
            content = self.copies[EXPORT] = read_sheet(path)
            self.gradebook = book = gradebook.load(content, path, self.column)
            # Next week's export will have another column, and this must still be the one.
            self.column, self.name = book.column and _id_in(book.column), str(path)
            self.is_fresh = not kept.is_file() or kept.read_bytes() != content
            self.warnings += book.sheet.warnings
        elif typed.column:
            self.warnings.append("--column was not used, since there is no --gradebook.")
        if path := typed.roster or _remembered(assignment.roster, folder.path / ROSTER, _ids):
            self.copies[ROSTER] = read_sheet(path)
            sheet = Sheet(self.copies[ROSTER], path)
            self.roster, self.name = read_roster(sheet), str(path)
            self.warnings += sheet.warnings

    def _rows(self, content: bytes, path: Path) -> set[tuple[str, str]]:
        ids = list(map(_id_in, gradebook.assignments_in(content, path)))
        if self.column and self.column.isdecimal() and self.column not in ids:
            return set()  # the export of another assignment
        return {(row.id, row.name) for row in gradebook.load(content, path, self.column).students}


def _remembered(own: Path | None, copy: Path, members: Members) -> Path | None:
    """The instructor's file, unless another class's or assignment's has since taken its name."""
    if not (own and own.is_file() and copy.is_file()):
        return next((path for path in (own, copy) if path and path.is_file()), None)
    try:
        before = set(members(read_sheet(copy), copy))
    except DojoError:  # such as a new --column, which only the new export has
        before = set()
    if not before:
        return own
    return own if 2 * len(before - set(members(read_sheet(own), own))) < len(before) else copy


def _ids(content: bytes, path: Path) -> set[str]:
    return {person.id for person in read_roster(Sheet(content, path))}


def _id_in(heading: str) -> str:
    """Canvas's number for an assignment, which stays when it is renamed."""
    return heading.rpartition("(")[2].removesuffix(")")
