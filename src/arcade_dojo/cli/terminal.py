"""Print for people. A student's text is never read as markup or as terminal codes."""

import contextlib
import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from arcade_dojo.checking.report import ChapterResult, TaskResult
from arcade_dojo.checking.statuses import STATUSES
from arcade_dojo.course.chapter import Chapter

out = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
err = Console(highlight=False, markup=False, emoji=False, soft_wrap=True, stderr=True)

PLAIN = str.maketrans(
    {"✓": "+", "✗": "x", "·": "-", "█": "#", "░": ".", "×": "x", "…": "...", "°": " deg", "±": "+-"}
)
MOST_LISTED = 12  # the report has the rest


def styled(message: str, style: str = "") -> Text:
    message = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", message)
    text = Text(message if out.encoding.startswith("utf") else message.translate(PLAIN), style)
    text.highlight_regex(r"`[^`\n]+`", "cyan")
    return text


def say(message: str = "", style: str = "", indent: int = 0, wrap: bool = True) -> None:
    """Print a message. A one-line sentence is wrapped; laid-out lines and paths are left whole."""
    if wrap and "\n" not in message and not message.startswith(" "):
        width = max(40, min(out.width, 100) - indent)
        pieces = textwrap.wrap(message, width, break_long_words=False, break_on_hyphens=False)
        message = message if re.search(r"[/\\]\S+[/\\]", message) else "\n".join(pieces)
    out.print(styled(textwrap.indent(message, " " * indent), style))


def complain(message: str) -> None:
    err.print(styled(message, "red"))


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Yield a function of (what, done, total). A log gets a line for each new `what`."""
    from rich import progress

    what_column = progress.TextColumn("{task.description}", markup=False)
    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn()
    with progress.Progress(what_column, *columns, console=err, disable=not err.is_terminal) as bar:
        task = bar.add_task("Starting", total=None)

        def show(what: str, done: int, total: int) -> None:
            if bar.disable and what != bar.tasks[0].description:
                err.print(styled(f"{what}…"))
            bar.update(task, description=what, completed=done, total=total)

        yield show


def short(path: Path) -> str:
    """The path as someone standing in the working directory would type it."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def print_result(chapter: Chapter, result: ChapterResult, filename: str = "exercise.py") -> None:
    say(f"Chapter {chapter.number}: {chapter.title}\n", "bold")
    if result.error:
        say(f"✗ {filename} could not be run, so no task could be checked.", "red")
        for message in result.error:
            say(message, indent=5)
    for task in () if result.error else result.tasks:
        _print_task(chapter, task, filename)
    for note in result.notes:
        say()
        say(f"Note: {note}", "yellow")
    bonus = f", and {result.bonus:g} bonus" if result.bonus else ""
    incomplete = "" if result.complete else " so far: some tasks could not be checked"
    say(f"\n{result.score:g} of {result.max_score:g} points{bonus}{incomplete}", "bold")


def _print_task(chapter: Chapter, task: TaskResult, filename: str) -> None:
    mark, _, style = STATUSES[task.status]
    title = task.title + (" (optional)" if task.optional else "")
    if task.status == "blocked":
        title += f" (waits for task {' and task '.join(map(str, task.waits_for))})"
    elif task.status == "not_checked":
        title += " (not checked)"
    line = styled(f"{mark} {task.number}  {title}", style)
    if task.status in ("failed", "todo") and task.line:
        line.pad_right(max(2, 60 - len(line)))
        line.append(f"{filename if task.file == 'exercise.py' else task.file}:{task.line}", "dim")
    out.print(line)
    if task.status in ("failed", "not_checked"):
        for message in task.messages:
            say(message, indent=5)
    if task.status == "failed":
        say(f"Stuck? dojo hint {chapter.number} {task.number}", "dim", indent=5)


def print_suspects(chapter: Chapter, result: ChapterResult) -> None:
    for task in result.tasks:
        if task.suspect:
            say(f"Chapter {chapter.number}, task {task.number}: {task.suspect.sentence}", "yellow")


def say_list(lines: Sequence[str]) -> None:
    for line in lines[:MOST_LISTED]:
        say(f"  {line}")
    if len(lines) > MOST_LISTED:
        say(f"  and {len(lines) - MOST_LISTED} more")
