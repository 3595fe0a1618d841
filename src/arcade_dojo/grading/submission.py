"""Go through one student's files, and choose their answer to each chapter."""

import contextlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from arcade_dojo import __version__
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.edition import Course
from arcade_dojo.course.source import MAX_SOURCE_BYTES, chapter_of, decode, parse
from arcade_dojo.course.starters import attempted_tasks
from arcade_dojo.grading.archives import MAX_DEPTH, Entry, Refused, in_inner_zip, student_allowance
from arcade_dojo.grading.lms import Claim, blackboard

MANIFEST = "dojo-submission.json"
MAX_PYTHON_FILES = 200
PYTHON = re.compile(r"\.pyw?(\.txt|-\d+\.txt)?$|exercise[^.]*(\.txt)?$", re.IGNORECASE)
COPY_NUMBER = re.compile(r"(?:\((\d{1,4})\)|-(\d{1,4}))(?:\.[a-z]+)+$", re.IGNORECASE)
# In a clone or a workspace, these stand beside `chapters` and came with the course.
COURSE_FOLDERS = {"solutions", "src", "tests", "benchmarks", "notebooks", "assets", "docs", ".ci"}
COURSE_FILES = re.compile(r"(^|/)(solutions/ch\d\d_[^/]*$|src/arcade_dojo/)")
RULE = "work beats an untouched starter, then the latest upload, then the most tasks attempted"


@dataclass(frozen=True)
class Answer:
    path: str
    content: bytes
    claim: Claim
    attempted: int  # tasks whose function is no longer the starter's

    @property
    def rank(self) -> tuple[object, ...]:
        name = self.path.rpartition("/")[2].lower()
        copy = COPY_NUMBER.search(name)
        return (
            self.claim.attempt,
            self.attempted > 0,
            self.claim.upload,
            self.attempted,
            int(copy[1] or copy[2]) if copy else 0,
            name.endswith("exercise.py"),
            -self.path.count("/"),
        )


@dataclass
class Submission:
    id: str
    name: str
    claims: list[Claim]
    answers: dict[str, Answer] = field(default_factory=dict)  # by chapter
    notes: list[str] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)  # path: what became of it
    unmatched: dict[str, str] = field(default_factory=dict)  # path: why it is of no use


def sort_out(uploads: list[tuple[Claim, Entry]], course: Course) -> Submission:
    claims = [claim for claim, _ in uploads]
    submission = Submission(claims[0].id, claims[0].name, claims)
    found: dict[str, list[Answer]] = {}
    with contextlib.ExitStack() as stack:
        files = list(_unzipped(submission, uploads, stack))
        roots = {e.parts[: e.parts.index("chapters")] for _, e in files if "chapters" in e.parts}
        python = []
        for claim, entry in files:
            if folder := _course_folder(entry, roots):
                submission.files[folder] = "came with the course"
            elif _is_python(submission, claim, entry):
                python.append((claim, entry))
        # Should there be too many to read, the likeliest come first.
        python.sort(key=lambda item: "exercise" not in item[1].parts[-1].lower())
        for claim, entry in python[:MAX_PYTHON_FILES]:
            if read := _read_answer(submission, claim, entry, course):
                found.setdefault(read[0].name, []).append(read[1])
        for _, entry in python[MAX_PYTHON_FILES:]:
            submission.unmatched[entry.path] = f"past the limit of {MAX_PYTHON_FILES} Python files"
    for chapter in course.chapters:
        if chapter.name in found:
            _choose(submission, chapter, found[chapter.name])
    if not submission.answers:
        unexplained = [] if submission.notes else list(submission.unmatched.items())[:3]
        listed = (f"{_brief(path)}: {why}." for path, why in unexplained)
        submission.notes.append(" ".join(["No exercise.py was found.", *listed]))
    return submission


