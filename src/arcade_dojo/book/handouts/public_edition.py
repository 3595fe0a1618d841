"""Copy an edition without its instructor's own solutions, so that a book can be built of the copy.

A chapter with any such solution loses its whole solution file, as in a release. Whatever builds
the pages and the packs sees only the copy, and so cannot leak what it lacks.
"""

import contextlib
import re
import shutil
from collections.abc import Iterator

from nbformat import NotebookNode

from arcade_dojo.book import stored
from arcade_dojo.book.handouts import handout
from arcade_dojo.book.handouts.handout import OnProgress, numbered
from arcade_dojo.book.handouts.withholding import readable_texts, unlink, without_answers
from arcade_dojo.course import leaks, stock
from arcade_dojo.course.chapter import Chapter, Script, Task
from arcade_dojo.course.edition import Course, installed_course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.starters import reference, starter
from arcade_dojo.course.storage import write_whole
from arcade_dojo.web.build import runtime
from arcade_dojo.web.examples import figures_file
from arcade_dojo.workers.checker import Checker
from arcade_dojo.workers.recording import PATIENCE, record_targets
from arcade_dojo.workers.worker import WorkerStopped

FENCE = re.compile(r"(?ms)^ *(`{3,}|~{3,}).*?^ *\1")
LEFT_OUT = "*The code here is an answer, so this book leaves it out.*"
ASK = "Take that out, or add --with-solutions to publish all your solutions."


def write(
    edition: Course,
    public: Course,
    books: dict[str, NotebookNode],
    is_live: bool,
    on_progress: OnProgress,
) -> list[str]:
    """Fill `public`, rewrite the notebooks in `books`, and return notes for the instructor."""
    private = {c.name: stock.private_tasks(c) for c in edition.chapters if stock.is_private(c)}
    secrets = [
        answer
        for name, tasks in private.items()
        for answer in leaks.answers(edition.chapter(name))
        if answer.task in tasks
    ]
    for name, content in _files(edition, private, secrets):
        write_whole(public.root / name, content)
    notes = _leave_out_broken(edition, public, private, books) if is_live else []
    for name in books:
        notes += _drop_fenced_answers(name, books[name], secrets)
        books[name] = _notebook(name, books, public, private, secrets)

    # Even a book for reading shows each task's docstring and hints.
    files = runtime.course_files(public) if is_live else {}
    files |= {f"starters/{c.name}.py": starter(c).encode() for c in public.chapters}
    texts = [(name, content.decode(errors="replace")) for name, content in files.items()]
    found = handout.leaks_in((each for each in texts if not each[0].startswith("lent/")), secrets)
    for name, book in books.items():
        held = {
            each for text in readable_texts(book) for each in map(str, leaks.held_in(text, secrets))
        }
        found += [f"notebooks/{name} holds the answer to {each}." for each in sorted(held)]
    for name, tasks in private.items():
        found += handout.helper_leaks(edition.chapter(name), tasks)
    if found:
        raise DojoError("\n".join(["The book was not built.", *found, ASK]))
    return notes + (_draw_targets(edition, public, on_progress) if is_live else [])


def _files(
    edition: Course, private: dict[str, list[Task]], secrets: list[leaks.Answer]
) -> Iterator[tuple[str, bytes]]:
    def keeps_hint(chapter: Chapter, task: Task, hint: str) -> bool:
        is_secret = task in private.get(chapter.name, ())
        return not (
            leaks.held_in(hint, secrets) or (is_secret and leaks.shows_code(hint, chapter, task))
        )

    yield from handout.assets(edition)
    lent = {each for chapter in edition.chapters for each in chapter.builds_on}
    for chapter in edition.chapters:
        yield from handout.chapter_files(chapter, keeps_hint)
        paths = [*edition.root.glob(f"targets/{chapter.name}/*")]
        if chapter.name not in private:
            paths += [chapter.solution, figures_file(chapter)]
        elif chapter.name in lent:
            yield f"lent/{chapter.name}.py", _public_solution(chapter, private[chapter.name])
        for path in (path for path in paths if path.is_file()):
            yield path.relative_to(edition.root).as_posix(), path.read_bytes()


