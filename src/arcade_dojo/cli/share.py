"""`dojo share`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arcade_dojo.cli.book import serve_folder
from arcade_dojo.cli.left_out import With, say_left_out
from arcade_dojo.cli.terminal import progress_bar, say
from arcade_dojo.course import out_folder
from arcade_dojo.course.choice import chapter_in, course_in_use
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.workspace import find_workspace, require_workspace

if TYPE_CHECKING:
    from arcade_dojo.projects.game import Game
    from arcade_dojo.web.sharing.readiness import Review
    from arcade_dojo.workers.games import TriedGame

GAME_PORT = 8641  # always the same, because a browser keeps a best score by address


def share(
    what: Annotated[
        str,
        typer.Argument(
            metavar="CHAPTER|FOLDER|FILE",
            help="A chapter, a folder with a main.py, or any Arcade program.",
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to put it.")] = Path("shared"),
    title: Annotated[str | None, typer.Option(help="Default: the window's title.")] = None,
    controls: Annotated[str | None, typer.Option(help="A sentence on how to play.")] = None,
    serve: Annotated[bool, typer.Option("--serve", help="Serve it to this computer.")] = False,
    open_it: Annotated[bool, typer.Option("--open", help="Serve it, and open a browser.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to serve on.")] = GAME_PORT,
    also: With = None,
    anyway: Annotated[
        bool, typer.Option("--anyway", help="Make the page even if the game stops in its trial.")
    ] = False,
) -> None:
    """Make a web page that plays your game, and a zip of it for itch.io or GitHub Pages."""
    from arcade_dojo.web.build import packages
    from arcade_dojo.web.build.runtime import player_for
    from arcade_dojo.web.sharing import game_page
    from arcade_dojo.web.sharing.identity import identity_of
    from arcade_dojo.web.sharing.readiness import review

    _refuse_inside_a_chapter(out)
    with out_folder.claim(out, "share") as folder:
        with progress_bar() as show:
            show("Trying the game", 0, 1)
            found = _tried(what, also or [])
            show("Trying the game", 1, 1)
        game = found.game
        game = replace(game, title=title or game.title, controls=controls or game.controls)
        _list(game)
        verdict = review(game, found.trial, found.unfinished)
        verdict = replace(verdict, warnings=(*verdict.warnings, *found.notes))
        _say_problems(verdict)
        if verdict.stops and not anyway:
            say(f"{verdict.headline} No page was written.", "bold red")
            say("Mend that, and share again. If you are sure that it plays, add --anyway.")
            raise typer.Exit(1)
        with progress_bar() as show:
            player = player_for(game.files, lambda step: show(step, 0, 1))
            show("Writing the page", 0, 1)
            page = game_page.page_files(game, player, identity_of(found.program))
            archive = game_page.zip_name(game)
            folder.replace_all(page | {archive: game_page.zipped(page)})
            show("Writing the page", 1, 1)
    verdict = replace(verdict, stops=(), warnings=verdict.stops + verdict.warnings)
    say(verdict.headline, "bold green" if verdict.ready else "bold yellow")
    _say_what_next(out, archive)
    if not packages.has_npm():
        say("There is no npm here, so the page loads Python from a CDN. It plays all the same.")
    if serve or open_it:
        say()
        serve_folder(out.resolve(), port, open_it)
    else:
        say("\nTo try it, give the same command with --open. A browser cannot play it from a file.")


def _tried(what: str, also: list[Path]) -> "TriedGame":
    from arcade_dojo.workers import games

    if (path := Path(what)).exists():
        workspace = find_workspace(path.resolve(), Path.cwd())
        return games.at_path(
            path, workspace, workspace.course if workspace else course_in_use(), also
        )
    if path.suffix or len(path.parts) > 1:
        raise DojoError(f"There is no file or folder at {path}.")
    try:
        course_in_use().chapter(what)
    except DojoError as error:
        raise DojoError(f"There is no file or folder at {path}, and {error}") from error
    own = require_workspace()
    return games.in_chapter(own, chapter_in(own, what), also)


def _refuse_inside_a_chapter(out: Path) -> None:
    """There the page would be taken for part of the student's answer."""
    workspace = find_workspace(out.resolve())
    for name in ("chapters", "assets"):
        if workspace and out.resolve().is_relative_to(workspace.root / name):
            better = workspace.root / "my-page"
            raise DojoError(f'The page goes outside `{name}`. Add: --out "{better}"')


def _list(game: "Game") -> None:
    say(f"{game.title} is made of these files. Anyone who has the link can read them.", "bold")
    for name in sorted(game.files, key=lambda name: (name != "main.py", "/" in name, name)):
        origin = f" (your {game.entry})" if name == "main.py" != game.entry else ""
        say(f"  {-(-len(game.files[name]) // 1000):>6,} kB  {name}{origin}")
    say_left_out(game.left_out)


def _say_problems(verdict: "Review") -> None:
    for note in verdict.notes:
        say(f"Note: {note}")
    if verdict.warnings:
        say("\nBefore you send it:", "bold yellow")
    for warning in verdict.warnings:
        say(warning, "yellow", indent=2)
    for stop in verdict.stops:
        say()
        for line in stop.splitlines():
            say(line, "red")
    say()


def _say_what_next(out: Path, archive: str) -> None:
    rows = {
        str(out / "index.html"): "plays the game",
        str(out / "source" / "main.py"): "runs wherever Arcade is installed",
        str(out / archive): f"all of it, to upload ({(out / archive).stat().st_size / 1e6:.0f} MB)",
    }
    for name, what in rows.items():
        say(f"  {name:<{max(map(len, rows))}}  {what}")
    say("\nTo publish it, choose one:")
    say(
        'itch.io: choose "Upload new project", set its kind to HTML, upload the zip, and tick '
        '"This file will be played in the browser".',
        indent=2,
    )
    say(
        "GitHub Pages: put what is in the zip into a new repository, then choose its branch "
        "under Settings, Pages.",
        indent=2,
    )
