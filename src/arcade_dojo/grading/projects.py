"""An open project is marked as a chapter is: its rubric's rows are tasks that a person scores."""

import difflib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from arcade_dojo.checking.report import ChapterResult, TaskResult
from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.course.edition import Course
from arcade_dojo.course.rubrics import OpenProject
from arcade_dojo.course.work import MAX_BYTES, MAX_FILE_BYTES, MAX_FILES, travels
from arcade_dojo.grading.archives import Refused
from arcade_dojo.grading.companions import clash
from arcade_dojo.grading.store import FileStore
from arcade_dojo.grading.submission import Answer
from arcade_dojo.grading.uploads import Upload
from arcade_dojo.projects.hand_in import (
    CLIP,
    MANIFEST,
    PARAGRAPH,
    PROJECT_FORMAT,
    as_work,
    project_name,
)

BESIDE = "project/"  # an answer's keys for all that came with the game
MAX_PARAGRAPH = 10_000  # characters shown
MAX_DIFF_LINES = 2000  # of a file. Comparing takes the square of that


@dataclass(frozen=True)
class Change:
    file: str
    kind: str  # new, changed or removed
    lines: list[str]  # of a unified diff
    picture: bytes = b""


def chapter_named(course: Course, name: str) -> Chapter:
    """The chapter, or the one that stands for a chapter's open projects."""
    chapter = next((each for each in course.chapters if project_name(each) == name), None)
    if chapter is None or not chapter.projects:
        return course.chapter(name)
    rows = [(each, row) for each in chapter.projects for row in each.rubric]
    tasks = (
        # A student does one, and all are worth the same, so the first gives the maximum.
        Task(
            each.column(row),
            n,
            row.text,
            each.column(row),
            row.points,
            "",
            (),
            chapter.demo,
            optional=each != chapter.projects[0],
        )
        for n, (each, row) in enumerate(rows, start=1)
    )
    return replace(chapter, folder=chapter.folder.with_name(name), tasks=tuple(tasks))


def is_project(name: str) -> bool:
    return name[4:] == "_project"


def title_of(name: str) -> str:
    return "the open project" if is_project(name) else f"chapter {int(name[2:4])}"


def read_answer(
    manifest: Upload, files: Sequence[Upload], course: Course, store: FileStore
) -> Answer:
    """`files` are those in the manifest's folder, and below it. Raises Refused."""
    try:
        record = json.loads(manifest.entry.read(64_000))
        if record["format"] > PROJECT_FORMAT.version:
            raise Refused("was packed by a newer Arcade Dojo")
        chapter = next(each for each in course.chapters if each.name == record["chapter"])
        next(each for each in chapter.projects if each.id == record["project"])
    except (ValueError, TypeError, KeyError, RecursionError, StopIteration) as error:
        raise Refused("names none of this course's open projects") from error
    found: dict[str, bytes] = {}
    for upload in files:
        name, size = "/".join(upload.entry.parts[len(manifest.folder) :]), upload.entry.size
        if not travels(f"assets/x/{name}") or any(clash(name, other) for other in found):
            continue
        if (
            len(found) > 2 * MAX_FILES
            or size > MAX_FILE_BYTES
            or size + sum(map(len, found.values())) > 2 * MAX_BYTES
        ):
            raise Refused("is past the limits of a project's size")
        found[name] = upload.entry.read(size)
    game = {n.removeprefix("game/"): c for n, c in found.items() if n.startswith("game/")}
    game = {name: content for name, content in game.items() if not clash(name, "exercise.py")}
    if "main.py" not in game or MANIFEST not in found:
        raise Refused("comes with no game/main.py")
    beside = {BESIDE + name: each for name, each in found.items() if not name.startswith("game/")}
    everything = {**as_work(project_name(chapter), game).files, **beside}
    keys = {name: store.add(content) for name, content in everything.items()}
    return Answer(project_name(chapter), manifest.entry.path, manifest.claim, 1, keys, store)


class Project:
    """One student's, as the pages show it."""

    def __init__(self, chapter: Chapter, answer: Answer) -> None:
        self._answer, self._game = answer, f"chapters/{answer.chapter}/"
        self._record = json.loads(self._read(BESIDE + MANIFEST)[:64_000])
        ids = {each.id: each for each in chapter.projects}
        self.chosen: OpenProject = ids.get(self._record["project"], chapter.projects[0])

    @property
    def result(self) -> ChapterResult:
        rows = (
            TaskResult(self.chosen.column(row), n, row.text, False, "not_checked", 0, row.points)
            for n, row in enumerate(self.chosen.rubric, start=1)
        )
        return ChapterResult(self._answer.chapter, tuple(rows))

    @property
    def paragraph(self) -> str:
        return self._read(BESIDE + PARAGRAPH).decode(errors="replace")[:MAX_PARAGRAPH]

    @property
    def has_own_clip(self) -> bool:
        return bool(self._record.get("own_clip"))

    @property
    def clip(self) -> bytes:
        return _picture(self._read(BESIDE + CLIP))

    @property
    def changes(self) -> list[Change]:
        listed = self._record.get("changes")
        kinds = list(listed.items())[:MAX_FILES] if isinstance(listed, dict) else []
        return [self._change(str(name), str(kind)[:9]) for name, kind in kinds]

    def _change(self, name: str, kind: str) -> Change:
        old, new = self._read(f"{BESIDE}before/{name}"), self._read(self._game + name)
        if not name.endswith(".py"):
            return Change(name[:200], kind, [], _picture(new))
        sides = [each.decode(errors="replace").splitlines() for each in (old, new)]
        if max(map(len, sides)) > MAX_DIFF_LINES:
            return Change(
                name[:200], kind, [f"@@ Over {MAX_DIFF_LINES:,} lines: read it in the zip."]
            )
        lines = list(difflib.unified_diff(sides[0], sides[1], lineterm=""))[2:]
        return Change(name[:200], kind, [line[:500] for line in lines])

    def _read(self, name: str) -> bytes:
        keys = self._answer.keys
        return self._answer.store.read(keys[name]) if name in keys else b""


def _picture(content: bytes) -> bytes:
    return content if content.startswith((b"\x89PNG", b"GIF8", b"\xff\xd8\xff")) else b""
