"""`dojo grade`."""

import contextlib
import gc
import signal
import statistics
import sys
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arcade_dojo.cli.options import Chapters, CourseFolder, NoSandbox, say_isolation
from arcade_dojo.cli.terminal import progress_bar, say, say_list, short
from arcade_dojo.course.choice import course_in_use
from arcade_dojo.course.errors import DojoError

if TYPE_CHECKING:
    from arcade_dojo.grading.marks.class_marks import Graded
    from arcade_dojo.grading.marks.mark import Mark
    from arcade_dojo.grading.plan import Plan


def grade(
    source: Annotated[
        Path | None,
        typer.Argument(help="The LMS's download, or a folder of students. A rerun needs none."),
    ] = None,
    *,
    out: Annotated[Path, typer.Option(metavar="DIR", help="One assignment's folder of marks.")],
    chapters: Chapters = None,
    roster: Annotated[
        Path | None, typer.Option(metavar="CSV", help="The class: an id or email, and a name.")
    ] = None,
    gradebook: Annotated[
        Path | None, typer.Option(metavar="CSV", help="A Canvas or Moodle export to fill in.")
    ] = None,
    column: Annotated[str | None, typer.Option(help="The Canvas assignment's name or ID.")] = None,
    late_penalty: Annotated[
        float | None, typer.Option(metavar="PERCENT", help="Taken once from late work.")
    ] = None,
    late_per_day: Annotated[
        float | None, typer.Option(metavar="PERCENT", help="Taken for each day late.")
    ] = None,
    due: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M"], help="Blackboard's deadline."),
    ] = None,
    student: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Add one student's file, such as from an email."),
    ] = None,
    assign: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE=ID", help="Say whose a file is that matched nobody."),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Forget all work but that in this download.")
    ] = False,
    project: Annotated[
        bool, typer.Option("--project", help="Grade the open projects, and no chapter.")
    ] = False,
    course: CourseFolder = None,
    clips: Annotated[bool, typer.Option(help="Film each student's game.")] = True,
    timeout: Annotated[
        float | None, typer.Option(metavar="S", help="Seconds for each check. Default: 5.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, help="How many submissions to run at once.")
    ] = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Grade a whole class. Run it again to resume, to add work, or to apply overrides.csv.

    The --out folder remembers its students' work and its assignment's options.
    """
    from arcade_dojo.grading.assignment import Settings
    from arcade_dojo.workers.isolation import head_start

    if timeout is not None and not 0 < timeout <= 600:
        raise DojoError("--timeout must be more than 0 and at most 600 seconds.")
    for option, percent in {"--late-penalty": late_penalty, "--late-per-day": late_per_day}.items():
        if percent is not None and not 0 <= percent <= 100:
            raise DojoError(f"{option} is a percentage, from 0 to 100.")
    if odd := [each for each in assign or () if "=" not in each]:
        raise DojoError(f'--assign needs a file and a student, as in --assign "{odd[0]}=1003".')
    settings = Settings(
        source,
        out,
        chapters=chapters or (),
        jobs=jobs,
        timeout=timeout,
        clips=clips,
        gradebook=gradebook,
        column=column,
        due=due and due.replace(second=59),
        late_penalty=late_penalty,
        late_per_day=late_per_day,
        course=course,
        student=student,
        replace=replace,
        project=project,
        roster=roster,
        assign=[(file, id.strip()) for file, _, id in (a.rpartition("=") for a in assign or ())],
        no_sandbox=no_sandbox,
        words=sys.argv[1:],
    )
    with head_start(no_sandbox) if source else contextlib.nullcontext():
        from arcade_dojo.grading.marks_folder import open_marks_folder
        from arcade_dojo.grading.plan import Plan

        gc.set_threshold(50_000)  # syntax trees are many small objects, and make little garbage
        with open_marks_folder(out) as folder:
            plan = Plan(settings, folder, course_in_use)
            _say_plan(plan)
            graded = _run(plan)
    _say_marks(graded, {id: s for id, s in folder.scores.items() if id not in folder.unmarked})
    say(f"  Look at  {short(out / 'index.html')}")
    say(f"  Marks    {short(out / ('gradebook.csv' if plan.gradebook else 'grades.csv'))}")


def _run(plan: "Plan") -> "Graded":
    from arcade_dojo.grading.run import Grading
    from arcade_dojo.handins.projects import is_project

    grading = Grading
    if is_project(plan.chapters[0].name):
        from arcade_dojo.grading.project_run import ProjectGrading  # which loads the templates

        grading = ProjectGrading
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up as for Ctrl+C
    try:
        with progress_bar() as show:
            return grading(plan, show).run()
    except KeyboardInterrupt:
        say("Stopped. The same command carries on from here.")
        raise


def _say_plan(plan: "Plan") -> None:
    from arcade_dojo.handins.lms import moodle
    from arcade_dojo.handins.projects import title_of

    count = sum(student.submission is not None for student in plan.students)
    say(f"Students: {count}. Layout: {plan.intake.layout}.")
    if plan.intake.layout == moodle.LMS and not plan.gradebook:
        say("If these are groups, give Moodle's worksheet with --gradebook: it names the members.")
    kept = {each.id for each in plan.intake.submissions} - {"", *(s.id for s in plan.arrivals)}
    if kept and plan.arrivals and not plan.settings.student:
        say(f"Hand-ins kept from earlier runs: {len(kept)}. To drop them, add --replace.")
    say("Grading " + ", ".join(f"{title_of(c.name)} ({c.name})" for c in plan.chapters) + ".")
    if plan.remembered:
        say(f"As before: {' '.join(plan.remembered)}", wrap=False)
    say_isolation(plan.settings.no_sandbox)


def _say_marks(graded: "Graded", earlier: Mapping[str, float]) -> None:
    def who(mark: "Mark") -> str:
        id, name = mark.submission.id, mark.submission.name
        return id if id == name else f"{name} ({id})"

    marks = graded.marks
    decided = [mark for mark in marks if mark.is_marked and not mark.excused]
    for warning in graded.warnings:
        say(warning, "yellow")
    sections = {
        "Changed since the last run": [
            f"{who(mark)}: {before} to {mark.score}"
            for mark in decided
            if (before := earlier.get(mark.submission.id, mark.score)) != mark.score
        ],
        "Flagged": [f"{who(mark)}: {flag}" for mark in marks for flag in mark.flags],
        "Not marked yet (type their points in overrides.csv)": [
            who(mark) for mark in marks if not mark.is_marked
        ],
        "Files not used, until you say whose they are": [
            f"{each['path']}: {each['reason']}\n    {each['assign']}"
            for each in graded.unmatched
            if "assign" in each
        ],
        "Handed in nothing": [f"{s.name} ({s.id})" for s in graded.missing if not s.excused],
    }
    for heading, lines in sections.items():
        if lines:
            say(f"\n{heading}:", "yellow")
            say_list(lines)
    late = sum(mark.late for mark in marks) if graded.lateness_known else "not known"
    scores = [mark.score for mark in decided]
    median = f"Median {statistics.median(scores):g} of {graded.max_score}. " if scores else ""
    say(
        f"\n{median}"
        f"Late: {late}. Flagged: {sum(bool(mark.flags) for mark in marks)}. "
        f"Files not used: {len(graded.unmatched)}."
    )
