"""`overrides.csv`: the instructor's changes, read strictly and kept character for character."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.course.errors import DojoError, NewerFormatError
from arcade_dojo.handins.sheets import Cell, Row, Sheet, as_id, inert, number, read_sheet, to_csv

NAME = "overrides.csv"
FORMAT = 1
FORMAT_HEADING = f"format {FORMAT}"
FIRST_COLUMNS = ("id", "name", "score", "late", "comment")
SHOWN = ("current_score", "max_score")  # written by the grader, for the instructor to read
COLUMNS = (*FIRST_COLUMNS, "adjust", "days_late", "same_as", *SHOWN)
SYNONYMS = {"comments": "comment", "adjustment": "adjust", "late_days": "days_late"}
SCORE_HEADING = re.compile(r"score_?\(?out_of_([0-9.,]+)\)?")  # score (out of 100)
YES_NO = {"": None, "yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


@dataclass(frozen=True)
class Override:
    score: float | None = None
    late: bool | None = None
    comment: str = ""
    adjust: float = 0
    days_late: int | None = None
    same_as: str = ""
    tasks: Mapping[tuple[str, str], float] = field(default_factory=dict)  # by chapter and task
    # Marks folders keep a digest of the repr, which must stay the same for the same row.
    excused: bool = field(default=False, repr=False)

    @property
    def gives_points(self) -> bool:
        return self.score is not None or bool(self.adjust or self.tasks)

    @property
    def sets_lateness(self) -> bool:
        return self.late is not None or self.days_late is not None


@dataclass(frozen=True)
class Standing:
    """What a student's row shows."""

    id: str
    name: str
    score: float | None
    max_score: float


