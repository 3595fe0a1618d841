"""A student's mark: what the checks found, less any penalty, unless the instructor overrides it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from arcade_dojo.checking.report import ChapterResult, TaskResult
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.storage import digest
from arcade_dojo.grading.overrides import Override
from arcade_dojo.grading.sheets import to_csv
from arcade_dojo.grading.submission import Submission


@dataclass(frozen=True)
class LatePolicy:
    due: datetime | None = None
    penalty: float = 0  # per cent of the points earned


@dataclass(frozen=True)
class Mark:
    submission: Submission
    results: list[ChapterResult]
    override: Override
    policy: LatePolicy

    @property
    def late(self) -> bool:
        if self.override.late is not None:
            return self.override.late
        answers = self.submission.answers
        graded = [answers[each.chapter].claim for each in self.results if each.chapter in answers]
        due = self.policy.due.strftime("%Y-%m-%d-%H-%M-%S") if self.policy.due else None
        return any(c.late or (due and c.attempt > due) for c in graded or self.submission.claims)

    @property
    def earned(self) -> float:
        return tidy(sum(result.score for result in self.results))

    @property
    def score(self) -> float:
        if self.override.score is not None:
            return tidy(self.override.score)
        return tidy(self.earned * (1 - self.policy.penalty / 100 * self.late))

    @property
    def max_score(self) -> float:
        return tidy(sum(result.max_score for result in self.results))

    @property
    def share(self) -> float:
        return self.score / self.max_score if self.max_score else 0

    @property
    def bonus(self) -> float:
        return tidy(sum(result.bonus for result in self.results))

    @property
    def notes(self) -> list[str]:
        notes = list(self.submission.notes)
        for result in self.results:
            chapter = f"Chapter {int(result.chapter[2:4])}"
            if result.error:
                told = (" ".join(line.split()) for line in result.error if line[:1] != " ")
                notes.append(f"{chapter} could not be run. {' '.join(told)[:400]}")
            elif result.chapter not in self.submission.answers and self.submission.answers:
                notes.append(f"{chapter} was not handed in.")
        if self.override.score is not None:
            notes.append(f"The instructor set the score. The checks gave {self.earned}.")
        elif self.late and self.policy.penalty:
            notes.append(f"Late: {self.policy.penalty:g}% was taken from {self.earned}.")
        return notes

    @property
    def page(self) -> str:
        """The feedback page's name: safe on any system, and distinct even where case is ignored."""
        id = self.submission.id
        plain = re.sub(r"[^a-z0-9_-]", "", id.lower())[:60]
        reserved = re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", plain)
        suffix = "" if plain == id and not reserved else f"~{digest(id.encode())[:8]}"
        return f"{plain or 'student'}{suffix}.html"

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.submission.id,
            "name": self.submission.name,
            **{key: getattr(self, key) for key in ("late", "score", "max_score", "bonus", "notes")},
            "comment": self.override.comment,
            "feedback": f"feedback/{self.page}",
            "files": [{"path": path, "use": use} for path, use in self.submission.files.items()],
            "chapters": [result.to_json() for result in self.results],
        }


def tidy(points: float) -> float:
    """Two decimal places at most, and none for a whole number."""
    points = round(points, 2)
    return int(points) if points == int(points) else points


def not_handed_in(chapter: Chapter) -> ChapterResult:
    why = ("No file for this chapter was handed in.",)
    tasks = (
        TaskResult(task.id, task.number, task.title, task.optional, "todo", 0, task.points, why)
        for task in chapter.tasks
    )
    return ChapterResult(chapter.name, tuple(tasks))


def grades_csv(marks: Sequence[Mark], chapters: Sequence[Chapter]) -> bytes:
    header = ["id", "name", "score", "max_score", "bonus", "late", *(c.name for c in chapters)]
    rows = (
        [
            *(mark.submission.id, mark.submission.name, mark.score, mark.max_score, mark.bonus),
            "yes" if mark.late else "no",
            *(tidy(result.score) for result in mark.results),
            mark.override.comment,
            " ".join(mark.notes),
        ]
        for mark in marks
    )
    return to_csv([[*header, "comment", "notes"], *rows])
