"""Write a marks folder's quiz: the students' pages, and the key."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from arcade_dojo.course.edition import installed_course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.grading.assignment import Settings
from arcade_dojo.grading.marks.mark import Mark, not_handed_in
from arcade_dojo.grading.marks_folder import RESULTS, RESULTS_FORMAT, open_marks_folder
from arcade_dojo.grading.plan import Plan
from arcade_dojo.grading.quiz.sheets import Passing, Sheet, fill
from arcade_dojo.grading.reports.pages import render
from arcade_dojo.handins.projects import is_project
from arcade_dojo.handins.roster.students import ids_of
from arcade_dojo.workers.isolation import choose

QUESTIONS, ANSWERS = "quiz/questions.html", "quiz/answers.html"


def write_quiz(
    settings: Settings, on_progress: Callable[[str, int, int], object] = lambda *progress: None
) -> list[Sheet]:
    """Return a sheet for each student who handed something in. No mark is changed."""
    out = settings.out
    if not (out / RESULTS).is_file():
        raise DojoError(
            f"{out} holds no marks. Give `dojo quiz` the --out folder of an earlier `dojo grade`."
        )
    with open_marks_folder(out) as folder:
        if not (folder.knows_its_course and folder.intake.submissions):
            raise DojoError(
                f"{out} does not hold the students' files. Run `dojo grade` on the download "
                "again, with the same --out, and then make the quiz."
            )
        if any(map(is_project, folder.assignment.chapters)):
            raise DojoError(
                f"{out} holds the marks for open projects. A quiz is made from a chapter's tasks."
            )
        folder.out.require([QUESTIONS, ANSWERS])
        plan = Plan(settings, folder, installed_course)
        sheets = _sheets(plan, on_progress)
        for name, template in ((QUESTIONS, "quiz_questions.html"), (ANSWERS, "quiz_answers.html")):
            folder.out.write(name, render(template, sheets=sheets, chapters=plan.chapters))
    return sheets


def _sheets(plan: Plan, on_progress: Callable[[str, int, int], object]) -> list[Sheet]:
    students = RESULTS_FORMAT.read(plan.folder.path / RESULTS)["students"]
    ids = ids_of(plan.students)  # an older release may have known a student by another
    known = {ids.get(student["id"], student["id"]): student for student in students}
    passed = {
        (id, result["chapter"]): [
            task["id"] for task in result["tasks"] if task["status"] == "passed"
        ]
        for id, student in known.items()
        for result in student["chapters"]
    }
    # The marker knows whose work stands for whom, as in a pair. Its verdicts are not needed.
    blank = {chapter.name: (not_handed_in(chapter), ()) for chapter in plan.chapters}
    marks, _ = plan.read_overrides()[1].marks(lambda answer: blank[answer.chapter])
    marks = [mark for mark in marks if mark.submission.answers and not mark.excused]
    if unknown := [mark for mark in marks if mark.submission.id not in known]:
        raise DojoError(
            f"{unknown[0].submission.name} has no mark in {plan.settings.out} yet. Run "
            f'dojo grade --out "{plan.settings.out}", and then make the quiz.'
        )

    def sheet_for(mark: Mark) -> Sheet:
        who = mark.submission
        sheet = Sheet(who.id, who.name)
        answers = [
            Passing(chapter, who.answers[chapter.name].work, passed.get((who.id, chapter.name), ()))
            for chapter in plan.chapters
            if chapter.name in who.answers
        ]
        fill(sheet, answers, examiner, plan.assignment.seed)
        return sheet

    sheets, isolation = list[Sheet](), choose(plan.settings.no_sandbox)
    with (
        ThreadPoolExecutor(isolation.jobs) as pool,
        # It closes first, so that Ctrl+C does not wait for the whole class.
        plan.examiner(plan.chapters, isolation, lambda step: on_progress(step, 0, 1)) as examiner,
    ):
        for sheet in pool.map(sheet_for, marks):
            sheets.append(sheet)
            on_progress("Writing questions", len(sheets), len(marks))
    return sheets
