"""Lay a student's answer out in a folder, for a `Runner` to check or to play."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from arcade_dojo.course.chapter import media_in
from arcade_dojo.course.edition import Course
from arcade_dojo.course.game_files.naming import as_spelled
from arcade_dojo.course.work import Work, exercise_path, unpack

# A path to the assets folder in the student's own code, such as "../../assets/kitchen.png".
ASSETS_BY_PATH = re.compile(rb"""["'/\\]assets\b""")


@dataclass(frozen=True)
class Job:
    """Plain data, so that it can be sent to a worker."""

    file: str
    roots: list[str]
    finished: dict[str, list[int]]
    edited: list[str]  # given modules of which only the additions count
    edited_root: str


def lay_out(work: Work, course: Course, folder: Path, *, for_marks: bool) -> Job:
    """Marks come from the course's own modules and earlier chapters. A game uses the student's."""
    root, aside = folder / "work", folder / "edited"
    own, edited = work.split(course)
    modules = {name: content for name, content in edited.items() if name.endswith(".py")}
    if any(ASSETS_BY_PATH.search(content) for name, content in own.items() if name.endswith(".py")):
        shutil.copytree(course.root / "assets", root / "assets")
    for name in {work.chapter, *work.finished}:
        media = media_in(course.root / "chapters" / name)
        unpack({f"chapters/{name}/{path.name}": path.read_bytes() for path in media}, root)
    unpack(as_spelled(own), root)
    unpack(*((modules, aside) if for_marks else (edited, root)))
    return Job(
        str(root / (work.in_place or exercise_path(work.chapter))),  # an absolute path stays
        [str(root), str(course.root)],
        {} if for_marks else {name: list(lines) for name, lines in work.finished.items()},
        list(modules) if for_marks else [],
        str(aside),
    )
