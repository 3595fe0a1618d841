"""`dojo release`."""

from pathlib import Path
from typing import Annotated

import typer

from arcade_dojo.cli.options import CourseFolder
from arcade_dojo.cli.terminal import progress_bar, say
from arcade_dojo.course.choice import course_in_use


def release(
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder, or an earlier release.")],
    course: CourseFolder = None,
    chapter: Annotated[
        list[str] | None,
        typer.Option(metavar="N", help="Release this chapter. May be repeated. Default: all."),
    ] = None,
    hints: Annotated[bool, typer.Option(help="Hand out the hints, or leave them out.")] = True,
    all_hints: Annotated[
        bool, typer.Option("--all-hints", help="Hand out the hints that show code too.")
    ] = False,
    give_away: Annotated[
        bool,
        typer.Option("--give-away", help="Hand out the solutions that a chapter needs to run."),
    ] = False,
) -> None:
    """Write a workspace to hand out, with no solutions and no hidden checks."""
    from arcade_dojo.book.handouts.handout import numbered
    from arcade_dojo.book.handouts.release import write_release

    edition = course_in_use(course)
    wanted = [edition.chapter(name) for name in chapter or ()]
    with progress_bar() as show:
        made = write_release(
            edition,
            wanted,
            out.resolve(),
            hints=hints,
            all_hints=all_hints,
            give_away=give_away,
            on_progress=show,
        )
    say(f"Released {numbered(made.chapters)} in {out.resolve()}", "bold")
    if made.solutions:
        say(f"It gives away the whole solutions to {numbered(made.solutions)}.", "yellow")
    for note in made.notes:
        say(note, "yellow")
    if count := made.hints_with_code:
        which = (
            "1 hint shows code, and stays" if count == 1 else f"{count} hints show code, and stay"
        )
        say(f"{which} behind. To hand out such hints too, add --all-hints.")
    if all_hints:
        say("A task's last hint is often nearly its answer, and those hints are in it.", "yellow")
    say(
        "\nZip the whole folder and hand it out. A student works in it, or types this in the "
        "workspace that they already have:\n\n  dojo update --course ZIP_OR_FOLDER"
    )
