"""Carry a student's work out of the page, and into it."""

import re
from pathlib import PurePosixPath

from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.starters import starter
from arcade_dojo.web.runtime.book.cards import Overwrite, overwrites_in
from arcade_dojo.web.runtime.book.student import COURSE, SCRATCH, WORKSPACE, work_on

SHARED_PAGE = re.compile(r"(.*)player/game-\w+\.bin")
WHAT_TO_OPEN = "Choose the zip from Download my work or `dojo submit`, or an exercise.py."


def digest(chapter: str) -> str | None:
    """What tells this answer from any other, or None if it is still the starter."""
    chosen = COURSE.chapter(chapter)
    work = work_on(chosen)
    return None if work.content == starter(chosen).encode() else work.digest


def overwrites(chapter: str, base: str, cards: dict[str, str]) -> dict[str, list[Overwrite]]:
    return overwrites_in(COURSE.chapter(chapter), base, cards)


def pack(student: str) -> bytes:
    from arcade_dojo.handins import submission_zip  # late, as no verdict needs it

    return submission_zip.pack(WORKSPACE, student=student)


def open_work(name: str, content: bytes) -> dict[str, bytes]:
    """Read a zip or a lone file just as the grader would."""
    from arcade_dojo.handins.downloads.intake import take_one

    path = SCRATCH / f"my {PurePosixPath(name).name[-100:]}"
    path.write_bytes(content)
    try:
        found = take_one(path, COURSE)
    except DojoError as error:
        raise DojoError(f"{name} cannot be opened. {WHAT_TO_OPEN}") from error
    names = {chapter.name for chapter in COURSE.chapters}  # an open project has no place here
    answers = [each for each in found.answers.values() if each.chapter in names]
    paths = [*found.files, *found.unmatched]
    pages = {match[1] for each in paths if (match := SHARED_PAGE.fullmatch(each))}
    # A shared game's source has its imports rewritten, so it would spoil the chapter.
    own = [each for each in answers if each.path.removesuffix("source/main.py") not in pages]
    if own:
        return {key: data for each in own for key, data in each.work.files.items()}
    why = found.refusals.get(path.name, "holds no exercise of this course")
    if pages:
        why = "is a page for playing a game, and not your work itself"
    raise DojoError(f"{name} {why}. {WHAT_TO_OPEN}")
