"""What the tests share: the course, its sample answers, the traces, and a way to run `dojo`."""

import csv
import functools
import os
import random
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from arcade_dojo import search_path
from arcade_dojo.checking.loop import run_checks
from arcade_dojo.checking.program import Program
from arcade_dojo.course.chapter import tomllib
from arcade_dojo.course.edition import Course
from arcade_dojo.course.source import definition
from arcade_dojo.course.starters import reference, region, untouched_tasks, with_answers
from arcade_dojo.course.work import Work
from arcade_dojo.workers import sandbox

ROOT = Path(__file__).resolve().parents[1]
COURSE = Course(ROOT)
FIRST = COURSE.chapters[0]


def lacking(what):
    """Skip for want of something, except in CI, which promises to have everything."""
    (pytest.fail if os.environ.get("DOJO_SKIP_NOTHING") else pytest.skip)(f"no {what} here")


def need_sandbox():
    """For a test of what the sandbox stops, which would prove nothing without one."""
    if sys.platform != "linux":
        pytest.skip("only Linux has this sandbox")
    if not sandbox.protection().whole:
        lacking("Landlock and seccomp")


def solution(number):
    chapter = COURSE.chapter(number)
    search_path.use(search_path.SearchPath((ROOT,)))
    return Program(reference(chapter)).load()


def first_with(**answers):
    """Chapter 1's solution as a file, with this code in place of those tasks'."""
    return with_answers(FIRST, answers).encode()


def answers(chapter, kind):
    """The sample answers of one kind, "right" or "wrong"."""
    found = _samples(chapter.name).get(kind, [])
    return [answer if "code" in answer else _changed(chapter, answer) for answer in found]


@functools.cache
def _samples(name):
    path = ROOT / "tests" / "answers" / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def _changed(chapter, answer):
    """An answer that is a whole class may be given as changes to the solution's."""
    lines = reference(chapter).split("\n")[region(reference(chapter), chapter.task(answer["task"]))]
    code = textwrap.dedent("\n".join(lines[1:-1]))
    for old, new in answer["change"]:
        assert old in code, old
        code = code.replace(old, new)
    return answer | {"code": code}


def needed_by(chapter, task_id):
    """The ids of the task, and of all that must be right before it can pass."""
    return {task_id}.union(*(needed_by(chapter, each) for each in chapter.task(task_id).needs))


def sample_files(chapter, kind):
    """Every sample answer of one kind, shared out among a few files, each a dict by task id.

    A wrong answer never shares a file with a wrong answer to a task that it needs. An answer that
    draws a note stands alone, because a note can depend on the rest of the file.
    """
    needs = {task.id: needed_by(chapter, task.id) for task in chapter.tasks}

    def clash(one, other):
        related = one["task"] in needs[other["task"]] or other["task"] in needs[one["task"]]
        alone = "notes" in one or "notes" in other
        return alone or (related if kind == "wrong" else one["task"] == other["task"])

    files = []
    for answer in answers(chapter, kind):
        free = (file for file in files if not any(clash(answer, it) for it in file.values()))
        if (file := next(free, None)) is None:
            files.append(file := {})
        file[answer["task"]] = answer
    return files


def source_of(chapter, file):
    """The solution, with the answers of one of the `sample_files` in it."""
    return with_answers(chapter, {id: answer["code"] for id, answer in file.items()})


def mixture(chapter, seed):
    """A file in which each task has one of its right sample answers, chosen by the seed."""
    right = answers(chapter, "right")
    shuffled = random.Random(seed).sample(right, len(right))
    return with_answers(chapter, {answer["task"]: answer["code"] for answer in shuffled})


def check_one_task(checker, chapter, source, task):
    """That task's verdict, from its own checks alone, as a card in the book asks for it."""
    work = Work.of(chapter, source.encode())
    checks = [check for check in checker.checks(chapter) if check.task == task.id]
    with checker.sitting(chapter, work) as sitting:
        result = run_checks(chapter, work, checks, sitting.ask, True, lambda check: None)
    return result.tasks[task.number - 1]


def trace(name):
    with (ROOT / "tests" / "traces" / name).open(newline="") as file:
        return list(csv.DictReader(file))


def statuses(result):
    return {task.id: task.status for task in result.tasks}


def command(*arguments):
    return [sys.executable, "-m", "arcade_dojo", *map(str, arguments)]


def environment(**changes):
    """A user's environment: no display unless one is given, and none of our own settings."""
    ours = ("DISPLAY", "ARCADE_HEADLESS", "FORCE_COLOR", "PYTHONDONTWRITEBYTECODE")
    plain = {name: value for name, value in os.environ.items() if name not in ours}
    # Windows and macOS always have a display, and no test may open a window on it unasked.
    no_window = "" if "DISPLAY" in changes else "1"
    return plain | {"COLUMNS": "100", "PYTHONUTF8": "1", "DOJO_NO_WINDOW": no_window} | changes


def dojo(*arguments, cwd, **changes):
    return subprocess.run(
        command(*arguments),
        cwd=cwd,
        env=environment(**changes),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=600,
        check=False,
    )


def attempted_tasks(chapter, tree):
    """Return the tasks that the file defines in some way of its own."""
    untouched = untouched_tasks(chapter, tree)
    return [t for t in chapter.tasks if t.id not in untouched and definition(tree, t.function)]
