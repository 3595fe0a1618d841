"""`dojo submit --project`."""

from collections.abc import Sequence
from pathlib import Path

from arcade_dojo.cli.left_out import say_left_out
from arcade_dojo.cli.terminal import say, say_list
from arcade_dojo.course.choice import course_in_use
from arcade_dojo.course.signature import signature
from arcade_dojo.course.workspace import find_workspace
from arcade_dojo.grading import submit
from arcade_dojo.projects.hand_in import CLIP, PARAGRAPH


def submit_project(place: Path, path: Path, also: Sequence[Path], typed: str | None) -> str:
    """Return the id or the name that it carries."""
    program = submit.program_of(place)
    folder = program.parent
    workspace = find_workspace(folder, Path.cwd())
    student = signature([folder, workspace.root] if workspace else [folder], typed)
    packed = submit.submit_project(program, course_in_use(), path, also, student)
    hand_in = packed.hand_in
    say(f"{hand_in.project.title}. Your instructor marks it, by this rubric:", "bold")
    for row in hand_in.project.rubric:
        say(f"  {row.points:g} points  {row.text}")
    if not hand_in.before:
        say("\nPacked:")
        say_list(sorted(hand_in.game))
    elif hand_in.changes:
        say("\nPacked the whole game, with these changes marked:")
        say_list([f"{kind:<9}{name}" for name, kind in hand_in.changes.items()])
    if hand_in.own_clip:
        say(f"Your {CLIP} is packed too.")
    elif packed.has_film:
        say(f"A short film is packed too. To show your own, put a {CLIP} in {folder}.")
    say_left_out(packed.left_out, {PARAGRAPH, CLIP})
    notes = {
        f"Nothing in {folder} has changed since `dojo new`. Did you save?": not hand_in.changes,
        f"To tell your instructor how to play, write in {folder / PARAGRAPH}.": (
            not hand_in.paragraph
        ),
        f"The game could not be filmed here. {packed.not_filmed}": packed.not_filmed,
    }
    for note in filter(notes.get, notes):
        say(f"Note: {note}", "yellow")
    if packed.stopped:
        say("\nThe game stopped while it was being filmed. It is packed as it is.", "yellow")
        for sentence in packed.stopped.messages:  # the advice that follows is about exercises
            say(sentence, indent=2)
    return student
