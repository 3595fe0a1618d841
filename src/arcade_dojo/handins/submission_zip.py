"""The one zip that a student hands in."""

import re
from collections.abc import Sequence

from arcade_dojo import __version__
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.formats import Format
from arcade_dojo.course.work import Work, gather
from arcade_dojo.course.workspace import Workspace
from arcade_dojo.course.zips.writing import zipped

FORMAT = Format()
MANIFEST = "dojo-submission.json"
LOOKS_LIKE_A_GAMES = re.compile(r"\.(py|png|jpe?g|gif|wav|ogg|mp3)$", re.IGNORECASE)


def works_in(workspace: Workspace, chapters: Sequence[Chapter] = ()) -> list[Work]:
    """The answers to these chapters, or to all, of which there is an exercise.py."""
    there = (c for c in chapters or workspace.course.chapters if workspace.exercise(c).exists())
    return [gather(workspace, chapter) for chapter in there]


def pack(workspace: Workspace, works: Sequence[Work] | None = None, student: str = "") -> bytes:
    """Return the zip of these answers, or of all, stamped with the workspace's edition.

    `student` is the id or the name that they typed, which helps to tell whose the zip is.
    """
    works = works_in(workspace) if works is None else works
    edition = {work.chapter: workspace.course.edition[work.chapter] for work in works}
    signed = {"student": student.strip()} if student.strip() else {}
    manifest = FORMAT.dumps({"version": __version__, "edition": edition, **signed})
    files = {name: content for work in works for name, content in work.files.items()}
    return zipped([(MANIFEST, manifest), *sorted(files.items())])


def left_behind(workspace: Workspace) -> list[str]:
    """Files that look like a game's, but lie where no chapter finds them."""
    folders = (workspace.root, workspace.root / "chapters", workspace.root / "notebooks")
    paths = (path for folder in folders for path in sorted(folder.glob("[!._]*.*")))
    names = (path.relative_to(workspace.root).as_posix() for path in paths)
    return [name for name in names if LOOKS_LIKE_A_GAMES.search(name)]