def _unzipped(
    submission: Submission, uploads: list[tuple[Claim, Entry]], stack: contextlib.ExitStack
) -> Iterator[tuple[Claim, Entry]]:
    allowance = student_allowance()
    waiting = [(claim, entry, 0) for claim, entry in reversed(uploads)]
    while waiting:
        claim, entry, depth = waiting.pop()
        if entry.is_litter or not entry.is_zip:
            yield claim, entry
            continue
        try:
            if depth == MAX_DEPTH:
                raise Refused(f"is nested past the limit of {MAX_DEPTH} zips")
            inner = in_inner_zip(entry, allowance, stack)
        except Refused as refusal:
            _refuse(submission, entry, refusal)
        else:
            submission.files[entry.path] = "opened"
            waiting += [(claim, each, depth + 1) for each in reversed(inner)]


def _brief(path: str) -> str:
    """The path without the student's own folder."""
    return path.split("/", 1)[-1]


def _refuse(submission: Submission, entry: Entry, refusal: Refused) -> None:
    submission.unmatched[entry.path] = f"it {refusal}"
    if len(submission.notes) < 10:
        submission.notes.append(f"{_brief(entry.path)} {refusal}, so it was not graded.")


def _course_folder(entry: Entry, roots: set[tuple[str, ...]]) -> str | None:
    for depth, part in enumerate(entry.parts[:-1]):
        if part in COURSE_FOLDERS and entry.parts[:depth] in roots:
            return "/".join(entry.parts[: depth + 1])
    return entry.path if COURSE_FILES.search(entry.path) else None


def _is_python(submission: Submission, claim: Claim, entry: Entry) -> bool:
    """Account for a file that cannot be an answer, or else say that it may be one."""
    name = entry.parts[-1]
    if entry.is_litter or not name:
        submission.files[entry.path] = "made by a tool" if name else "an empty folder"
    elif claim.is_receipt or name == MANIFEST:
        submission.files[entry.path] = "a receipt"
        with contextlib.suppress(Refused, ValueError, TypeError, KeyError, RecursionError):
            _read_receipt(submission, claim, entry)
    elif PYTHON.search(name):
        return True
    elif name == "chapter.toml":
        submission.files[entry.path] = "came with the course"
    elif name.lower().endswith(".ipynb"):
        submission.unmatched[entry.path] = "a notebook, and only exercise.py is graded"
    else:
        submission.unmatched[entry.path] = "not Python"
    return False


def _read_receipt(submission: Submission, claim: Claim, entry: Entry) -> None:
    with entry.open() as file:
        content = file.read(4096)
    if claim.is_receipt:
        submission.name = blackboard.name_on(content) or submission.name
    elif (version := str(json.loads(content)["version"])[:20]) != __version__:
        submission.notes.append(
            f"Packed with Arcade Dojo {version}, and graded with {__version__}."
        )


def _read_answer(
    submission: Submission, claim: Claim, entry: Entry, course: Course
) -> tuple[Chapter, Answer] | None:
    try:
        with entry.open() as file:
            content = file.read(MAX_SOURCE_BYTES + 1)
    except Refused as refusal:
        _refuse(submission, entry, refusal)
        return None
    name = entry.parts[-1]
    given = name != "exercise.py" and name in course.given_names
    # A given module may happen to share a name or two with the tasks.
    chapter = chapter_of(content, course.chapters, at_least=3 if given else 1)
    if chapter is None:
        if given:
            submission.files[entry.path] = "came with the course"
        else:
            submission.unmatched[entry.path] = "Python, but it defines none of the course's tasks"
        return None
    try:
        attempted = len(attempted_tasks(chapter, parse(decode(content))))
    except SyntaxError:
        attempted = 1  # someone has been at work on it
    return chapter, Answer(entry.path, content, claim, attempted)


def _choose(submission: Submission, chapter: Chapter, answers: list[Answer]) -> None:
    best = submission.answers[chapter.name] = max(answers, key=lambda answer: answer.rank)
    for answer in answers:
        submission.files[answer.path] = f"passed over for chapter {chapter.number}"
    submission.files[best.path] = f"the answer to chapter {chapter.number}"
    if others := [_brief(answer.path) for answer in answers if answer.content != best.content]:
        rule = "the latest attempt counts" if best.claim.attempt else RULE
        submission.notes.append(
            f"Chapter {chapter.number}: graded {_brief(best.path)}, "
            f"not {', '.join(others[:3])}: {rule}."
        )