class Overrides:
    """The file, or a new one if there is none. `ids` has the id for each name of a student."""

    def __init__(self, path: Path, chapters: Sequence[Chapter], ids: Mapping[str, str]) -> None:
        self._path, self._chapters, self._ids = path, chapters, ids
        tasks = (task for chapter in chapters for task in chapter.tasks)
        self._out_of = round(sum(task.points for task in tasks if not task.optional), 2)
        blank = to_csv([[*FIRST_COLUMNS, FORMAT_HEADING]])
        # It is written back, so a wrong guess at its encoding would spoil the comments for good.
        self._sheet = Sheet(read_sheet(path) if path.exists() else blank, path, "utf-8")
        self.warnings = _other_copies(path)
        self._header, self._rows = self._split()
        if lacking := self._lacking_columns():
            self._sheet = self._with_columns(lacking)
            self._header, self._rows = self._split()
        self._columns: dict[str, int] = {}
        self._tasks: dict[int, tuple[Chapter, Task]] = {}
        self._read_headings()
        self.typed = self._read_rows()

    def refuse_scores_typed_over(self, shown: Mapping[str, Collection[float]]) -> None:
        """`shown` has every score that this file has shown for each student."""
        for row in self._rows:
            text, earlier = self._cell(row, SHOWN[0]), shown.get(self._id(row))
            if text and earlier is not None and number(text) not in earlier:
                raise DojoError(
                    f"{self._where(row)} has {text!r} under {SHOWN[0]}. That column only shows "
                    "the score. Empty that cell, and type the new score in the column score."
                )

    def brought_up_to_date(self, standings: Sequence[Standing], names: Mapping[str, str]) -> bytes:
        """Return the file with today's scores, and a row for each newcomer.

        `names` are those that the last run wrote, which unlike the instructor's own may be changed.
        """
        by_id, edits = {each.id: each for each in standings}, {}
        for row in self._rows:
            standing = by_id.get(self._id(row))
            texts = self._texts(standing) if standing else dict.fromkeys(SHOWN, "")
            renamed = standing and self._cell(row, "name") == inert(names.get(standing.id, "?"))
            for title in (*SHOWN, "name") if renamed else SHOWN:
                if (n := self._columns.get(title, len(row.cells))) < len(row.cells):
                    edits[row.cells[n]] = self._sheet.spell(texts[title])
        if (at := self._columns.get("score")) is not None and self._may_retitle(at):
            edits[self._header.cells[at]] = f"score (out of {self._out_of:g})"
        present, width = {self._id(row) for row in self._rows}, len(self._header.cells)
        titles = {n: title for title, n in self._columns.items()}
        newcomers = (self._texts(each) for each in standings if each.id not in present)
        rows = [[texts.get(titles.get(n, ""), "") for n in range(width)] for texts in newcomers]
        return self._sheet.edited(edits, rows)

    def _may_retitle(self, column: int) -> bool:
        """The headings of a file that the instructor made from nothing are theirs."""
        titles = [cell.text for cell in self._header.cells]
        return FORMAT_HEADING in titles or titles[column].lower() != "score"

    def _lacking_columns(self) -> list[str]:
        """Those that a file of the grader's needs, since it is new, or older than some task."""
        titles = [cell.text for cell in self._header.cells]
        if FORMAT_HEADING not in titles[1:]:
            return []
        is_bare = titles == [*FIRST_COLUMNS, FORMAT_HEADING]
        present = [_tasks_named(_as_title(title), self._chapters) for title in titles]
        tasks = _task_headings(self._chapters)
        lacking = [
            each for each in tasks if _tasks_named(_as_title(each), self._chapters) not in present
        ]
        return [*(COLUMNS[len(FIRST_COLUMNS) :] if is_bare else ()), *lacking]

    def _with_columns(self, titles: list[str]) -> Sheet:
        delimiter, edits = self._sheet.delimiter, {}
        place = [cell.text for cell in self._header.cells].index(FORMAT_HEADING, 1)
        for row in (self._header, *self._rows):
            end = row.cells[:place][-1].end
            added = titles if row is self._header else [""] * len(titles)
            edits[Cell("", end, end)] = delimiter + delimiter.join(added)
        return Sheet(self._sheet.edited(edits), self._path, "utf-8")

    def _texts(self, standing: Standing) -> dict[str, str]:
        point = "," if self._sheet.delimiter == ";" else "."
        figures = (standing.score, standing.max_score)
        shown = ("" if each is None else str(each).replace(".", point) for each in figures)
        who = {"id": inert(standing.id), "name": inert(standing.name)}
        return who | dict(zip(SHOWN, shown, strict=True))

    def _split(self) -> tuple[Row, list[Row]]:
        rows = self._sheet.rows
        for n, row in enumerate(rows):
            if "id" in (cell.text.lower() for cell in row.cells):
                return row, rows[n + 1 :]
            if sum(bool(cell.text) for cell in row.cells) > 1:  # more than a title
                break
        raise DojoError(
            f"The first row of {self._path} must name the columns, such as "
            f"{', '.join(FIRST_COLUMNS)}. Delete the file to get a new one."
        )

    def _read_headings(self) -> None:
        for n, cell in enumerate(self._header.cells):
            title = _as_title(cell.text)
            title = SYNONYMS.get(title, title)
            if re.fullmatch(r"format_[0-9]+", title) and title != f"format_{FORMAT}":
                raise NewerFormatError(self._path)
            filled = [row for row in self._rows if row.text(n)]
            if unit := SCORE_HEADING.fullmatch(title):
                title = "score"
                if filled and number(unit[1]) != self._out_of:
                    raise DojoError(
                        f"{self._path} has scores under {cell.text!r}, but this assignment is out "
                        f"of {self._out_of:g}. Make each score in that column one out of "
                        f"{self._out_of:g}, and change its heading to match."
                    )
            tasks = _tasks_named(title, self._chapters)
            if title in self._columns and filled:
                raise DojoError(f"{self._path} has two columns headed {cell.text!r}. Keep one.")
            if title in COLUMNS:
                self._columns.setdefault(title, n)
            elif len(tasks) == 1:
                self._tasks[n] = tasks[0]
            elif filled and title in ("", f"format_{FORMAT}"):
                raise self._too_many_cells(filled[0])
            elif filled and not title.startswith("#"):
                self._pass_over_column(cell.text, title, [row.text(n) for row in filled])

    def _pass_over_column(self, heading: str, title: str, texts: list[str]) -> None:
        """Remarks are let be, with a warning. What may be meant to change a mark is refused."""
        known = [*COLUMNS, *_task_headings(self._chapters)]
        close = difflib.get_close_matches(title, known, n=1, cutoff=0.75)
        problem = (
            f"{self._path.name} has a column headed {heading!r}, which the grader does not know."
        )
        advice = "If it is for your own remarks, start its heading with #."
        if close or any(number(text) is not None for text in texts):
            guess = f"Did you mean {close[0]}?" if close else f"Use one of: {', '.join(known)}."
            raise DojoError(f"{problem} {guess} {advice}")
        self.warnings.append(f"{problem} It was not used. {advice}")

    def _read_rows(self) -> dict[str, Override]:
        typed: dict[str, Override] = {}
        for row in self._rows:
            self._refuse_swallowed_rows(row)
            if any(cell.text for cell in row.cells[len(self._header.cells) :]):
                raise self._too_many_cells(row)
            id, override = self._id(row), self._override(row)
            if override == Override():
                continue
            if not id:
                raise DojoError(
                    f"{self._where(row)} has no id. Type the id of the student that it is for."
                )
            if id in typed:
                raise DojoError(
                    f"{self._where(row)} is a second row for the student {id!r}. "
                    "Put all of their changes in one row."
                )
            if id in self._ids:
                typed[id] = override
            else:
                self.warnings.append(
                    f"{NAME} has a row for {id!r}, who is not in this class. It was not used."
                )
        return typed

    def _refuse_swallowed_rows(self, row: Row) -> None:
        """A quote left open is closed by the next one, and the rows between become its text."""
        for cell in row.cells:
            for line in cell.text.splitlines()[1:]:
                parts = [part.strip() for part in line.split(self._sheet.delimiter)]
                at = self._columns["id"]
                if len(parts) > max(1, at) and parts[at] in self._ids:
                    raise self._sheet.unclosed_quote(row)

    def _override(self, row: Row) -> Override:
        where, late = self._where(row), self._cell(row, "late").lower()
        if late not in YES_NO:
            raise DojoError(f"{where}: late must be yes, no or empty, not {late!r}.")
        excused = self._cell(row, "score").upper() == "EX"
        score = None if excused else self._number(row, self._columns.get("score"), "score")
        adjust, days, _ = (
            self._number(row, self._columns.get(title), title)
            for title in ("adjust", "days_late", "max_score")
        )
        if score is not None and adjust:
            raise DojoError(
                f"{where} has both a score and an adjust. A score is final, so empty one of them."
            )
        if days is not None and (days % 1 or YES_NO[late] not in (None, days > 0)):
            raise DojoError(f"{where}: days_late must be a whole number, and agree with late.")
        tasks: dict[tuple[str, str], float] = {}
        for n, (chapter, task) in self._tasks.items():
            if (points := self._number(row, n, self._header.text(n))) is not None:
                if points > task.points:
                    raise DojoError(f"{where}: {task.id} is worth {task.points:g}, not {points:g}.")
                if tasks.setdefault((chapter.name, task.id), points) != points:
                    raise DojoError(f"{where} gives two scores for {task.id}. Keep one.")
        partner = self._known_as(self._cell(row, "same_as"))
        if partner and partner not in self._ids:
            raise DojoError(
                f"{where}: same_as must be the id of a student, and {partner!r} is not."
            )
        comment, days = self._cell(row, "comment"), None if days is None else int(days)
        return Override(score, YES_NO[late], comment, adjust or 0, days, partner, tasks, excused)

    def _number(self, row: Row, column: int | None, title: str) -> float | None:
        text = row.text(column)
        if not text:
            return None
        problem, value = f"{self._where(row)}: {title} is {text!r}", number(text)
        if value is None:
            excuse = " To excuse a student, type EX under score." * (text.upper() == "EX")
            raise DojoError(f"{problem}, and must be a number.{excuse}")
        if title != "adjust" and (value < 0 or "+" in text):
            raise DojoError(
                f"{problem}, and must be a number with no sign. "
                "To add points or take them away, use the column adjust."
            )
        return value

    def _id(self, row: Row) -> str:
        return self._known_as(self._cell(row, "id"))

    def _known_as(self, text: str) -> str:
        return self._ids.get(text) or self._ids.get(as_id(text), text)

    def _cell(self, row: Row, title: str) -> str:
        return row.text(self._columns.get(title))

    def _where(self, row: Row) -> str:
        return f"Row {row.number} of {self._path}"

    def _too_many_cells(self, row: Row) -> DojoError:
        return DojoError(
            f"{self._where(row)} has too many cells. Put a comment with commas in quotes."
        )


