"""Hold a page's cards to the rules by which a notebook's draft is saved."""

import contextlib

from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.editing import splicing
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.starters import starter

Overwrite = dict[str, object]  # as static/types.js describes it


def overwrites_in(chapter: Chapter, base: str, cards: dict[str, str]) -> dict[str, list[Overwrite]]:
    """For each card that would replace some of the game's names: those names, and its lines.

    A card that Python cannot read has none. Its check says what is wrong with it.
    """
    given, found = starter(chapter), {}
    for task_id, card in cards.items():
        for source in (base, given):  # their own file may be broken, or lack the task
            with contextlib.suppress(SyntaxError, DojoError, RecursionError):
                found[task_id] = [
                    {"name": name, "first": first, "last": last}
                    for name, first, last in splicing.overwrites(
                        source, chapter.task(task_id), card, given
                    )
                ]
                break
    return {task_id: each for task_id, each in found.items() if each}
