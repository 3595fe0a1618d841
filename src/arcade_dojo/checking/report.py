"""What a check found: one shape for the terminal, the notebook and the gradebook."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from arcade_dojo.checking.sentences import EXERCISE, Line, Sentence

Status = Literal["passed", "not_checked", "todo", "blocked", "failed"]


@dataclass(frozen=True)
class Suspect:
    """A line on which one small edit was seen to pass a task's checks."""

    line: int
    adds_a_line: bool = False  # the edit is a new line, after this one

    @property
    def sentence(self) -> Sentence:
        what = "One more line, after " if self.adds_a_line else "One small change to "
        comma = "," * self.adds_a_line
        return Sentence(what, Line(self.line), f"{comma} makes this task's checks pass.")


@dataclass(frozen=True)
class TaskResult:
    id: str
    number: int
    title: str
    optional: bool
    status: Status
    score: float
    max_score: float
    messages: tuple[str, ...] = ()
    line: int | None = None
    mistake: str | None = None  # an id from chapter.toml, or the name of a common mistake
    file: str = "exercise.py"  # the one that the line is in
    waits_for: tuple[int, ...] = ()  # the numbers of the tasks that block this one
    suspect: Suspect | None = None  # looked for after the verdict, and never by the grader

    @property
    def falls_short(self) -> bool:
        return self.status in ("todo", "blocked", "failed")


@dataclass(frozen=True)
class ChapterResult:
    chapter: str
    tasks: tuple[TaskResult, ...]
    notes: tuple[str, ...] = ()  # advice that costs no points
    error: tuple[str, ...] = ()  # why the file could not be run at all
    skipped_lines: tuple[int, ...] = ()  # they would have started the game

    @property
    def score(self) -> float:
        return sum(task.score for task in self.tasks if not task.optional)

    @property
    def max_score(self) -> float:
        return sum(task.max_score for task in self.tasks if not task.optional)

    @property
    def bonus(self) -> float:
        return sum(task.score for task in self.tasks if task.optional)

    @property
    def complete(self) -> bool:
        return all(task.status != "not_checked" for task in self.tasks)

    @property
    def passed(self) -> bool:
        return all(task.status == "passed" for task in self.tasks if not task.optional)

    def ids(self, status: Status) -> list[str]:
        return [task.id for task in self.tasks if task.status == status]

    def to_json(self) -> dict[str, Any]:
        totals = {key: getattr(self, key) for key in ("score", "max_score", "bonus", "complete")}
        record = {"chapter": self.chapter, **totals, **asdict(self)}
        for task in record["tasks"]:
            if task["suspect"]:
                task["suspect"] = {"file": EXERCISE, "line": task["suspect"]["line"]}
        return record

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> "ChapterResult":
        tasks = (
            TaskResult(
                **t
                | {key: tuple(t.get(key, ())) for key in ("messages", "waits_for")}
                | {"suspect": Suspect(t["suspect"]["line"]) if t.get("suspect") else None}
            )
            for t in record["tasks"]
        )
        lists = (tuple(record.get(key, ())) for key in ("notes", "error", "skipped_lines"))
        return cls(record["chapter"], tuple(tasks), *lists)
