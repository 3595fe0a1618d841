"""Turn an LMS's download into submissions. Every file is accounted for."""

import contextlib
import re
from dataclasses import dataclass, replace
from pathlib import Path

from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.zips import archives
from arcade_dojo.course.zips.archives import ARCHIVE, Entry, Refused
from arcade_dojo.handins.downloads.choose_answer import Attempts, Sorter
from arcade_dojo.handins.downloads.layouts import BY_NAME, FOLDERS, ONE_STUDENT, Layout, recognise
from arcade_dojo.handins.lms import Claim
from arcade_dojo.handins.roster.names import People
from arcade_dojo.handins.store import FileStore
from arcade_dojo.handins.submission import Submission

LONE_FILE = re.compile(r"\.(py|ipynb|txt)$", re.IGNORECASE)


@dataclass(frozen=True)
class Intake:
    layout: str
    submissions: list[Submission]
    ownerless: list[dict[str, str]]  # each file's path, and the reason

    @property
    def unmatched(self) -> list[dict[str, str]]:
        return self.ownerless + unmatched_in(self.submissions)


def take_in(
    source: Path,
    course: Course,
    leave_out: Path | None = None,
    store: FileStore | None = None,
    people: People | None = None,
) -> Intake:
    store, known = store or FileStore(), Attempts()
    with contextlib.ExitStack() as stack:
        layout = recognise(_entries(source, leave_out, stack), source.resolve().name, people)
        layout = _inside(layout, stack, people)
        hand_ins = list(layout.hand_ins.values())
        sorted_out = [_sort(each.files, course, store, known) for each in hand_ins]
    if not sorted_out:
        raise DojoError(f"There are no students' files in {source}.")
    if layout.name in (FOLDERS, ONE_STUDENT) and not people:
        _refuse_a_class_as_one_student(source, sorted_out)
    submissions = [
        replace(
            submission,
            source=str(source.resolve()),
            label=hand_in.label,
            dated=max(entry.date for _, entry in hand_in.files),
        )
        for hand_in, (submission, _) in zip(hand_ins, sorted_out, strict=True)
    ]
    submissions.sort(key=lambda submission: (submission.name.casefold(), submission.id))
    ownerless = [
        {"path": entry.path, "reason": "made by a tool" if entry.is_litter else "nobody's answer"}
        for entry in layout.ownerless
    ]
    return Intake(layout.name, submissions, ownerless)


def take_one(source: Path, course: Course, store: FileStore | None = None) -> Submission:
    """Read a file, a folder or an archive that is known to be one student's."""
    with contextlib.ExitStack() as stack:
        entries = (
            _entries(source, None, stack) if not source.is_file() else [archives.of_file(source)]
        )
        owned = [(Claim("student", "student"), entry) for entry in entries or [Entry(("",), None)]]
        return _sort(owned, course, store or FileStore(), {})[0]


def unmatched_in(submissions: list[Submission]) -> list[dict[str, str]]:
    return [
        {"path": path, "reason": reason, "student": submission.id}
        for submission in submissions
        for path, reason in submission.unmatched.items()
    ]


def _sort(
    owned: list[tuple[Claim, Entry]], course: Course, store: FileStore, known: Attempts
) -> tuple[Submission, list[str]]:
    sorter = Sorter(owned[0][0], course, store, known)
    try:
        sorter.sort(owned)
    except (DojoError, OSError):  # the course's fault or the machine's, and so everyone's
        raise
    except Exception as error:  # whatever one student's files set off, the class goes on
        why = f"The files could not be read ({type(error).__name__}), so none was graded."
        claim = owned[0][0]
        return Submission(claim.id, claim.name, [claim], notes=[why], flags=[why]), []
    return sorter.submission, sorter.rivals


def _refuse_a_class_as_one_student(
    source: Path, sorted_out: list[tuple[Submission, list[str]]]
) -> None:
    # Each folder of a download by sections holds many answers. So may one student's, but not all's.
    if all(rivals for _, rivals in sorted_out):
        answers = sorted_out[0][1]
        raise DojoError(
            f"{source} has several answers to one chapter, such as {answers[0]} and {answers[1]}, "
            "and their names do not say whose each is. Nothing was graded. Give the list of your "
            "class with --roster CSV, or put each student's files in a folder named after them. "
            "If all are one student's, add --student ID."
        )


def _inside(outer: Layout, stack: contextlib.ExitStack, people: People | None) -> Layout:
    """A lone archive may be the class's download, which must not pass for one student."""
    files = [file for hand_in in outer.hand_ins.values() for file in hand_in.files]
    files = [(claim, entry) for claim, entry in files if not entry.is_litter]
    if outer.name not in BY_NAME or len(files) != 1 or not files[0][1].is_archive:
        return outer
    claim, entry = files[0]
    is_in_a_students_folder = claim.id and claim.name != entry.parts[-1]
    with contextlib.suppress(Refused):
        entries = archives.in_archive(entry, archives.class_allowance(), stack)
        inner = recognise(entries, claim.name, people)
        is_a_class = (
            not is_in_a_students_folder
            and sum(bool(each.files[0][0].id or people) for each in inner.hand_ins.values()) > 1
        )
        if inner.name not in BY_NAME or is_a_class:
            return replace(inner, ownerless=inner.ownerless + outer.ownerless)
    return outer


def _entries(source: Path, leave_out: Path | None, stack: contextlib.ExitStack) -> list[Entry]:
    if not source.exists():
        raise DojoError(f"There is no file or folder at {source}.")
    allowance = archives.class_allowance()
    try:
        if source.is_dir():
            return archives.in_folder(source.resolve(), allowance, leave_out)
        if LONE_FILE.search(source.name):
            return [archives.of_file(source)]
        if ARCHIVE.search(source.name) and source.suffix.lower() != ".zip":
            return archives.in_archive(archives.of_file(source), allowance, stack)
        return archives.in_zip(source.open("rb", buffering=0), allowance, stack)
    except Refused as refusal:
        raise DojoError(f"{source} {refusal}. Nothing was graded.") from refusal
