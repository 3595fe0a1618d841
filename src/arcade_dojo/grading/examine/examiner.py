"""Give one answer a result that can count: visible checks, hidden ones, and confirmation."""

import threading
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import arcade_dojo
from arcade_dojo.checking.advice.explain import Explanation
from arcade_dojo.checking.report import ChapterResult, TaskResult
from arcade_dojo.checking.verdict import Check
from arcade_dojo.course.chapter import Chapter, Script
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.source import decode, parse
from arcade_dojo.course.starters import reference, starter, untouched_tasks
from arcade_dojo.course.storage import digest
from arcade_dojo.course.work import Work
from arcade_dojo.grading.examine import page_lacks
from arcade_dojo.grading.examine.confirmation import Probes, Results, agree
from arcade_dojo.grading.examine.hidden_checks import Failure, HiddenChecks
from arcade_dojo.workers import sandbox
from arcade_dojo.workers.checker import TIMEOUT, Checker
from arcade_dojo.workers.isolation import InBrowser, Isolation, choose
from arcade_dojo.workers.sitting import Sitting, is_the_machines_doing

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
    hidden: tuple[str, ...] = ()  # why each hidden check failed, for the instructor alone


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
        isolation: Isolation | None = None,
        on_step: Callable[[str], object] = lambda step: None,
        drop_root: bool = False,
        memory: int | None = None,
    ) -> None:
        """Starts its processes, and returns at once. `private` paths are shut to submissions."""
        refuse_ignored_checks(chapters)
        self._chapters = chapters
        self._probes = {chapter.name: Probes(chapter, str(seed)) for chapter in chapters}
        self._expected: dict[str, Results] = {}
        self._hidden: dict[str, HiddenChecks] = {}
        self._lock = threading.Lock()
        linux = sandbox.for_course(course, private, drop_root=drop_root, memory=memory)
        kinds = {Isolation.LINUX: linux, Isolation.BROWSER: InBrowser(on_step)}
        self._isolation = isolation or choose()
        confined = kinds.get(self._isolation)
        self._checker = Checker(
            course, chapters, timeout=timeout, tries=TRIES, warm=True, sandbox=confined
        )

    def __enter__(self) -> "Examiner":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._checker.close()

    @property
    def no_opengl(self) -> str:
        return self._checker.no_opengl

    @property
    def warnings(self) -> list[str]:
        """The tasks and the hidden checks whose verdict a student could fake."""
        warnings = []
        for chapter in self._chapters:
            if not chapter.has_solution:
                warnings.append(
                    f"Chapter {chapter.number} has no solution in this course, so no task of it is "
                    "confirmed. Grade with your edition, and not with what you handed out."
                )
                continue
            covered = self._probes[chapter.name].tasks
            if bare := [task.number for task in chapter.tasks if task.id not in covered]:
                warnings.append(
                    f"Chapter {chapter.number}, {_tasks(bare)}: not confirmed on unseen cases, "
                    f"because solutions/probes/{chapter.probes.name} has no probe for that. "
                    "A student could fake a pass there."
                )
            if chapter.hidden_checks.exists():
                self._reference_results(chapter)
                if unbound := self._hidden[chapter.name].unbound:
                    warnings.append(
                        f"Chapter {chapter.number}: a student could fake passing these hidden "
                        f"checks: {', '.join(unbound)}. They do more than compare a call with a "
                        "plain value, so they have to run in the student's process."
                    )
        return warnings

    def examine(self, chapter: Chapter, answer: Work | bytes) -> Examined:
        work, expected = Work.of(chapter, answer), self._reference_results(chapter)
        hidden = self._hidden.get(chapter.name)
        # The worker is given what is secret only once the words for its student are settled.
        with self._checker.checking(chapter, work) as (result, sitting):
            passed = set(result.ids("passed"))
            got = self._probes[chapter.name].run(sitting, passed & expected.keys())
            unconfirmed = {id for id in got if not agree(got[id], expected[id])}
            if unconfirmed:  # its checks are not to be believed, so nor is a stand-in that passes
                untouched = untouched_tasks(chapter, parse(decode(work.content)))
                unconfirmed |= (untouched & passed) - set(got)
            failures = hidden.failures(sitting, passed - unconfirmed) if hidden else {}
        mistakes = {task.id: task.mistake for task in result.tasks}
        mistakes |= {id: why.mistake for id, why in got.items() if isinstance(why, Explanation)}
        mistakes |= {id: failure.why.mistake for id, failure in failures.items()}
        unsettled = {id for id, mistake in mistakes.items() if is_the_machines_doing(mistake)}
        result = _failing(_failing(result, unconfirmed, UNCONFIRMED), failures, HIDDEN)
        flags = _flags(chapter, unconfirmed - unsettled, unsettled)
        flags += _constant_flags(chapter, failures)
        if self._isolation is Isolation.BROWSER:
            flags += page_lacks.flags(chapter, work, result, mistakes.values())
        return Examined(result, flags, not unsettled, _explained(chapter, failures))

    def checks(self, chapter: Chapter) -> list[Check]:
        return self._checker.checks(chapter)

    def sitting(self, chapter: Chapter, work: Work) -> Sitting:
        """For other questions about an answer, which is confined just as when it is graded."""
        return self._checker.sitting(chapter, work)

    def film(
        self, chapter: Chapter, answer: Work | bytes, script: Script, *, whole_program: bool = False
    ) -> bytes:
        """Raises WorkerStopped, which holds the frames up to the break."""
        if not whole_program:
            self._checker.rehearse_film(chapter, script)
        return self._checker.record(chapter, answer, script, whole_program=whole_program)

    def _reference_results(self, chapter: Chapter) -> Results:
        with self._lock:
            if self._checker.no_opengl:
                raise DojoError(f"Nothing was graded. {self._checker.no_opengl}")
            if chapter.name not in self._expected:
                expected = self._grade_reference(chapter) if chapter.has_solution else {}
                if chapter.hidden_checks.exists():
                    model = reference(chapter) if chapter.has_solution else starter(chapter)
                    with self.sitting(chapter, Work.of(chapter, model.encode())) as sitting:
                        self._hidden[chapter.name] = HiddenChecks(chapter, sitting)
                self._expected[chapter.name] = expected
            return self._expected[chapter.name]

    def _grade_reference(self, chapter: Chapter) -> Results:
        """If it falls short here, confined as they will be, nobody's result would mean anything."""
        work, probes = Work.of(chapter, reference(chapter).encode()), self._probes[chapter.name]
        with self._checker.checking(chapter, work) as (result, sitting):
            expected = probes.run(sitting, probes.tasks)
        if short := next((task for task in result.tasks if task.status != "passed"), None):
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
    files = [package / "search_path.py", *Path(__file__).parent.glob("*.py")]
    for layer in ("course", "stage", "checking", "workers", "web"):
        files += (path for path in (package / layer).rglob("*") if path.suffix in (".py", ".js"))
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


def _constant_flags(chapter: Chapter, failures: Mapping[str, Failure]) -> tuple[str, ...]:
    return tuple(
        f"Chapter {chapter.number}, task {chapter.task(id).number}: failed a hidden check that "
        f"uses the solution's {', '.join(failure.changed_constants)}, which this student changed. "
        "If you allow that change, give the task its points in overrides.csv."
        for id, failure in failures.items()
        if failure.changed_constants
    )


def _explained(chapter: Chapter, failures: Mapping[str, Failure]) -> tuple[str, ...]:
    return tuple(
        f"Chapter {chapter.number}, task {task.number}, {failure.check}:\n"
        + "\n".join(failure.why.sentences(task))
        for task in chapter.tasks
        if (failure := failures.get(task.id))
    )


def _tasks(numbers: Sequence[int]) -> str:
    return f"task {numbers[0]}" if len(numbers) == 1 else f"tasks {', '.join(map(str, numbers))}"
