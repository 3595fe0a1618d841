"""Give a game its trial run, in a process of its own."""

import contextlib
import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import IO, NoReturn

from arcade_dojo.checking.advice.explain import Explanation
from arcade_dojo.checking.program import Program
from arcade_dojo.checking.trial import Trial, run_trial
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.game_files import also_packed, needs
from arcade_dojo.course.game_files.naming import composed
from arcade_dojo.course.work import gather, travels
from arcade_dojo.course.workspace import Workspace
from arcade_dojo.projects.game import Game, of_chapter
from arcade_dojo.stage import host
from arcade_dojo.workers.watchdog import Watchdog
from arcade_dojo.workers.worker import remove_folder

PATIENCE = 30.0  # seconds for the game to load, and for any one frame
LONGEST = 300  # seconds for all of it
MEMORY = 2 * 2**30
NO_OPENGL = 3  # the status with which the process asks for another way to draw


def tried(game: Game, *, for_page: bool = False) -> tuple[Game, Trial]:
    """Return the game with every spare file that it opened, and how the trial went."""
    for graphics in host.graphics_choices():
        status, trial = _in_a_process(game, graphics, for_page)
        if status == 0:
            break
    return game.using(trial.opened), trial


def settle(workspace: Workspace, chapters: Sequence[Chapter], also: Sequence[Path] = ()) -> None:
    """Have `gather` take what `--with` names, and each data file that these games really open."""
    from arcade_dojo.workers.checker import playable  # which a trial's own process does not need

    asked = _asked_for(workspace, chapters, also)
    before = also_packed.listed(workspace, also_packed.ASKED)
    also_packed.remember(workspace, also_packed.ASKED, [*before, *asked])
    for chapter in (each for each in chapters if workspace.exercise(each).exists()):
        everything, known = gather(workspace, chapter, spare=True), gather(workspace, chapter)
        before = also_packed.listed(workspace, chapter.name)
        if doubtful := (everything.files.keys() - known.files.keys()) | {*before}:
            try:
                game = of_chapter(playable(workspace, chapter, everything), workspace.course)
            except DojoError:  # its checks will say what is wrong
                continue
            trial, home = tried(game)[1], f"chapters/{chapter.name}/"
            opened = set(map(composed, trial.opened))
            used = [name for name in doubtful if composed(name.removeprefix(home)) in opened]
            is_unsure = trial.stopped or trial.not_run
            also_packed.remember(workspace, chapter.name, used + before * bool(is_unsure))


def _asked_for(
    workspace: Workspace, chapters: Sequence[Chapter], also: Sequence[Path]
) -> list[str]:
    """A path may begin where it was typed, at the workspace, or at a chapter's folder."""
    homes = [f"chapters/{chapter.name}/" for chapter in chapters]
    starts = [Path(), workspace.root, *(workspace.root / home for home in homes)]
    paths = [next((s / path for s in starts if (s / path).exists()), path) for path in also]
    names = needs.added(workspace.root, paths)
    for name in names:
        if not (travels(name) and name.startswith(("assets/", *homes))):
            raise DojoError(
                f"{name} cannot be packed here. --with takes a file in assets, or in the folder "
                "of a chapter that is being packed. It cannot be a hidden file or a zip."
            )
    return names


def _in_a_process(game: Game, graphics: str, for_page: bool) -> tuple[int, Trial]:
    python, settings = host.this_python()
    folder = tempfile.mkdtemp(prefix="dojo-")
    process = subprocess.Popen(
        [python, "-m", __name__, str(os.getpid())],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=folder,  # where no file of the game's can pass for a module
        env=host.worker_environment() | settings | {host.GRAPHICS_VARIABLE: graphics},
        start_new_session=True,
    )
    try:
        reply = json.loads(
            process.communicate(pickle.dumps((game, for_page, PATIENCE)), LONGEST)[0]
        )
        stopped = reply["stopped"] and Explanation.from_json(reply["stopped"])
        trial = Trial(tuple(reply["opened"]), stopped, reply["not_run"], tuple(reply["notes"]))
        return process.returncode, trial
    except subprocess.TimeoutExpired:
        return 0, Trial(not_run=f"The trial was not over after {LONGEST // 60} minutes.")
    except ValueError:
        return 1, Trial(not_run="Python itself stopped during the trial.")
    finally:
        if process.poll() is None:
            host.kill_with_children(process.pid)
            process.communicate()
        remove_folder(Path(folder))


def _answer(replies: IO[str], trial: Trial, status: int = 0) -> NoReturn:
    json.dump(asdict(trial), replies)
    replies.flush()
    os._exit(status)  # without waiting for any thread that the game started


def main(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to answer
    host.crash_quietly()
    host.die_with_parent(parent)
    game, for_page, patience = pickle.load(sys.stdin.buffer)
    replies = os.fdopen(os.dup(1), "w")  # out of the way of whatever the game writes
    os.dup2(2, 1)
    host.prepare_offscreen()
    from arcade_dojo.stage.screen import why_no_screen

    if reason := why_no_screen():
        why = f"OpenGL is not available ({reason}). {host.graphics_advice()}"
        _answer(replies, Trial(not_run=why), NO_OPENGL)
    watchdogs: list[Watchdog] = []

    @contextlib.contextmanager
    def watch(program: Program) -> Iterator[None]:
        watchdogs.append(Watchdog(program, lambda why: _answer(replies, Trial(stopped=why))))
        allow_more()
        host.limit_memory(MEMORY)
        yield

    def allow_more() -> None:
        watchdogs[0].allow(patience)

    _answer(
        replies, run_trial(game, Path.cwd(), for_page=for_page, watch=watch, each_step=allow_more)
    )


if __name__ == "__main__":
    main(int(sys.argv[1]))
