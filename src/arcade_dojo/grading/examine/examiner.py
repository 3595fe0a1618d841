"""Give one answer a result that can count: visible checks, hidden ones, and confirmation."""

import threading
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import arcade_dojo
from arcade_dojo.checking.advice.explain import Explanation
from arcade_dojo.checking.report import ChapterResult, TaskResult
from arcade_dojo.course.chapter import Chapter, Script
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.source import decode, parse
from arcade_dojo.course.starters import reference, untouched_tasks
from arcade_dojo.course.storage import digest
from arcade_dojo.course.work import Work
from arcade_dojo.grading.examine.confirmation import Probes, Results, agree
from arcade_dojo.workers import sandbox
from arcade_dojo.workers.checker import TIMEOUT, Checker, is_the_machines_doing

TRIES = 2  # for a timeout or a crash, which may be the machine's doing

# All that a student hears of these. Nothing that happened in those runs is ever quoted.
HIDDEN = "Failed a hidden check"
UNCONFIRMED = "Wrong on unseen cases"
TOLD = {
    HIDDEN: (
        "This passes the checks that you can see, but not one of your instructor's own. "
        "Read the docstring again: is there a case that it asks for and your code leaves out?"
    ),
    UNCONFIRMED: (
        "This passes the checks that you can see, but did not give the right results on other "
        "cases of the same kind. Does it work for any input that the docstring allows?"
    ),
}


@dataclass(frozen=True)
class Examined:
    result: ChapterResult
    flags: tuple[str, ...] = ()  # for the instructor alone
    settled: bool = True  # False if another run might give another result


class Examiner:
    """Use it in a `with` block. Safe to share between threads."""

    def __init__(
        self,
        course: Course,
        chapters: Sequence[Chapter],
        *,
        seed: str | int,
        timeout: float = TIMEOUT,
        private: Iterable[Path] = (),
        drop_root: bool = False,
        memory: int | None = None,
    ) -> None:
        """Starts its processes, and returns at once. `private` paths are shut to submissions."""
        refuse_ignored_checks(chapters)
        self._chapters = chapters
        self._probes = {chapter.name: Probes(chapter, str(seed)) for chapter in chapters}
        self._expected: dict[str, Results] = {}
        self._lock = threading.Lock()
        confined = sandbox.for_course(course, private, drop_root=drop_root, memory=memory)

        def checker(some: Sequence[Chapter], hidden: bool) -> Checker:
            return Checker(
                course,
                some,
                timeout=timeout,
                tries=TRIES,
                warm=True,
                sandbox=confined,
                hidden=hidden,
            )

        self._visible = checker(chapters, False)
        # In processes of their own, so that code whose output is quoted never has them in reach.
        with_hidden = [chapter for chapter in chapters if chapter.hidden_checks.exists()]
        self._hidden = checker(with_hidden, True) if with_hidden else None

    def __enter__(self) -> "Examiner":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        for checker in filter(None, (self._visible, self._hidden)):
            checker.close()

    @property
    def no_opengl(self) -> str:
        return self._visible.no_opengl

    @property
    def warnings(self) -> list[str]:
        """The tasks that could be confirmed, and are not."""
        warnings = []
        for chapter in self._chapters:
            if not chapter.has_solution:
                warnings.append(
                    f"Chapter {chapter.number} has no solution in this course, so no task of it is "
                    "confirmed. Grade with your edition, and not with what you handed out."
                )
                continue
            covered = {check.task for check in self._visible.checks(chapter) if check.draws}
            covered |= set(self._probes[chapter.name].tasks)
            if bare := [task.number for task in chapter.tasks if task.id not in covered]:
                warnings.append(
                    f"Chapter {chapter.number}, {_tasks(bare)}: not confirmed on unseen cases, "
                    f"because solutions/probes/{chapter.probes.name} has no probe for that. "
                    "A student could fake a pass there."
                )
        return warnings

    def examine(self, chapter: Chapter, answer: Work | bytes) -> Examined:
        work, expected = Work.of(chapter, answer), self._reference_results(chapter)
        result, got = self._check_and_probe(chapter, work, expected)
        unsettled = {t.id for t in result.tasks if is_the_machines_doing(t.mistake)}
        unsettled |= {
            id
            for id, results in got.items()
            if isinstance(results, Explanation) and is_the_machines_doing(results.mistake)
        }
        unconfirmed = {id for id in got if not agree(got[id], expected[id])}
        if unconfirmed:  # its checks are not to be believed, so nor is a stand-in that passes them
            untouched = untouched_tasks(chapter, parse(decode(work.content)))
            unconfirmed |= (untouched & set(result.ids("passed"))) - set(got)
        result = _failing(result, unconfirmed, UNCONFIRMED)
        if self._hidden and chapter.hidden_checks.exists() and result.ids("passed"):
            hidden = self._hidden.check(chapter, work).tasks
            failed = {task.id: task for task in hidden if task.falls_short}
            at_stake = failed.keys() & set(result.ids("passed"))
            unsettled |= {id for id in at_stake if is_the_machines_doing(failed[id].mistake)}
            result = _failing(result, at_stake, HIDDEN)
        return Examined(result, _flags(chapter, unconfirmed - unsettled, unsettled), not unsettled)

    def film(
        self, chapter: Chapter, answer: Work | bytes, script: Script, *, whole_program: bool = False
    ) -> bytes:
        """Raises WorkerStopped, which holds the frames up to the break."""
        if not whole_program:
            self._visible.rehearse_film(chapter, script)
        return self._visible.record(chapter, answer, script, whole_program=whole_program)

    def _check_and_probe(
        self, chapter: Chapter, work: Work, tasks: Collection[str]
    ) -> tuple[ChapterResult, Results]:
        with self._visible.checking(chapter, work) as (result, worker):
            passed = [id for id in result.ids("passed") if id in tasks]
            return result, self._probes[chapter.name].run(self._visible, work, passed, worker)

    def _reference_results(self, chapter: Chapter) -> Results:
        with self._lock:
            if self._visible.no_opengl:
                raise DojoError(f"Nothing was graded. {self._visible.no_opengl}")
            if self._hidden and chapter.hidden_checks.exists() and not self._hidden.checks(chapter):
                raise DojoError(
                    f"{chapter.hidden_checks} has no function whose name starts `test`."
                )
            if chapter.name not in self._expected:
                self._expected[chapter.name] = (
                    self._grade_reference(chapter) if chapter.has_solution else {}
                )
            return self._expected[chapter.name]

    def _grade_reference(self, chapter: Chapter) -> Results:
        """If it falls short here, confined as they will be, nobody's result would mean anything."""
        work, probes = Work.of(chapter, reference(chapter).encode()), self._probes[chapter.name]
        with self._visible.checking(chapter, work) as (result, worker):
            tasks = list(result.tasks)
            expected = probes.run(self._visible, work, probes.tasks, worker)
        if self._hidden and chapter.hidden_checks.exists():
            tasks += self._hidden.check(chapter, work).tasks
        if short := next((task for task in tasks if task.status != "passed"), None):
            raise DojoError(
                f"Nothing was graded, because chapter {chapter.number}'s own solution fails task "
                f"{short.number} here:\n" + "\n".join(short.messages) + "\nFix the check or the "
                "solution. If `dojo check --solution` passes, the sandbox may be hiding the "
                "graphics card: set LIBGL_ALWAYS_SOFTWARE=1 and try again."
            )
        for id, results in expected.items():
            if isinstance(results, Explanation):
                raise DojoError(
                    f"Nothing was graded, because the probe `{id}` in {chapter.probes} fails on "
                    "the solution:\n" + "\n".join(results.sentences())
                )
        return expected


