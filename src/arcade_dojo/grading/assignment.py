"""The options that make an assignment. Its marks folder remembers them, and takes no other's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

from arcade_dojo.course.edition import Course, installed_course, open_course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.grading.marks.lateness import LatePolicy

TIMEOUT = 5.0  # seconds for one check

T = TypeVar("T")


@dataclass(frozen=True)
class Settings:
    """What was typed this time. None stands for an option that was not given."""

    source: Path | None
    out: Path
    chapters: Sequence[str] = ()
    jobs: int | None = None
    timeout: float | None = None
    clips: bool = True
    gradebook: Path | None = None
    column: str | None = None
    due: datetime | None = None
    late_penalty: float | None = None
    late_per_day: float | None = None
    course: Path | None = None
    student: str | None = None
    replace: bool = False
    project: bool = False
    roster: Path | None = None
    assign: Sequence[tuple[str, str]] = ()  # a hand-in's path, and whose it is
    no_sandbox: bool = False  # never remembered
    words: Sequence[str] = ()  # all that came after `dojo`

    def command(self, more: str) -> str:
        """The command that was typed, with more options."""
        words = self.words or ("grade", *map(str, filter(None, [self.source, "--out", self.out])))
        quoted = (word if re.fullmatch(r"[\w./\\:=-]+", word) else f'"{word}"' for word in words)
        return f"dojo {' '.join(quoted)} {more}"


@dataclass(frozen=True)
class Assignment:
    chapters: tuple[str, ...] = ()
    course: Path | None = None  # None for the installed course, wherever that is
    timeout: float = TIMEOUT
    late: LatePolicy = field(default_factory=LatePolicy)
    gradebook: Path | None = None
    column: str | None = None
    seed: int = 0  # from which the unseen cases are drawn
    begun: tuple[str, ...] = ()  # the chapters that anybody had begun, counted or not
    roster: Path | None = None
    is_named: bool = False  # whether --course was typed, which may name the installed one

    def changed_by(self, typed: Settings) -> "Assignment":
        late = LatePolicy(
            typed.due or self.late.due,
            _given(typed.late_penalty, self.late.penalty),
            _given(typed.late_per_day, self.late.per_day),
        )
        return replace(
            self,
            timeout=_given(typed.timeout, self.timeout),
            late=late,
            gradebook=typed.gradebook.resolve() if typed.gradebook else self.gradebook,
            column=typed.column or self.column,
            roster=typed.roster.resolve() if typed.roster else self.roster,
        )

    def options_not_in(self, typed: Settings) -> list[str]:
        """Those that were remembered, as they would be typed."""
        late = self.late
        options = [
            (typed.course, self.course and f"--course {self.course}"),
            (typed.roster, self.roster and f"--roster {self.roster}"),
            (typed.gradebook, self.gradebook and f"--gradebook {self.gradebook}"),
            (typed.column, self.column and f"--column {self.column}"),
            (typed.due, late.due and f'--due "{late.due:%Y-%m-%d %H:%M}"'),
            (typed.late_penalty, late.penalty and f"--late-penalty {late.penalty:g}"),
            (typed.late_per_day, late.per_day and f"--late-per-day {late.per_day:g}"),
            (typed.timeout, self.timeout != TIMEOUT and f"--timeout {self.timeout:g}"),
        ]
        return [str(text) for given, text in options if given is None and text]

    def to_json(self) -> dict[str, Any]:
        return {
            "chapters": self.chapters,
            "course": self.course and str(self.course),
            "timeout": self.timeout,
            "due": self.late.due and self.late.due.isoformat(),
            "late_penalty": self.late.penalty,
            "late_per_day": self.late.per_day,
            "gradebook": self.gradebook and str(self.gradebook),
            "column": self.column,
            "seed": self.seed,
            "begun": self.begun,
            "roster": self.roster and str(self.roster),
            "course_was_named": self.is_named,
        }

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> "Assignment":
        due = record["due"] and datetime.fromisoformat(record["due"])
        return cls(
            tuple(record["chapters"]),
            record["course"] and Path(record["course"]),
            float(record["timeout"]),
            LatePolicy(due, float(record["late_penalty"]), float(record["late_per_day"])),
            record["gradebook"] and Path(record["gradebook"]),
            record["column"],
            int(record["seed"]),
            tuple(record["begun"]),
            record["roster"] and Path(record["roster"]),
            bool(record["course_was_named"]),
        )


def _given(typed: T | None, remembered: T) -> T:
    return remembered if typed is None else typed


def place_of(course: Course) -> Path | None:
    return None if course.root == installed_course().root else course.root


def course_of(earlier: Assignment, typed: Settings) -> Course:
    """The edition that the marks were made with. It may be corrected or moved, but not swapped."""
    is_there = earlier.course is None or earlier.course.is_dir()
    if typed.course is None and not is_there:
        raise DojoError(
            f"{typed.out} was graded with the course in {earlier.course}, which is no longer "
            "there. Say where it is now, with --course DIR."
        )
    place = typed.course or earlier.course
    course = open_course(place) if place else installed_course()
    if is_there and place_of(course) != earlier.course:
        edition = f"the course in {earlier.course}" if earlier.course else "the installed course"
        raise DojoError(
            f"{typed.out} holds marks that were made with {edition}. Another edition needs a new "
            "--out. To regrade with a correction, make it in that same course."
        )
    return course
