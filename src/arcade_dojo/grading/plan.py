"""Read and judge all that `dojo grade` was given, so that a bad call fails before any work."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.edition import Course, open_course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.grading.assignment import Settings, course_of, place_of
from arcade_dojo.grading.class_sheets import ClassSheets
from arcade_dojo.grading.counted_chapters import choose_chapters, refuse_another_edition
from arcade_dojo.grading.examine.examiner import Examiner, refuse_ignored_checks
from arcade_dojo.grading.marks import overrides
from arcade_dojo.grading.marks.lateness import second_penalty_notice
from arcade_dojo.grading.marks.marker import Marker
from arcade_dojo.grading.marks_folder import MarksFolder
from arcade_dojo.handins import history
from arcade_dojo.handins.downloads.intake import Intake, take_in, take_one, unmatched_in
from arcade_dojo.handins.downloads.layouts import BY_NAME, ONE_STUDENT
from arcade_dojo.handins.lms import canvas
from arcade_dojo.handins.projects import chapter_named
from arcade_dojo.handins.roster.class_list import ClassList
from arcade_dojo.handins.roster.names import says_nobody
from arcade_dojo.handins.roster.students import Roster, ids_of
from arcade_dojo.handins.submission import Submission
from arcade_dojo.workers.isolation import Isolation


class Plan:
    """The assignment and its class, from what was typed and what the folder remembers."""

    def __init__(
        self, settings: Settings, folder: MarksFolder, usual_course: Callable[[], Course]
    ) -> None:
        self.settings, self.folder = settings, folder
        earlier = folder.assignment
        if folder.knows_its_course:
            self.course = course_of(earlier, settings)
        else:
            self.course = open_course(settings.course) if settings.course else usual_course()
        self.remembered = earlier.options_not_in(settings)
        self.sheets = ClassSheets(settings, earlier.changed_by(settings), folder)
        self.gradebook, self.warnings = self.sheets.gradebook, list(self.sheets.warnings)
        self.assignment = replace(
            earlier.changed_by(settings),
            column=self.sheets.column,
            course=place_of(self.course),
            seed=earlier.seed or 1 + secrets.randbits(48),
        )
        runs = (folder.sheet_run, *(each.arrived for each in folder.intake.submissions))
        self._run = 1 + max(runs)
        self.sheet_run = self._run if self.sheets.is_fresh else folder.sheet_run
        self._take_in()
        on_canvas = self.intake.layout == canvas.LMS or (self.gradebook and self.gradebook.column)
        late = self.assignment.late
        self.warnings += second_penalty_notice(earlier.late, late, on_canvas=bool(on_canvas))
        self._settle_chapters()
        self._refuse_to_lose_marks()
        self._refuse_another_class()
        self.read_overrides()

    @property
    def unmatched(self) -> list[dict[str, str]]:
        """Each file that was not used, and why. Work that waits to be assigned comes first."""
        waiting = [
            {"path": each.label, "reason": each.reason, "assign": self._to_assign(each.label)}
            for each in self.unassigned
        ]
        works = [student.submission for student in self.students if student.submission]
        return waiting + self.intake.ownerless + unmatched_in(works)

    def read_overrides(self) -> tuple[overrides.Overrides, Marker]:
        path, ids = self.settings.out / overrides.NAME, ids_of(self.students)
        sheet = overrides.Overrides(path, self.chapters, ids)
        sheet.refuse_scores_typed_over({id: r.scores for id, r in self.folder.reviews.items()})
        late, has_gradebook = self.assignment.late, self.gradebook is not None
        return sheet, Marker(
            self.course, self.chapters, self.students, sheet.typed, late, has_gradebook
        )

    def examiner(
        self, chapters: Sequence[Chapter], isolation: Isolation, on_step: Callable[[str], object]
    ) -> Examiner:
        """It shuts all of the class's files to each submission."""
        it = self.assignment
        private = [self.settings.source, self.folder.path, it.gradebook, it.roster]
        private += {Path(each.source) for each in self.intake.submissions if each.source}
        return Examiner(
            self.course,
            chapters,
            seed=it.seed,
            timeout=it.timeout,
            private=list(filter(None, private)),
            isolation=isolation,
            on_step=on_step,
        )

    def _take_in(self) -> None:
        settings = self.settings
        earlier = [] if settings.replace else self.folder.intake.submissions
        new = self._read_source(self._class_list(earlier))
        self.arrivals = [replace(each, arrived=self._run) for each in new.submissions]
        everything = [*earlier, *self.arrivals]
        known = self._class_list(everything)
        roster = Roster(known, everything)
        hand_ins = history.with_arrivals(earlier, self.arrivals, roster.whose)
        for label, who in settings.assign:
            hand_ins = history.with_assignment(hand_ins, label, who and self._id_of(who, known))
        self.intake = replace(new, submissions=hand_ins)
        self.students = roster.students(hand_ins, self.sheet_run)
        self.unassigned = roster.unassigned(hand_ins)
        if self.unassigned:
            self.warnings.append(
                "Some work belongs to no student yet, and is not graded. "
                '"Files not used" has the command that gives each file to its student.'
            )

    def _class_list(self, hand_ins: Sequence[Submission]) -> ClassList:
        return ClassList(self.sheets.roster, self.gradebook, hand_ins)

    def _read_source(self, known: ClassList) -> Intake:
        settings, kept = self.settings, self.folder.intake
        if settings.source is None:
            if settings.student or settings.replace or not kept.submissions:
                raise DojoError("Name the download to grade: dojo grade submissions.zip --out DIR")
            return replace(kept, submissions=[])
        if settings.source.resolve() == self.folder.path:
            raise DojoError(f"--out needs a folder of its own, and {settings.out} is the download.")
        if settings.student:
            if settings.replace:
                raise DojoError(
                    "--replace is for a whole class, and --student for one. Choose one."
                )
            work = self._by_hand(take_one(settings.source, self.course, self.folder.store), known)
            return Intake(kept.layout or ONE_STUDENT, [work], kept.ownerless)
        people = known.people if known.people.all else None
        new = take_in(settings.source, self.course, self.folder.path, self.folder.store, people)
        if new.layout == ONE_STUDENT:
            self._refuse_work_with_no_name(new.submissions[0], known)
        if settings.replace or not kept.submissions:
            return new
        if new.layout in BY_NAME:
            return new if kept.layout in BY_NAME else replace(new, layout=kept.layout)
        if kept.layout not in (*BY_NAME, new.layout):
            raise DojoError(
                f"{settings.out} holds work from {kept.layout}, and {settings.source} is from "
                f"{new.layout}. Another assignment needs a new --out."
            )
        return new

    def _refuse_work_with_no_name(self, work: Submission, known: ClassList) -> None:
        kept = [] if self.settings.replace else self.folder.intake.submissions
        if known.people.all:
            is_named = bool(Roster(known, [work]).place(work).owners)
        else:  # the file's own name serves, unless it could be a classmate's file too
            is_again = any(each.fingerprint == work.fingerprint for each in kept)
            is_among_files = self.folder.intake.layout == ONE_STUDENT and not says_nobody(work.id)
            is_named = not kept or is_again or is_among_files
        if not is_named:
            raise DojoError(
                f"Nothing in {self.settings.source} says whose it is. Add --student ID, with that "
                "student's id, login or name."
            )

    def _by_hand(self, work: Submission, known: ClassList) -> Submission:
        if not work.answers:
            raise DojoError(f"{self.settings.source} has nothing to grade. {' '.join(work.notes)}")
        id, kept = self._id_of(self.settings.student or "", known), self.folder.intake.submissions
        student = next((s for s in Roster(known, kept).students(kept) if s.id == id), None)
        claim = replace(student.claim if student else work.claims[0], id=id)
        sent = replace(claim, lms="", late=False, attempt="", upload=0)
        answers = {name: replace(answer, claim=sent) for name, answer in work.answers.items()}
        notes = ["This work was sent straight to the instructor.", *work.notes]
        name = student.name if student else id
        return replace(work, id=id, name=name, claims=[sent], answers=answers, notes=notes)

    def _id_of(self, text: str, known: ClassList) -> str:
        """The student whom the instructor means, by id, login or name."""
        found = sorted(person.id for person in known.named(text))
        if len(found) > 1:
            raise DojoError(f"{text!r} could be {' or '.join(found)}. Give the id.")
        if found or text in self.folder.names:
            return found[0] if found else text
        if known.is_given:
            sheet = "roster" if known.has_roster else "gradebook"
            raise DojoError(f"No student in the {sheet} has the id, login or name {text!r}.")
        if self.folder.names:
            self.warnings.append(f"Nobody had the id {text!r}, so that is a new student.")
        return text

    def _to_assign(self, label: str) -> str:
        return f'dojo grade --out "{self.settings.out}" --assign "{label}=ID"'

    def _settle_chapters(self) -> None:
        settings = self.settings
        works = [student.submission for student in self.students if student.submission]
        works += [each.hand_in for each in self.unassigned]
        must_ask = not (settings.course or self.assignment.course or self.assignment.is_named)
        if must_ask:  # first, since the chapters that it has may not be in this course
            refuse_another_edition(self.course, settings, self.arrivals)
        assignment = choose_chapters(self.course, self.assignment, settings, works, self.arrivals)
        self.assignment = replace(assignment, is_named=not must_ask)
        self.chapters = [chapter_named(self.course, name) for name in self.assignment.chapters]
        refuse_ignored_checks(self.chapters)

    def _refuse_to_lose_marks(self) -> None:
        settings, folder, ids = self.settings, self.folder, ids_of(self.students)
        if settings.replace:
            return
        if not folder.intake.submissions:
            # The first release kept no hand-ins, so only the download can give their marks again.
            known = {*ids_of([s for s in self.students if s.submission])}
            known |= {each.id for each in self.arrivals}
            if lost := [name for id, name in folder.names.items() if id not in known]:
                raise DojoError(
                    f"{settings.out} has marks for {len(lost)} who are not in {settings.source}, "
                    f"such as {lost[0]}. Give the whole class's download first, or add --replace "
                    "to drop them."
                )
        for student in self.students if settings.roster and not folder.has_roster else ():
            earlier_ids = {*student.called, student.row and student.row.id}
            if student.id in folder.names and student.id not in earlier_ids:
                raise DojoError(
                    f"In {settings.out}, {student.id} is {folder.names[student.id]}, but in this "
                    "roster it may be somebody else. Grade the download into a new --out."
                )
        folder.reviews = {ids.get(id, id): review for id, review in folder.reviews.items()}

    def _refuse_another_class(self) -> None:
        named = [each for each in self.arrivals if each.id]
        if not (self.gradebook or self.sheets.roster) or len(named) < 2:
            return
        known = self._class_list(())
        roster, ids = Roster(known, named), {person.id for person in known.people.all}
        placed = [roster.place(each) for each in self.arrivals]
        people = (person for each in placed for person in (*each.owners, *each.candidates))
        if ids.isdisjoint(person.id for person in people) and not any(
            each.assigned for each in self.intake.submissions
        ):
            raise DojoError(
                f"None of these students is in {self.sheets.name}: it has no {named[0].name!r}, "
                "for one. Is it the right file for this class and this assignment?"
            )
