"""The commands that look after a student's workspace: dojo, init, update, hint and reset."""

import contextlib
from pathlib import Path
from typing import Annotated

import typer

from arcade_dojo.cli.options import ChapterName, mention_new_chapters
from arcade_dojo.cli.terminal import say, short
from arcade_dojo.course.choice import chapter_in
from arcade_dojo.course.edition import OWN_COURSE, Course, installed_course, is_course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.progress import Progress
from arcade_dojo.course.scaffold import Changes, fill_workspace, restore_starter
from arcade_dojo.course.workspace import (
    Workspace,
    find_workspace,
    require_workspace,
    workspace_root,
)
from arcade_dojo.course.zips.release_zip import given_course

GivenCourse = Annotated[
    Path | None,
    typer.Option("--course", metavar="PATH", help="The folder or zip from your instructor."),
]


def overview() -> None:
    workspace = find_workspace(Path.cwd())
    say("Arcade Dojo\n", "bold")
    if workspace is None:
        for chapter in installed_course().chapters:
            say(f"  {chapter.number}  {chapter.title}")
        say("\nNext: make a folder to work in, with `dojo init my-dojo`")
        return
    progress = Progress(workspace)
    for chapter in workspace.chapters:
        required = [
            task.id in progress.passed(chapter) for task in chapter.tasks if not task.optional
        ]
        bar = "".join("█" if done else "░" for done in required)
        stale = progress.was_checked(chapter) and not progress.is_current(chapter)
        say(
            f"{'✓' if all(required) else ' '} {chapter.number}  {chapter.title:<32}{bar:<9}"
            f"{sum(required)} of {len(required)}{'  (edited since its last check)' * stale}",
            "green" if all(required) else "",
            wrap=False,
        )
    mention_new_chapters(workspace)
    chapter = progress.next_chapter()
    task = progress.next_task(chapter)
    if task is None:
        done = "Every chapter here" if workspace.new_chapters else "Every chapter"
        say(f"\n{done} is done. `dojo play` shows it off, and `dojo submit` packs it up.")
        return
    say(f"\nNext: chapter {chapter.number}, task {task.number}: {task.title}\n", "bold")
    say(f"  Read   dojo notebook {chapter.number}")
    say(f"  Edit   {task.function} in {short(workspace.exercise(chapter))}")
    say(f"  See    dojo play {chapter.number}")
    say(f"  Check  dojo check {chapter.number}")


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to make it.")],
    course: GivenCourse = None,
) -> None:
    """Make a workspace: chapters, notebooks and assets. Never overwrites."""
    root = folder.resolve()
    if is_course(root):
        say("That folder is the course itself, and already a workspace. Type `dojo` in it.")
        return
    existing = find_workspace(root) if not course and workspace_root(root) == root else None
    usual = existing.course if existing else installed_course()
    with given_course(course) if course else contextlib.nullcontext(usual) as edition:
        changes = fill_workspace(root, edition, update=False)
    if changes.added:
        say(f"Your workspace is ready, with {len(changes.added)} new files. Now:\n")
    else:
        say("That workspace is already whole, and nothing was changed. To go on:\n")
    say(f'  cd "{folder}"\n  dojo')


def update(course: GivenCourse = None) -> None:
    """Bring in new chapters, new tasks and corrections. Your code is kept."""
    if course is None:
        workspace = require_workspace()
        _update(workspace.root, workspace.course)
        return
    root = workspace_root(Path.cwd()) or require_workspace().root
    with given_course(course) as edition:
        _update(root, edition, course)


def _update(root: Path, edition: Course, given: Path | None = None) -> None:
    if root == edition.root:
        say("This folder is the course itself. If it is a clone, `git pull` brings it up to date.")
        return
    new = Workspace(root, edition).new_chapters
    changes = fill_workspace(root, edition, update=True)
    for chapter in new:
        say(f"You now have chapter {chapter.number}, {chapter.title}.", "bold")
    _say_changes(changes)
    if changes.unreadable:
        numbers = " and ".join(f"chapter {each.number}" for each in changes.unreadable)
        raise DojoError(
            f"Python cannot read your exercise.py for {numbers}, so it was not updated. "
            f"`dojo check {changes.unreadable[0].number}` says why. Fix the file, and then run "
            "this command again."
        )
    if edition.root.is_relative_to(root / OWN_COURSE):
        say("This workspace does not look for new releases. When your instructor gives you one:")
        say("dojo update --course THE_ZIP_OR_FOLDER", indent=2)
    elif not (changes.kept or changes.already_later):
        source = "the installed course" if edition == installed_course() else given or edition.root
        say(f"The workspace is up to date with {source}. Your answers are as you left them.")


