"""Give each student their mark, and flag what an instructor should see before it is uploaded."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from arcade_dojo.checking.report import ChapterResult
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.grading.marks.lateness import UNKNOWN, Lateness, LatePolicy, lateness_of
from arcade_dojo.grading.marks.mark import Mark, Missing, not_handed_in, tidy
from arcade_dojo.grading.marks.overrides import NAME, Override
from arcade_dojo.handins.lms import blackboard, moodle
from arcade_dojo.handins.projects import is_project, result_of, title_of
from arcade_dojo.handins.roster.students import Student
from arcade_dojo.handins.sheets import number
from arcade_dojo.handins.submission import Answer, Submission

Verdict = tuple[ChapterResult, Sequence[str]]  # what the checks found, and their flags
WORKSHEET_IS_OLDER = (
    "The worksheet is older than this work, so it cannot say whether the work was late. "
    f"Give a fresh worksheet with --gradebook, or type days_late in {NAME}."
)


@dataclass(frozen=True)
class Marker:
    course: Course
    chapters: Sequence[Chapter]
    students: Sequence[Student]
    overrides: Mapping[str, Override]
    policy: LatePolicy
    has_gradebook: bool

    def __post_init__(self) -> None:
        handed_in = {student.id for student in self.students if student.submission}
        for id, override in self.overrides.items():
            author = self._partners(id)[-1]
            is_scored = self.overrides.get(author, Override()).gives_points
            if override.same_as and author not in handed_in and not is_scored:
                raise DojoError(
                    f"In {NAME}, same_as leads from {id} to {author}, who handed in nothing. "
                    "It goes in the partner's row, and names the student who handed the work in."
                )
        self._refuse_unreadable_lateness()

    def _refuse_unreadable_lateness(self) -> None:
        """A penalty that was asked for must not quietly come to nothing."""
        statuses = [s.row.status for s in self.students if s.row and _came_by_moodle(s)]
        is_typed = any(override.sets_lateness for override in self.overrides.values())
        if not self.policy.percent(1) or not statuses or is_typed:
            return
        if not any(map(moodle.is_understood, statuses)):
            raise DojoError(
                "The late penalty cannot be applied, because the worksheet has no Status column "
                "in English or Japanese. Switch Moodle to one of those languages, and download "
                "the worksheet again. Or grade with --late-penalty 0 --late-per-day 0, type "
                f"days_late in {NAME} for each late student, and then give the penalty again."
            )

    def marks(self, verdict: Callable[[Answer], Verdict]) -> tuple[list[Mark], list[Missing]]:
        by_id = {student.id: student for student in self.students}
        followed = {self._partners(id)[-1] for id, each in self.overrides.items() if each.same_as}
        marks, missing = [], []
        for student in self.students:
            if student.unplaced and student.id in followed:
                continue  # its members have been named, and have its mark
            chain = self._partners(student.id)
            author, override = by_id[chain[-1]], self._override(chain)
            if author.submission or override.gives_points:
                team = author.team or (f"with {author.id}" if author.id in followed else "")
                marks.append(replace(self._mark(student, author, override, verdict), team=team))
            else:
                excused = student.excused or override.excused
                missing.append(
                    Missing(student.id, student.name, excused, student.row, student.aliases)
                )
        if self._download_tells_lateness():
            marks = list(map(self._with_lateness_flag, marks))
        return marks, missing

    def warnings(self, marks: Sequence[Mark]) -> list[str]:
        """About options that could not be followed, or not for everyone."""
        sources = {claim.lms for mark in marks for claim in mark.submission.claims}
        found = []
        absent = [f"{s.name} ({s.id})" for s in self.students if not (s.row or s.unplaced)]
        if self.has_gradebook and absent:
            found.append(f"The gradebook has no row for {', '.join(absent)}. Is it up to date?")
        if self.policy.due and blackboard.LMS not in sources:
            found.append(
                "--due was not used: only Blackboard says when a file came. Canvas marks late "
                "files itself, and Moodle's worksheet says how late each was."
            )
        if self.policy.percent(1) and not self._download_tells_lateness():
            remedy = {
                blackboard.LMS: "Give the deadline with --due, or type",
                moodle.LMS: "Give a fresh worksheet with --gradebook, or type",
            }.get(max(sources, default=""), "Type")
            found.append(f"The download does not say who was late. {remedy} days_late in {NAME}.")
        return found

    def _partners(self, id: str) -> list[str]:
        """The student, then whoever `same_as` names, and so on to the one whose work it is."""
        chain = [id]
        while partner := self.overrides.get(chain[-1], Override()).same_as:
            if partner in chain:
                circle = " to ".join([*chain, partner])
                raise DojoError(
                    f"In {NAME}, same_as makes a circle, from {circle}. "
                    "Leave it empty for the student who handed the work in."
                )
            chain.append(partner)
        return chain

    def _override(self, chain: list[str]) -> Override:
        """A partner shares the changes to a mark, unless their own row says otherwise."""
        shared = Override()
        for own in (self.overrides.get(id, Override()) for id in reversed(chain)):
            timing = own if own.sets_lateness else shared
            shared = replace(
                own,
                score=shared.score if own.score is None else own.score,
                adjust=own.adjust + (shared.adjust if own.score is None else 0),
                tasks={**shared.tasks, **own.tasks},
                late=timing.late,
                days_late=timing.days_late,
            )
        return shared

    def _mark(
        self,
        student: Student,
        author: Student,
        override: Override,
        verdict: Callable[[Answer], Verdict],
    ) -> Mark:
        submission = _submission_of(student, author)
        results, flags = [], list(submission.flags)
        for chapter in self.chapters:
            answer = submission.answers.get(chapter.name)
            if is_project(chapter.name):
                results.append(result_of(chapter, answer, override.tasks))
            elif answer:
                result, raised = verdict(answer)
                flags += [*raised, *self._edition_flags(chapter, answer, result)]
                results.append(result)
            else:
                results.append(not_handed_in(chapter))
        lateness = self._lateness(author, override)
        mark = Mark(submission, results, override, self.policy, lateness)
        excused = student.excused or override.excused
        mark = replace(mark, excused=excused, row=student.row, aliases=student.aliases)
        return replace(mark, flags=(*flags, *self._flags(mark, student, author)))

    def _lateness(self, author: Student, override: Override) -> Lateness:
        if override.days_late is not None or override.late is False:
            return Lateness(override.days_late or 0)
        found = UNKNOWN
        if submission := author.submission:
            answers = (submission.answers.get(chapter.name) for chapter in self.chapters)
            claims = [answer.claim for answer in answers if answer]
            if not claims or not all(claim.lms for claim in claims):
                claims = submission.claims  # work sent afterwards is no earlier than the upload
            found = lateness_of(claims, author.row.status if author.row else "", self.policy.due)
        if override.late:
            return replace(found, known=True) if found.days else Lateness(1, exact=False)
        return found

    def _download_tells_lateness(self) -> bool:
        return any(
            lateness_of([claim], student.row.status if student.row else "", self.policy.due).known
            for student in self.students
            for claim in (student.submission.claims if student.submission else ())
        )

    def _with_lateness_flag(self, mark: Mark) -> Mark:
        """Where most students' lateness is known, those whose is not stand out."""
        if mark.lateness.known or not self.policy.percent(1) or not mark.submission.answers:
            return mark
        if mark.excused or WORKSHEET_IS_OLDER in mark.flags:
            return mark
        flag = (
            f"Nothing says when this work came. Type days_late in {NAME}, or 0 if it was on time."
        )
        return replace(mark, flags=(*mark.flags, flag)) if mark.override.score is None else mark

    def _edition_flags(self, chapter: Chapter, answer: Answer, result: ChapterResult) -> list[str]:
        stamp = answer.edition or self.course.edition[chapter.name]
        stricter = self.course.stricter_since(chapter.name, stamp)
        if stricter is None:
            return [
                f"Chapter {chapter.number} was packed from another edition, whose tasks, points or "
                "checks differ. The student may have been shown another score."
            ]
        if failed := [id for id in stricter if id in result.ids("failed") and not result.error]:
            return [
                f"Chapter {chapter.number} was packed with an earlier release, and the checks of "
                f"{', '.join(failed)} have become stricter. The student may have seen them pass."
            ]
        if result.error or result.passed:
            return []
        content = answer.content
        names = (task.function.rpartition(".")[2] for task in chapter.tasks)
        if lacking := [name for name in names if name.encode() not in content]:
            return [
                f"Chapter {chapter.number} has no {', '.join(lacking)} at all, so it may be from "
                "another edition."
            ]
        return []

    def _flags(self, mark: Mark, student: Student, author: Student) -> list[str]:
        flags = []
        begun = [name for name, answer in mark.submission.answers.items() if answer.attempted]
        if mark.is_a_stray_project:
            if not mark.is_marked:
                flags.append(
                    "They handed in a game of their own and no exercise, so they have no mark. "
                    f"Type a score in {NAME}, or grade it with --project into another --out."
                )
        elif begun and not any(chapter.name in begun for chapter in self.chapters):
            titles = ", ".join(map(title_of, begun))
            flags.append(f"The only work handed in is on {titles}, which does not count.")
        own = {(result.chapter, task.id) for result in mark.checked for task in result.tasks}
        if others := [id for chapter, id in mark.override.tasks if (chapter, id) not in own]:
            flags.append(f"{others[0]} in {NAME} is a row of another project, and was not used.")
        if author is not student and student.submission:
            flags.append(f"Their own submission was not graded, because same_as names {author.id}.")
        if mark.penalty and self.policy.per_day and not mark.lateness.exact:
            flags.append(
                "This work was late, but the download does not say by how much, so it counts as "
                f"1 day. Type the real number under days_late in {NAME}."
            )
        if self._may_be_later_than_it_seems(mark, author):
            flags.append(WORKSHEET_IS_OLDER)
        flags += _score_flags(mark)
        if student.excused and self.overrides.get(student.id, Override()).gives_points:
            flags.append(
                f"The gradebook excuses this student (EX), so the points in {NAME} are not used. "
                "To give a mark, remove the EX in the LMS and export the gradebook again."
            )
        elif student.excused and not mark.override.excused:
            flags.append("The gradebook excuses this student (EX), so their work gets no mark.")
        if self.has_gradebook and student.row is None:
            no_row = "The gradebook has no row for this id, so the mark is not in gradebook.csv."
            flags.append(student.unplaced or no_row)
        return flags

    def _may_be_later_than_it_seems(self, mark: Mark, author: Student) -> bool:
        """Moodle's download has no times. Only the worksheet has, and it is a snapshot."""
        is_settled = mark.override.sets_lateness or mark.override.score is not None or mark.excused
        if is_settled or not self.policy.percent(1) or not (author.row and _came_by_moodle(author)):
            return False
        if mark.lateness.known:  # one flat penalty is the same however late the work is
            return author.is_newer_than_sheet and bool(self.policy.per_day or not mark.late)
        return moodle.is_understood(author.row.status)  # it says that nothing was handed in


