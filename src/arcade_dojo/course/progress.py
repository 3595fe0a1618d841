"""What the last check of each chapter found, and which hints have been read."""

from collections.abc import Iterable
from typing import Any

from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.course.storage import digest, read_record, write_record
from arcade_dojo.course.workspace import Workspace


class Progress:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._path = workspace.private / "progress.json"

    def passed(self, chapter: Chapter) -> set[str]:
        return set(self._entry(chapter).get("passed", ()))

    def was_checked(self, chapter: Chapter) -> bool:
        return "file" in self._entry(chapter)

    def is_current(self, chapter: Chapter) -> bool:
        """Whether the last check saw the file as it is now."""
        path = self.workspace.exercise(chapter)
        return path.exists() and self._entry(chapter).get("file") == digest(path.read_bytes())

    def next_task(self, chapter: Chapter, *, optional: bool = False) -> Task | None:
        """The first task still to do. Those that this machine cannot check hold nobody back."""
        behind = self.passed(chapter) | set(self._entry(chapter).get("not_checked", ()))
        waiting = (task for task in chapter.tasks if task.id not in behind)
        return next((task for task in waiting if task.optional == optional), None)

    def next_chapter(self) -> Chapter:
        """The first unfinished chapter, or the last one when all are finished."""
        chapters = self.workspace.course.chapters
        return next((chapter for chapter in chapters if self.next_task(chapter)), chapters[-1])

    def record(
        self, chapter: Chapter, content: bytes, passed: Iterable[str], not_checked: Iterable[str]
    ) -> None:
        self._change(
            chapter, file=digest(content), passed=sorted(passed), not_checked=sorted(not_checked)
        )

    def take_hint(self, chapter: Chapter, task: Task) -> int:
        """Reveal one more of the task's hints, and return how many are now open."""
        hints: dict[str, int] = self._entry(chapter).get("hints", {})
        hints[task.id] = min(hints.get(task.id, 0) + 1, len(task.hints))
        self._change(chapter, hints=hints)
        return hints[task.id]

    def forget(self, chapter: Chapter) -> None:
        chapters = self._chapters()
        chapters.pop(chapter.name, None)
        write_record(self._path, {"chapters": chapters})

    def _chapters(self) -> dict[str, dict[str, Any]]:
        # Read every time: a watching terminal and a notebook may both be writing.
        return dict(read_record(self._path).get("chapters", {}))

    def _entry(self, chapter: Chapter) -> dict[str, Any]:
        return self._chapters().get(chapter.name, {})

    def _change(self, chapter: Chapter, **values: Any) -> None:
        chapters = self._chapters()
        chapters.setdefault(chapter.name, {}).update(values)
        write_record(self._path, {"chapters": chapters})
