"""The id or the name that a student types once, and that each later hand-in carries."""

from collections.abc import Sequence
from pathlib import Path

from arcade_dojo.course.errors import DamagedFileError, DojoError
from arcade_dojo.course.formats import Format

FORMAT = Format()
FILE = Path(".dojo", "student.json")
MAX_LETTERS = 200


def signature(homes: Sequence[Path], typed: str | None) -> str:
    """Return what was typed, and keep it in the first home. Or else return what one of them kept.

    To type an empty one is to have none.
    """
    if typed is not None:
        student = " ".join(typed.split())
        if len(student) > MAX_LETTERS or not student.isprintable():
            raise DojoError(f"An id or a name is plain text, of at most {MAX_LETTERS} letters.")
        FORMAT.write(homes[0] / FILE, {"student": student})
        return student
    for path in (home / FILE for home in homes):
        try:
            if record := FORMAT.read(path):
                return str(record["student"])
        except (DamagedFileError, KeyError) as error:
            raise DojoError(f"{path} is damaged. To replace it, add --id or --name.") from error
    return ""
