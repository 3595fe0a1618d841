"""`dojo play`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from arcade_dojo.cli.choice import ChapterName, Choice, File, Solution, choose
from arcade_dojo.cli.terminal import complain, say, short
from arcade_dojo.cli.watching import saves
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.storage import write_whole
from arcade_dojo.course.workspace import find_workspace
from arcade_dojo.stage import host

MAX_SECONDS = 60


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
    watch: Annotated[bool, typer.Option("--watch", help="Start again on each save.")] = False,
) -> None:
    """Open the game, running on your code."""
    choice = choose(chapter, solution, file)
    choice.read()
    if seconds is not None and not 0 < seconds <= MAX_SECONDS:
        raise DojoError(f"--seconds must be more than 0 and at most {MAX_SECONDS}.")
    if record and record.suffix.lower() != ".png":
        raise DojoError(f"A clip is an animated PNG, so its name must end in .png: not {record}.")
    for note in choice.workspace.strays(choice.chapter) if choice.workspace else ():
        say(f"Note: {note}", "yellow")
    if not record and not host.has_display():
        say("There is no display here, so the game will be filmed.")
        workspace = find_workspace(Path.cwd())
        folder = workspace.private / "clips" if workspace else Path.cwd()
        record = folder / f"{choice.chapter.name}{'-solution' if solution else ''}.png"
    finished = _film(choice, record, seconds, watch) if record else _open(choice, seconds, watch)
    raise typer.Exit(0 if finished else 1)


def _film(choice: Choice, clip: Path, seconds: float | None, watch: bool) -> bool:
    from arcade_dojo.checking.checker import Checker
    from arcade_dojo.checking.workers import Fault

    script = replace(choice.chapter.demo, seconds=seconds or choice.chapter.demo.seconds)
    finished = False
    with Checker(choice.course, [choice.chapter]) as checker:
        for _ in saves([choice.file]) if watch else [choice.file]:
            try:
                png = checker.record(choice.chapter, choice.read(), script, choice.workspace)
            except Fault as fault:
                complain(f"The game stopped.\n{fault}")
                continue
            write_whole(clip, png)
            say(f"Recorded {script.seconds:g} s. Open it in a web browser: {short(clip)}\n")
            finished = True
    return finished


def _open(choice: Choice, seconds: float | None, watch: bool) -> bool:
    import subprocess

    from arcade_dojo.checking.play import launch

    say(f"Chapter {choice.chapter.number}: {choice.chapter.title}", "bold")
    say(f"{choice.chapter.controls} Esc quits.")
    game = None
    try:
        for _ in saves([choice.file]) if watch else [choice.file]:
            if game:
                game.kill()
                game.wait()
            game = launch(choice.file, choice.course, choice.chapter, choice.workspace)
            if watch:
                say("Watching. Save the file to start again; Ctrl+C stops.", "dim")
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
