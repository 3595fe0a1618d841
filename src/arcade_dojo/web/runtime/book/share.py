"""Take a chapter's game out of the course: as a page for a friend, or as a game for the studio."""

from arcade_dojo.course.starters import reference
from arcade_dojo.course.work import Finished, Work
from arcade_dojo.projects.game import of_chapter
from arcade_dojo.projects.hand_in import as_a_project
from arcade_dojo.projects.new import with_techniques
from arcade_dojo.projects.portable import portable, without_markers
from arcade_dojo.web.runtime.book.student import COURSE, work_on
from arcade_dojo.web.runtime.player import publishing


def try_game(chapter: str, finished: Finished, patience: float) -> str:
    return publishing.try_out(of_chapter(_work(chapter, finished), COURSE), patience)


def share(
    chapter: str, finished: Finished, trial: str, unfinished: int | None, identity: str
) -> dict[str, object]:
    game = of_chapter(_work(chapter, finished), COURSE)
    return publishing.page_of(game, trial, identity, unfinished or None)


def project(
    chapter: str, finished: Finished, solution: bool, small: dict[str, str | bytes] | None
) -> dict[str, bytes]:
    """The folder that `dojo new` makes: of the chapter, or of `small` with what it builds on."""
    chosen, work = COURSE.chapter(chapter), _work(chapter, finished)
    if small:
        files = {n: c.encode() if isinstance(c, str) else c for n, c in small.items()}
        return as_a_project(with_techniques(files, work, COURSE).files)
    if solution:
        work = Work.of(chosen, without_markers(reference(chosen)).encode())
    return as_a_project(portable(work, COURSE), chosen)


def _work(chapter: str, finished: Finished) -> Work:
    work = work_on(COURSE.chapter(chapter))
    for name, skipped_lines in finished.items():
        work = work.building_on(work_on(COURSE.chapter(name)), tuple(skipped_lines))
    return work