def refuse_ignored_checks(chapters: Iterable[Chapter]) -> None:
    for chapter in chapters:
        # An editor's backup, such as test_exercise.py~, is meant to be ignored.
        if files := [p for p in chapter.other_check_files if p.suffix.lower() in (".py", ".txt")]:
            raise DojoError(
                f"{files[0]} would be ignored. A chapter's checks go in test_exercise.py, "
                "or in test_hidden.py beside it if students are not to see them."
            )


def ingredients(course: Course, chapter: Chapter) -> str:
    """A digest of all that a result depends on, apart from the answer, the seed and the timeout."""
    package = Path(arcade_dojo.__path__[0])
    files = [
        package / "search_path.py",
        Path(__file__),
        Path(__file__).with_name("confirmation.py"),
    ]
    for layer in ("course", "stage", "checking", "workers"):
        files += (package / layer).glob("*.py")
    files += (course.root / "assets").rglob("*.*")
    files += [
        chapter.checks,
        chapter.hidden_checks,
        chapter.probes,
        *chapter.media,
        chapter.folder / "chapter.toml",
    ]
    for each in (chapter, *map(course.chapter, chapter.builds_on)):
        files += [each.solution, each.stored_starter, *each.given_files]
    present = (path for path in sorted(files) if path.is_file() and path.suffix != ".pyc")
    contents = (f"{path.name} {digest(path.read_bytes())}" for path in present)
    return digest(" ".join([chapter.name, *contents]).encode(errors="replace"))


def _failing(result: ChapterResult, ids: Collection[str], mistake: str) -> ChapterResult:
    def fail(task: TaskResult) -> TaskResult:
        return replace(task, status="failed", score=0, messages=(TOLD[mistake],), mistake=mistake)

    return replace(result, tasks=tuple(fail(t) if t.id in ids else t for t in result.tasks))


def _flags(chapter: Chapter, unconfirmed: set[str], unsettled: set[str]) -> tuple[str, ...]:
    sentences = {
        "Chapter {}, {}: passed the checks but was wrong on unseen cases, and so earns nothing. "
        "Read the code: it may fit only the visible cases, or tamper with the checks.": unconfirmed,
        "Chapter {}, {}: timed out or crashed, and did so again on a second try.": unsettled,
    }
    return tuple(
        sentence.format(chapter.number, _tasks([t.number for t in chapter.tasks if t.id in ids]))
        for sentence, ids in sentences.items()
        if ids
    )


def _tasks(numbers: Sequence[int]) -> str:
    return f"task {numbers[0]}" if len(numbers) == 1 else f"tasks {', '.join(map(str, numbers))}"
