"""What one student's feedback page says. It is made from their own work and from nothing else."""

import functools
from dataclasses import dataclass

from arcade_dojo.checking.report import ChapterResult, TaskResult
from arcade_dojo.course.chapter import GIVEN, Chapter
from arcade_dojo.grading.marks.class_marks import Film, Graded
from arcade_dojo.grading.marks.mark import Mark
from arcade_dojo.grading.reports import listings
from arcade_dojo.grading.similarity import outlines, tokens
from arcade_dojo.handins.submission import Answer

EXERCISE = "exercise.py"


@dataclass(frozen=True)
class Excerpt:
    file: str
    rows: list[listings.Row]


@dataclass(frozen=True)
class ChapterFeedback:
    chapter: Chapter
    result: ChapterResult
    answer: Answer | None
    film: Film | None
    target: Film | None

    @property
    def to_mend(self) -> list[TaskResult]:
        """The tasks with something to say: failures, then what waits for them or is not begun."""
        if self.answer is None or self.result.error:
            return []
        short = [task for task in self.result.tasks if task.status != "passed"]
        return sorted(short, key=lambda task: (task.optional, task.status != "failed"))

    @property
    def needs_mending(self) -> bool:
        if all(task.status == "passed" for task in self.result.tasks):
            return False  # even if the file did not run: the instructor gave all the points
        return self.answer is None or bool(self.result.error or self.to_mend)

    @functools.cached_property
    def _lines(self) -> list[tokens.Line]:
        return tokens.split(self.answer.content) if self.answer else []

    @property
    def listing(self) -> list[listings.Row]:
        return listings.rows(self._lines, range(len(self._lines)))

    def excerpt(self, task: TaskResult) -> Excerpt | None:
        """The lines that a failure points at, if they are in a file that the student handed in."""
        if self.answer is None:
            return None
        lines, number = self._lines, task.line
        if number is None and not self.result.error:  # a crash or a hidden check gives no line
            function = outlines.functions(lines).get(self.chapter.task(task.id).function)
            number = function.start + 1 if function else None
        if number is None:
            return None
        if task.file != EXERCISE:
            content = self.answer.work.files.get(f"chapters/{self.chapter.name}/{task.file}")
            # The checks ran the course's own given modules, whatever the student did to theirs.
            lines = tokens.split(content) if content and GIVEN not in task.file.split("/") else []
        rows = listings.excerpt(lines, number, at_fault=bool(self.result.error))
        return Excerpt(task.file, rows) if rows else None


def chapters_of(graded: Graded, mark: Mark) -> list[ChapterFeedback]:
    return [
        ChapterFeedback(
            chapter,
            result,
            mark.submission.answers.get(chapter.name),
            graded.films.get((chapter.name, mark.submission.id)),
            graded.films.get((chapter.name, None)),
        )
        for chapter, result in zip(graded.chapters, mark.results, strict=True)
    ]
