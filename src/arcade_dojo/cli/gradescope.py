"""`dojo gradescope`."""

from pathlib import Path
from typing import Annotated

import typer

from arcade_dojo.cli.choice import Chapters, CourseFolder, chosen_chapters, course_in_use, zip_path
from arcade_dojo.cli.terminal import say
from arcade_dojo.course.storage import write_whole


def gradescope(
    out: Annotated[Path, typer.Option(metavar="ZIP", help="Where to put it.")],
    chapters: Chapters = None,
    course: CourseFolder = None,
) -> None:
    """Build a Gradescope autograder. With no --chapter, it grades them all."""
    from arcade_dojo.grading.gradescope import bundle

    edition = course_in_use(course)
    chosen = chosen_chapters(edition, chapters)
    write_whole(zip_path(out), bundle(edition, chosen))
    points = sum(task.points for chapter in chosen for task in chapter.tasks if not task.optional)
    say(f"Upload {out} as the autograder, and set the assignment to {points:g} points.")
