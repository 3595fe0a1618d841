"""The --out folder: what it remembers, and how its marks change all together or not at all."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.formats import Format
from arcade_dojo.course.storage import PARTIAL, write_whole
from arcade_dojo.grading import overrides
from arcade_dojo.grading.assignment import Assignment
from arcade_dojo.grading.intake import Intake
from arcade_dojo.grading.lateness import LatePolicy
from arcade_dojo.grading.marks import tidy
from arcade_dojo.grading.reviews import Review, Seen
from arcade_dojo.grading.store import FileStore
from arcade_dojo.grading.submission import Submission

RESULTS_FORMAT, ASSIGNMENT_FORMAT, MEMORY_FORMAT = Format(), Format(), Format()
ASSIGNMENT, RESULTS = "assignment.json", "results.json"
GRADES, GRADEBOOK = "grades.csv", "gradebook.csv"
MEMORY, EXPORT, FILES = ".kept/class.json", ".kept/export.csv", ".kept/files"
OPENED_BY_PEOPLE = (GRADES, GRADEBOOK, overrides.NAME, "feedback.zip", "index.html")


class MarksFolder:
    """Making one only reads."""

    def __init__(self, path: Path) -> None:
        if path.is_file():
            raise DojoError(f"--out needs a folder of its own, and {path} is a file.")
        self.path, self.store = path.resolve(), FileStore(path.resolve() / FILES)
        results, stored, memory = (
            RESULTS_FORMAT.read(self.path / RESULTS),
            ASSIGNMENT_FORMAT.read(self.path / ASSIGNMENT),
            MEMORY_FORMAT.read(self.path / MEMORY),
        )
        is_ours = results or stored or (self.path / overrides.NAME).exists()
        if not is_ours and (taken := [*path.glob("index.html"), *path.glob("grade*.csv")]):
            raise DojoError(f"{taken[0]} would be overwritten. Choose a different --out.")
        try:
            self._recall(results, stored, memory)
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise DojoError(
                f"The records in {path} are damaged. Grade into a new --out, and copy "
                f"{overrides.NAME} there."
            ) from error

    def _recall(self, results: Any, stored: Any, memory: Any) -> None:
        students = results.get("students", [])
        self.scores: dict[str, float] = {each["id"]: each["score"] for each in students}
        self.names: dict[str, str] = {each["id"]: each["name"] for each in students}
        self.pages = {Path(each["feedback"]).name for each in students}
        # A first run that was stopped has drawn the seed, and settled nothing else.
        self.assignment = Assignment.from_json(stored) if stored else _from_results(students)
        self.knows_its_course = bool(stored and self.assignment.chapters)
        hand_ins = [Submission.from_json(each, self.store) for each in memory.get("hand_ins", [])]
        layout = memory.get("layout", results.get("layout", ""))
        self.intake = Intake(layout, hand_ins, memory.get("ownerless", []))
        self.reviews = {each["id"]: _first_review(each) for each in students}
        self.reviews |= {id: Review.from_json(r) for id, r in memory.get("reviews", {}).items()}

    def export(self, assignment: Assignment) -> Path | None:
        """The gradebook to fill in: the instructor's own file, or else the copy that was kept."""
        # The first release kept no copy, but what it filled in is the export with grades in it.
        copy = self.path / (EXPORT if self.knows_its_course or not self.scores else GRADEBOOK)
        places = (assignment.gradebook, copy)
        return next((path for path in places if path and path.is_file()), None)

    def refuse_open_files(self) -> None:
        for path in (self.path / name for name in OPENED_BY_PEOPLE):
            try:
                path.open("r+b").close()
            except FileNotFoundError:
                continue
            except OSError as error:
                raise _held_open(path, error) from error

    def begin(self, seed: int) -> None:
        """Tidy up after a run that was killed, and keep the seed for one that will be."""
        for pattern in ("", "*/", f"{FILES}/"):
            for leftover in self.path.glob(f"{pattern}.*{PARTIAL}"):
                leftover.unlink()
        if not (self.path / ASSIGNMENT).exists() and not self.scores:
            ASSIGNMENT_FORMAT.write(self.path / ASSIGNMENT, Assignment(seed=seed).to_json())

    def write(
        self,
        assignment: Assignment,
        intake: Intake,
        reviews: Mapping[str, Review],
        files: Mapping[str, bytes],
    ) -> None:
        memory = {
            "layout": intake.layout,
            "ownerless": intake.ownerless,
            "hand_ins": [each.to_json() for each in intake.submissions],
            "reviews": {id: asdict(each) for id, each in reviews.items()},
        }
        records = {
            MEMORY: MEMORY_FORMAT.dumps(memory, indent=None),
            ASSIGNMENT: ASSIGNMENT_FORMAT.dumps(assignment.to_json()),
        }
        answers = (answer for each in intake.submissions for answer in each.answers.values())
        keys = {key for answer in answers for key in answer.keys.values()}
        self.refuse_open_files()
        self.store.save(keys)
        _write_together({self.path / name: data for name, data in {**records, **files}.items()})
        self.store.keep_only(keys)

    def remove_pages_but(self, pages: Sequence[str]) -> None:
        for page in self.pages.difference(pages):
            (self.path / "feedback" / page).unlink(missing_ok=True)


def _write_together(files: Mapping[Path, bytes]) -> None:
    replaced: dict[Path, bytes | None] = {}
    try:
        for path, content in files.items():
            old = path.read_bytes() if path.exists() else None
            if old != content:
                write_whole(path, content)
                replaced[path] = old
    except BaseException as error:
        for each, old in replaced.items():
            if old is None:
                each.unlink()
            else:
                write_whole(each, old)
        if isinstance(error, OSError):
            raise _held_open(path, error) from error
        raise


def _held_open(path: Path, error: OSError) -> DojoError:
    advice = "If it is open in Excel or another program, close it, and run the same command again."
    return DojoError(
        f"{path} cannot be replaced ({error.strerror or error}), so no mark has changed."
        + f" {advice}" * isinstance(error, PermissionError)
    )


def _from_results(students: list[dict[str, Any]]) -> Assignment:
    """What can be told of an assignment from a folder that the first release wrote."""
    chapters = tuple(each["chapter"] for student in students[:1] for each in student["chapters"])
    notes = " ".join(note for student in students for note in student["notes"])
    penalty = re.search(r"Late: ([0-9.]+)% was taken", notes)
    late = LatePolicy(penalty=float(penalty[1]) if penalty else 0)
    return Assignment(chapters, late=late)


def _first_review(student: dict[str, Any]) -> Review:
    gave = student.get("checks_gave", sum(each["score"] for each in student["chapters"]))
    return Review(
        student["name"], Seen(None, tidy(gave), student["max_score"]), (student["score"],)
    )
