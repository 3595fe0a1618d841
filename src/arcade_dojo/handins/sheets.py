"""Spreadsheets as instructors save them, and text that a spreadsheet will not run."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from arcade_dojo.course.errors import DojoError

MAX_SHEET_BYTES = 16 * 2**20
DELIMITERS = ",;\t"
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx, .ods and .xls files begin
SAVE_AS = 'Open it in your spreadsheet program, and save it as "CSV UTF-8".'
UNICODE = ("utf-8", "utf-8-sig", "utf-16")
# What Excel's plain "CSV" is, by the computer's language. A short list makes for better guesses.
CODE_PAGES = {
    "cp932": "Shift-JIS",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1252": "Windows-1252",
    "cp949": "EUC-KR",
    "gb18030": "GB 18030",
    "mac-roman": "Mac Roman",
}


@dataclass(frozen=True)
class Cell:
    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet counts
    cells: list[Cell]

    def text(self, column: int | None) -> str:
        return self.cells[column].text if column is not None and column < len(self.cells) else ""


class Sheet:
    """A CSV file in which single cells can be changed, while all else stays as it was typed.

    The csv module cannot say where a cell was, and would write the rest back in its own style.
    """

    def __init__(self, content: bytes, name: object, encoding: str | None = None) -> None:
        """With no `encoding`, it is detected."""
        if content.startswith(WORKBOOKS):
            raise DojoError(f"{name} is a workbook, such as .xlsx, and not a CSV file. {SAVE_AS}")
        self.name, self.encoding = name, encoding or _encoding_of(content)
        try:
            self.text = content.decode(self.encoding.removesuffix("-sig"))
        except UnicodeError:
            self.text = "\0"
        if "\0" in self.text:
            raise DojoError(f"{name} is not in UTF-8, and its text cannot be read. {SAVE_AS}")
        self.delimiter = _delimiter_of(self.text)
        self.rows = [row for row in self._split() if any(cell.text for cell in row.cells)]

    @property
    def is_utf8(self) -> bool:
        return self.encoding in UNICODE or self.text.isascii()

    @property
    def warnings(self) -> list[str]:
        """A file does not say which code page it is in, so the instructor is told of the guess."""
        if self.is_utf8:
            return []
        return [
            f"{self.name} is not in UTF-8, and was read as {CODE_PAGES[self.encoding]}. "
            'If the names look wrong, save it as "CSV UTF-8", and run the command again.'
        ]

    @property
    def line_ending(self) -> str:
        return found[0] if (found := re.search(r"\r\n?|\n", self.text)) else "\r\n"

    def spell(self, text: str) -> str:
        """The text as a cell of this sheet."""
        plain = not re.search(f'["\r\n{self.delimiter}]', text)
        return text if plain else '"{}"'.format(text.replace('"', '""'))

    def edited(self, edits: Mapping[Cell, str], new_rows: Iterable[Sequence[str]] = ()) -> bytes:
        """Return the file with these spellings in place of those cells, and rows at its end."""
        pieces, position = [], 0
        for cell in sorted(edits, key=lambda cell: (cell.start, cell.end)):
            pieces += [self.text[position : cell.start], edits[cell]]
            position = cell.end
        text = "".join([*pieces, self.text[position:]])
        ending = self.line_ending
        if lines := [self.delimiter.join(map(self.spell, row)) + ending for row in new_rows]:
            text += "".join(lines if text.endswith(("\r", "\n")) else [ending, *lines])
        return text.encode(errors="replace")

    def _split(self) -> list[Row]:
        quoted, bare = r' *"[^"]*(?:""[^"]*)*" *', rf'(?! *")[^{self.delimiter}\r\n]*'
        pattern = re.compile(rf"({quoted}|{bare})({self.delimiter}|\r\n|\r|\n|\Z)")
        start = re.match(r"\ufeff?(\s*sep=.\S*[\r\n]+)?", self.text)  # a BOM, and Excel's hint
        rows, position = [Row(1, [])], start.end() if start else 0
        while found := pattern.match(self.text, position):
            text = found[1].strip()
            text = text[1:-1].replace('""', '"').strip() if text.startswith('"') else text
            rows[-1].cells.append(Cell(text, *found.span(1)))
            if not found[2]:
                return rows
            if found[2] != self.delimiter:
                rows.append(Row(len(rows) + 1, []))
            position = found.end()
        raise self.unclosed_quote(rows[-1])

    def unclosed_quote(self, row: Row) -> DojoError:
        return DojoError(
            f'Row {row.number} of {self.name} has a cell that opens with a quote (") and does not '
            "close with one. Put a quote at its end, and double any quote inside it."
        )


def read_sheet(path: Path) -> bytes:
    if not path.is_file():
        raise DojoError(f"There is no file at {path}.")
    if path.stat().st_size > MAX_SHEET_BYTES:
        raise DojoError(f"{path} is over the limit of {MAX_SHEET_BYTES // 2**20} MB.")
    return path.read_bytes()


def _encoding_of(content: bytes) -> str:
    import chardet  # slow to import, and Gradescope's autograder does without it

    among = (*UNICODE, *CODE_PAGES)
    found = chardet.detect(
        content, max_bytes=MAX_SHEET_BYTES, include_encodings=among, compat_names=False
    )
    return found["encoding"] or "utf-8"


def _delimiter_of(text: str) -> str:
    """The one in the headings. Other rows may hold decimal commas, and a title anything."""
    lines = [line for line in text[:20_000].splitlines() if not re.search(r"^\W*sep=", line)]
    lines = [line for line in lines if re.search(f"[{DELIMITERS}]", line)][:10]
    headings = [line for line in lines if re.search(r"(?i)\bid(\b|entif)", line)] or lines or [""]
    return max(DELIMITERS, key=re.sub(r'"[^"]*"', "", headings[0]).count)


def number(cell: str) -> float | None:
    """Read 87.5, 87,5 or 1,000.00. Anything else, such as the ambiguous 1,000, is not a number."""
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").removeprefix("'")
    if re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3}\.|\.[0-9]{3},| [0-9]{3}[.,])[0-9]+", text):
        text = re.sub(r"[,. ]", "", text, count=1)
    elif re.fullmatch(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}", text):
        return None
    is_number = re.fullmatch(r"[+-]? ?([0-9]{1,9}([.,][0-9]*)?|[.,][0-9]+)(E[+-]0[0-9])?", text)
    return float(text.replace(",", ".").replace(" ", "")) if is_number else None


def as_id(cell: str) -> str:
    """A tool that took the column for numbers writes 1001 as 1001.0."""
    return re.sub(r"^([0-9]+)[.,]0+$", r"\1", cell)


def inert(cell: str) -> str:
    """Keep a student's text from being taken for a formula."""
    return f"'{cell}" if re.match(r"\s*[=+\-@]|[\t\r]", cell) else cell


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    safe = ([inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text).writerows(safe)
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the BOM to see UTF-8


def spellings(ids: Collection[str]) -> dict[str, str]:
    """Map each id, and what a spreadsheet makes of it, to that id."""
    shortened: dict[str, list[str]] = {}
    for id in filter(str.isdecimal, ids):
        shortened.setdefault(id.lstrip("0") or "0", []).append(id)
    found = {text: same[0] for text, same in shortened.items() if len(same) == 1}
    return found | {inert(id).strip(): id for id in ids} | {id: id for id in ids}
