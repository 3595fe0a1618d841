"""A graded class: all that the marks' files and the pages are made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from arcade_dojo.course.chapter import Chapter
from arcade_dojo.grading.assignment import Assignment
from arcade_dojo.grading.marks.mark import Mark, Missing, tidy
from arcade_dojo.grading.marks.overrides import Standing
from arcade_dojo.handins.sheets import to_csv


@dataclass(frozen=True)
class Film:
    path: Path | None  # an animated PNG in clips/, or None if the game drew no frame
    problem: str = ""  # why it stops early or has no frames


@dataclass(frozen=True)
class Graded:
    assignment: Assignment
    chapters: Sequence[Chapter]
    marks: Sequence[Mark]
    missing: Sequence[Missing]
    layout: str
    isolation: str
    warnings: Sequence[str]  # about the whole class; those about one student are their flags
    unmatched: Sequence[dict[str, str]]  # path and reason; student or assign, if there is one
    # By chapter and student, with None for the target. What is absent has not been filmed.
    films: Mapping[tuple[str, str | None], Film] = field(default_factory=dict)
    # By student: why each hidden check failed. Only the class report may show it.
    hidden: Mapping[str, Sequence[str]] = field(default_factory=dict)
    has_roster: bool = False  # if so, each student's id is the same all term

    @property
    def max_score(self) -> float:
        tasks = (task for chapter in self.chapters for task in chapter.tasks)
        return tidy(sum(task.points for task in tasks if not task.optional))

    @property
    def lateness_known(self) -> bool:
        """Whether a count of the late means anything."""
        return any(mark.lateness.known for mark in self.marks)

    def decided(self) -> dict[str, float | None]:
        """Each settled share of full marks, or None for the excused, by the gradebook's id."""
        shares: dict[str, float | None] = {
            mark.row.id: mark.share for mark in self.marks if mark.row and mark.is_marked
        }
        everyone: list[Mark | Missing] = [*self.marks, *self.missing]
        return shares | {each.row.id: None for each in everyone if each.row and each.excused}

    def standings(self) -> list[Standing]:
        found = [
            Standing(
                m.submission.id, m.submission.name, m.score if m.is_marked else None, m.max_score
            )
            for m in self.marks
        ]
        return found + [Standing(each.id, each.name, None, self.max_score) for each in self.missing]

    def to_json(self) -> dict[str, Any]:
        return {
            "isolation": self.isolation,
            "layout": self.layout,
            "has_roster": self.has_roster,
            "warnings": self.warnings,
            "students": [mark.to_json() for mark in self.marks],
            "missing": [student.to_json() for student in self.missing],
            "unmatched": self.unmatched,
        }

    def grades_csv(self) -> bytes:
        names = [chapter.name for chapter in self.chapters]
        header = ["id", "name", "score", "max_score", "bonus", "late", *names]
        header += ["comment", "notes", "days_late", "flags", "feedback"]
        rows: list[dict[str, object]] = [
            {
                "id": mark.submission.id,
                "name": mark.submission.name,
                **{title: getattr(mark, title) for title in ("score", "max_score", "bonus")},
                "comment": mark.override.comment,
                "late": "yes" if mark.late else "no" if mark.lateness.known else "",
                **{result.chapter: tidy(result.score) for result in mark.results},
                **({} if mark.is_marked else dict.fromkeys(["score", "bonus", *names], "")),
                **({"score": "EX"} if mark.excused else {}),
                "notes": " ".join(mark.notes),
                "feedback": f"feedback/{mark.page}",
                "days_late": mark.lateness.days if mark.lateness.known else "",
                "flags": " ".join(mark.flags),
            }
            for mark in self.marks
        ]
        rows += [
            {
                **student.to_json(),
                "score": "EX" if student.excused else "",
                "max_score": self.max_score,
                "notes": "Excused." if student.excused else "Nothing was handed in.",
            }
            for student in self.missing
        ]
        return to_csv([header, *([row.get(title, "") for title in header] for row in rows)])
