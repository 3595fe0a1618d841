"""Fill in an instructor's own Canvas or Moodle export, leaving every other byte as it was."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from arcade_dojo.course.errors import DojoError
from arcade_dojo.grading.sheets import delimiter_of, number, read_sheet


@dataclass(frozen=True)
class Cell:
    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Slot:
    """Where one student's grade goes."""

    cell: Cell
    maximum: str


@dataclass(frozen=True)
class Gradebook:
    text: str
    delimiter: str
    slots: dict[str, Slot]  # by the student's id

    def filled(self, shares: Mapping[str, float]) -> bytes:
        """Return the file with these shares of full marks written in. The excused stay excused."""
        edits = {self.slots[id]: share for id, share in shares.items() if id in self.slots}
        pieces, position = [], 0
        for slot in sorted(edits, key=lambda slot: slot.cell.start):
            if slot.cell.text.upper() == "EX":
                continue
            grade = f"{edits[slot] * (number(slot.maximum) or 0):.2f}"
            if "," in slot.maximum or (self.delimiter == ";" and "." not in slot.maximum):
                grade = grade.replace(".", ",")
            if self.delimiter in grade or self.text.startswith('"', slot.cell.start):
                grade = f'"{grade}"'
            pieces += [self.text[position : slot.cell.start], grade]
            position = slot.cell.end
        return "".join([*pieces, self.text[position:]]).encode("utf-8", "surrogateescape")


def load(path: Path, column: str | None = None) -> Gradebook:
    # Only ASCII is interpreted, so a legacy code page passes through untouched.
    text = read_sheet(path).decode("utf-8", "surrogateescape")
    delimiter = delimiter_of(text)
    header, *rows = _rows(text, delimiter) or [[]]
    rows = [row for row in rows if any(cell.text for cell in row)]
    assignments = [n for n, cell in enumerate(header) if re.search(r"\([0-9]+\)$", cell.text)]
    if assignments:
        slots = _canvas(path, header, rows, _chosen(header, assignments, column))
    else:
        slots = _moodle(path, header, rows)
    return Gradebook(text, delimiter, slots)


def _rows(text: str, delimiter: str) -> list[list[Cell]]:
    # The csv module cannot say where a cell was, and would write the rest back in its own style.
    pattern = rf'("[^"]*(?:""[^"]*)*"|[^{delimiter}\r\n]*)({delimiter}|\r\n|\r|\n|\Z)'
    rows: list[list[Cell]] = [[]]
    for found in re.compile(pattern).finditer(text, int(text.startswith("\ufeff"))):
        rows[-1].append(Cell(found[1].strip('"').strip(), *found.span(1)))
        if found[2] != delimiter:
            rows.append([])
    return [row for row in rows if len(row) > 1 and row[0].text != "sep="]


def _chosen(header: list[Cell], assignments: list[int], wanted: str | None) -> int:
    def fits(title: str) -> bool:
        name, _, id = title.casefold().rpartition("(")
        return wanted is None or wanted.casefold() in (title.casefold(), name.strip(), id[:-1])

    chosen = [n for n in assignments if fits(header[n].text)]
    if len(chosen) != 1:
        titles = ", ".join(header[n].text for n in assignments)
        raise DojoError(f"Say which assignment to fill in, with --column NAME or ID: {titles}.")
    return chosen[0]


def _canvas(path: Path, header: list[Cell], rows: list[list[Cell]], column: int) -> dict[str, Slot]:
    id = _column(header, "id", usual=1)
    _require_width(path, rows, len(header) - 1)
    possible = (row[column].text for row in rows if not row[id].text)
    maximum = next((text for text in possible if number(text)), None)
    if maximum is None:
        raise DojoError(f"{path} has no Points Possible for {header[column].text}.")
    # A download made by hand may name its folders by login. Canvas's own ID has the last word.
    logins = [n for n, cell in enumerate(header) if cell.text.startswith("SIS ")]
    return {
        row[n].text: Slot(row[column], maximum)
        for n in [*logins, id]
        for row in rows
        if row[n].text
    }


def _moodle(path: Path, header: list[Cell], rows: list[list[Cell]]) -> dict[str, Slot]:
    titles = [cell.text.casefold() for cell in header]
    if "grade" in titles and "maximum grade" in titles:
        grade, maximum = titles.index("grade"), titles.index("maximum grade")
    else:  # in any language, the maximum is one number all the way down, and follows the grade
        columns = [{row[n].text for row in rows if n < len(row)} for n in range(len(header))]
        same = [n for n, texts in enumerate(columns) if len(texts) == 1 and number(*texts)]
        if not same or same[-1] < 2:
            raise DojoError(
                f"{path} is neither a Canvas gradebook export nor a Moodle grading worksheet."
            )
        grade, maximum = same[-1] - 1, same[-1]
    identifier = _column(header, "identifier", usual=0)
    _require_width(path, rows, max(grade, maximum, identifier))
    if not all(number(row[maximum].text) for row in rows):
        raise DojoError(
            f"{path} has a Maximum Grade that is not a number. Scales cannot be filled."
        )
    return {
        id[0]: Slot(row[grade], row[maximum].text)
        for row in rows
        if (id := re.search(r"[0-9]+$", row[identifier].text))
    }


def _column(header: list[Cell], title: str, usual: int) -> int:
    """Find a column by its English title, or else take the place that it has in every language."""
    return next((n for n, cell in enumerate(header) if cell.text.casefold() == title), usual)


def _require_width(path: Path, rows: list[list[Cell]], column: int) -> None:
    if short := [row for row in rows if len(row) <= column]:
        raise DojoError(f"In {path}, the row {short[0][0].text!r} ends before the last column.")
