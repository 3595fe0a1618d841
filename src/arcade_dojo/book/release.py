"""Write a workspace that an instructor can hand out: the course, without its answers."""

import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

import nbformat
import tomli_w
from nbformat import NotebookNode

from arcade_dojo.book import notebooks, stored
from arcade_dojo.book.withholding import readable_texts, without_answers
from arcade_dojo.course import leaks
from arcade_dojo.course.chapter import Chapter, tomllib
from arcade_dojo.course.edition import RELEASE, Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.release_folder import replace_release, require_replaceable
from arcade_dojo.course.releases import RELEASE_FORMAT
from arcade_dojo.course.scaffold import course_files, fill_workspace
from arcade_dojo.course.starters import BEGIN, reference, starter
from arcade_dojo.course.storage import write_whole
from arcade_dojo.workers.recording import record_targets

# Told what is being done, the steps done, and the steps in all.
OnProgress = Callable[[str, int, int], object]
ASK = "To release it all the same, add --give-away."


@dataclass
class Release:
    chapters: list[Chapter]
    solutions: list[Chapter]  # handed out whole, because a later chapter runs on them
    notes: list[str] = field(default_factory=list)


def write_release(
    edition: Course,
    wanted: Sequence[Chapter],
    out: Path,
    *,
    hints: bool = True,
    give_away: bool = False,
    on_progress: OnProgress = lambda *step: None,
) -> Release:
    """Release the `wanted` chapters, or else all that can be. `out` changes only if all is well."""
    release = _choose(edition, wanted, give_away)
    require_replaceable(out, edition)
    secret = (c for c in edition.chapters if c.has_solution and c not in release.solutions)
    secrets = [answer for chapter in secret for answer in leaks.answers(chapter)]
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".release-", dir=out.parent) as folder:
        course = Course(Path(folder, "course"))
        files = dict(_files(edition, release, hints, secrets))
        for name, content in files.items():
            write_whole(course.root / name, content)
        texts = [(name, content.decode(errors="replace")) for name, content in files.items()]
        for name, notebook in _notebooks(edition, course, release, secrets):
            write_whole(course.root / name, nbformat.writes(notebook) + "\n")
            texts += [(name, text) for text in readable_texts(notebook)]
        if found := _leaks(texts, secrets):
            if not give_away:
                raise DojoError("\n".join(["Nothing was released.", *found, ASK]))
            release.notes += found
        now = time.time()
        RELEASE_FORMAT.write(
            course.root / RELEASE, {"chapters": {c.name: now for c in release.chapters}}
        )
        record_targets(edition, course, on_progress)
        fill_workspace(Path(folder, "workspace"), course, update=False)
        require_replaceable(out, edition)  # someone may have begun work meanwhile
        replace_release(out, Path(folder, "workspace"))
    return release


def _choose(edition: Course, wanted: Sequence[Chapter], give_away: bool) -> Release:
    if edition.is_release:
        raise DojoError("That course is itself a release. Name your edition with --course DIR.")
    release = Release([], [])
    for chapter in wanted or edition.chapters:
        needed = _needed_by(edition, chapter)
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


def numbered(chapters: Sequence[Chapter]) -> str:
    *others, last = (str(chapter.number) for chapter in chapters)
    return f"chapters {', '.join(others)} and {last}" if others else f"chapter {last}"


def _needed_by(edition: Course, chapter: Chapter) -> list[Chapter]:
    names = set(chapter.builds_on)
    for each in reversed(edition.chapters):
        names |= set(each.builds_on) if each.name in names else set()
    return [each for each in edition.chapters if each.name in names]


def _files(
    edition: Course, release: Release, hints: bool, secrets: list[leaks.Answer]
) -> Iterator[tuple[str, bytes]]:
    """Only what a game or a check needs, so that an instructor's own files stay behind."""
    yield from (each for each in course_files(edition) if each[0].startswith("assets/"))
    for chapter in release.chapters:
        yield f"starters/{chapter.name}.py", starter(chapter).encode()
        yield f"chapters/{chapter.name}/chapter.toml", _manifest(chapter, hints, secrets, release)
        private = {chapter.hidden_checks, *chapter.other_check_files}
        given = [path for path in chapter.given_files if path not in private]
        for path in [chapter.folder / "__init__.py", chapter.checks, *given, *chapter.media]:
            if path.exists():
                yield path.relative_to(edition.root).as_posix(), path.read_bytes()
    for chapter in release.solutions:
        yield f"solutions/{chapter.name}.py", reference(chapter).encode()


def _manifest(
    chapter: Chapter, hints: bool, secrets: list[leaks.Answer], release: Release
) -> bytes:
    table = tomllib.loads((chapter.folder / "chapter.toml").read_text(encoding="utf-8-sig"))
    for task in table["tasks"]:
        given = task["hints"] if hints else []
        task["hints"] = [hint for hint in given if not leaks.held_in(hint, secrets)]
        if task["hints"] != given:
            release.notes.append(
                f"A hint for chapter {chapter.number}'s {task['id']} is a whole answer, "
                "and is left out."
            )
    return tomli_w.dumps(table, multiline_strings=True).encode()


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
        if not stored.is_published(notebook):
            notebooks.execute(notebook, path.name, edition)
        names = [each.name for each in chosen]
        yield f"notebooks/{path.name}", without_answers(notebook, chapter, secrets, names)


def _leaks(texts: list[tuple[str, str]], secrets: list[leaks.Answer]) -> list[str]:
    found = []
    for name, text in texts:
        found += [f"{name} holds the answer to {each}." for each in leaks.held_in(text, secrets)]
        if BEGIN in text and PurePosixPath(name).parts[0] != "solutions":
            found.append(f"{name} has a `{BEGIN}` region that belongs to no task.")
    return list(dict.fromkeys(found))
