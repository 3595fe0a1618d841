"""An open project's folder, and the zip in which it is handed in."""

import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from arcade_dojo import __version__
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DamagedFileError, DojoError
from arcade_dojo.course.formats import Format
from arcade_dojo.course.rubrics import OWN_GAME, OpenProject, with_own_game
from arcade_dojo.course.work import MAX_FILE_BYTES, MB, Work
from arcade_dojo.course.zips.writing import zipped
from arcade_dojo.projects.game import MAIN

PROJECT_FORMAT, START_FORMAT = Format(), Format()
MANIFEST, PARAGRAPH, CLIP = "dojo-project.json", "project.txt", "clip.png"
START = ".dojo-start.zip"  # the folder as `dojo new` made it, by which the changes are told
RULE = "-" * 20
FORM = f"""Type one of these after the colon: {{}}
Project:

Below the line, write a paragraph on what you tried and what you found.
{RULE}
"""
OWN_FORM = f"""Project: {OWN_GAME.id}

Below the line, write how to play your game, and which techniques from the course it uses.
{RULE}
"""
FORMS_OWN_LINE = re.compile(rf"Type one of these after .*|Project:|Below the line, write .*|{RULE}")


@dataclass(frozen=True)
class HandIn:
    chapter: Chapter
    project: OpenProject
    paragraph: str
    game: Mapping[str, bytes]
    before: Mapping[str, bytes]
    own_clip: bytes
    entry: str = MAIN  # the file that starts the game

    @property
    def changes(self) -> dict[str, str]:
        """For each file that differs: "new", "changed" or "removed"."""
        return {
            name: "new"
            if name not in self.before
            else "changed"
            if name in self.game
            else "removed"
            for name in sorted({*self.before, *self.game})
            if self.before.get(name) != self.game.get(name)
        }

    def files(self, film: bytes, student: str = "") -> dict[str, bytes]:
        """The whole game goes too, so that the instructor can play it."""
        manifest = {
            "version": __version__,
            "chapter": self.chapter.name,
            "project": self.project.id,
            "entry": self.entry,
            "own_clip": bool(self.own_clip),
            **({"student": student} if student else {}),
            "changes": self.changes,
        }
        files = {MANIFEST: PROJECT_FORMAT.dumps(manifest), PARAGRAPH: self.paragraph.encode()}
        files |= {CLIP: self.own_clip or film} if self.own_clip or film else {}
        files |= {f"game/{name}": content for name, content in self.game.items()}
        texts = (name for name in self.changes if name in self.before and name.endswith(".py"))
        return files | {f"before/{name}": self.before[name] for name in texts}


def as_a_project(files: Mapping[str, bytes], chapter: Chapter | None = None) -> dict[str, bytes]:
    """Add what a new game needs to be handed in. `chapter` is the one that it is a copy of."""
    comment = START_FORMAT.dumps({"chapter": chapter.name if chapter else ""}, indent=None)
    form = _form(chapter) if chapter and chapter.projects else OWN_FORM
    return {START: zipped(files.items(), comment=comment), PARAGRAPH: form.encode(), **files}


def read_folder(
    folder: Path, course: Course, game: Mapping[str, bytes], entry: str = MAIN
) -> HandIn:
    """Add what the folder says about the project to `game`, the files that are to be packed."""
    copied, before = _start(folder, course)
    chapter, path = copied or home_of_projects(course), folder / PARAGRAPH
    if copied and not path.exists():
        path.write_text(_form(chapter), encoding="utf-8")
    try:
        project, paragraph = read_form(_read(path).decode("utf-8-sig"), chapter)
    except UnicodeError as error:
        raise DojoError(f"{path} is not in UTF-8. Choose Save As, then UTF-8.") from error
    if copied and project is None:
        raise DojoError(f"In {path}, say after `Project:` which one this is: {_choices(chapter)}.")
    project = project or with_own_game(chapter.projects)[0]
    if project.id != OWN_GAME.id and not paragraph:
        raise DojoError(f"In {path}, write a paragraph on what you tried, below the line.")
    # A file that is still there, and is only not packed, has not been removed.
    before = {n: c for n, c in before.items() if n in game or not (folder / n).exists()}
    clip = b"" if CLIP in game else _read(folder / CLIP)
    return HandIn(chapter, project, paragraph, game, before, clip, entry)


def read_form(text: str, chapter: Chapter) -> tuple[OpenProject | None, str]:
    """Return the project that a project.txt names, if it names one, and the student's paragraph."""

    def plain(name: str) -> str:
        return re.sub(r"^an? |[\W_]", "", name.strip().casefold())

    line = re.search(r"(?im)^[ \t]*project[ \t]*[:：]\s*(.*)", text)
    typed, choices = plain(line[1]) if line else "", with_own_game(chapter.projects)
    project = next((p for p in choices if typed in (plain(p.id), plain(p.title))), None)
    lines = (text[: line.start()] + text[line.end() :] if line and project else text).splitlines()
    kept = (each for each in lines if not FORMS_OWN_LINE.fullmatch(each.strip()))
    return project, "\n".join(kept).strip()


def as_work(name: str, game: Mapping[str, bytes], entry: str = MAIN) -> Work:
    """The game as the answer to a chapter of this name, which is how a worker runs it."""
    files = {"exercise.py": game[entry], **game}  # every answer has one
    files = {f"chapters/{name}/{path}": content for path, content in files.items()}
    return Work(name, files, in_place=Path("chapters", name, entry))


def home_of_projects(course: Course) -> Chapter:
    """The chapter under whose number a game of one's own is marked."""
    return next((each for each in course.chapters if each.projects), course.chapters[0])


def project_name(chapter: Chapter) -> str:
    return f"{chapter.name[:4]}_project"


def _choices(chapter: Chapter) -> str:
    own, *others = with_own_game(chapter.projects)
    return ", ".join(each.id for each in (*others, own))


def _form(chapter: Chapter) -> str:
    return FORM.format(_choices(chapter))


def _start(folder: Path, course: Course) -> tuple[Chapter | None, dict[str, bytes]]:
    """The chapter with projects that the game is a copy of, if any, and the files it began with."""
    if not (folder / START).exists():
        return None, {}
    try:
        with zipfile.ZipFile(folder / START) as archive:
            name = START_FORMAT.loads(archive.comment, folder / START)["chapter"]
            before = {each: archive.read(each) for each in archive.namelist()}
    except (zipfile.BadZipFile, ValueError, KeyError, TypeError) as error:
        raise DamagedFileError(folder / START) from error
    return next((c for c in course.chapters if c.name == name and c.projects), None), before


def _read(path: Path) -> bytes:
    """Nothing, if there is no such file. A link may lead to anything on this computer."""
    if path.is_symlink() or not path.is_file():
        return b""
    if path.stat().st_size > MAX_FILE_BYTES:
        raise DojoError(f"{path} is over the limit of {MAX_FILE_BYTES // MB} MB.")
    return path.read_bytes()
