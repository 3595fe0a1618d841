"""Write a workspace that an instructor can hand out: the course, without its answers."""

import re
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from arcade_dojo.book import notebooks, stored
from arcade_dojo.book.handouts import handout
from arcade_dojo.book.handouts.handout import OnProgress, needed_by, numbered
from arcade_dojo.book.handouts.withholding import readable_texts, without_answers
from arcade_dojo.course import leaks, out_folder
from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.course.edition import RELEASE, SETTINGS, Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.out_folder import OutFolder
from arcade_dojo.course.releases import RELEASE_FORMAT
from arcade_dojo.course.scaffold import fill_workspace
from arcade_dojo.course.starters import reference
from arcade_dojo.course.storage import write_whole
from arcade_dojo.course.workspace import read_settings
from arcade_dojo.grading.examine.examiner import refuse_ignored_checks
from arcade_dojo.workers.recording import record_targets

ASK = "To release it all the same, add --give-away."
GIT_FILES = {".git", ".gitignore", ".gitattributes"}  # a release may be handed out as a repository


@dataclass
class Release:
    chapters: list[Chapter]
    solutions: list[Chapter]  # handed out whole, because a later chapter runs on them
    notes: list[str] = field(default_factory=list)
    hints_with_code: int = 0  # how many stayed behind for that reason


def write_release(
    edition: Course,
    wanted: Sequence[Chapter],
    out: Path,
    *,
    hints: bool = True,
    all_hints: bool = False,
    give_away: bool = False,
    on_progress: OnProgress = lambda *step: None,
) -> Release:
    """Release the `wanted` chapters, or else all that can be. `out` changes only if all is well."""
    if all_hints and not hints:
        raise DojoError("Give either --all-hints or --no-hints, not both.")
    release = _choose(edition, wanted, give_away)
    refuse_ignored_checks(release.chapters)
    handout.refuse_inside(edition, out)
    secret = [c for c in edition.chapters if c.has_solution and c not in release.solutions]
    secrets = [answer for chapter in secret for answer in leaks.answers(chapter)]

    def keeps_hint(chapter: Chapter, task: Task, hint: str) -> bool:
        if hints and leaks.held_in(hint, secrets):
            release.notes.append(
                f"A hint for chapter {chapter.number}'s {task.id} is a whole answer, "
                "and is left out."
            )
            return False
        if hints and not all_hints and leaks.shows_code(hint, chapter, task):
            release.hints_with_code += 1
            return False
        return hints

    with (
        out_folder.claim(out, "release", earlier=_earlier_release) as folder,
        tempfile.TemporaryDirectory(prefix="dojo-release-") as scratch,
    ):
        _refuse_work(folder)
        course = Course(Path(scratch, "course").resolve())
        files = dict(_files(edition, release, keeps_hint))
        for name, content in files.items():
            write_whole(course.root / name, content)
        texts = [(name, content.decode(errors="replace")) for name, content in files.items()]
        for name, notebook in _notebooks(edition, course, release, secrets):
            write_whole(course.root / name, nbformat.writes(notebook) + "\n")
            texts += [(name, text) for text in readable_texts(notebook)]
        found = handout.leaks_in(texts, secrets)
        for chapter in (each for each in release.chapters if each in secret):
            found += handout.helper_leaks(chapter, chapter.tasks)
        if found and not give_away:
            raise DojoError("\n".join(["Nothing was released.", *found, ASK]))
        release.notes += found
        now = time.time()
        RELEASE_FORMAT.write(
            course.root / RELEASE, {"chapters": {c.name: now for c in release.chapters}}
        )
        record_targets(edition, course, on_progress)
        fill_workspace(Path(scratch, "workspace"), course, update=False)
        _replace(folder, Path(scratch, "workspace"))
    return release


def _earlier_release(out: Path) -> list[str]:
    """The untouched files of a release that has no record. Its settings list their digests."""
    if not (out / RELEASE).is_file():
        return []
    given = read_settings(out).get("files", {}).items()
    present = [(name, mark) for name, mark in given if (out / name).is_file()]
    return [RELEASE, *(n for n, mark in present if out_folder.file_digest(out / n) == mark)]


