"""`dojo gradescope`."""

from pathlib import Path
from typing import Annotated

import typer

from arcade_dojo.cli.options import Chapters, CourseFolder, zip_path
from arcade_dojo.cli.terminal import say
from arcade_dojo.course.choice import chosen_chapters, course_in_use


def gradescope(
    out: Annotated[Path, typer.Option(metavar="ZIP", help="Where to put it.")],
    chapters: Chapters = None,
    course: CourseFolder = None,
    delay_hidden: Annotated[
        bool,
        typer.Option("--delay-hidden", help="Show hidden checks' results only once you publish."),
    ] = False,
) -> None:
    """Build a Gradescope autograder. With no --chapter, it grades them all."""
    from arcade_dojo.course.out_folder import single_file
    from arcade_dojo.grading.gradescope import bundle, is_bundle

    edition = course_in_use(course)
    chosen = chosen_chapters(edition, chapters)
    content = bundle(edition, chosen, delay_hidden=delay_hidden)
    with single_file(zip_path(out), "gradescope", is_bundle) as file:
        file.write(content)
    points = sum(task.points for chapter in chosen for task in chapter.tasks if not task.optional)
    say(f"Upload {out} as the autograder, and set the assignment to {points:g} points.")
