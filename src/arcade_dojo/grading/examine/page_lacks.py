"""Tell the instructor when an answer may have lost points only because it ran in a browser."""

from collections.abc import Collection

from arcade_dojo.checking.advice import page_limits
from arcade_dojo.checking.report import ChapterResult
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.work import Work
from arcade_dojo.projects.game import MAIN, Game
from arcade_dojo.web.sharing.obstacles import MEDIA, obstacles

NOT_IN_A_PAGE = "Not in a page"
MOST_NAMED = 5
# What a shared game is warned of, though it costs nothing here, or costs the same everywhere.
HARMLESS = (page_limits.INPUT, page_limits.ON_CLOSE, page_limits.AFTER_RUN, page_limits.AROUND_RUN)
FLAG = (
    "Chapter {number} lost points, and needs something that the browser's Python lacks{where}. "
    "The answer may be right on a desktop. Read it, and set its points in overrides.csv."
)


def flags(
    chapter: Chapter, work: Work, result: ChapterResult, mistakes: Collection[str | None]
) -> tuple[str, ...]:
    """`mistakes` are those of every check and probe. The code is read too: it may hide an error."""
    if not result.ids("failed"):
        return ()
    home = f"chapters/{chapter.name}/"
    files = {name.removeprefix(home): content for name, content in work.files.items()}
    found = obstacles(Game("", {**files, MAIN: work.content}, "exercise.py"))
    named = [
        f"`{each.what[:80]}` in {each.file}, line {each.line}"
        for each in found
        if each.why not in HARMLESS and each.what not in ("arcade_dojo", "pytest")
        if not MEDIA.fullmatch(each.what)
    ]
    if not (named or NOT_IN_A_PAGE in mistakes):
        return ()
    where = f" ({'; '.join(named[:MOST_NAMED])})" if named else ""
    return (FLAG.format(number=chapter.number, where=where),)
