"""Go through one student's files, and choose their answer to each chapter."""

import contextlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from arcade_dojo import __version__
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.edition import Course
from arcade_dojo.course.source import MAX_SOURCE_BYTES, chapter_of, decode, parse
from arcade_dojo.course.starters import untouched_tasks
from arcade_dojo.course.storage import digest
from arcade_dojo.course.work import Work
from arcade_dojo.course.zips.archives import Entry, Refused, student_allowance
from arcade_dojo.handins.downloads import notebook_answers
from arcade_dojo.handins.downloads.find_project import find_project
from arcade_dojo.handins.downloads.own_files import Companions, imported_by, workspace_of
from arcade_dojo.handins.downloads.uploads import Upload, unpack
from arcade_dojo.handins.lms import Claim, blackboard
from arcade_dojo.handins.store import FileStore
from arcade_dojo.handins.submission import Answer, Submission
from arcade_dojo.handins.submission_zip import FORMAT, MANIFEST

MAX_PYTHON_FILES = 200
MAX_NOTEBOOKS = 20
MAX_REMARKS = 20
PYTHON = re.compile(r"\.pyw?(\.txt|-\d+\.txt)?$|exercise[^.]*(\.txt)?$", re.IGNORECASE)
CLOSED_ARCHIVE = re.compile(r"\.(7z|rar|gz|bz2|xz|zst|zipx|dmg)$", re.IGNORECASE)
# In a clone or a workspace, these stand beside `chapters` and came with the course.
COURSE_FOLDERS = {
    *("solutions", "starters", "src", "tests", "benchmarks"),
    *("notebooks", "assets", "docs", ".ci", ".github"),
}
COURSE_FILES = re.compile(
    r"(^|/)(solutions/ch\d\d_[^/]*$|src/arcade_dojo/|ch\d\d_[^/]*/(given|figures)/)"
)
SETTINGS_FILES = re.compile(
    r"\.git.+|README\.md|pyproject\.toml|pytest\.ini|(package|release)\.json"
)
GIVEN_WITH_THE_COURSE = "came with the course"
WHAT_TO_SEND = "Hand in the zip that `dojo submit` makes, or exercise.py."
RULE = (
    "work beats an untouched starter, then the latest upload, then the file that `dojo check` "
    "checks, then the most tasks attempted"
)

Attempts = dict[tuple[str, str], int]  # how many tasks a file attempts, by chapter and digest


@dataclass(frozen=True)
class Candidate:
    """A file that may be the answer to a chapter."""

    upload: Upload
    chapter: Chapter
    content: bytes
    attempted: int
    problems: tuple[str, ...] = ()

    @property
    def is_notebook(self) -> bool:
        return self.upload.name.lower().endswith(".ipynb")

    @property
    def is_in_place(self) -> bool:
        return self.upload.entry.parts[-2:] == (self.chapter.name, "exercise.py")

    @property
    def rank(self) -> tuple[object, ...]:
        upload = self.upload
        return (
            upload.claim.attempt,
            self.attempted > 0,
            not self.is_notebook,  # whose cells are drafts
            upload.claim.upload,
            self.is_in_place,
            self.attempted,
            upload.copy_number,
            upload.name.lower() == "exercise.py",
            -len(upload.folder),
        )


