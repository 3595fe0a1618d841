"""The files of a workspace that a game needs although its code does not spell out their names.

They are remembered, so that `dojo check` and films see the same files that `dojo submit` packs.
"""

from collections.abc import Iterable

from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.errors import DamagedFileError
from arcade_dojo.course.formats import Format
from arcade_dojo.course.workspace import Workspace

FORMAT, FILE = Format(), "packed.json"
ASKED = "with"  # the other keys are chapters, each with what its last trial run opened


def names(workspace: Workspace, chapter: Chapter) -> list[str]:
    return listed(workspace, ASKED) + listed(workspace, chapter.name)


def listed(workspace: Workspace, key: str) -> list[str]:
    found = FORMAT.read(workspace.private / FILE).get(key, [])
    if not (isinstance(found, list) and all(isinstance(name, str) for name in found)):
        raise DamagedFileError(workspace.private / FILE)
    return found


def remember(workspace: Workspace, key: str, names: Iterable[str]) -> None:
    """A name is forgotten once its file has gone, so that no later file is packed in its place."""
    there = sorted({name for name in names if (workspace.root / name).is_file()})
    if there != listed(workspace, key):
        FORMAT.write(workspace.private / FILE, FORMAT.read(workspace.private / FILE) | {key: there})