def _came_by_moodle(student: Student) -> bool:
    claims = student.submission.claims if student.submission else ()
    return any(claim.lms == moodle.LMS for claim in claims)


def _score_flags(mark: Mark) -> list[str]:
    """Notice a score that may have been typed in the gradebook's units."""
    typed, out_of = mark.override.score, mark.max_score
    if mark.score > out_of:
        return [f"{NAME} makes the score {mark.score}, which is more than the full {out_of}."]
    if not typed:
        return []
    maximum = number(mark.row.maximum) if mark.row else None
    is_far_below = typed < mark.checks_gave / 2
    flag = f"{NAME} sets the score to {typed:g} out of {out_of}"
    flag += f", though the checks gave {mark.checks_gave}." if is_far_below else "."
    if maximum and typed <= maximum < out_of and (is_far_below or maximum <= out_of / 4):
        return [
            f"{flag} The gradebook gets {tidy(mark.share * maximum)} out of {maximum:g}. If you "
            f"meant {typed:g} out of {maximum:g}, type {tidy(typed / maximum * out_of)}."
        ]
    return [f"{flag} Check that you meant it out of {out_of}."] if is_far_below else []


def _submission_of(student: Student, author: Student) -> Submission:
    work = author.submission
    if work is None:
        return Submission(
            student.id, student.name, [student.claim], notes=["Nothing was handed in."]
        )
    if author is student:
        return work
    claim = student.claim
    return replace(
        work,
        id=student.id,
        name=student.name,
        claims=[claim],
        answers={name: replace(answer, claim=claim) for name, answer in work.answers.items()},
        notes=[f"Handed in by {author.name}.", *work.notes],
    )
