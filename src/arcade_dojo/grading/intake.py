"""Turn an LMS's download into submissions. Every file is accounted for."""

import contextlib
from dataclasses import dataclass, replace
from pathlib import Path

from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.grading import archives
from arcade_dojo.grading.archives import Entry, Refused
from arcade_dojo.grading.layouts import FOLDERS, Layout, recognise
from arcade_dojo.grading.lms import Claim
from arcade_dojo.grading.submission import Submission, sort_out


@dataclass(frozen=True)
class Intake:
    layout: str
    submissions: list[Submission]
    unmatched: list[dict[str, str]]


def take_in(source: Path, course: Course, leave_out: Path | None = None) -> Intake:
    with contextlib.ExitStack() as stack:
        layout = recognise(_entries(source, leave_out, stack), source.resolve().stem)
        if layout.name == FOLDERS and len(layout.owned) == 1 and layout.owned[0][1].is_zip:
            layout = _inside(layout, stack)
        uploads: dict[str, list[tuple[Claim, Entry]]] = {}
        for claim, entry in layout.owned:
            uploads.setdefault(claim.id, []).append((claim, entry))
        submissions = [sort_out(files, course) for files in uploads.values()]
    if not submissions:
        raise DojoError(f"There are no students' files in {source}.")
    submissions.sort(key=lambda submission: (submission.name.casefold(), submission.id))
    nobodys = f"its name and place do not say whose it is (layout: {layout.name})"
    unmatched = [
        {"path": entry.path, "reason": "made by a tool" if entry.is_litter else nobodys}
        for entry in layout.ownerless
    ]
    unmatched += [
        {"path": path, "reason": reason, "student": submission.id}
        for submission in submissions
        for path, reason in submission.unmatched.items()
    ]
    return Intake(layout.name, submissions, unmatched)


def _inside(outer: Layout, stack: contextlib.ExitStack) -> Layout:
    """A lone zip may be the class's download, which must not pass for one student."""
    claim, entry = outer.owned[0]
    with contextlib.suppress(Refused):
        files = archives.in_inner_zip(entry, archives.class_allowance(), stack)
        inner = recognise([replace(e, parts=e.parts[len(entry.parts) :]) for e in files], claim.id)
        if len({claim.id for claim, _ in inner.owned}) > 1:
            return replace(inner, ownerless=inner.ownerless + outer.ownerless)
    return outer


def take_one(source: Path, course: Course) -> Submission:
    """Read a folder or a zip that is known to be one student's."""
    with contextlib.ExitStack() as stack:
        claim, entries = Claim("student", "student"), _entries(source, None, stack)
        return sort_out([(claim, entry) for entry in entries or [Entry(("",), None)]], course)


def _entries(source: Path, leave_out: Path | None, stack: contextlib.ExitStack) -> list[Entry]:
    if not source.exists():
        raise DojoError(f"There is no file or folder at {source}.")
    try:
        if source.is_dir():
            return archives.in_folder(source.resolve(), archives.class_allowance(), leave_out)
        return archives.in_zip(source.open("rb", buffering=0), archives.class_allowance(), stack)
    except Refused as refusal:
        raise DojoError(f"{source} {refusal}. Nothing was graded.") from refusal
