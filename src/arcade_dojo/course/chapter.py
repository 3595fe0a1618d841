"""A chapter and its tasks, as `chapter.toml` describes them."""

import re
import sys
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.rubrics import OpenProject, read_projects

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

GIVEN = "given"  # the folder, inside a chapter's, of the modules that its exercise imports
MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".wav", ".ogg", ".mp3")


@dataclass(frozen=True)
class Script:
    """A scripted run: which keys are held when, and which part of the run is filmed."""

    keys: tuple[tuple[Any, ...], ...] = ()  # (name, down) is a tap; (name, down, up) is a hold
    start: float = 0
    seconds: float = 0  # 0 makes a still
    crop: tuple[int, int, int, int] | None = None  # left, top, right, bottom
    fps: int = 20
    shrink: int = 1  # 2 halves the width and the height
    half_size: bool = False  # drawn so from the start: quicker, but a lone pixel may be lost
    mouse: tuple[tuple[float, ...], ...] = ()  # it glides from each (time, x, y) to the next


@dataclass(frozen=True)
class Evidence:
    """What must be so before a mistake is named. `has`, `lacks` and `error` are patterns."""

    symptom: str = ""  # all that is said if it is not so
    has: str = ""
    lacks: str = ""
    inside: str = ""  # the one method of a class in which to look
    error: str = ""  # looked for in the failed check's own message


@dataclass(frozen=True)
class Task:
    id: str
    number: int
    title: str
    function: str  # "name", "Class.name", or "Class" for the whole of one
    points: float
    placeholder: str
    hints: tuple[str, ...]
    picture: Script
    optional: bool = False
    needs: tuple[str, ...] = ()
    mistakes: dict[str, str] = field(default_factory=dict)
    evidence: dict[str, Evidence] = field(default_factory=dict)  # for some of the mistakes

    @property
    def keyword(self) -> str:
        """How its first line begins, for a message about a file that lacks it."""
        return "class" if self.function.rpartition(".")[2][:1].isupper() else "def"


@dataclass(frozen=True)
class Chapter:
    folder: Path
    title: str
    summary: str
    controls: str
    demo: Script
    tasks: tuple[Task, ...]
    builds_on: tuple[str, ...] = ()
    flickers: bool = False  # a wrong answer may flash, so its clip plays only on request
    projects: tuple[OpenProject, ...] = ()
    gives_way: bool = False  # to an edition's own chapter with the same number

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def number(self) -> int:
        return number_of(self.name)

    @property
    def checks(self) -> Path:
        return self.folder / "test_exercise.py"

    @property
    def solution(self) -> Path:
        return self.folder.parents[1] / "solutions" / f"{self.name}.py"

    @property
    def has_solution(self) -> bool:
        return self.solution.exists()

    @property
    def stored_starter(self) -> Path:
        """What a student begins with, in a course that has been handed out with no solutions."""
        return self.folder.parents[1] / "starters" / f"{self.name}.py"

    @property
    def hidden_checks(self) -> Path:
        return self.folder / "test_hidden.py"

    @property
    def other_check_files(self) -> list[Path]:
        """Files of checks that have a name or a place in which nothing runs them."""
        return [
            path
            for path in sorted(self.folder.rglob("*.[pP][yY]*"))
            if path.is_file() and path.suffix != ".pyc" and not path.parent.name.startswith(".")
            if path.name not in ("test_exercise.py", "test_hidden.py") or path.parent != self.folder
            if path.name.lower().startswith("test_") or b"mark.task(" in path.read_bytes()
        ]

    @property
    def probes(self) -> Path:
        return self.solution.parent / "probes" / self.solution.name

    @property
    def given_files(self) -> list[Path]:
        """What an exercise may import or read. Figures and checks could give answers away."""
        files = (path for path in (self.folder / GIVEN).rglob("*") if path.is_file())
        return sorted(path for path in files if path.suffix != ".pyc")

    @property
    def media(self) -> list[Path]:
        """The pictures and sounds that lie beside the exercise."""
        return media_in(self.folder)

    @property
    def notebook_name(self) -> str:
        return f"{self.name[2:]}.ipynb"

    def task(self, wanted: str | int) -> Task:
        """Find a task by its number, its id or the name of its function."""
        for task in self.tasks:
            if str(wanted) in (str(task.number), task.id, task.function):
                return task
        choices = ", ".join(f"{task.number} ({task.id})" for task in self.tasks)
        raise DojoError(f"Chapter {self.number} has no task {wanted!r}. Its tasks: {choices}.")