class Sorter:
    """`sort` fills in `submission`. `rivals` are answers that may be by different students."""

    def __init__(self, claim: Claim, course: Course, store: FileStore, known: Attempts) -> None:
        self.submission, self.rivals = Submission(claim.id, claim.name, [claim]), list[str]()
        self._course, self._store, self._known = course, store, known
        self._allowance = student_allowance()
        self._candidates: dict[str, list[Candidate]] = defaultdict(list)
        self._stamps: dict[tuple[str, ...], dict[str, object]] = {}  # by the manifest's folder

    def sort(self, owned: list[tuple[Claim, Entry]]) -> None:
        submission = self.submission
        submission.claims = list(dict.fromkeys(claim for claim, _ in owned))
        with contextlib.ExitStack() as stack:
            unpacked = unpack(owned, self._allowance, stack)
            submission.files |= {each.entry.path: "opened" for each in unpacked.opened}
            for upload, refusal in unpacked.refused:
                self._refuse(upload, refusal)
            files = self._without_projects(unpacked.files)
            self._find_candidates(files)
            self._choose(files)
        if not submission.answers:
            unexplained = [] if submission.notes else list(submission.unmatched.items())[:3]
            listed = (f"{path.split('/', 1)[-1]}: {why}." for path, why in unexplained)
            found_none = " ".join(["No exercise or game was found.", *listed])
            submission.notes.append(f"{found_none} {WHAT_TO_SEND}")
            submission.flags = submission.flags or [found_none]

    def _without_projects(self, files: list[Upload]) -> list[Upload]:
        """A project's copies of the chapters are no answers to them."""
        found, submission = find_project(files, self._course, self._store), self.submission
        if found.answer:
            submission.answers[found.answer.chapter] = found.answer
        submission.files |= found.uses
        submission.typed = found.student
        for upload, refusal in found.refused:
            self._refuse(upload, refusal)
        for flag in found.flags:
            self._flag(flag)
        return found.rest

    def _find_candidates(self, files: list[Upload]) -> None:
        roots = {u.folder[: u.folder.index("chapters")] for u in files if "chapters" in u.folder}
        # `dojo new` puts these in a game of the student's own, and they may be the solutions.
        copies = {("techniques", f"{chapter.name[5:]}.py") for chapter in self._course.chapters}
        python, notebooks, books = [], [], []
        for upload in files:
            is_notebook = upload.name.lower().endswith(".ipynb") and not upload.entry.is_litter
            if upload.entry.parts[-2:] in copies:
                self.submission.files[upload.entry.path] = GIVEN_WITH_THE_COURSE
            elif folder := _course_folder(upload.entry, roots):
                self.submission.files[folder] = GIVEN_WITH_THE_COURSE
                books += [upload] * is_notebook
            elif is_notebook:
                notebooks.append(upload)
            elif self._may_be_python(upload):
                python.append(upload)
        # Should there be too many to read, the likeliest come first.
        python.sort(key=lambda upload: "exercise" not in upload.name.lower())
        self._read_each(python, MAX_PYTHON_FILES, "Python files")
        self._read_each(notebooks, MAX_NOTEBOOKS, "notebooks")
        if not any(each.attempted for found in self._candidates.values() for each in found):
            for upload in books[:MAX_NOTEBOOKS]:  # their drafts may never have been saved
                with contextlib.suppress(Refused):
                    self._read_notebook(upload)

    def _read_each(self, uploads: list[Upload], most: int, kind: str) -> None:
        for n, upload in enumerate(uploads):
            try:
                if n >= most:
                    raise Refused(f"is past the limit of {most} {kind}")
                self._allowance.spend()
                if kind != "notebooks":
                    self._read_python(upload)
                elif not self._read_notebook(upload):
                    self.submission.unmatched[upload.entry.path] = "a notebook with no %%task cell"
            except Refused as refusal:
                self._refuse(upload, refusal)

    def _may_be_python(self, upload: Upload) -> bool:
        """Account for a file that cannot be an answer, or else say that it may be one."""
        name, path, files = upload.name, upload.entry.path, self.submission.files
        if upload.entry.is_litter or not name:
            files[path] = "made by a tool" if name else "an empty folder"
        elif upload.claim.is_receipt or upload.first_name == MANIFEST:
            files[path] = "a receipt"
            with contextlib.suppress(Refused, ValueError, TypeError, KeyError, RecursionError):
                self._allowance.spend()
                self._read_receipt(upload)
        elif PYTHON.search(name):
            return True
        elif name == "chapter.toml":
            files[path] = GIVEN_WITH_THE_COURSE
        elif CLOSED_ARCHIVE.search(name):
            self._refuse(upload, Refused("is not a zip or a tar, and cannot be opened"))
        else:
            self.submission.unmatched[path] = "not Python"
        return False

    def _read_receipt(self, upload: Upload) -> None:
        content, submission = upload.entry.read(16_384), self.submission
        if upload.claim.is_receipt:
            name, user = blackboard.student_on(content) or (submission.name, "")
            submission.name = name
            # Where a user name has an underscore, the file's name alone leaves its start in doubt.
            overlaps = user.endswith(f"_{submission.id}") or submission.id.endswith(f"_{user}")
            if overlaps and f"_{user}_" in upload.name:
                submission.id = user
            return
        manifest = json.loads(content)
        if (version := str(manifest["version"])[:20]) != __version__:
            self._note(f"Packed with Arcade Dojo {version}, and graded with {__version__}.")
        if manifest.get("format", 1) > FORMAT.version:
            self._flag("It was packed by a newer Arcade Dojo, and may be misread. Please upgrade.")
        self._stamps[upload.folder] = stamps = dict(manifest.get("edition", {}))
        unknown = {name[:60] for name in stamps} - self._course.edition.keys()
        submission.unknown_chapters = sorted({*submission.unknown_chapters, *unknown})[:9]
        submission.typed = " ".join(str(manifest.get("student", submission.typed)).split())[:200]

    def _read_python(self, upload: Upload) -> None:
        content, chapters = upload.entry.read(MAX_SOURCE_BYTES + 1), self._course.chapters
        is_exercise = upload.first_name == "exercise.py"
        given = not is_exercise and upload.first_name in self._course.given_names
        # A given module may happen to share a name or two with the tasks.
        chapter = chapter_of(content, chapters, at_least=3 if given else 1)
        if chapter is None and is_exercise:
            chapter = next((each for each in chapters if upload.folder[-1:] == (each.name,)), None)
        if chapter:
            self._add(upload, chapter, content)
        elif given:
            self.submission.files[upload.entry.path] = GIVEN_WITH_THE_COURSE
        else:
            why = "Python, but it defines none of the course's tasks"
            self.submission.unmatched[upload.entry.path] = why

    def _read_notebook(self, upload: Upload) -> bool:
        content = upload.entry.read(notebook_answers.MAX_NOTEBOOK_BYTES + 1)
        found = notebook_answers.from_notebook(content, self._course, self._allowance)
        for each in found:
            self._add(upload, each.chapter, each.content, tuple(each.problems))
        return bool(found)

    def _add(
        self, upload: Upload, chapter: Chapter, content: bytes, problems: tuple[str, ...] = ()
    ) -> None:
        key = chapter.name, digest(content)
        if key not in self._known:
            self._known[key] = _attempted(chapter, content)
        attempted = max(self._known[key], len(problems))
        self._candidates[chapter.name].append(
            Candidate(upload, chapter, content, attempted, problems)
        )

    def _choose(self, files: list[Upload]) -> None:
        exercises = {name: _without_helpers(found) for name, found in self._candidates.items()}
        paths = {each.upload.entry.path for found in exercises.values() for each in found}
        others = [u for u in files if u.entry.path not in paths and not u.claim.is_receipt]
        others = [upload for upload in others if upload.first_name != MANIFEST]
        for name, found in self._candidates.items():
            use = f"passed over for chapter {self._course.chapter(name).number}"
            self.submission.files |= {each.upload.entry.path: use for each in found}
        for chapter in self._course.chapters:
            if chapter.name in exercises:
                best = max(exercises[chapter.name], key=lambda candidate: candidate.rank)
                self._explain_choice(best, exercises[chapter.name])
                self._accept(best, others)

    def _accept(self, best: Candidate, others: list[Upload]) -> None:
        chapter, upload, submission = best.chapter, best.upload, self.submission
        companions = Companions(self._course, chapter, best.content, self._allowance)
        work = (
            companions.gather(upload, others) if best.attempted else Work.of(chapter, best.content)
        )
        for each in companions.used:
            submission.unmatched.pop(each.entry.path, None)
            submission.files[each.entry.path] = f"part of the answer to chapter {chapter.number}"
        submission.files[upload.entry.path] = f"the answer to chapter {chapter.number}"
        if best.is_notebook:
            self._note(f"Chapter {chapter.number}: graded the %%task cells of {upload.name}.")
        for each, refusal in companions.refused:
            self._refuse(each, refusal)
        for sentence in (*best.problems, *work.left_out, *_obstacles(best, work, companions.used)):
            self._note(sentence)
            self._flag(sentence)
        keys = {name: self._store.add(content) for name, content in work.files.items()}
        stamps = self._stamps.get(workspace_of(upload) or (), {}) if best.is_in_place else {}
        stamp = str(stamps.get(chapter.name, ""))[:64]
        submission.answers[chapter.name] = Answer(
            chapter.name, upload.entry.path, upload.claim, best.attempted, keys, self._store, stamp
        )

    def _explain_choice(self, best: Candidate, candidates: list[Candidate]) -> None:
        if _count_authors(begun := [each for each in candidates if each.attempted]) > 1:
            self.rivals = [each.upload.entry.path for each in begun]
        others = [each for each in candidates if each.content != best.content]
        if not others:
            return
        rule = RULE
        if all(each.upload.claim.attempt < best.upload.claim.attempt for each in others):
            rule = "the latest attempt counts"
        elif all(each.is_notebook for each in others):
            rule = "a notebook's cells are only drafts"
        names = ", ".join(each.upload.brief_path for each in others[:3])
        choice = f"Chapter {best.chapter.number}: graded {best.upload.brief_path}, not {names}"
        self._note(f"{choice}: {rule}.")
        rivals = [each for each in others if each.attempted]
        if not all(_is_resubmitted(each.upload, best.upload) for each in rivals):
            self._flag(f"{choice}. Is that the one that was meant?")

    def _refuse(self, upload: Upload, refusal: Refused) -> None:
        self.submission.unmatched[upload.entry.path] = f"it {refusal}"
        self.submission.refusals[upload.entry.path] = str(refusal)
        sentence = f"{upload.brief_path} {refusal}, so it was not graded."
        self._note(sentence)
        self._flag(sentence)

    def _note(self, sentence: str) -> None:
        _remark(self.submission.notes, sentence)

    def _flag(self, sentence: str) -> None:
        _remark(self.submission.flags, sentence)


