"""Read what `dojo term` needs from a marks folder, whichever release wrote it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from arcade_dojo.course.errors import DamagedFileError, DojoError
from arcade_dojo.grading.marks_folder import (
    GRADEBOOK,
    RESULTS,
    RESULTS_FORMAT,
    has_unread_overrides,
)
from arcade_dojo.handins.lms import gradebook, moodle
from arcade_dojo.handins.sheets import number, read_sheet

Outcome = float | Literal["excused", "unmarked", "missing"]
OWN_HEADINGS = ("id", "name", "total")


@dataclass(frozen=True)
class Entry:
    """One student, in one assignment."""

    id: str
    name: str
    aliases: tuple[str, ...]
    outcome: Outcome


@dataclass(frozen=True)
class Results:
    title: str  # its column's heading
    layout: str
    has_roster: bool
    max_score: float
    entries: tuple[Entry, ...]
    unsettled: int  # flagged students, and work that belongs to nobody yet


def read_all(folders: Sequence[Path]) -> list[Results]:
    places = [folder.resolve() for folder in folders]
    names = [*OWN_HEADINGS, *(place.name for place in places)]
    found = []
    for folder, place in zip(folders, places, strict=True):
        if places.count(place) > 1:
            raise DojoError(f"{folder} is named twice, and would count twice. Name it once.")
        title = place.name if names.count(place.name) == 1 else f"{folder.as_posix()}/"
        found.append(_read(folder, title))
    return found


def _read(folder: Path, title: str) -> Results:
    if not (folder / RESULTS).is_file():
        raise DojoError(
            f"{folder} is not a marks folder: it has no {RESULTS}. "
            "Name the folders that you gave to `dojo grade` as --out."
        )
    if has_unread_overrides(folder):
        raise DojoError(
            f"The overrides.csv in {folder} has changed since its marks were written, so nothing "
            f'was added up. First bring them up to date: dojo grade --out "{folder}"'
        )
    record = RESULTS_FORMAT.read(folder / RESULTS)
    try:
        students = record["students"]
        if not students:
            raise DojoError(f"Nobody has a mark in {folder} yet. Grade it first, or leave it out.")
        entries = [_entry(each, _outcome(each)) for each in students]
        entries += [_entry(each, "missing") for each in record.get("missing", ())]
        groups = (
            e for e in entries if e.id.startswith("group-") and record["layout"] == moodle.LMS
        )
        if group := next(groups, None):
            raise DojoError(
                f"In {folder}, the group {group.name} has a mark but no members, who would get 0. "
                f"Type {group.id} under same_as for each of them, and grade that folder again."
            )
        max_score = float(students[0]["max_score"])
        if "excused" not in students[0] and max_score and (folder / GRADEBOOK).is_file():
            entries = _with_old_gradebook(entries, max_score, folder / GRADEBOOK)
        unsettled = sum(bool(each.get("flags")) for each in students)
        unsettled += sum("assign" in each for each in record.get("unmatched", ()))
        has_roster = record.get("has_roster", False)
        return Results(title, record["layout"], has_roster, max_score, (*entries,), unsettled)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise DamagedFileError(folder / RESULTS) from error


def _outcome(student: dict[str, Any]) -> Outcome:
    return float(student["score"]) if student.get("marked", True) else "unmarked"


def _entry(student: dict[str, Any], outcome: Outcome) -> Entry:
    outcome = "excused" if student.get("excused") else outcome
    return Entry(student["id"], student["name"], (*student.get("aliases", ()),), outcome)


def _with_old_gradebook(entries: list[Entry], max_score: float, path: Path) -> list[Entry]:
    """Earlier releases kept logins, emails and EX only in gradebook.csv, then the whole export."""
    book = _old_gradebook(entries, max_score, path)
    if book is None:
        return entries

    def with_row(entry: Entry, row: gradebook.Enrolled) -> Entry:
        aliases = (row.email,) if book.is_moodle else (row.id, *row.logins)
        outcome = "excused" if row.excused else entry.outcome
        return Entry(entry.id, row.name, (*filter(None, aliases),), outcome)

    rows = {entry.id: row for entry in entries if (row := book.by_id.get(entry.id))}
    listed = {row.id for row in rows.values()}
    others = (row for row in book.students if row.excused and row.id not in listed)
    return [
        *(with_row(entry, rows[entry.id]) if entry.id in rows else entry for entry in entries),
        *(with_row(Entry(row.id, row.name, (), "excused"), row) for row in others),
    ]


def _old_gradebook(
    entries: list[Entry], max_score: float, path: Path
) -> gradebook.Gradebook | None:
    """Of an export's assignments, this one is the column that holds its scores."""

    def holds(row: gradebook.Enrolled, score: float) -> bool:
        grade, maximum = number(row.grade.text), number(row.maximum) or 0
        return row.excused if grade is None else abs(grade - score / max_score * maximum) < 0.011

    content = read_sheet(path)
    columns: list[str | None] = [*gradebook.assignments_in(content, path)]
    for column in columns or [None]:
        try:
            book = gradebook.load(content, path, column)
        except DojoError:  # another assignment, which has no points
            continue
        scored = ((book.by_id.get(entry.id), entry.outcome) for entry in entries)
        if len(columns) < 2 or all(
            holds(row, score) for row, score in scored if row and isinstance(score, float)
        ):
            return book
    return None
