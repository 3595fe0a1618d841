"""The --out folder: what it remembers, and how its marks change all together or not at all."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from arcade_dojo.course import out_folder
from arcade_dojo.course.errors import DamagedFileError, DojoError
from arcade_dojo.course.formats import Format, Record
from arcade_dojo.course.out_folder import OutFolder
from arcade_dojo.course.storage import digest, write_whole
from arcade_dojo.grading.assignment import Assignment
from arcade_dojo.grading.marks import overrides
from arcade_dojo.grading.marks.lateness import LatePolicy
from arcade_dojo.grading.marks.mark import tidy
from arcade_dojo.grading.marks.stale_overrides import Review, Seen
from arcade_dojo.handins.downloads.intake import Intake
from arcade_dojo.handins.store import FileStore
from arcade_dojo.handins.submission import Submission

ASSIGNMENT, RESULTS = "assignment.json", "results.json"
GRADES, GRADEBOOK = "grades.csv", "gradebook.csv"
MEMORY, FILES = ".kept/class.json", ".kept/files"
EXPORT, ROSTER = ".kept/export.csv", ".kept/roster.csv"
PAGES = ("feedback.zip", "index.html")
OPENED_BY_PEOPLE = (GRADES, GRADEBOOK, overrides.NAME, "feedback.zip", "index.html")
RESERVED = (ASSIGNMENT, overrides.NAME, ".kept", ".cache", "clips", "handed-in")


def _with_labels(memory: Record) -> Record:
    """Format 1 took any folder's name for a student's id, and those students keep their marks."""
    for each in memory["hand_ins"]:
        first = next(iter(each["files"]), each["id"])
        each |= {"label": first.partition("/")[0], "had_a_mark": not each["claims"][0]["lms"]}
    return memory | {"sheet_run": 0}


RESULTS_FORMAT = Format()
ASSIGNMENT_FORMAT = Format(lambda old: old | {"roster": None, "course_was_named": False})
MEMORY_FORMAT = Format(_with_labels)


@contextlib.contextmanager
def open_marks_folder(path: Path) -> Iterator["MarksFolder"]:
    """No other run can use the folder meanwhile."""
    with out_folder.claim(path, "grade", earlier=_written_earlier, beside_others=True) as out:
        yield MarksFolder(out)


def has_unread_overrides(path: Path) -> bool:
    """Whether overrides.csv is known to differ from what the last run left."""
    left, sheet = MEMORY_FORMAT.read(path / MEMORY).get("overrides"), path / overrides.NAME
    return bool(left) and sheet.is_file() and digest(sheet.read_bytes()) != left


def _written_earlier(path: Path) -> list[str]:
    """Older releases kept no list of what they wrote, but they always used these names."""
    with contextlib.suppress(DamagedFileError, KeyError, TypeError):  # somebody else's file
        if "students" in (results := RESULTS_FORMAT.read(path / RESULTS)):
            feedback = (f"feedback/{Path(each['feedback']).name}" for each in results["students"])
            similar = path.glob(f"similar/ch*-{'[0-9a-f]' * 12}.html")
            pages = [*PAGES, *feedback, *(f"similar/{page.name}" for page in similar)]
            return [*RESERVED, RESULTS, GRADES, GRADEBOOK, *pages]
    return list(RESERVED) if (path / ".cache").is_dir() and (path / ASSIGNMENT).exists() else []


class MarksFolder:
    """Making one only reads."""

    def __init__(self, out: OutFolder) -> None:
        self.out, self.path = out, out.root.resolve()
        self.store = FileStore(self.path / FILES)
        # An instructor may copy overrides.csv in, from a folder that was damaged.
        out.require({*RESERVED, *PAGES, RESULTS, GRADES} - {overrides.NAME})
        self.refuse_open_files()
        results = RESULTS_FORMAT.read(self.path / RESULTS)
        stored = ASSIGNMENT_FORMAT.read(self.path / ASSIGNMENT)
        try:
            self._recall(results, stored, MEMORY_FORMAT.read(self.path / MEMORY))
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise DojoError(
                f"The records in {out.root} are damaged. Grade into a new --out, and copy "
                f"{overrides.NAME} there."
            ) from error

    def _recall(self, results: Any, stored: Any, memory: Any) -> None:
        students = results.get("students", [])
        self.scores: dict[str, float] = {each["id"]: each["score"] for each in students}
        unmarked = (each for each in students if each.get("excused") or each.get("marked") is False)
        self.unmarked: set[str] = {each["id"] for each in unmarked}
        self.names: dict[str, str] = {each["id"]: each["name"] for each in students}
        # A first run that was stopped has drawn the seed, and settled nothing else.
        self.assignment = Assignment.from_json(stored) if stored else _from_results(students)
        self.knows_its_course = bool(stored and self.assignment.chapters)
        hand_ins = [Submission.from_json(each, self.store) for each in memory.get("hand_ins", [])]
        layout = memory.get("layout", results.get("layout", ""))
        self.sheet_run = int(memory.get("sheet_run", 0))
        self.intake = Intake(layout, hand_ins, memory.get("ownerless", []))
        self.reviews = {each["id"]: _first_review(each) for each in students}
        self.reviews |= {id: Review.from_json(r) for id, r in memory.get("reviews", {}).items()}

    @property
    def kept_export(self) -> Path:
        # The first release kept no copy, but what it filled in is the export with grades in it.
        return self.path / (EXPORT if self.knows_its_course or not self.scores else GRADEBOOK)

    @property
    def has_roster(self) -> bool:
        return self.assignment.roster is not None

    def refuse_open_files(self) -> None:
        for path in (self.path / name for name in OPENED_BY_PEOPLE):
            try:
                path.open("r+b").close()
            except FileNotFoundError:
                continue
            except OSError as error:
                raise _held_open(path, error) from error

    def begin(self, seed: int) -> None:
        """Keep the seed, so that a run that is stopped can carry on."""
        self.out.reserve(*(name for name in RESERVED if name != overrides.NAME))
        if not (self.path / ASSIGNMENT).exists() and not self.scores:
            ASSIGNMENT_FORMAT.write(self.path / ASSIGNMENT, Assignment(seed=seed).to_json())

    def write(
        self,
        assignment: Assignment,
        intake: Intake,
        sheet_run: int,
        reviews: Mapping[str, Review],
        files: Mapping[str, bytes],
    ) -> None:
        memory = {
            "layout": intake.layout,
            "sheet_run": sheet_run,
            "ownerless": intake.ownerless,
            "hand_ins": [each.to_json() for each in intake.submissions],
            "reviews": {id: asdict(each) for id, each in reviews.items()},
            "overrides": digest(files[overrides.NAME]),
        }
        records = {
            MEMORY: MEMORY_FORMAT.dumps(memory, indent=None),
            ASSIGNMENT: ASSIGNMENT_FORMAT.dumps(assignment.to_json()),
        }
        answers = (answer for each in intake.submissions for answer in each.answers.values())
        keys = {key for answer in answers for key in answer.keys.values()}
        self.refuse_open_files()
        self.out.require(name for name in files if name.partition("/")[0] not in RESERVED)
        self.begin(assignment.seed)
        self.store.save(keys)
        self._write_together({**records, **files})
        self.store.keep_only(keys)

    def _write_together(self, files: Mapping[str, bytes]) -> None:
        replaced: dict[str, bytes | None] = {}
        try:
            for name, content in files.items():
                old = (self.path / name).read_bytes() if (self.path / name).exists() else None
                if old != content:
                    self._write(name, content)
                    replaced[name] = old
        except BaseException as error:
            for each, old in replaced.items():
                if old is None:
                    (self.path / each).unlink()
                else:
                    self._write(each, old)
            if isinstance(error, OSError):
                raise _held_open(self.path / name, error) from error
            raise

    def _write(self, name: str, content: bytes) -> None:
        if name.partition("/")[0] in RESERVED:
            write_whole(self.path / name, content)
        else:
            self.out.write(name, content)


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
