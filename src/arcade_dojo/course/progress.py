"""What the last check of each chapter found, and which hints have been read."""

import logging
from collections.abc import Iterable
from typing import Any

from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.course.errors import DamagedFileError
from arcade_dojo.course.formats import Format
from arcade_dojo.course.storage import digest
from arcade_dojo.course.work import Finished, Work, gather
from arcade_dojo.course.workspace import Workspace

FORMAT = Format()
# What each key of a chapter's entry holds, and what is in that.
SHAPES: dict[str, tuple[type, type]] = {
    "file": (str, str),
    "code": (str, str),
    "passed": (list, str),
    "not_checked": (list, str),
    "skipped_lines": (list, int),
    "hints": (dict, int),
}


def first_to_do(
    chapter: Chapter, passed: Iterable[str], not_checked: Iterable[str], *, optional: bool = False
) -> Task | None:
    """None if the chapter is finished. A task that this machine cannot check holds nobody back."""
    behind = {*passed, *not_checked}
    return next((t for t in chapter.tasks if t.id not in behind and t.optional == optional), None)


class Progress:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._path = workspace.private / "progress.json"

    def passed(self, chapter: Chapter) -> set[str]:
        return set(self._entry(chapter).get("passed", ()))

    def was_checked(self, chapter: Chapter) -> bool:
        return "file" in self._entry(chapter)

    def is_current(self, chapter: Chapter) -> bool:
        """Whether the last check saw the student's code as it is now."""
        entry = self._entry(chapter)
        if not (entry and self.workspace.exercise(chapter).exists()):
            return False
        if entry.get("file") != digest(self.workspace.read_exercise(chapter)):
            return False
        return "code" not in entry or entry["code"] == gather(self.workspace, chapter).code_digest

    def is_ready_to_lend(self, chapter: Chapter) -> bool:
        """Whether the last check says all that a later chapter must know to import this one."""
        return self.is_current(chapter) and (
            "skipped_lines" in self._entry(chapter)
            or b"__main__" in self.workspace.read_exercise(chapter)
        )

    def finished(self) -> Finished:
        """The chapters that passed, as they are now."""
        return {
            each.name: tuple(self._entry(each).get("skipped_lines", ()))
            for each in self.workspace.course.chapters
            if self.passed(each) and self.next_task(each) is None
            if self.is_ready_to_lend(each)
        }

    def next_task(self, chapter: Chapter, *, optional: bool = False) -> Task | None:
        unchecked = self._entry(chapter).get("not_checked", ())
        return first_to_do(chapter, self.passed(chapter), unchecked, optional=optional)

    def next_chapter(self) -> Chapter:
        """The first unfinished chapter, or the last one when all are finished."""
        chapters = self.workspace.chapters
        return next((chapter for chapter in chapters if self.next_task(chapter)), chapters[-1])

    def try_saving(self) -> None:
        """Read the file and write it back, which fails in whatever way `record` would."""
        FORMAT.write(self._path, {"chapters": self._chapters()})

    def record(
        self,
        chapter: Chapter,
        work: Work,
        passed: Iterable[str],
        not_checked: Iterable[str],
        skipped_lines: Iterable[int] = (),
    ) -> None:
        self._change(
            chapter,
            file=digest(work.content),
            code=work.code_digest,
            passed=sorted(passed),
            not_checked=sorted(not_checked),
            skipped_lines=sorted(skipped_lines),
        )

    def take_hint(self, chapter: Chapter, task: Task) -> int:
        """Reveal one more of the task's hints, and return how many are now open."""
        hints: dict[str, int] = self._entry(chapter).get("hints", {})
        hints[task.id] = min(max(0, hints.get(task.id, 0)) + 1, len(task.hints))
        self._change(chapter, hints=hints)
        return hints[task.id]

    def forget(self, chapter: Chapter) -> None:
        chapters = self._chapters()
        chapters.pop(chapter.name, None)
        FORMAT.write(self._path, {"chapters": chapters})

    def _chapters(self) -> dict[str, dict[str, Any]]:
        # Read every time: a watching terminal and a notebook may both be writing.
        try:
            chapters = FORMAT.read(self._path).get("chapters", {})
        except DamagedFileError:
            chapters = None
        entries = chapters.items() if isinstance(chapters, dict) else ()
        sound = {name: entry for name, entry in entries if _is_sound(entry)}
        if sound != chapters:
            backup = self.workspace.back_up(self._path)
            FORMAT.write(self._path, {"chapters": sound})
            logging.getLogger(__name__).warning(
                "The record of your progress was damaged, and is kept at %s\n"
                "Your exercises are safe. `dojo check --all` fills the record in again.",
                backup,
            )
        return sound

    def _entry(self, chapter: Chapter) -> dict[str, Any]:
        return self._chapters().get(chapter.name, {})

    def _change(self, chapter: Chapter, **values: Any) -> None:
        chapters = self._chapters()
        chapters.setdefault(chapter.name, {}).update(values)
        FORMAT.write(self._path, {"chapters": chapters})


def _is_sound(entry: Any) -> bool:
    def fits(value: Any, outer: type, inner: type) -> bool:
        if not isinstance(value, outer):
            return False
        items: Any = value.values() if isinstance(value, dict) else value
        return all(isinstance(item, inner) for item in items)

    return isinstance(entry, dict) and all(
        fits(entry[key], *shape) for key, shape in SHAPES.items() if key in entry
    )
