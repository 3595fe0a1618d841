"""An open project's folder, and the zip in which it is handed in."""

import io
import json
import os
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
from arcade_dojo.course.rubrics import OpenProject, with_own_game
from arcade_dojo.course.work import MAX_BYTES, MAX_FILE_BYTES, MAX_FILES, MB, TOOLS, Work

PROJECT_FORMAT, START_FORMAT = Format(), Format()
MANIFEST, PARAGRAPH, CLIP = "dojo-project.json", "project.txt", "clip.png"
START = ".dojo-start.zip"  # the folder as `dojo new` made it, by which the changes are told
RULE = "-" * 20
FORM = f"""Type one of these after the colon: {{}}
Project:

Below the line, write a paragraph on what you tried and what you found.
{RULE}
"""
FORMS_OWN_LINE = re.compile(rf"Type one of these after .*|Project:|Below the line, write .*|{RULE}")


@dataclass(frozen=True)
class HandIn:
    chapter: Chapter
    project: OpenProject
    paragraph: str
    game: dict[str, bytes]
    before: dict[str, bytes]
    own_clip: bytes
    entry: str = "main.py"  # the file that starts the game
    student: str = ""  # the id or the name that they typed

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

    def files(self, film: bytes) -> dict[str, bytes]:
        """The whole game goes too, so that the instructor can play it."""
        manifest = {
            "format": PROJECT_FORMAT.version,
            "version": __version__,
            "chapter": self.chapter.name,
            "project": self.project.id,
            "changes": self.changes,
            "own_clip": bool(self.own_clip),
            "entry": self.entry,
        } | ({"student": self.student} if self.student else {})
        files = {MANIFEST: json.dumps(manifest).encode(), PARAGRAPH: self.paragraph.encode()}
        files |= {CLIP: self.own_clip or film} if self.own_clip or film else {}
        files |= {f"game/{name}": content for name, content in self.game.items()}
        texts = (name for name in self.changes if name in self.before and name.endswith(".py"))
        return files | {f"before/{name}": self.before[name] for name in texts}


def as_a_project(files: Mapping[str, bytes], chapter: Chapter) -> dict[str, bytes]:
    """Add what makes a copy of the chapter the base for one of its open projects."""
    if not chapter.projects:
        return dict(files)
    start = io.BytesIO()
    with zipfile.ZipFile(start, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = START_FORMAT.dumps({"chapter": chapter.name}, indent=None)
        for name, content in files.items():
            archive.writestr(name, content)
    return {**files, START: start.getvalue(), PARAGRAPH: _form(chapter).encode()}


def read_folder(folder: Path, course: Course) -> HandIn:
    if not (folder / "main.py").is_file():
        raise DojoError(
            f"{folder} has no main.py. A project begins with: dojo new DIR --from shooter"
        )
    chapter, before = _start(folder, course)
    if not (folder / PARAGRAPH).exists():
        (folder / PARAGRAPH).write_text(_form(chapter), encoding="utf-8")
    project, paragraph = _read_form(folder / PARAGRAPH, chapter)
    game = _files_in(folder)
    del game[PARAGRAPH]
    return HandIn(chapter, project, paragraph, game, before, own_clip=game.pop(CLIP, b""))


def as_work(name: str, game: Mapping[str, bytes], entry: str = "main.py") -> Work:
    """The game as the answer to a chapter of this name, which is how a worker runs it."""
    files = {**game, "exercise.py": game[entry]}
    files = {f"chapters/{name}/{path}": content for path, content in files.items()}
    return Work(name, files, in_place=Path("chapters", name, entry))


def home_of_projects(course: Course) -> Chapter:
    """The chapter under whose number a game of one's own is marked."""
    return next((each for each in course.chapters if each.projects), course.chapters[0])


def read_form(text: str, chapter: Chapter) -> tuple[OpenProject | None, str]:
    """Return the project that a project.txt names, if it names one, and the student's paragraph."""

    def plain(name: str) -> str:
        return re.sub(r"^an? |[\W_]", "", name.strip().casefold())

    line = re.search(r"(?im)^[ \t]*project[ \t]*[:：]\s*(.*)", text)
    typed, choices = plain(line[1]) if line else "", with_own_game(chapter.projects)
    project = next((p for p in choices if typed in (plain(p.id), plain(p.title))), None)
    lines = (text[line.end() :] if line and project else text).splitlines()
    kept = (each for each in lines if not FORMS_OWN_LINE.fullmatch(each.strip()))
    return project, "\n".join(kept).strip()


def project_name(chapter: Chapter) -> str:
    return f"{chapter.name[:4]}_project"


def is_apart(folder: Path) -> bool:
    """Whether it is an environment, or a page that `dojo share` made. Neither is part of a game."""
    signs = [["pyvenv.cfg"], ["conda-meta"], ["index.html", "source"]]
    is_open = folder.is_dir() and os.access(folder, os.X_OK)
    return is_open and any(all((folder / name).exists() for name in names) for names in signs)


def _form(chapter: Chapter) -> str:
    return FORM.format(", ".join(each.id for each in chapter.projects))


def _start(folder: Path, course: Course) -> tuple[Chapter, dict[str, bytes]]:
    chapters = {chapter.name: chapter for chapter in course.chapters if chapter.projects}
    if not chapters:
        raise DojoError("This course has no open projects.")
    name, before = next(iter(chapters)), {}
    if (folder / START).exists():
        try:
            with zipfile.ZipFile(folder / START) as archive:
                record = START_FORMAT.loads(archive.comment, folder / START)
                before = {each: archive.read(each) for each in archive.namelist()}
            name = record["chapter"] if record["chapter"] in chapters else name
        except (zipfile.BadZipFile, ValueError, KeyError, TypeError) as error:
            raise DamagedFileError(folder / START) from error
    return chapters[name], before


def _read_form(path: Path, chapter: Chapter) -> tuple[OpenProject, str]:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeError as error:
        raise DojoError(f"{path} is not in UTF-8. Choose Save As, then UTF-8.") from error

    def plain(name: str) -> str:
        return re.sub(r"^an? |[\W_]", "", name.strip().casefold())

    line = re.search(r"(?im)^\s*project\s*[:：]\s*(.*)", text)
    typed = plain(line[1]) if line else ""
    project = next((p for p in chapter.projects if typed in (plain(p.id), plain(p.title))), None)
    if line is None or project is None:
        ids = ", ".join(each.id for each in chapter.projects)
        raise DojoError(f"In {path}, say after `Project:` which one this is: {ids}.")
    given = _form(chapter).splitlines()
    paragraph = "\n".join(
        each for each in text[line.end() :].splitlines() if each not in given[-2:]
    )
    if not paragraph.strip():
        raise DojoError(f"In {path}, write a paragraph on what you tried, below the line.")
    return project, paragraph.strip()


def _files_in(root: Path) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for folder, inner, names in os.walk(root):
        if Path(folder) != root and is_apart(Path(folder)):
            inner.clear()
            continue
        inner[:] = sorted(name for name in inner if not TOOLS.fullmatch(name))
        for path in (Path(folder, name) for name in sorted(names) if not TOOLS.fullmatch(name)):
            if path.stat().st_size > MAX_FILE_BYTES:
                raise DojoError(f"{path} is over the limit of {MAX_FILE_BYTES // MB} MB.")
            files[path.relative_to(root).as_posix()] = path.read_bytes()
            if len(files) > MAX_FILES or sum(map(len, files.values())) > MAX_BYTES:
                raise DojoError(
                    f"{root} is over the limit of {MAX_FILES} files or {MAX_BYTES // MB} MB."
                )
    return files
