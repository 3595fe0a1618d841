"""Read what `dojo term` needs from a marks folder, whichever release wrote it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from arcade_dojo.course.errors import DamagedFileError, DojoError
from arcade_dojo.grading import gradebook
from arcade_dojo.grading.folder import GRADEBOOK, RESULTS, RESULTS_FORMAT
from arcade_dojo.grading.sheets import number, read_sheet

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
    record = RESULTS_FORMAT.read(folder / RESULTS)
    try:
        students = record["students"]
        if not students:
            raise DojoError(f"Nobody has a mark in {folder} yet. Grade it first, or leave it out.")
        entries = [_entry(each, _outcome(each)) for each in students]
        entries += [_entry(each, "missing") for each in record.get("missing", ())]
        max_score = float(students[0]["max_score"])
        if "excused" not in students[0] and (folder / GRADEBOOK).is_file():
            entries = _with_old_excuses(entries, max_score, folder / GRADEBOOK)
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


def _with_old_excuses(entries: list[Entry], max_score: float, path: Path) -> list[Entry]:
    """Earlier releases kept an EX only in gradebook.csv, which was then the whole export.

    The assignment's column is the one that holds its scores.
    """

    def holds_the_scores(book: gradebook.Gradebook) -> bool:
        return all(
            abs(grade - entry.outcome / max_score * (number(row.maximum) or 0)) < 0.011
            if (grade := number(row.grade.text)) is not None
            else row.excused
            for entry in entries
            if isinstance(entry.outcome, float) and (row := book.by_id.get(entry.id))
        )

    content = read_sheet(path)
    for column in gradebook.assignments_in(content, path) if max_score else ():
        try:
            book = gradebook.load(content, path, column)
        except DojoError:  # another assignment, which has no points
            continue
        if holds_the_scores(book):
            excused = {row.id: row for row in book.students if row.excused}
            kept = []
            for entry in entries:
                row = book.by_id.get(entry.id)
                is_excused = row and excused.pop(row.id, None)
                kept.append(replace(entry, outcome="excused") if is_excused else entry)
            return kept + [Entry(r.id, r.name, r.logins, "excused") for r in excused.values()]
    return entries
