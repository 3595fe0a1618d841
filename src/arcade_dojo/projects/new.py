"""The files of a new project: a small game that already plays, or a copy of a chapter's."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.edition import Course, installed_course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.out_folder import OutFolder, claim
from arcade_dojo.course.source import decode
from arcade_dojo.course.starters import reference
from arcade_dojo.course.work import Work, exercise_path
from arcade_dojo.projects import portable
from arcade_dojo.projects.techniques import technique

PARTS = "techniques.given"
# Cut from space.png. They are kept as files so that a link can know them by their bytes.
PICTURES = ("player.png", "prize.png")
COPIES = {"sky.png": "nebula.png", "chime.wav": "power_up.wav"}


@dataclass(frozen=True)
class Project:
    files: dict[str, bytes]
    techniques: dict[str, str]  # by chapter: the file of each that could be had


def taught(course: Course) -> list[Chapter]:
    """The chapters that teach a technique, which are those that another builds on."""
    names = {name for chapter in course.chapters for name in chapter.builds_on}
    return [each for each in course.chapters if each.name in names or not names]


def first_game(work: Work, course: Course) -> Project:
    """`work` holds the chapters that the student has finished."""
    return with_techniques(small_game(), work, course)


def small_game() -> dict[str, bytes]:
    return {"main.py": (portable.TEMPLATES / "main.py").read_bytes(), **_first_assets()}


def with_techniques(game: dict[str, bytes], work: Work, course: Course) -> Project:
    files, names = {"techniques/__init__.py": b'"""What the course taught."""\n'}, {}
    for chapter in taught(course):
        if chapter.name in work.finished:
            source, author = decode(work.files[exercise_path(chapter.name)]), "as you wrote it"
        elif chapter.has_solution:
            source, author = portable.without_markers(reference(chapter)), "from the course"
        else:
            continue
        name = names[chapter.name] = f"techniques/{chapter.name.partition('_')[2]}.py"
        files[name] = technique(source, chapter, author).encode()
        own, home = portable.own_files(work, chapter.name), f"{PARTS}.{chapter.name}"
        moved = portable.rehomed(name, files[name], own, home)
        for inner, content in own.items() if moved != files[name] else ():
            files[f"{home.replace('.', '/')}/{inner}"] = portable.rehomed(inner, content, own, home)
        files[name] = moved
    files = portable.with_what_it_needs(files, work, course, PARTS)
    return Project({**files, **game}, names)


@contextlib.contextmanager
def new_folder(folder: Path) -> Iterator[OutFolder]:
    """Hold a folder that is free, or has only a new game that nobody has touched."""
    with claim(folder, "new") as claimed:
        if claimed.changed() or (claimed.names() and claimed.others()):
            raise DojoError(
                f"{folder} already has a game in it, and nothing was changed. Choose a new name."
            )
        yield claimed


def _first_assets() -> dict[str, bytes]:
    assets = installed_course().root / "assets"
    files = {name: (assets / original).read_bytes() for name, original in COPIES.items()}
    files |= {name: (portable.TEMPLATES / name).read_bytes() for name in PICTURES}
    return {f"assets/{name}": content for name, content in files.items()}
