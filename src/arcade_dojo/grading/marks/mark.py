"""A student's mark: what the checks found, with the instructor's changes and any late penalty."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from arcade_dojo.checking.report import ChapterResult, TaskResult
from arcade_dojo.course.chapter import Chapter, number_of
from arcade_dojo.course.storage import digest
from arcade_dojo.grading.marks.lateness import Lateness, LatePolicy
from arcade_dojo.grading.marks.overrides import Override
from arcade_dojo.handins.lms.gradebook import Enrolled
from arcade_dojo.handins.projects import is_project
from arcade_dojo.handins.submission import Submission


@dataclass(frozen=True)
class Mark:
    submission: Submission
    checked: list[ChapterResult]  # what the checks gave, for each chapter of the assignment
    override: Override = field(default_factory=Override)
    policy: LatePolicy = field(default_factory=LatePolicy)
    lateness: Lateness = field(default_factory=Lateness)
    flags: tuple[str, ...] = ()  # for the instructor's eye, and never on the student's page
    team: str = ""  # the same for all who handed in together, and empty for one who worked alone
    excused: bool = False
    row: Enrolled | None = None  # in the gradebook, whose id for them may not be the roster's
    aliases: tuple[str, ...] = ()  # their email and logins, by which `dojo term` knows them

    @cached_property
    def results(self) -> list[ChapterResult]:
        """`checked`, with the scores that the instructor gave to single tasks.

        A task that was given all of its points has passed, whatever the checks said.
        """

        def regraded(chapter: str, task: TaskResult) -> TaskResult:
            points = self.override.tasks.get((chapter, task.id))
            if points == task.max_score and task.falls_short:
                return replace(
                    task,
                    score=task.max_score,
                    status="passed",
                    messages=(),
                    line=None,
                    mistake=None,
                    waits_for=(),
                )
            return task if points is None else replace(task, score=points)

        return [
            replace(result, tasks=tuple(regraded(result.chapter, task) for task in result.tasks))
            for result in self.checked
        ]

    @property
    def is_marked(self) -> bool:
        """False while it waits for the instructor's points, as a rubric does."""
        if self.is_a_stray_project:
            return self.override.gives_points
        rows = ((result.chapter, id) for result in self.checked for id in result.ids("not_checked"))
        return self.override.score is not None or all(row in self.override.tasks for row in rows)

    @property
    def has_rubric(self) -> bool:
        """Whether a person gives the points, as for a project, so that the checks gave none."""
        return any(is_project(result.chapter) for result in self.checked)

    @property
    def is_a_stray_project(self) -> bool:
        """A game of the student's own, where exercises were asked for. No check can judge it."""
        answers = self.submission.answers
        counted = any(result.chapter in answers for result in self.checked)
        return not counted and not self.has_rubric and any(map(is_project, answers))

    @property
    def late(self) -> bool:
        return self.lateness.days > 0

    @property
    def penalty(self) -> float:
        """The per cent taken for lateness. A score that the instructor set is final."""
        return self.policy.percent(self.lateness.days) if self.override.score is None else 0

    @property
    def checks_gave(self) -> float:
        return tidy(sum(result.score for result in self.checked))

    @property
    def earned(self) -> float:
        """The tasks' points, before lateness, `adjust` and `score`."""
        return tidy(sum(result.score for result in self.results))

    @property
    def score(self) -> float:
        score = self.override.score
        if score is None:
            score = self.earned * (1 - self.penalty / 100)
        return tidy(max(0, score + self.override.adjust))

    @property
    def max_score(self) -> float:
        return tidy(sum(result.max_score for result in self.checked))

    @property
    def share(self) -> float:
        return self.score / self.max_score if self.max_score else 0

    @property
    def bonus(self) -> float:
        return tidy(sum(result.bonus for result in self.results))

    @property
    def notes(self) -> list[str]:
        """What the student is told about their files and their score."""
        notes = list(self.submission.notes)
        if self.has_rubric and not any(map(is_project, self.submission.answers)):
            notes += ["No game was found in what was handed in."] * bool(self.submission.files)
        for result in () if self.has_rubric else self.checked:
            chapter = f"Chapter {number_of(result.chapter)}"
            answer = self.submission.answers.get(result.chapter)
            if result.error:
                told = (" ".join(line.split()) for line in result.error if line[:1] != " ")
                notes.append(f"{chapter} could not be run. {' '.join(told)[:400]}")
            elif answer is None and self.submission.answers:
                notes.append(f"{chapter} was not handed in.")
            elif answer and not answer.attempted and not result.score:
                notes.append(f"{chapter} is the untouched starter: no task was begun.")
        return notes + (self.reckoning if self.is_marked else ["Not marked yet."])

    @property
    def reckoning(self) -> list[str]:
        """Each step from what the checks gave to the score."""
        if not self.is_marked:
            return []
        if self.override.score is not None:
            was_checked = any(result.chapter in self.submission.answers for result in self.checked)
            gave = (
                f" The checks gave {self.checks_gave}."
                if was_checked and not self.has_rubric
                else ""
            )
            steps = [f"The instructor set the score.{gave}"]
        else:
            steps = [
                f"The instructor gave {points:g} of {task.max_score:g} for chapter "
                f"{number_of(result.chapter)}, task {task.number}. The checks gave {task.score:g}."
                for result in self.checked
                for task in result.tasks
                if (points := self.override.tasks.get((result.chapter, task.id))) is not None
                if task.status != "not_checked"
            ]
        if self.penalty:
            days = self.lateness.days
            by = f" by {days} day{'s' * (days != 1)}" if self.policy.per_day else ""
            steps.append(f"Late{by}: {self.penalty:g}% was taken from {self.earned}.")
        if self.override.adjust:
            steps.append(f"The instructor adjusted the score by {self.override.adjust:+g}.")
        return steps

    @property
    def page(self) -> str:
        """The feedback page's name: safe on any system, and distinct even where case is ignored."""
        id = self.submission.id
        plain = re.sub(r"[^\w-]", "", unicodedata.normalize("NFC", id.lower()))[:60]
        reserved = re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", plain)
        suffix = (
            "" if plain == id and id.isascii() and not reserved else f"~{digest(id.encode())[:8]}"
        )
        return f"{plain or 'student'}{suffix}.html"

    def to_json(self) -> dict[str, Any]:
        figures = ("late", "score", "max_score", "bonus", "checks_gave", "notes")
        return {
            "id": self.submission.id,
            "name": self.submission.name,
            **{key: getattr(self, key) for key in figures},
            "aliases": list(self.aliases),
            "marked": self.is_marked,
            "excused": self.excused,
            "days_late": self.lateness.days,
            "flags": list(self.flags),
            "team": self.team,
            "comment": self.override.comment,
            "feedback": f"feedback/{self.page}",
            "files": [{"path": path, "use": use} for path, use in self.submission.files.items()],
            "chapters": [result.to_json() for result in self.results],
        }


@dataclass(frozen=True)
class Missing:
    """A student of the class who has handed in nothing, and has no mark."""

    id: str
    name: str
    excused: bool = False
    row: Enrolled | None = None
    aliases: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        extras = {"excused": self.excused, "aliases": list(self.aliases)}
        return {"id": self.id, "name": self.name} | {k: v for k, v in extras.items() if v}


def tidy(points: float) -> float:
    """Two decimal places at most, and none for a whole number."""
    points = round(points, 2)
    return int(points) if points == int(points) else points


def not_handed_in(chapter: Chapter) -> ChapterResult:
    why = ("No answer to this chapter was found.",)
    tasks = (
        TaskResult(task.id, task.number, task.title, task.optional, "todo", 0, task.points, why)
        for task in chapter.tasks
    )
    return ChapterResult(chapter.name, tuple(tasks))