def _public_solution(chapter: Chapter, private: list[Task]) -> bytes:
    """What a later chapter runs on: the stock solution if it is at hand, or its unchanged tasks."""
    if original := _stock_chapter(chapter):
        return reference(original).encode()
    return starter(chapter, [task.id for task in chapter.tasks if task not in private]).encode()


def _stock_chapter(chapter: Chapter) -> Chapter | None:
    same = (each for each in installed_course().chapters if each.name == chapter.name)
    return next((each for each in same if each.has_solution and not stock.is_private(each)), None)


def _leave_out_broken(
    edition: Course, public: Course, private: dict[str, list[Task]], books: dict[str, NotebookNode]
) -> list[str]:
    """A chapter that cannot run on the public solutions would blame its readers' right answers."""
    notes = []
    for chapter in edition.chapters:
        needed = [each for each in handout.needed_by(edition, chapter) if each.name in private]
        if needed and not _runs(Course(public.root), chapter):
            shutil.rmtree(public.root / "chapters" / chapter.name)
            books.pop(chapter.notebook_name, None)
            notes.append(
                f"Chapter {chapter.number} cannot run without your own solutions to "
                f"{numbered(needed)}, so it is left out of the book."
            )
        elif partial := [each for each in needed if not _stock_chapter(each)]:
            notes.append(
                f"Chapter {chapter.number} runs on {numbered(partial)}, where the book has only "
                "stand-ins for your own answers. Its checks work, but its finished game lacks "
                "whatever those answers do."
            )
    return notes


def _runs(public: Course, solved: Chapter) -> bool:
    chapter = public.chapter(solved.name)
    source = reference(solved) if solved.has_solution else starter(solved)
    fine = {"passed", "not_checked"} | (set() if solved.has_solution else {"todo"})
    try:
        with Checker(public, [chapter], timeout=PATIENCE) as checker:
            result = checker.check(chapter, source.encode())
            if not checker.no_opengl:  # the checks may never start the game
                checker.record(chapter, source.encode(), Script(seconds=1, fps=2))
    except (DojoError, WorkerStopped):
        return False
    return not result.error and all(task.status in fine for task in result.tasks)


def _drop_fenced_answers(name: str, book: NotebookNode, secrets: list[leaks.Answer]) -> list[str]:
    dropped: list[leaks.Answer] = []

    def censor(fence: re.Match[str]) -> str:
        dropped.extend(held := leaks.held_in(fence[0], secrets))
        return LEFT_OUT if held else fence[0]

    for cell in (cell for cell in book.cells if cell.cell_type == "markdown"):
        cell.source = FENCE.sub(censor, cell.source)
    return [f"A listing in {name} is the answer to {each}, and is left out." for each in dropped]


def _notebook(
    name: str,
    books: dict[str, NotebookNode],
    public: Course,
    private: dict[str, list[Task]],
    secrets: list[leaks.Answer],
) -> NotebookNode:
    book = books[name]
    chapter = next((each for each in public.chapters if each.notebook_name == name), None)
    if not chapter and (opened := stored.opened_chapter(stored.code_cells(book))):
        with contextlib.suppress(DojoError):  # that chapter is left out
            chapter = public.chapter(opened)
    is_withheld = chapter and chapter.name in private
    if is_withheld or any(leaks.held_in(text, secrets) for text in readable_texts(book)):
        return without_answers(book, chapter, secrets, books)
    for cell in (cell for cell in book.cells if cell.cell_type == "markdown"):
        cell.source = unlink(cell.source, books)
    return book


def _draw_targets(edition: Course, public: Course, on_progress: OnProgress) -> list[str]:
    """With no solution to run, a page shows a stored picture beside the reader's own."""
    chapters = [
        chapter
        for chapter in public.chapters
        if edition.chapter(chapter.name).has_solution and not chapter.has_solution
        if not (public.targets.root / chapter.name).exists()
    ]
    if not chapters:
        return []
    with Checker(public, chapters[:1]) as checker:
        if checker.no_opengl:
            return [
                f"This computer has no OpenGL, so the book has no pictures of the finished game "
                f"for a reader to compare with in {numbered(chapters)}."
            ]
    record_targets(edition, public, on_progress, chapters)
    return []
