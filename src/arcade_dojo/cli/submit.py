"""`dojo submit`."""

import contextlib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from arcade_dojo.checking.report import ChapterResult
from arcade_dojo.cli.choice import (
    Chapters,
    chosen_chapters,
    mention_new_chapters,
    zip_path,
)
from arcade_dojo.cli.terminal import say, say_list
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.progress import Progress
from arcade_dojo.course.storage import write_whole
from arcade_dojo.course.work import Work, exercise_path
from arcade_dojo.course.workspace import Workspace, require_workspace


def submit(
    chapters: Chapters = None,
    out: Annotated[Path | None, typer.Option(metavar="ZIP", help="Where to put it.")] = None,
    project: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Pack this open project in their place.")
    ] = None,
) -> None:
    """Pack your exercises into one zip to hand in, and show the score that it will get."""
    from arcade_dojo.cli.project import submit_project
    from arcade_dojo.grading.handin import pack, works_in
    from arcade_dojo.grading.intake import take_one
    from arcade_dojo.workers.checker import Checker

    if project and chapters:
        raise DojoError("A project is handed in by itself, so --project takes no --chapter.")
    if project:
        submit_project(project, zip_path(out or Path("dojo-submission-project.zip")))
        return
    workspace = require_workspace()
    course, path = workspace.course, zip_path(out or workspace.root / "dojo-submission.zip")
    chosen = chosen_chapters(course, chapters)
    for chapter in chosen if chapters else ():
        workspace.read_exercise(chapter)  # which says what to do if it is missing
    chosen = [chapter for chapter in chosen if chapter in workspace.chapters]
    works = {work.chapter: work for work in works_in(workspace, chosen)}
    write_whole(path, pack(workspace, list(works.values())))
    # Read back as the grader will read it, so that the score is the zip's own.
    answers, all_passed = take_one(path, course).answers, True
    begun = [each for each in chosen if each.name in answers and answers[each.name].attempted]
    with Checker(course, begun) if begun else contextlib.nullcontext() as checker:
        for chapter in chosen:
            verdict = "not begun" if chapter.name in answers else "exercise.py is missing"
            if checker and chapter in begun:
                result = checker.check(chapter, answers[chapter.name].work)
                outcome = result.ids("passed"), result.ids("not_checked"), result.skipped_lines
                Progress(workspace).record(chapter, works[chapter.name], *outcome)
                verdict, all_passed = _score_of(result), all_passed and result.passed
            say(f"  {chapter.number}  {chapter.title:<28}{verdict}")
            left_out = works[chapter.name].left_out if chapter.name in works else ()
            for note in (*workspace.strays(chapter), *left_out):
                say(f"Note: {note}", "yellow", indent=5)
    mention_new_chapters(workspace)
    _say_what_is_packed(workspace, list(works.values()))
    say(f"\nHand in this file: {path.resolve()}", "bold")
    if not (all_passed and begun):
        say("`dojo check` says what is still missing. After a change, run `dojo submit` again.")


def _score_of(result: ChapterResult) -> str:
    text = f"{result.score:g} of {result.max_score:g}"
    text += f", and {result.bonus:g} bonus" * bool(result.bonus)
    text += " (the file cannot be run)" * bool(result.error)
    return text + " (not all of it can be checked here)" * (not result.complete)


def _say_what_is_packed(workspace: Workspace, works: Sequence[Work]) -> None:
    from arcade_dojo.grading.handin import left_behind

    course, names = workspace.course, {name for work in works for name in work.files}
    names -= {exercise_path(work.chapter) for work in works}
    given = names & course.game_files.keys()
    if workspace.root != course.root:  # one that is only from an older course is no edit
        names -= given - set(workspace.changed_since_given(sorted(given)))
    exercises = "exercise.py" if len(works) == 1 else f"{len(works)} exercises"
    say(f"\nPacked {exercises}{', and:' if names else '.'}")
    if workspace.root == course.root and given:
        names -= given
        say(f"  all {len(given)} files in assets and given: in a clone, any of them may be yours")
    say_list([name + " (which you edited)" * (name in given) for name in sorted(names)])
    if behind := left_behind(workspace):
        say("Not packed, since a game's files belong in its chapter's folder or in assets:")
        say_list(behind)
