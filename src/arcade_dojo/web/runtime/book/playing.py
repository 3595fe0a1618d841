"""Play a chapter's game, for static/player.js."""

from pathlib import Path
from typing import Any

from arcade_dojo import search_path
from arcade_dojo.course.chapter import GIVEN
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.work import Finished
from arcade_dojo.search_path import SearchPath
from arcade_dojo.web.runtime.book.student import COURSE, SCRATCH, WORKSPACE, work_on
from arcade_dojo.web.runtime.player import loop
from arcade_dojo.web.runtime.player.loop import Recorded, frame, replay

__all__ = ["frame", "replay", "start"]


def start(
    patience: float, main: str | None = None, recorded: Recorded | None = None, **chapter: Any
) -> loop.Reply:
    """Play a program from the text, or else a chapter's game."""
    if main:
        return loop.start(main, patience, recorded)
    return loop.run(_prepare(**chapter), patience, recorded)


def _prepare(chapter: str, solution: bool, finished: Finished) -> Path:
    """Return the file to run, with all that it needs in place."""
    played = COURSE.chapter(chapter)
    if solution:
        if not played.has_solution:
            raise DojoError("This edition of the course does not include the finished game.")
        search_path.use(SearchPath((COURSE.root,), saves=WORKSPACE.private))
        return played.solution
    file = WORKSPACE.exercise(played)
    if not file.exists():
        (SCRATCH / file.name).write_bytes(work_on(played).content)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.symlink_to(SCRATCH / file.name)  # or the starter would be taken for a saved file
    # As in a workspace: a path can lead to a picture, and no module passes for a given one.
    for name, path in COURSE.game_files.items():
        if f"/{GIVEN}/" not in name and not (link := WORKSPACE.root / name).exists():
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(path)
    for folder in WORKSPACE.root.glob("chapters/*/"):
        (folder / GIVEN).mkdir(exist_ok=True)
    search_path.use(search_path.of_workspace(WORKSPACE, finished, file.parent))
    return file
