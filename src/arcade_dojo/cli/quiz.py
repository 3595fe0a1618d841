"""`dojo quiz`."""

from pathlib import Path
from typing import Annotated

import typer

from arcade_dojo.cli.options import CourseFolder, NoSandbox, say_isolation
from arcade_dojo.cli.terminal import progress_bar, say, say_list, short


def quiz(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The --out folder of `dojo grade`.")],
    course: CourseFolder = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Write three questions for each student about their own code, and the answers."""
    from arcade_dojo.grading.assignment import Settings
    from arcade_dojo.grading.quiz.run import ANSWERS, QUESTIONS, write_quiz

    say_isolation(no_sandbox)
    with progress_bar() as show:
        sheets = write_quiz(Settings(None, out, course=course, no_sandbox=no_sandbox), show)
    sections = {
        "No code that passes, so no page": [s for s in sheets if not s.items],
        "Little code passes, so the questions are less varied": [
            s for s in sheets if s.items and (s.passed < 3 or s.lacks_a_kind)
        ],
        "Some code timed out or crashed, and was left out": [s for s in sheets if s.was_cut_short],
    }
    for heading, some in sections.items():
        if some:
            say(f"{heading}:", "yellow")
            say_list([s.id if s.id == s.name else f"{s.name} ({s.id})" for s in some])
    say(f"Students with a page: {sum(bool(s.items) for s in sheets)}. No mark was changed.")
    say(f"  Print    {short(out / QUESTIONS)}")
    say(f"  Answers  {short(out / ANSWERS)}")