def _refuse_work(folder: OutFolder) -> list[str]:
    """All of the folder gets handed out, so it can hold nothing else.

    Return what the dojo itself has noted there while the release was tried out, such as progress.
    """
    strays = [name for name in [*folder.changed(), *folder.others()] if name not in GIT_FILES]
    own = f"{SETTINGS.parent}/"
    noted = [n for n in strays if n.startswith(own) and not n.startswith(f"{own}backups/")]
    noted = noted if folder.names() else []
    if work := sorted({*strays} - {*noted}, key=lambda n: (not n.endswith("exercise.py"), n)):
        raise DojoError(
            f"{folder.root} holds somebody's work ({work[0]}), and is left alone. Give --out a new "
            "folder. To bring this one up to date, type in it: dojo update --course NEW_FOLDER"
        )
    return noted


def _replace(folder: OutFolder, workspace: Path) -> None:
    folder.adopt(_refuse_work(folder))  # someone may have begun work meanwhile
    for cache in [*folder.root.rglob("__pycache__"), *folder.root.rglob(".pytest_cache")]:
        shutil.rmtree(cache, ignore_errors=True)  # it may hold an answer that was tried here
    paths = sorted(path for path in workspace.rglob("*") if path.is_file())
    folder.replace_all({p.relative_to(workspace).as_posix(): p.read_bytes() for p in paths})


def _choose(edition: Course, wanted: Sequence[Chapter], give_away: bool) -> Release:
    if edition.is_release:
        raise DojoError("That course is itself a release. Name your edition with --course DIR.")
    release = Release([], [])
    for chapter in wanted or edition.chapters:
        needed = needed_by(edition, chapter)
        if needed and not give_away:
            cost = (
                f"Chapter {chapter.number} cannot run without {numbered(needed)} solved, so "
                f"releasing it would give away {sum(len(c.tasks) for c in needed)} answers."
            )
            if wanted:
                raise DojoError(f"{cost} Nothing was released. {ASK}")
            release.notes.append(f"{cost} It is left out. {ASK}")
        else:
            release.chapters += [chapter, *needed]
            release.solutions += needed
    release.chapters = [each for each in edition.chapters if each in release.chapters]
    release.solutions = [each for each in edition.chapters if each in release.solutions]
    return release


def _files(
    edition: Course, release: Release, keeps_hint: handout.KeepsHint
) -> Iterator[tuple[str, bytes]]:
    yield from handout.assets(edition)
    for chapter in release.chapters:
        yield from handout.chapter_files(chapter, keeps_hint)
    for chapter in release.solutions:
        yield f"solutions/{chapter.name}.py", reference(chapter).encode()


def _notebooks(
    edition: Course, course: Course, release: Release, secrets: list[leaks.Answer]
) -> Iterator[tuple[str, NotebookNode]]:
    chosen: dict[Path, tuple[NotebookNode, Chapter | None]] = {}
    withheld = {each.notebook_name for each in edition.chapters if each not in release.chapters}
    for path in edition.notebooks:
        if path.name in withheld or not path.stem.replace("_", "").isalnum():  # or it is a copy
            continue
        notebook = stored.read(path)
        opened = stored.opened_chapter(stored.code_cells(notebook))
        if opened is None:
            chosen[path] = notebook, None
        elif edition.chapter(opened) in release.chapters:
            chosen[path] = notebook, course.chapter(opened)
    for path, (notebook, chapter) in chosen.items():
        text = path.parent / "text" / f"{path.stem}.md"
        if text.exists() and not notebooks.has_same_cells(notebook, notebooks.from_text(text)):
            release.notes.append(
                f"{path.name} is not what {text.name} now says. To rebuild it: "
                f'python -m {notebooks.__name__} "{edition.root}" {int(path.name[:2])}'
            )
        if chapter and path.name == chapter.notebook_name:
            release.notes.extend(
                f'{path.name} never shows task {task.number}. Add lesson.task("{task.id}") '
                "to its text, and rebuild it."
                for task in _never_shown(chapter, notebook)
            )
        if not stored.is_published(notebook):
            notebooks.execute(notebook, path.name, edition)
        names = [each.name for each in chosen]
        yield f"notebooks/{path.name}", without_answers(notebook, chapter, secrets, names)


def _never_shown(chapter: Chapter, notebook: NotebookNode) -> list[Task]:
    code = "\n".join(stored.code_cells(notebook))
    shown = set(re.findall(r"""lesson\.task\(\s*(?:\w+=)?["']?(\w+)""", code))
    return [task for task in chapter.tasks if shown.isdisjoint({task.id, str(task.number)})]