def number_of(chapter: str) -> int:
    return int(chapter[2:4])


def flat_modules(paths: Collection[str]) -> list[str]:
    """Of a course's files, the given modules that lie beside the exercise, as they once did."""
    tidy = {path.split("/")[1] for path in paths if re.match(r"chapters/.+/(given|figures)/", path)}
    module = re.compile(r"chapters/[^/]+/(?!exercise|test_|figures|conftest|__init__)\w+\.py")
    return [path for path in paths if module.fullmatch(path) and path.split("/")[1] not in tidy]


def to_build_on(root: Path, chapter: str) -> Path:
    """The course's own file for later chapters to run on: the solution, if it is not withheld."""
    solution = root / "solutions" / f"{chapter}.py"
    return solution if solution.exists() else root / "lent" / solution.name


def media_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in MEDIA)


def load_chapter(folder: Path) -> Chapter:
    path = folder / "chapter.toml"
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        demo = _script(table.pop("demo"), Script())
        tasks = tuple(_task(n, entry, demo) for n, entry in enumerate(table.pop("tasks"), start=1))
        builds_on = tuple(table.pop("builds_on", ()))
        table["projects"] = read_projects(table.get("projects", []))
        chapter = Chapter(folder, demo=demo, tasks=tasks, builds_on=builds_on, **table)
        _check_order(tasks)
    except KeyError as error:
        raise DojoError(f"{path} lacks the key {error}.") from error
    except (ValueError, TypeError, re.error) as error:
        raise DojoError(f"{path} cannot be read: {error}") from error
    return chapter


def _script(table: dict[str, Any], defaults: Script) -> Script:
    keys = tuple(tuple(entry) for entry in table.pop("keys", defaults.keys))
    mouse = tuple((time, x, y) for time, x, y in table.pop("mouse", defaults.mouse))
    crop = tuple(table.pop("crop", ())) or None
    return Script(keys=keys, mouse=mouse, crop=crop, **table)


def _task(number: int, table: dict[str, Any], demo: Script) -> Task:
    points = table["points"]
    if type(points) not in (int, float) or not 0 <= points <= 1e6:
        raise ValueError(f"the points of task {number} must be a number, 0 or more")
    mistakes, evidence = dict(table.pop("mistakes", {})), {}
    for id, entry in mistakes.items():
        if isinstance(entry, dict):
            cause = entry.pop("cause")
            evidence[id] = each = Evidence(**entry)
            mistakes[id] = f"{each.symptom} {cause}".strip()
            for pattern in (each.has, each.lacks, each.error):
                re.compile(pattern)
    return Task(
        mistakes=mistakes,
        evidence=evidence,
        number=number,
        function=table.pop("function", table["id"]),
        hints=tuple(hint.strip() for hint in table.pop("hints")),
        needs=tuple(table.pop("needs", ())),
        picture=_script(table.pop("picture", {"start": demo.start + demo.seconds}), demo),
        **table,
    )


def _check_order(tasks: tuple[Task, ...]) -> None:
    earlier: set[str] = set()
    for task in tasks:
        if task.id in earlier:
            raise ValueError(f"two tasks have the id {task.id!r}")
        if unknown := set(task.needs) - earlier:
            raise ValueError(f"{task.id} needs {unknown.pop()!r}, which is not an earlier task")
        earlier.add(task.id)