def _obstacles(best: Candidate, work: Work, used: list[Upload]) -> Iterator[str]:
    """What may cost an answer its marks, though its code is right."""
    if len(best.content) > MAX_SOURCE_BYTES:
        limit = MAX_SOURCE_BYTES // 1024
        yield f"{best.upload.brief_path} is over the limit of {limit} kB, so it could not be run."
    code = b"".join(content for name, content in work.files.items() if name.endswith(".py"))
    for each in used:
        if each.entry.is_name_unsure and each.name.encode() not in code:
            yield (
                f"The zip does not say in which encoding the name {each.name} is, so the code may "
                "not find that file. A zip from `dojo submit` has no such trouble."
            )


def _remark(remarks: list[str], sentence: str) -> None:
    if len(remarks) < MAX_REMARKS and sentence[:1000] not in remarks:
        remarks.append(sentence[:1000])


def _course_folder(entry: Entry, roots: set[tuple[str, ...]]) -> str | None:
    for depth, part in enumerate(entry.parts[:-1]):
        if part in COURSE_FOLDERS and entry.parts[:depth] in roots:
            return "/".join(entry.parts[: depth + 1])
    is_settings = entry.parts[:-1] in roots and SETTINGS_FILES.fullmatch(entry.parts[-1])
    return entry.path if is_settings or COURSE_FILES.search(entry.path) else None


