"""Find the game that a user names, and try it or copy it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from arcade_dojo.checking.trial import Trial
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.edition import Course
from arcade_dojo.course.game_files import also_packed, needs
from arcade_dojo.course.game_files.needs import LeftOut, Why
from arcade_dojo.course.progress import Progress
from arcade_dojo.course.starters import reference
from arcade_dojo.course.work import Work, gather
from arcade_dojo.course.workspace import Workspace
from arcade_dojo.projects import packing
from arcade_dojo.projects.game import MAIN, Game, of_chapter
from arcade_dojo.projects.portable import portable, without_markers
from arcade_dojo.workers.checker import playable, with_finished
from arcade_dojo.workers.trial import settle, tried


@dataclass(frozen=True)
class TriedGame:
    game: Game
    trial: Trial
    program: Path  # its maker's own file
    unfinished: int | None = None  # of a chapter, the first task that does not pass
    notes: tuple[str, ...] = ()  # a sentence for each of a chapter's files that is past a limit


def at_path(
    path: Path, workspace: Workspace | None, course: Course, also: Sequence[Path]
) -> TriedGame:
    """A chapter's folder or exercise, a folder with a main.py, or any Arcade program."""
    for chapter in workspace.chapters if workspace else ():
        if workspace and path.resolve() in (file := workspace.exercise(chapter), file.parent):
            return in_chapter(workspace, chapter, also)
    # A game in a workspace can use its assets.
    work = gather(workspace, course.chapters[0], b"", spare=True) if workspace else Work("", {})
    read = packing.of_folder if path.is_dir() else packing.of_file
    game = read(path, work, course, also)
    game, trial = _for_friends(game, needs.added(path if path.is_dir() else path.parent, also))
    packing.refuse_if_too_large(game)
    return TriedGame(game, trial, path / MAIN if path.is_dir() else path)


def in_chapter(workspace: Workspace, chapter: Chapter, also: Sequence[Path]) -> TriedGame:
    settle(workspace, [chapter], also)
    work = playable(workspace, chapter)
    game = of_chapter(work, workspace.course).using(also_packed.names(workspace, chapter))
    asked = also_packed.listed(workspace, also_packed.ASKED)
    asked = [name.removeprefix(f"chapters/{chapter.name}/") for name in asked]
    with_finished(workspace, [chapter], work)  # which checks it, if that is not done yet
    task = Progress(workspace).next_task(chapter)
    found = TriedGame(*_for_friends(game, asked), workspace.exercise(chapter))
    return replace(found, unfinished=task.number if task else None, notes=work.left_out)


def copy_of(chapter: Chapter, workspace: Workspace | None, course: Course) -> dict[str, bytes]:
    """The student's game, or else the finished one, as files that need only Arcade."""
    if workspace is None:
        return portable(Work.of(chapter, without_markers(reference(chapter)).encode()), course)
    work = playable(workspace, chapter)
    with_finished(workspace, [chapter], work)  # which checks it, if that is not done yet
    return portable(work, course)


def _for_friends(game: Game, asked: Sequence[str]) -> tuple[Game, Trial]:
    """Without its maker's own saves, if it starts without them.

    In the page, each new upload of such a file would take the place of a friend's scores.
    """
    if saves := needs.saves_among(game.files.keys() - {*asked}, game.modules()):
        files = {name: content for name, content in game.files.items() if name not in saves}
        left_out = (*game.left_out, *(LeftOut(name, Why.SAVE) for name in sorted(saves)))
        fresh, trial = tried(replace(game, files=files, left_out=left_out), for_page=True)
        if not (trial.stopped or trial.not_run):
            return fresh, trial
    return tried(game, for_page=True)
