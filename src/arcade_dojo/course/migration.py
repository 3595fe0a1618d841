"""Migrate a workspace from the first release, whose given modules lay beside the exercise."""

import re
import shutil
import time
from pathlib import Path

from arcade_dojo.course.chapter import GIVEN, flat_modules
from arcade_dojo.course.edition import OWN_COURSE, SETTINGS, installed_course
from arcade_dojo.course.storage import digest, write_whole
from arcade_dojo.course.workspace import SETTINGS_FORMAT, read_settings, workspace_root

# What that release's toolbox.py and best.py imported, and this one no longer has.
GONE = re.compile(rb"(?m)^from arcade_dojo\.(checking\.borrowing|course\.storage) import")


def migrate(start: Path) -> Path | None:
    """Migrate the workspace round this place, if it needs it, and return the backup's path."""
    root = workspace_root(start)
    settings = read_settings(root) if root else {}
    given: dict[str, str] = settings.get("files", {})
    if not (root and (flat := flat_modules(given))):
        return None
    name = root / SETTINGS.parent / "backups" / f"chapters-{time.strftime('%Y-%m-%d-%H%M%S')}"
    backup = Path(shutil.make_archive(str(name), "zip", root, "chapters"))
    present = {old: (root / old).read_bytes() for old in flat if (root / old).is_file()}
    # A chapter's modules call each other, so they stay as one set if any of them was edited.
    edited = {Path(old).parent for old in present if digest(present[old]) != given[old]}
    is_stock = not settings.get("course")
    for old in flat:
        before = given.pop(old)
        if old in present:
            new, content = _move(root, old, renew=is_stock and Path(old).parent not in edited)
            given[new] = before if content == present[old] else digest(content)
        if (root / OWN_COURSE / old).is_file():  # a release has its own copy of the course
            _move(root / OWN_COURSE, old, renew=False)
    for old in [name for name in given if is_stock and re.search(r"/figures\w*\.py$", name)]:
        (root / old).unlink(missing_ok=True)  # the course now has them in a folder
        del given[old]
    SETTINGS_FORMAT.write(root / SETTINGS, settings | {"files": given})
    return backup


def _move(root: Path, old: str, *, renew: bool) -> tuple[str, bytes]:
    folder, _, file = old.rpartition("/")
    new, content = f"{folder}/{GIVEN}/{file}", (root / old).read_bytes()
    stock = installed_course().game_files.get(new)
    if stock and (renew or GONE.search(content)):
        content = stock.read_bytes()
    write_whole(root / new, content)
    (root / old).unlink()
    return new, content