def _attempted(chapter: Chapter, content: bytes) -> int:
    try:
        source = decode(content)
        untouched = untouched_tasks(chapter, parse(source, thorough=False))
    except SyntaxError:
        return 1  # someone has been at work on it
    # A task that the file never mentions is one that a later edition added.
    touched = (task for task in chapter.tasks if task.id not in untouched)
    return sum(task.function.rpartition(".")[2] in source for task in touched)


def _without_helpers(candidates: list[Candidate]) -> list[Candidate]:
    """A task may have been moved to a module of its own, which the exercise imports."""
    if len(candidates) == 1:
        return candidates
    imported = {name for each in candidates for name in imported_by(each.content)} - {"exercise"}
    rest = [c for c in candidates if c.upload.first_name.removesuffix(".py") not in imported]
    return rest or candidates


def _is_resubmitted(earlier: Upload, later: Upload) -> bool:
    is_same_file = earlier.first_name == later.first_name
    return earlier.claim.attempt < later.claim.attempt or (
        is_same_file and earlier.claim.upload < later.claim.upload
    )


def _count_authors(candidates: list[Candidate]) -> int:
    """Copies of one file are one student's, as is all in one workspace. The rest may be many's."""
    roots = {workspace_of(each.upload) for each in candidates if each.is_in_place}

    def author(upload: Upload) -> object:
        above = (upload.folder[:depth] for depth in range(len(upload.folder)))
        return next((root for root in above if root in roots), (upload.folder, upload.first_name))

    return len({author(each.upload) for each in candidates if not each.is_notebook})
