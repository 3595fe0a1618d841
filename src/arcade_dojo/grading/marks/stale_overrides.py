"""Notice when an override was typed for work, or for checks, that have changed since."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from arcade_dojo.course.storage import digest
from arcade_dojo.grading.marks.mark import Mark, Missing
from arcade_dojo.grading.marks.overrides import NAME, Override


@dataclass(frozen=True)
class Seen:
    """A student's work, as a run left it for the instructor to look at."""

    work: str | None  # a digest; empty if there was none, and None if the run did not record it
    checks_gave: float
    max_score: float


@dataclass(frozen=True)
class Review:
    """What is remembered about one student from run to run."""

    name: str
    last: Seen
    scores: tuple[float, ...] = ()  # every one that overrides.csv has shown
    override: str = ""  # a digest of their row
    basis: Seen | None = None  # what they had when that row was last changed
    given: float | None = None  # the last mark that a run decided, which may have been uploaded

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> "Review":
        basis = record["basis"] and Seen(**record["basis"])
        last, scores = Seen(**record["last"]), tuple(record["scores"])
        return cls(record["name"], last, scores, record["override"], basis, record.get("given"))


def review(
    earlier: Mapping[str, Review],
    marks: Sequence[Mark],
    missing: Sequence[Missing],
    overrides: Mapping[str, Override],
) -> tuple[list[Mark], dict[str, Review]]:
    """Return the marks with a flag on each outdated override, and what to remember now."""
    reviews, flagged = dict(earlier), []
    for student in missing:
        nothing = Review(student.name, Seen("", 0, 0))
        before = earlier.get(student.id, nothing)
        reviews[student.id] = replace(nothing, scores=before.scores, given=before.given)
    for mark in marks:
        id, now = mark.submission.id, _seen(mark)
        before, override = earlier.get(id, Review("", now)), overrides.get(id)
        row = digest(repr(override).encode())[:16] if override else ""
        # A new row was typed with the last run in view, unless it brings a partner's work.
        in_view = now if override and override.same_as else before.last
        basis = before.basis if row == before.override else in_view
        scores = tuple(sorted({*before.scores, mark.score}))
        given = mark.score if mark.is_marked and not mark.excused else before.given
        basis = basis if override else None
        reviews[id] = Review(mark.submission.name, now, scores, row, basis, given)
        flag = _outdated(override, basis, now, mark.has_rubric) if override and basis else None
        flagged.append(replace(mark, flags=(*mark.flags, flag)) if flag else mark)
    return flagged, reviews


def withdrawn(
    reviews: Mapping[str, Review], marks: Sequence[Mark], missing: Sequence[Missing]
) -> list[str]:
    """Warn of each mark that may be in the LMS, and that no upload will now replace."""
    undecided = [(m.submission.id, m.row, m.excused) for m in marks if m.excused or not m.is_marked]
    undecided += [(student.id, student.row, student.excused) for student in missing]
    return [
        f"An earlier run gave {reviews[id].name} ({id}) a score of {reviews[id].given:g}, and now "
        "they have none, so gradebook.csv has no row for them. If you uploaded that score, remove "
        "it in the LMS."
        for id, row, excused in undecided
        if row and reviews[id].given is not None
        if not excused or row.identifier  # on Canvas, EX takes the score's place
    ]


def _seen(mark: Mark) -> Seen:
    answers = (mark.submission.answers.get(result.chapter) for result in mark.checked)
    work = " ".join(answer.digest for answer in answers if answer)
    return Seen(work and digest(work.encode())[:16], mark.checks_gave, mark.max_score)


def _outdated(override: Override, basis: Seen, now: Seen, has_rubric: bool) -> str | None:
    if basis.work not in (None, now.work):
        # An extension may be granted before the work comes, and a partner follows the work.
        if not override.gives_points and (not basis.work or override.same_as):
            return None
        change = "The work has changed"
    elif has_rubric:
        return None
    elif override.gives_points and now.work and replace(basis, work=now.work) != now:
        change = "The result of the checks has changed"
    else:
        return None
    gave = f"gave {basis.checks_gave} of {basis.max_score} then, and " if basis.max_score else ""
    checks = (
        "" if has_rubric else f"The checks {gave}give {now.checks_gave} of {now.max_score} now. "
    )
    return (
        f"{change} since the override in {NAME} was typed, and the override still applies. "
        f"{checks}To clear this flag, change anything in that row, such as its comment."
    )