def _as_title(heading: str) -> str:
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", heading).lower())


def _task_headings(chapters: Sequence[Chapter]) -> list[str]:
    def is_clear(id: str) -> bool:
        return id not in COLUMNS and len(_tasks_named(id.lower(), chapters)) == 1

    tasks = ((chapter, task) for chapter in chapters for task in chapter.tasks)
    return [t.id if is_clear(t.id) else f"{chapter.number}.{t.id}" for chapter, t in tasks]


def _tasks_named(title: str, chapters: Sequence[Chapter]) -> list[tuple[Chapter, Task]]:
    """A task is `walk`, or with its chapter `1.walk` or `1.3`."""

    def names(chapter: Chapter, task: Task) -> list[str]:
        own = [task.id.lower().replace("-", "_"), task.function.lower()]
        prefixes = (chapter.number, chapter.name)
        return own + [f"{prefix}.{name}" for prefix in prefixes for name in (*own, task.number)]

    return [(c, task) for c in chapters for task in c.tasks if title in names(c, task)]


def _other_copies(path: Path) -> list[str]:
    """A spreadsheet offers to save in its own format, and the changes then go unread."""
    warnings = []
    for other in sorted(path.parent.glob(f"{path.stem}*")):
        problem = f"Only {path.name} is read, and not {other.name} beside it."
        advice = f'Save your changes as "CSV UTF-8" over {path.name}, and move the other away.'
        is_workbook = other.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers")
        if is_workbook and (not path.exists() or other.stat().st_mtime > path.stat().st_mtime):
            raise DojoError(f"{problem} {advice}")
        if other != path:
            warnings.append(problem)
    return warnings
