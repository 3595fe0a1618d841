"""`dojo new`."""

from pathlib import Path
from typing import Annotated

import typer

from arcade_dojo.cli.terminal import say
from arcade_dojo.course.choice import course_in_use
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.out_folder import OutFolder
from arcade_dojo.course.progress import Progress
from arcade_dojo.course.work import Work
from arcade_dojo.course.workspace import Workspace, find_workspace


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder for the game.")],
    base: Annotated[
        str | None,
        typer.Option("--from", metavar="CHAPTER", help="Start from your game: --from shooter."),
    ] = None,
) -> None:
    """Start a game of your own. It already plays, and needs only Arcade."""
    from arcade_dojo.projects.new import new_folder

    workspace, course = find_workspace(Path.cwd()), course_in_use()
    if workspace and folder.resolve().is_relative_to(workspace.root / "chapters"):
        raise DojoError(f"A game of your own goes outside `chapters`, such as in {workspace.root}.")
    with new_folder(folder) as out:
        if base:
            _copy_of_chapter(out, base, workspace, course)
        else:
            _first_game(out, workspace, course)
    say(f'\nTo play it:\n  python "{folder / "main.py"}"')
    say(f'To have it start again on each save:\n  dojo play --file "{folder / "main.py"}" --watch')
    say(f'To show a friend:\n  dojo share "{folder}" --out shared')
    say(f'To hand it in, with any notes in its project.txt:\n  dojo submit --project "{folder}"')


def _first_game(out: OutFolder, workspace: Workspace | None, course: Course) -> None:
    from arcade_dojo.projects.hand_in import as_a_project
    from arcade_dojo.projects.new import first_game, taught
    from arcade_dojo.workers.checker import with_finished

    work = with_finished(workspace, taught(course), Work("", {})) if workspace else Work("", {})
    project = first_game(work, course)
    out.replace_all(as_a_project(project.files))
    say(f"Your game is in {out.root}.\n", "bold")
    rows = {"main.py": "the game: begin here", "assets/": "its pictures and sounds"}
    for name, file in project.techniques.items():
        whose = "your own" if name in work.finished else "the course's"
        rows[file] = f"chapter {course.chapter(name).number}, {whose}"
    for name, what in rows.items():
        say(f"  {name:<36}{what}")
    for chapter in taught(course):
        if chapter.name not in project.techniques:
            say(f"Chapter {chapter.number} is left out, because you have not finished it yet.")


def _copy_of_chapter(
    out: OutFolder, name: str, workspace: Workspace | None, course: Course
) -> None:
    from arcade_dojo.projects.hand_in import as_a_project
    from arcade_dojo.workers.games import copy_of

    chapter = course.chapter(name)
    out.replace_all(as_a_project(copy_of(chapter, workspace, course), chapter))
    whose = "your" if workspace else "the finished"
    say(f"{out.root} is a copy of {whose} chapter {chapter.number}, {chapter.title}.", "bold")
    say("Its exercise.py is now main.py. A change to one does not change the other.")
    if workspace and (task := Progress(workspace).next_task(chapter)):
        say(f"Note: task {task.number} does not pass yet, so the copy lacks it too.", "yellow")
