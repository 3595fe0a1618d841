"""What a release and a public book share: a chapter without its answers, and the search for any."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath

import tomli_w

from arcade_dojo.course import leaks
from arcade_dojo.course.chapter import Chapter, Task, tomllib
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.scaffold import course_files
from arcade_dojo.course.starters import BEGIN, starter

# Told what is being done, the steps done, and the steps in all.
OnProgress = Callable[[str, int, int], object]
KeepsHint = Callable[[Chapter, Task, str], bool]


def numbered(chapters: Iterable[Chapter]) -> str:
    *others, last = (str(chapter.number) for chapter in chapters)
    return f"chapters {', '.join(others)} and {last}" if others else f"chapter {last}"


def needed_by(edition: Course, chapter: Chapter) -> list[Chapter]:
    """The chapters whose solutions this one runs on."""
    names = set(chapter.builds_on)
    for each in reversed(edition.chapters):
        names |= set(each.builds_on) if each.name in names else set()
    return [each for each in edition.chapters if each.name in names]


def refuse_inside(edition: Course, out: Path) -> None:
    """There the output would become part of the course, and go out with the next release."""
    sources = (edition.root / name for name in ("chapters", "solutions", "notebooks", "assets"))
    if any(out.resolve().is_relative_to(folder.resolve()) for folder in sources):
        raise DojoError(f"{out} is inside the course's own files. Choose another --out.")


def assets(edition: Course) -> Iterator[tuple[str, bytes]]:
    return (each for each in course_files(edition) if each[0].startswith("assets/"))


def chapter_files(chapter: Chapter, keeps_hint: KeepsHint) -> Iterator[tuple[str, bytes]]:
    """Only what a game or a check needs, so that an instructor's own files stay behind."""
    yield f"starters/{chapter.name}.py", starter(chapter).encode()
    table = tomllib.loads((chapter.folder / "chapter.toml").read_text(encoding="utf-8-sig"))
    for task, entry in zip(chapter.tasks, table["tasks"], strict=True):
        entry["hints"] = [hint for hint in entry["hints"] if keeps_hint(chapter, task, hint)]
    manifest = tomli_w.dumps(table, multiline_strings=True).encode()
    yield f"chapters/{chapter.name}/chapter.toml", manifest
    private = {chapter.hidden_checks, *chapter.other_check_files}
    given = [path for path in chapter.given_files if path not in private]
    for path in [chapter.folder / "__init__.py", chapter.checks, *given, *chapter.media]:
        if path.exists():
            yield path.relative_to(chapter.folder.parents[1]).as_posix(), path.read_bytes()


def leaks_in(texts: Iterable[tuple[str, str]], secrets: list[leaks.Answer]) -> list[str]:
    """A sentence for each answer that is still in these files."""
    found = []
    for name, text in texts:
        found += [f"{name} holds the answer to {each}." for each in leaks.held_in(text, secrets)]
        if BEGIN in text and PurePosixPath(name).parts[0] != "solutions":
            found.append(f"{name} has a `{BEGIN}` region that belongs to no task.")
    return list(dict.fromkeys(found))


def helper_leaks(chapter: Chapter, tasks: Iterable[Task]) -> list[str]:
    return [
        f"In chapter {chapter.number}, only the solution to task {task.number} ({task.id}) uses "
        f"`{name}`, but `{name}` would be in the starter. Move it between the task's BEGIN and END "
        f"lines. If students are meant to call it, name `{name}` in the task's docstring."
        for task, name in leaks.solution_only_helpers(chapter, [*tasks])
    ]
