"""Settle which chapters an assignment counts. Where the work does not say, the run stops to ask."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.grading.assignment import Assignment, Settings
from arcade_dojo.handins.projects import is_project, title_of
from arcade_dojo.handins.submission import Submission
from arcade_dojo.projects.hand_in import home_of_projects, project_name


def choose_chapters(
    course: Course,
    earlier: Assignment,
    typed: Settings,
    submissions: Sequence[Submission],
    arrivals: Sequence[Submission],
) -> Assignment:
    wanted = tuple(sorted({course.chapter(name).name for name in typed.chapters}))
    if typed.project:
        if wanted:
            raise DojoError("Projects are graded by themselves, so --project takes no --chapter.")
        wanted = (project_name(home_of_projects(course)),)
    begun = _begun(submissions)
    if earlier.chapters:
        _refuse_another_assignment(earlier, typed, wanted, set(_begun(arrivals)))
    chosen = earlier.chapters or wanted or _the_only_one(typed, submissions, begun)
    if begun and all(map(is_project, begun)) and not is_project(chosen[0]):
        raise DojoError("These are open projects. Grade them with --project, into a new --out.")
    return replace(earlier, chapters=chosen, begun=tuple(sorted({*earlier.begun, *begun})))


def refuse_another_edition(course: Course, typed: Settings, arrivals: Sequence[Submission]) -> None:
    """Work that was checked against other tasks must not be marked by the usual ones unasked."""
    for each in arrivals:
        stamps = {name: answer.edition for name, answer in each.answers.items() if answer.edition}
        other = [
            name for name, stamp in stamps.items() if course.stricter_since(name, stamp) is None
        ]
        if other or each.unknown_chapters:
            why = (
                f"{title_of(other[0])} has other tasks, points or checks"
                if other
                else (f"there is a chapter {each.unknown_chapters[0]!r}")
            )
            raise DojoError(
                f"{each.label or typed.source} comes from an edition of the course in which {why}. "
                "Nothing was graded. Name the edition that you handed out:\n"
                f"  {typed.command('--course YOUR_EDITION')}\n"
                f'If you did hand out the course as it is installed, type --course "{course.root}".'
            )


def _the_only_one(
    typed: Settings, submissions: Sequence[Submission], begun: Counter[str]
) -> tuple[str, ...]:
    names = sorted(begun or {name for each in submissions for name in each.answers})
    if not names:
        raise DojoError(
            "No file in that download answers any chapter. To list its students all the same, "
            "add --chapter N, or --project."
        )
    if len(names) > 1:
        counts = ", ".join(f"{title_of(name)} (begun by {begun[name]})" for name in names)
        commands = "".join(f"\n  {typed.command(_options([name]))}" for name in names)
        raise DojoError(
            f"This download has work on {counts}. Nothing was graded. Say which counts for this "
            f"assignment, with one of these commands. To count two chapters, give --chapter twice."
            f"{commands}"
        )
    return tuple(names)


def _refuse_another_assignment(
    earlier: Assignment, typed: Settings, wanted: tuple[str, ...], arrived: set[str]
) -> None:
    holds = f"{typed.out} holds the marks and overrides for {_listed(earlier.chapters)}"
    if wanted and wanted != earlier.chapters:
        raise DojoError(f"{holds}. To grade {_listed(wanted)}, choose a new --out.")
    # Next week's hand-ins hold this week's chapter too, so what is new in them tells.
    new = arrived - {*earlier.begun, *earlier.chapters}
    if not wanted and (other := arrived if arrived.isdisjoint(earlier.chapters) else new):
        raise DojoError(
            f"{holds}, but this download has work on {_listed(sorted(other))}. Another assignment "
            f"needs a new --out. If it is the same assignment, type:\n"
            f"  {typed.command(_options(earlier.chapters))}"
        )


def _begun(submissions: Sequence[Submission]) -> Counter[str]:
    answers = (answer for each in submissions for answer in each.answers.values())
    return Counter(answer.chapter for answer in answers if answer.attempted)


def _options(names: Collection[str]) -> str:
    return " ".join("--project" if is_project(n) else f"--{title_of(n)}" for n in names)


def _listed(names: Sequence[str]) -> str:
    return " and ".join(map(title_of, names))