def _say_changes(changes: Changes) -> None:
    for chapter, task in changes.new_tasks:
        say(f"Chapter {chapter.number} has a new task, {task.number}: {task.title}.", "bold")
        say(f"Its stand-in, `{task.function}`, is now in your exercise.py.", indent=2)
    for chapter, task in changes.docstrings:
        say(f"Chapter {chapter.number}, task {task.number}, has new instructions.", "bold")
        say(f"Read the docstring of `{task.function}` again. Your code is kept.", indent=2)
    for chapter, task in changes.lost_tasks:
        say(f"Chapter {chapter.number} no longer has the task `{task.function}`.", "yellow")
    for chapter in changes.lost_chapters:
        say(f"This course has no chapter {chapter.number}, {chapter.title}.", "yellow")
    if changes.lost_tasks or changes.lost_chapters:
        say(
            "Your code for what has gone is still in your files, but it is no longer checked or "
            "marked. If that is a mistake, update again from the course that you had before."
        )
    for backup in changes.backups:
        say(f"A file that you had edited has changed. Your old copy is kept at {short(backup)}")
    if changes.added or changes.updated:
        say(f"Files updated: {len(changes.updated)}. Files added: {len(changes.added)}.")
    if any(path.name == "exercise.py" for path in changes.updated):
        say("If an editor has exercise.py open, reload it there before you type.")
    for chapter in changes.already_later:
        say(f"You already have a later release of chapter {chapter.number}, which is kept.")
    for chapter, names, latest in changes.kept:
        say(
            f"In chapter {chapter.number}, your exercise.py differs from the course's in "
            f"{', '.join(f'`{name}`' for name in names)}. Your version is kept, so it may lack a "
            f"correction. Compare it with {short(latest)}",
            "yellow",
        )


def hint(
    chapter: ChapterName = None,
    task: Annotated[
        str | None, typer.Argument(metavar="[TASK]", help="A number or a name. Default: the next.")
    ] = None,
) -> None:
    """Show the next hint: a question, then the idea, then nearly the answer."""
    workspace = require_workspace()
    progress = Progress(workspace)
    owners = [c for c in workspace.course.chapters if any(t.id == chapter for t in c.tasks)]
    if owners and task is None:  # `dojo hint frame_rect`
        chapter, task = owners[0].name, chapter
    chosen = chapter_in(workspace, chapter)
    wanted = chosen.task(task) if task else progress.next_task(chosen)
    wanted = wanted or progress.next_task(chosen, optional=True)
    if wanted is None:
        say(f"You have finished chapter {chosen.number}, so there is nothing to hint at.")
        mention_new_chapters(workspace)
        return
    if not wanted.hints:
        say(f"Your copy of the course has no hints for task {wanted.number}, {wanted.title}.")
        say(f"Read its docstring, and work the example from `dojo check {chosen.number}` on paper.")
        return
    count = progress.take_hint(chosen, wanted)
    say(f"Chapter {chosen.number}, task {wanted.number}: {wanted.title}", "bold")
    for number, text in enumerate(wanted.hints[:count], start=1):
        style = "" if number == count else "dim"
        say(f"\nHint {number} of {len(wanted.hints)}", f"bold {style}")
        for paragraph in text.split("\n\n"):  # an indented paragraph is code
            say(paragraph if paragraph.startswith(" ") else " ".join(paragraph.split()), style, 2)
    if count < len(wanted.hints):
        say(f"\nFor another: dojo hint {chosen.number} {wanted.number}", "dim")


def reset(chapter: Annotated[str, typer.Argument(help="A number or a name.")]) -> None:
    """Restore a chapter's starter, after making a backup of your work."""
    workspace = require_workspace()
    chosen = chapter_in(workspace, chapter)
    Progress(workspace).forget(chosen)  # first, so that its failure leaves the file as it was
    backup = restore_starter(workspace, chosen)
    say(f"Chapter {chosen.number} is back at its start.")
    if backup:
        say(f"Your work is kept at {backup}")
