"""Spreadsheets as instructors save them, and text that a spreadsheet will not run."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from arcade_dojo.course.errors import DojoError

MAX_SHEET_BYTES = 16 * 2**20


def read_sheet(path: Path) -> bytes:
    if not path.is_file():
        raise DojoError(f"There is no file at {path}.")
    if path.stat().st_size > MAX_SHEET_BYTES:
        raise DojoError(f"{path} is over the limit of {MAX_SHEET_BYTES // 2**20} MB.")
    content = path.read_bytes()
    if b"\0" in content:
        raise DojoError(f'{path} is a workbook or UTF-16 text. Save it as "CSV UTF-8".')
    return content


def delimiter_of(text: str) -> str:
    header = re.sub(r'"[^"]*"', "", re.split(r"[\r\n]", text.lstrip(), maxsplit=1)[0])
    return max(",;\t", key=header.count)


def number(cell: str) -> float | None:
    """Read 87.5 or 87,5. Anything else is not a number."""
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def inert(cell: object) -> object:
    """Keep a student's text from being taken for a formula."""
    return f"'{cell}" if isinstance(cell, str) and re.match(r"\s*[=+\-@]|[\t\r]", cell) else cell


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([map(inert, row) for row in rows])
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the BOM to see UTF-8
