"""From what happened in each check to a score and its words. Nothing here runs or reads a file."""

import ast
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

from arcade_dojo.checking.advice.confirming import confirmed
from arcade_dojo.checking.advice.explain import Explanation
from arcade_dojo.checking.advice.failed_task_slips import slip_in, unused_name
from arcade_dojo.checking.advice.python_slips import slips_in_file
from arcade_dojo.checking.report import ChapterResult, Status, TaskResult
from arcade_dojo.checking.sentences import Line, Sentence
from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.source import Definition, definition

NOT_CHECKED = "This task is checked by its pixels, and this machine has no OpenGL to draw them."
SKIPPED = (
    " starts the game, waits or exits as soon as the file is imported, so the "
    'checks skipped it. It belongs under `if __name__ == "__main__":`.'
)


@dataclass(frozen=True)
class Check:
    index: int  # among all that were collected together
    chapter: str
    name: str
    task: str | None
    draws: bool


@dataclass
class Findings:
    """What happened to one file."""

    checks: Sequence[Check]  # its chapter's, as `checks_of` gives them
    can_draw: bool
    cannot_run: Explanation | None = None
    skipped_lines: tuple[int, ...] = ()
    failures: dict[str | None, Explanation] = field(default_factory=dict)  # each task's first
    passed: set[Check] = field(default_factory=set)


def checks_of(chapter: Chapter, checks: Sequence[Check]) -> list[Check]:
    """Return the chapter's checks in the order of its tasks, or say which would be ignored."""
    numbers = {task.id: task.number for task in chapter.tasks}
    own = [check for check in checks if check.chapter == chapter.name]
    if stray := [check.name for check in own if check.task not in numbers]:
        raise DojoError(f"The check {stray[0]} of {chapter.name} is not marked with its task.")
    if bare := [id for id in numbers if all(check.task != id for check in own)]:
        raise DojoError(f"{chapter.checks} has no check for the task {bare[0]}.")
    return sorted(own, key=lambda check: numbers[str(check.task)])


def verdict(
    chapter: Chapter,
    findings: Findings,
    tree: ast.Module | None,
    untouched: Collection[str] = (),
    notes_on_file: Callable[[], list[str]] = list,
) -> ChapterResult:
    """`tree` is the student's file, if it parses. `untouched` are the tasks still as given."""
    if findings.cannot_run or tree is None:
        assert findings.cannot_run
        tasks = (_task_result(task, findings, False, {}) for task in chapter.tasks)
        return ChapterResult(chapter.name, tuple(tasks), error=findings.cannot_run.sentences())
    results: dict[str, TaskResult] = {}
    for task in chapter.tasks:
        function = definition(tree, task.function)
        result = _task_result(task, findings, task.id in untouched, results, function)
        if result.status == "failed" and function:
            result = _with_slip(result, task, function, tree)
            if isinstance(function, ast.ClassDef):
                result = replace(result, messages=(*_progress(task, findings), *result.messages))
        if result.falls_short and result.line is None and function:
            result = replace(result, line=function.lineno)
        results[task.id] = result
    skipped = (Sentence(Line(number, "start"), SKIPPED) for number in findings.skipped_lines)
    said = {message for result in results.values() for message in result.messages}
    notes = (*skipped, *(note for note in notes_on_file() if note not in said))
    return ChapterResult(chapter.name, tuple(results.values()), notes, (), findings.skipped_lines)


def _progress(task: Task, findings: Findings) -> tuple[str, ...]:
    """A class is written a part at a time. The names of its checks say what those parts are."""
    checks = [check for check in findings.checks if check.task == task.id]
    words = {c: c.name.removeprefix("test_").replace("_", " ").capitalize() for c in checks}
    done = "".join(f"\n  ✓ {words[check]}" for check in checks if check in findings.passed)
    left = [words[check] for check in checks if check not in findings.passed]
    return (f"These parts already work:{done}\nThe next part:\n  · {left[0]}",) if done else ()


def _with_slip(
    result: TaskResult, task: Task, function: Definition, tree: ast.Module
) -> TaskResult:
    """A slip that can be seen in the code outranks a mistake that was guessed from its results."""
    slip = slip_in(function, slips_in_file(tree))
    if slip is None and not result.mistake and not result.line and (idle := unused_name(function)):
        return replace(result, messages=(*result.messages, idle.sentence))
    if slip is None or slip.sentence in result.messages:
        return result
    guess = task.mistakes.get(result.mistake or "")
    messages = (*(message for message in result.messages if message != guess), slip.sentence)
    mistake = slip.mistake if guess else result.mistake or slip.mistake
    return replace(result, messages=messages, mistake=mistake, line=result.line or slip.line)


def _task_result(
    task: Task,
    findings: Findings,
    untouched: bool,
    earlier: dict[str, TaskResult],
    function: Definition | None = None,
) -> TaskResult:
    def result(status: Status, *messages: str) -> TaskResult:
        score = task.points if status == "passed" else 0
        return TaskResult(
            task.id, task.number, task.title, task.optional, status, score, task.points, messages
        )

    why = findings.cannot_run or findings.failures.get(task.id)
    why = why and confirmed(why, task, function)
    if not findings.can_draw and any(c.draws for c in findings.checks if c.task == task.id):
        seen = why.sentences(task) if why and not untouched else ()
        return result("not_checked", NOT_CHECKED, *seen)
    if why is None:
        return result("passed")
    if untouched:
        return result("todo", f"`{task.function}` still holds the stand-in.")
    needed = (earlier[id] for id in task.needs if id in earlier)
    if waits := tuple(each.number for each in needed if each.falls_short):
        sentence = f"Waits for task {' and task '.join(map(str, waits))}."
        return replace(result("blocked", sentence), waits_for=waits)
    failed = result("failed", *why.sentences(task))
    return replace(failed, line=why.line, mistake=why.mistake, file=why.file)
