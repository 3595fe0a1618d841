"""Record, from an edition's solutions, the target pictures that its release will need."""

import base64
import contextlib
from collections.abc import Callable, Sequence

from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.starters import reference, starter
from arcade_dojo.course.work import Work
from arcade_dojo.workers.checker import Checker
from arcade_dojo.workers.worker import WorkerStopped

PATIENCE = 60.0  # seconds for a check: the solutions are trusted, and the machine may be busy


def record_targets(
    edition: Course,
    release: Course,
    on_progress: Callable[[str, int, int], object],
    chapters: Sequence[Chapter] | None = None,
) -> None:
    """The solutions run on the release's own files, which proves that those are enough."""
    chapters = release.chapters if chapters is None else chapters
    total, done = sum(len(chapter.tasks) for chapter in chapters), 0
    with Checker(release, timeout=PATIENCE) as checker:
        if checker.no_opengl:
            raise DojoError(f"A release needs its target pictures drawn. {checker.no_opengl}")
        for chapter in chapters:
            solved = edition.chapter(chapter.name)
            try:
                on_progress(chapter.title, done, total)
                release.targets.store_pictures(chapter, _pictures(checker, chapter, solved))
                for task in chapter.tasks:
                    so_far = starter(solved, [each.id for each in chapter.tasks[: task.number]])
                    film = checker.record(chapter, so_far.encode(), task.picture)
                    release.targets.store_film(chapter, task, film)
                    on_progress(chapter.title, done := done + 1, total)
            except WorkerStopped as stopped:
                raise DojoError(
                    f"Nothing was released: chapter {chapter.number}'s solution fails on the files "
                    f"that students would get.\n{stopped}"
                ) from stopped


def _pictures(checker: Checker, chapter: Chapter, solved: Chapter) -> dict[str, list[bytes]]:
    """Run every check, and return what each of those that draw looked at."""
    found = {}
    solution = Work.of(chapter, reference(solved).encode())
    with contextlib.closing(checker.start(chapter, solution)) as worker:
        for check in checker.checks(chapter):
            pngs = worker.ask("every_picture", PATIENCE, index=check.index)["pngs"]
            if pngs:
                found[check.name] = [*map(base64.b64decode, pngs)]
    return found
