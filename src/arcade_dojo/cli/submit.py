"""`dojo submit`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from arcade_dojo.checking.report import ChapterResult
from arcade_dojo.cli.left_out import With, say_left_out
from arcade_dojo.cli.options import Chapters, mention_new_chapters, zip_path
from arcade_dojo.cli.terminal import say, say_list
from arcade_dojo.course.choice import chosen_chapters
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.signature import signature
from arcade_dojo.course.work import Work
from arcade_dojo.course.workspace import Workspace, require_workspace


def submit(
    chapters: Chapters = None,
    out: Annotated[Path | None, typer.Option(metavar="ZIP", help="Where to put it.")] = None,
    project: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Pack this game in place of the exercises.")
    ] = None,
    also: With = None,
    student_id: Annotated[
        str | None, typer.Option("--id", metavar="ID", help="Your student id. It is remembered.")
    ] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="Your name, if you have no id.")
    ] = None,
) -> None:
    """Pack your exercises into one zip to hand in, and show its score on the visible checks."""
    from arcade_dojo.cli.project import submit_project
    from arcade_dojo.projects.hand_in import START

    typed = student_id if name is None else student_id or name
    if project and chapters:
        raise DojoError("A project is handed in by itself, so --project takes no --chapter.")
    if project:
        path = zip_path(out or Path("dojo-submission-project.zip"))
        _say_what_to_hand_in(path, submit_project(project, path, also or (), typed))
        return
    if Path(START).exists():
        say("Note: to hand in the game in this folder, type: dojo submit --project .\n", "yellow")
    workspace = require_workspace()
    path = zip_path(out or workspace.root / "dojo-submission.zip")
    _submit_chapters(workspace, chapters, path, also or (), typed)


def _submit_chapters(
    workspace: Workspace,
    names: Sequence[str] | None,
    path: Path,
    also: Sequence[Path],
    typed: str | None,
) -> None:
    from arcade_dojo.grading.submit import submit_chapters

    chosen = chosen_chapters(workspace.course, names)
    for chapter in chosen if names else ():
        workspace.read_exercise(chapter)  # which says what to do if it is missing
    chosen = [chapter for chapter in chosen if chapter in workspace.chapters]
    student = signature([workspace.root], typed)
    packed = submit_chapters(workspace, chosen, path, also, student)
    for each in packed:
        no_score = "not begun" if each.work else "exercise.py is missing"
        verdict = _score_of(each.result) if each.result else no_score
        say(f"  {each.chapter.number}  {each.chapter.title:<32}{verdict}")
        for note in (*workspace.strays(each.chapter), *(each.work.left_out if each.work else ())):
            say(f"Note: {note}", "yellow", indent=5)
    results = [each.result for each in packed if each.result]
    if results:
        say("\nThat is the score on the visible checks. Your instructor may run other checks too.")
    mention_new_chapters(workspace)
    _say_what_is_packed(workspace, [each.work for each in packed if each.work])
    _say_what_to_hand_in(path, student)
    if not (results and all(result.passed for result in results)):
        say("`dojo check` says what is still missing. After a change, run `dojo submit` again.")


def _score_of(result: ChapterResult) -> str:
    text = f"{result.score:g} of {result.max_score:g}"
    text += f", and {result.bonus:g} bonus" * bool(result.bonus)
    text += " (the file cannot be run)" * bool(result.error)
    return text + " (not all of it can be checked here)" * (not result.complete)


def _say_what_is_packed(workspace: Workspace, works: Sequence[Work]) -> None:
    from arcade_dojo.grading.submit import files_beside_exercises
    from arcade_dojo.handins.submission_zip import left_behind

    own, given = files_beside_exercises(workspace, works)
    exercises = "exercise.py" if len(works) == 1 else f"{len(works)} exercises"
    say(f"\nPacked {exercises}{', and:' if own or given else '.'}")
    if workspace.root == workspace.course.root and given:
        say(f"  all {len(given)} files in assets and given: in a clone, any of them may be yours")
        given = set()
    say_list([name + " (which you edited)" * (name in given) for name in sorted(own | given)])
    packed = {name for work in works for name in work.files}
    say_left_out((each for work in works for each in work.unused), packed)
    if behind := left_behind(workspace):
        say("Not packed, since a game's files belong in its chapter's folder or in assets:")
        say_list(behind)


def _say_what_to_hand_in(path: Path, student: str) -> None:
    if student:
        say(f"\nThe zip says that it is from {student}. To change that, add --id or --name.")
    else:
        say('\nTo put your student id or your name in the zip, add --id ID or --name "NAME" once.')
    say(f"Hand in this file: {path.resolve()}", "bold")
