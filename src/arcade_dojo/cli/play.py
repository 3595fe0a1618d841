"""`dojo play`."""

import contextlib
import subprocess
from pathlib import Path
from typing import Annotated

import typer

from arcade_dojo.checking.advice.silent_slips import notes_on
from arcade_dojo.cli.options import ChapterName, File, Solution
from arcade_dojo.cli.terminal import complain, say, short
from arcade_dojo.cli.watching import saves
from arcade_dojo.course.chapter import Script
from arcade_dojo.course.choice import GAME_FILES, Choice, choose
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.out_folder import require_file, single_file
from arcade_dojo.course.source import decode, parse
from arcade_dojo.course.work import Work
from arcade_dojo.course.workspace import find_workspace
from arcade_dojo.stage import host
from arcade_dojo.stage.typed_keys import MAX_SECONDS, as_typed

ANY_PROGRAM = Script(seconds=5)


def play(
    chapter: ChapterName = None,
    solution: Solution = False,
    file: File = None,
    record: Annotated[
        Path | None, typer.Option(metavar="OUT.png", help="Film a scripted run as an animated PNG.")
    ] = None,
    seconds: Annotated[
        float | None,
        typer.Option(metavar="S", help="How long to film, or to keep the window open."),
    ] = None,
    keys: Annotated[
        str | None,
        typer.Option(
            "--keys", metavar="KEYS", help='Keys to hold and tap in the film: "RIGHT 0-2, SPACE 1".'
        ),
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Start again on each save.")] = False,
) -> None:
    """Open the game, running on your code. With --file, any Arcade program."""
    if chapter and not file and Path(chapter, "main.py").is_file():  # a folder from `dojo new`
        file, chapter = Path(chapter, "main.py"), None
    choice = choose(chapter, solution, file)
    choice.work()
    if seconds is not None and not 0 < seconds <= MAX_SECONDS:
        raise DojoError(f"--seconds must be more than 0 and at most {MAX_SECONDS}.")
    if record and record.suffix.lower() != ".png":
        raise DojoError(f"A clip is an animated PNG, so its name must end in .png: not {record}.")
    if keys is not None and not record:
        raise DojoError("--keys presses keys in a film, so it needs --record OUT.png as well.")
    if not record and not host.has_display():
        say("There is no display here, so the game will be filmed.")
        workspace = find_workspace(Path.cwd())
        folder = workspace.private / "clips" if workspace else Path.cwd()
        name = choice.chapter.name if choice.is_a_chapter else f"{choice.file.stem}-clip"
        record = folder / f"{name}{'-solution' if solution else ''}.png"
    if record:
        usual = choice.chapter.demo if choice.is_a_chapter else ANY_PROGRAM
        finished = _film(choice, record, as_typed(usual, seconds, keys), watch)
    else:
        finished = _open(choice, seconds, watch)
    raise typer.Exit(0 if finished else 1)


def _game(choice: Choice, work: Work) -> Work:
    """Add the chapters that it runs on, and point out what will go wrong in silence."""
    from arcade_dojo.workers.checker import playable

    notes = list(work.left_out)
    if choice.workspace and choice.is_a_chapter:
        notes += choice.workspace.strays(choice.chapter)
        work = playable(choice.workspace, choice.chapter, work)
    with contextlib.suppress(SyntaxError):  # the game itself will explain that
        notes += notes_on(parse(decode(work.content)))
    for note in notes:
        say(f"Note: {note}", "yellow")
    return work


def _show_prints(text: str) -> None:
    if text:
        say(text, wrap=False)


def _film(choice: Choice, clip: Path, script: Script, watch: bool) -> bool:
    from arcade_dojo.workers.checker import Checker
    from arcade_dojo.workers.worker import WorkerStopped

    def matters(name: str) -> bool:
        return name.lower().endswith(GAME_FILES) and Path(name).name != clip.name

    require_file(clip, "play", _is_a_workspaces_clip)
    finished = False
    with Checker(choice.course, [choice.chapter]) as checker:
        for _, work in saves([choice], matters) if watch else [(choice, choice.work())]:
            try:
                png = checker.record(
                    choice.chapter,
                    _game(choice, work),
                    script,
                    whole_program=not choice.has_new_game,
                    on_print=_show_prints,
                )
            except WorkerStopped as stop:
                complain(f"The game stopped.\n{stop}")
                continue
            with single_file(clip, "play", _is_a_workspaces_clip) as file:
                file.write(png)
            say(f"Recorded {script.seconds:g} s. Open it in a web browser: {short(clip)}\n")
            finished = True
    return finished


def _is_a_workspaces_clip(clip: Path) -> bool:
    return clip.parent.parts[-2:] == (".dojo", "clips")


def _open(choice: Choice, seconds: float | None, watch: bool) -> bool:
    from arcade_dojo.workers.window import launch

    def matters(name: str) -> bool:
        return name.lower().endswith(GAME_FILES)

    if choice.is_a_chapter:
        say(f"Chapter {choice.chapter.number}: {choice.chapter.title}", "bold")
        say(f"{choice.chapter.controls} Esc quits.")
    else:
        say(f"Playing {choice.file.name}. Close its window to stop.", "bold")
    game = None
    try:
        for _, work in saves([choice], matters) if watch else [(choice, choice.work())]:
            if game:
                game.kill()
                game.wait()
            game = launch(choice, _game(choice, work))
            if watch:
                say("Watching. Save a file to start again; Ctrl+C stops.", "dim")
        status = game.wait(seconds) if game else 1
    except subprocess.TimeoutExpired:
        status = 0
    finally:
        if game:
            game.kill()
            game.wait()
    if status not in (0, 1):
        complain("The game's process ended suddenly. `dojo check` and `dojo doctor` may say why.")
    return status == 0
