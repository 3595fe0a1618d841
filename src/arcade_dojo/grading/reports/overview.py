"""What the class report says: who needs a look, how the scores spread, and what went wrong."""

import functools
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from arcade_dojo.checking.report import ChapterResult, TaskResult
from arcade_dojo.checking.statuses import STATUSES
from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.grading.marks.class_marks import Graded
from arcade_dojo.grading.marks.mark import Mark

BANDS = 10
UNNAMED = "Other failures"
OUTCOMES: dict[str, str] = {status: shown.word for status, shown in STATUSES.items()}
OUTCOMES |= {"failed": "Failed", "not_run": "Did not run", "no_file": "Without a file"}


@dataclass(frozen=True)
class Count:
    """Some of the class. In the page it is a number that leads to their rows in the table."""

    key: str
    label: str
    rows: tuple[int, ...]

    def __len__(self) -> int:
        return len(self.rows)


@dataclass(frozen=True)
class TaskRow:
    task: Task
    outcomes: dict[str, Count]  # by the keys of OUTCOMES; together they hold every student
    mistakes: list[tuple[str, Count]]  # commonest first; together they hold every failure


@dataclass
class Overview:
    graded: Graded
    _counted: int = field(default=0, init=False)

    def name(self, mark: Mark) -> str:
        """With the id too, where two students share a name."""
        who = mark.submission
        return f"{who.name} ({who.id})" if self._names[who.name] > 1 else who.name

    @functools.cached_property
    def _names(self) -> Counter[str]:
        return Counter(mark.submission.name for mark in self.graded.marks)

    def _count(self, label: str, rows: Iterable[int]) -> Count:
        self._counted += 1
        return Count(f"only-{self._counted}", label, tuple(rows))

    def _those(self, label: str, test: Callable[[Mark], object]) -> Count:
        return self._count(label, (row for row, mark in enumerate(self.graded.marks) if test(mark)))

    @property
    def failed_hidden(self) -> list[Mark]:
        return [mark for mark in self.graded.marks if self.graded.hidden.get(mark.submission.id)]

    @property
    def handed_in(self) -> Count:
        return self._those("Marked", _counts)

    @property
    def late(self) -> Count:
        return self._those("Late", lambda mark: mark.late)

    @property
    def scores(self) -> list[float]:
        return [mark.score for mark in self.graded.marks if _counts(mark)]

    @property
    def median(self) -> float:
        return statistics.median(self.scores or [0])

    @property
    def mean(self) -> float:
        return statistics.mean(self.scores or [0])

    @property
    def bands(self) -> list[Count]:
        rows = defaultdict(list)
        for row, mark in enumerate(self.graded.marks):
            if _counts(mark):
                rows[min(int(mark.share * BANDS + 1e-9), BANDS - 1)].append(row)
        width = 100 // BANDS
        ends = [f"to under {(band + 1) * width}%" for band in range(BANDS - 1)] + ["or more"]
        return [self._count(f"Scored {n * width}% {end}", rows[n]) for n, end in enumerate(ends)]

    @property
    def flagged(self) -> list[tuple[Mark, list[str]]]:
        return [(mark, list(mark.flags)) for mark in self.graded.marks if mark.flags]

    @property
    def not_marked(self) -> list[tuple[Mark, list[str]]]:
        """Those with a chapter that earned nothing because there was nothing to check."""

        def lacks_work(mark: Mark, result: ChapterResult) -> bool:
            answer = mark.submission.answers.get(result.chapter)
            return not result.score and bool(result.error or not (answer and answer.attempted))

        return [
            (mark, mark.notes)
            for mark in self.graded.marks
            if mark.override.score is None and _counts(mark)
            if mark.submission.answers or not mark.flags  # whose flag says so already
            if any(lacks_work(mark, result) for result in mark.results)
        ]

    def tasks(self, chapter: Chapter) -> list[TaskRow]:
        place = self.graded.chapters.index(chapter)
        return [self._task_row(chapter, place, task) for task in chapter.tasks]

    def errors(self, chapter: Chapter) -> list[tuple[str, Count]]:
        """Why files could not be run at all."""
        place, causes = self.graded.chapters.index(chapter), defaultdict(list)
        for row, mark in enumerate(self.graded.marks):
            if (result := mark.checked[place]).error:
                causes[result.tasks[0].mistake or "Stopped on an error while loading"].append(row)
        return self._commonest(f"Chapter {chapter.number} did not run", causes)

    def _task_row(self, chapter: Chapter, place: int, task: Task) -> TaskRow:
        outcomes, mistakes = defaultdict(list), defaultdict(list)
        for row, mark in enumerate(self.graded.marks):
            result = mark.checked[place]
            verdict = result.tasks[task.number - 1]
            outcome: str = verdict.status
            if chapter.name not in mark.submission.answers:
                outcome = "no_file"
            elif result.error:
                outcome = "not_run"
            elif outcome == "failed":
                mistakes[_name_of_mistake(task, verdict)].append(row)
            outcomes[outcome].append(row)
        where = f"Chapter {chapter.number}, task {task.number}"
        counts = {
            key: self._count(f"{where}: {word.lower()}", outcomes[key])
            for key, word in OUTCOMES.items()
        }
        return TaskRow(task, counts, self._commonest(where, mistakes))

    def _commonest(self, where: str, causes: dict[str, list[int]]) -> list[tuple[str, Count]]:
        order = sorted(causes, key=lambda cause: (cause == UNNAMED, -len(causes[cause])))
        return [(cause, self._count(f"{where}: {cause}", causes[cause])) for cause in order]


def _counts(mark: Mark) -> bool:
    return mark.is_marked and not mark.excused


def _name_of_mistake(task: Task, verdict: TaskResult) -> str:
    """A chapter's advice says what is wrong, and then asks the student a question."""
    advice = task.mistakes.get(verdict.mistake or "", verdict.mistake or UNNAMED)
    return re.split(r"\.\s", advice, maxsplit=1)[0].removesuffix(".").replace("`", "")
