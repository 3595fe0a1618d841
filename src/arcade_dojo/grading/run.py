"""Grade a class from end to end: the marks' files first, then the pages, then the clips."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from functools import partial

from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.starters import reference
from arcade_dojo.course.work import Work
from arcade_dojo.grading.examine import films
from arcade_dojo.grading.examine.cache import Cache
from arcade_dojo.grading.examine.examiner import Examined, Examiner
from arcade_dojo.grading.marks import overrides
from arcade_dojo.grading.marks.class_marks import Graded
from arcade_dojo.grading.marks.mark import Mark, not_handed_in
from arcade_dojo.grading.marks.marker import Verdict
from arcade_dojo.grading.marks.stale_overrides import Review, review, withdrawn
from arcade_dojo.grading.marks_folder import GRADEBOOK, GRADES, RESULTS, RESULTS_FORMAT
from arcade_dojo.grading.plan import Plan
from arcade_dojo.grading.similarity import likeness
from arcade_dojo.handins.submission import Answer
from arcade_dojo.workers.isolation import choose

OnProgress = Callable[[str, int, int], object]
Job = Callable[[Examiner], None]
Scenes = Mapping[tuple[str, str | None], "Scene"]  # by chapter and student, as films are


@dataclass(frozen=True)
class Scene:
    """What one clip shows. With no answer, it is the target."""

    chapter: Chapter
    answer: Answer | None = None
    earlier: tuple[Answer, ...] = ()  # the student's own, to the chapters that this one builds on


class Grading:
    def __init__(self, plan: Plan, on_progress: OnProgress) -> None:
        self._plan, self._on_progress = plan, on_progress
        self._out, self._isolation = plan.folder.path, choose(plan.settings.no_sandbox)
        settings = f"{plan.assignment.seed} {plan.assignment.timeout} {self._isolation!s}"
        self._cache = Cache(self._out, plan.course, settings)
        self._verdicts: dict[str, Examined] = {}  # by cache key, so identical work is done once
        self._examiner: Examiner | None = None
        self._examiners_chapters: set[str] = set()
        self._film_warnings: list[str] = []

    def run(self) -> Graded:
        try:
            return self._grade()
        finally:
            if self._examiner:
                self._examiner.close()

    def _grade(self) -> Graded:
        plan = self._plan
        submissions = filter(None, (student.submission for student in plan.students))
        answers = (answer for each in submissions for answer in each.answers.values())
        counted = [answer for answer in answers if answer.chapter in plan.assignment.chapters]
        if self._unexamined(counted):
            self._examiner_for(set())  # which starts while the answers are compared
        blank = {chapter.name: (not_handed_in(chapter), ()) for chapter in plan.chapters}
        alike = likeness.find_in(self._graded(lambda answer: blank[answer.chapter])[0])
        self._examine("Checking", counted)
        graded = self._write_marks(alike)
        scenes = self._scenes(graded.marks)
        graded = self._write_pages(graded, alike, scenes)
        if plan.settings.clips and self._film(scenes.values()):
            graded = replace(graded, warnings=[*graded.warnings, *self._film_warnings])
            graded = self._write_pages(graded, alike, scenes)
        return graded

    def _examine(self, what: str, answers: Sequence[Answer]) -> None:
        def examine(key: str, answer: Answer, examiner: Examiner) -> None:
            chapter = self._plan.course.chapter(answer.chapter)
            examined = examiner.examine(chapter, answer.work)
            self._verdicts[key] = examined
            self._cache.keep_verdict(key, examined)

        waiting = self._unexamined(answers)
        jobs = [partial(examine, *item) for item in waiting.items()]
        total = len(set(map(self._key, answers)))
        self._do(what, jobs, total, {answer.chapter for answer in waiting.values()})

    def _unexamined(self, answers: Sequence[Answer]) -> dict[str, Answer]:
        distinct = {self._key(answer): answer for answer in answers}
        for key in distinct.keys() - self._verdicts.keys():
            if verdict := self._cache.verdict(key):
                self._verdicts[key] = verdict
        return {key: answer for key, answer in distinct.items() if key not in self._verdicts}

    def _verdict(self, answer: Answer) -> Verdict:
        examined = self._verdicts[self._key(answer)]
        return examined.result, examined.flags

    def _hidden(self, mark: Mark) -> list[str]:
        answers = filter(None, map(mark.submission.answers.get, self._counted_chapters()))
        return [why for answer in answers for why in self._verdicts[self._key(answer)].hidden]

    def _graded(
        self, verdict: Callable[[Answer], Verdict]
    ) -> tuple[Graded, overrides.Overrides, dict[str, Review]]:
        """Reads overrides.csv afresh, since it may have been edited while the checks ran."""
        plan = self._plan
        sheet, marker = plan.read_overrides()
        marks, missing = marker.marks(verdict)
        marks, reviews = review(plan.folder.reviews, marks, missing, sheet.typed)
        warnings = [*plan.warnings, *sheet.warnings, *marker.warnings(marks)]
        warnings += withdrawn(reviews, marks, missing)
        about = plan.intake.layout, str(self._isolation), warnings, plan.unmatched
        graded = Graded(plan.assignment, plan.chapters, marks, missing, *about)
        return replace(graded, has_roster=bool(plan.sheets.roster)), sheet, reviews

    def _write_marks(self, alike: Sequence[likeness.Group]) -> Graded:
        plan, fresh = self._plan, self._examiner.warnings if self._examiner else ()
        unconfirmed = self._cache.warnings(self._counted_chapters(), fresh)
        graded, sheet, reviews = self._graded(self._verdict)
        graded = replace(graded, warnings=[*graded.warnings, *unconfirmed])
        files = {GRADES: graded.grades_csv(), **plan.sheets.copies}
        if plan.gradebook:
            files[GRADEBOOK] = plan.gradebook.filled(graded.decided())
        files[overrides.NAME] = sheet.brought_up_to_date(graded.standings(), plan.folder.names)
        similar = [group.to_json() for group in alike]
        files[RESULTS] = RESULTS_FORMAT.dumps(graded.to_json() | {"similar": similar})
        plan.folder.write(plan.assignment, plan.intake, plan.sheet_run, reviews, files)
        return graded

    def _write_pages(
        self, graded: Graded, alike: Sequence[likeness.Group], scenes: Scenes
    ) -> Graded:
        from arcade_dojo.grading.reports.pages import (
            Report,  # slow to import, and the marks come first
        )

        found = {who: self._cache.film(self._film_key(scene)) for who, scene in scenes.items()}
        graded = replace(graded, films={who: film for who, film in found.items() if film})
        graded = replace(graded, hidden={m.submission.id: self._hidden(m) for m in graded.marks})
        try:
            Report(self._plan.folder.out, graded, alike).write()
        except OSError as error:
            raise DojoError(
                f"The marks are written, but the pages are not: {error.filename}: "
                f"{error.strerror}. If a program has it open, close it, and run the command again."
            ) from error
        return graded

    def _scenes(self, marks: Sequence[Mark]) -> Scenes:
        scenes: dict[tuple[str, str | None], Scene] = {}
        for chapter in self._plan.chapters:
            if chapter.has_solution:
                scenes[chapter.name, None] = Scene(chapter)
            for mark in marks:
                answers = mark.submission.answers
                if chapter.name in answers:
                    earlier = (answers[name] for name in chapter.builds_on if name in answers)
                    begun = tuple(answer for answer in earlier if answer.attempted)
                    scenes[chapter.name, mark.submission.id] = Scene(
                        chapter, answers[chapter.name], begun
                    )
        return scenes

    def _film(self, scenes: Iterable[Scene]) -> bool:
        """Film those that are not filmed yet. Return whether there were any."""

        def film(key: str, scene: Scene, examiner: Examiner) -> None:
            chapter, answer = scene.chapter, scene.answer
            work = answer.work if answer else Work.of(chapter, reference(chapter).encode())
            for earlier in scene.earlier:
                if (result := self._verdicts[self._key(earlier)].result).passed:
                    work = work.building_on(earlier.work, result.skipped_lines)
            own = self._verdicts[self._key(answer)].result if answer else None
            png, problem = films.film(examiner, chapter, work, own)
            if answer or not problem:
                self._cache.keep_film(key, png, problem)
            else:  # the target is sound, so the machine was at fault
                self._film_warnings.append(
                    f"Chapter {chapter.number}'s target could not be filmed, so the pages may "
                    f"lack their films. Run the command again. {problem}"
                )

        distinct = {self._film_key(scene): scene for scene in scenes}
        waiting = {key: scene for key, scene in distinct.items() if not self._cache.film(key)}
        earlier = [answer for scene in waiting.values() for answer in scene.earlier]
        self._examine("Grades are written. Checking earlier chapters, for the films", earlier)
        jobs = [partial(film, *item) for item in waiting.items()]
        self._do("Grades are written. Filming", jobs, len(distinct), set())
        return bool(jobs)

    def _key(self, answer: Answer) -> str:
        return self._cache.key(answer.chapter, answer.digest)

    def _film_key(self, scene: Scene) -> str:
        answers = (scene.answer, *scene.earlier) if scene.answer else ()
        # A verdict that was not settled may change, and decides whether there is a film.
        score = self._verdicts[self._key(scene.answer)].result.score if scene.answer else None
        return self._cache.key(scene.chapter.name, f"film {score} {[*map(self._key, answers)]}")

    def _do(self, what: str, jobs: Sequence[Job], total: int, chapters: set[str]) -> None:
        """Run the jobs on every core. `total` counts those that were done before, too."""
        if not jobs:
            return
        examiner = self._examiner_for(chapters)
        from arcade_dojo.grading.reports import pages

        pages.load_templates()  # while the examiner's processes start
        if examiner.no_opengl:
            raise DojoError(f"Nothing was graded. {examiner.no_opengl}")
        self._plan.folder.begin(self._plan.assignment.seed)
        self._on_progress(what, total - len(jobs), total)
        with ThreadPoolExecutor(self._plan.settings.jobs or self._isolation.jobs) as pool:
            futures = [pool.submit(job, examiner) for job in jobs]
            try:
                for count, future in enumerate(as_completed(futures), total - len(jobs) + 1):
                    future.result()
                    self._on_progress(what, count, total)
            except BaseException:
                pool.shutdown(wait=False, cancel_futures=True)
                examiner.close()  # which ends the running checks, with no verdict
                raise

    def _counted_chapters(self) -> tuple[str, ...]:
        return self._plan.assignment.chapters

    def _examiner_for(self, chapters: set[str]) -> Examiner:
        if self._examiner and chapters <= self._examiners_chapters:
            return self._examiner
        if self._examiner:
            self._examiner.close()
        self._examiners_chapters = {*self._counted_chapters(), *chapters}
        every = [*map(self._plan.course.chapter, sorted(self._examiners_chapters))]
        self._examiner = self._plan.examiner(every, self._isolation, self._show_step)
        return self._examiner

    def _show_step(self, step: str) -> None:
        self._on_progress(step, 0, 1)
