"""Show a student's code in a page: coloured, numbered, and cut down to the lines that matter."""

import functools
from collections.abc import Collection, Iterable, Sequence
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from arcade_dojo.grading.similarity import outlines
from arcade_dojo.grading.similarity.tokens import Line

AROUND = 7  # lines shown on each side of the one that went wrong
MAX_WHOLE = 30  # lines shown of a function in which no one line went wrong
MAX_HANG = 12  # columns; a wrapped line hangs under its own indentation, up to this much
CLASSES = {"keyword": "k", "string": "s", "number": "n", "comment": "c"}


class Row(NamedTuple):
    number: int
    line: Line
    marked: bool
    after_gap: bool  # lines were left out just above it


def rows(lines: Sequence[Line], indexes: Iterable[int], marked: Collection[int] = ()) -> list[Row]:
    shown: list[Row] = []
    for index in indexes:
        after_gap = bool(shown) and shown[-1].number != index
        shown.append(Row(index + 1, lines[index], index in marked, after_gap))
    return shown


def without_docstrings(lines: Sequence[Line], indexes: Iterable[int]) -> list[int]:
    """Leave out the task's description, which the student did not write."""
    kept, in_docstring = [], False
    for index in indexes:
        line = lines[index]
        if not line.in_string:
            in_docstring = bool(line.code) and line.code[0].text.startswith('"""')
        if not in_docstring:
            kept.append(index)
    return kept


def excerpt(lines: Sequence[Line], number: int, at_fault: bool = False) -> list[Row]:
    """The function that holds a line, or as much of it as is near, with that line marked."""
    index = number - 1
    if not 0 <= index < len(lines):
        return []
    # For a wrong result the checks give the line of the `def` or `class`, which is not at fault.
    if not at_fault and lines[index].code and lines[index].code[0].text in ("def", "class"):
        inside = outlines.block(lines, index)
        return rows(lines, without_docstrings(lines, inside)[:MAX_WHOLE])
    function = next((each for each in outlines.functions(lines).values() if index in each), None)
    if function is None:
        return rows(lines, range(max(0, index - 2), min(len(lines), index + 3)), {index})
    kept = sorted({index, *without_docstrings(lines, function)})
    start = max(0, min(kept.index(index) - AROUND, len(kept) - 2 * AROUND - 1))
    return rows(lines, sorted({function.start, *kept[start : start + 2 * AROUND + 1]}), {index})


def as_html(shown: Iterable[Row]) -> Markup:
    return Markup(f'<pre class="code">{"".join(map(_row_html, shown))}</pre>')


def _row_html(row: Row) -> str:
    hang = f' style="--indent:{min(row.line.indent, MAX_HANG)}ch"' if row.line.indent else ""
    gap = ' class="gap"' if row.after_gap else ""
    code = f"<mark>{_coloured(row.line)}</mark>" if row.marked else _coloured(row.line)
    return f'<span data-line="{row.number}"{hang}{gap}>{code}\n</span>'


@functools.lru_cache(maxsize=4096)  # most of every file is the starter's
def _coloured(line: Line) -> str:
    return "".join(
        f'<i class="{CLASSES[kind]}">{escape(text)}</i>' if kind in CLASSES else escape(text)
        for kind, text in line.tokens
    )
