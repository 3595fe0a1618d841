"""Random terms, on every platform, against a plain model of the rules.

The model: of each chapter, a student's newest upload that any download has shown counts. Lateness
takes 10%. A group shares its work. `adjust` is added, and `score` is final.
"""

import io
import random
import zipfile
from dataclasses import dataclass, field
from datetime import datetime

import pytest

from tests.grading.office import FIFTEEN, FULL, SECOND, THIRTY, solving

pytestmark = pytest.mark.one_python

PLATFORMS = ["canvas", "moodle", "groups", "blackboard", "manaba", "classroom", "sections"]
KNOW_LATENESS = PLATFORMS[:4]
NAMES = {"1001": "Sample Ann", "1002": "Sample Bob", "1003": "見本 三", "1004": "Sample Dee"}
TEAMS = {"1001": "Red", "1002": "Red", "1003": "Blue", "1004": "Blue"}
WORKS = [(1, FULL, 100), (1, THIRTY, 30), (1, FIFTEEN, 15), (2, solving(chapter=SECOND), 100)]
DUE = 6  # the last day that is on time


@dataclass(frozen=True)
class Upload:
    day: int
    chapter: int
    content: bytes = field(repr=False)
    points: int


@dataclass(frozen=True)
class Download:
    day: int
    uploads: dict  # by student or group


def path_of(platform, who, upload):
    name, late = NAMES.get(who), "LATE_" * (upload.day > DUE)
    return {
        "canvas": f"s{who}_{late}{who}_{500 + upload.day}_exercise.py",
        "moodle": f"{name}_{who}_assignsubmission_file/exercise.py",
        "groups": f"{who}_{1001 + (who == 'Red') * 2}_assignsubmission_file/exercise.py",
        "blackboard": f"Lab_{who}_attempt_2026-03-{upload.day:02}-12-00-00_exercise.py",
        "manaba": f"{who}@u{who}@exercise.py",
        "classroom": f"exercise - {name}.py",
        "sections": f"Day {who[-1] > '2'}/{name}/exercise.py",
    }[platform]


def zip_of(platform, download, is_dated):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for who, upload in download.uploads.items():
            date = (2026, 3, download.day, 12, 0, 0) if is_dated else (1980, 1, 1, 0, 0, 0)
            archive.writestr(zipfile.ZipInfo(path_of(platform, who, upload), date), upload.content)
    return file.getvalue()


def worksheet(uploads, owner):
    def status(id):
        if (upload := uploads.get(owner(id))) is None:
            return "No submission,"
        return f"Submitted for grading{' - 1 hour late' * (upload.day > DUE)},March {upload.day}"

    rows = (f"Participant {id},{name},{status(id)},{TEAMS[id]},,10" for id, name in NAMES.items())
    head = "Identifier,Full name,Status,Last modified (submission),Group,Grade,Maximum Grade"
    return "\n".join([head, *rows])


def model(platform, seen, override):
    newest = {each.chapter: each for each in sorted(seen, key=lambda each: each.day)}
    is_late = platform in KNOW_LATENESS and any(each.day > DUE for each in newest.values())
    earned = sum(each.points for each in newest.values()) * (0.9 if is_late else 1)
    column, value = override
    return round(value if column == "score" else earned + value, 2)


def play(office, platform, rng):
    """Yield, after each run, each student's mark, the model's, and whether they were flagged."""
    owner = TEAMS.get if platform == "groups" else str
    roster = "id,name\n" + "".join(f"{id},{name}\n" for id, name in NAMES.items())
    options = {"chapters": ["1", "2"]}
    if platform in KNOW_LATENESS:
        options |= {"late_penalty": 10, "due": datetime(2026, 3, DUE, 23, 59)}
    if platform not in KNOW_LATENESS or rng.random() < 0.5:
        options["roster"] = office.file("roster.csv", roster)
    on_lms, downloads, overrides, is_dated = {}, [], {}, rng.random() < 0.5
    seen = {owner(id): set() for id in NAMES}
    for day in range(1, 11):
        who, work = owner(rng.choice(list(NAMES))), rng.choice(WORKS)
        on_lms[who] = Upload(day, *work)
        action = rng.choice(["all", "all", "one", "old", "rerun", "wait"]) if downloads else "all"
        if action == "wait":
            continue
        source = None
        if action != "rerun":
            fresh = Download(day, dict(on_lms) if action == "all" else {who: on_lms[who]})
            downloads.append(rng.choice(downloads) if action == "old" else fresh)
            name = rng.choice(["submissions.zip", "submissions.zip", "z.zip", "a (1).zip"])
            source = office.file(name, zip_of(platform, downloads[-1], is_dated))
            is_unseen = False  # only a worksheet can show that the very same file came again
            for each, upload in downloads[-1].uploads.items():
                same = {old.day for old in seen[each] if old.content == upload.content}
                is_unseen |= bool(same) and upload.day not in same
                seen[each].add(upload)
            if platform in ("moodle", "groups") and (day == 1 or rng.random() < 0.7 or is_unseen):
                known = {each: max(s, key=lambda u: u.day) for each, s in seen.items() if s}
                options["gradebook"] = office.file("sheet.csv", worksheet(known, owner))
        scores, options = office.grade(source, **options), {"chapters": ["1", "2"]}
        assert set(scores) == {id for id in NAMES if seen[owner(id)]}
        for id, score in scores.items():
            wanted = model(platform, seen[owner(id)], overrides.get(id, ("adjust", 0)))
            yield id, score, wanted, id in office.flags
        if rng.random() < 0.3:
            overrides[rng.choice(list(scores))] = rng.choice([("score", 150), ("adjust", 5)])
            cells = {"score": "{},", "adjust": ",{}"}
            rows = (f"{id},{cells[column].format(n)}\n" for id, (column, n) in overrides.items())
            office.override("id,score,adjust\n" + "".join(rows))


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize(
    "terms", [range(2), pytest.param(range(2, 12), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_each_mark_is_the_models_or_is_flagged(office, platform, terms):
    outcomes = []
    for seed in terms:
        office.out = office.folder / f"marks{seed}"
        for id, score, wanted, is_flagged in play(
            office, platform, random.Random(f"{platform}{seed}")
        ):
            assert score == wanted or is_flagged, (seed, id)
            outcomes.append(score == wanted and not is_flagged)
    assert sum(outcomes) > 0.6 * len(outcomes)  # flagging everybody would be no answer


def test_a_student_may_go_back_to_an_earlier_file(office):
    marks = [
        office.grade({"A_1_assignsubmission_file/exercise.py": content})["1"]
        for content in (FULL, THIRTY, FULL)
    ]
    assert marks == [100, 30, 100]


def test_a_downloads_name_means_nothing(office):
    for content in (FULL, WORKS[-1][1]):
        files = {"A_1_assignsubmission_file/exercise.py": content}
        scores = office.grade(office.file("submissions.zip", files), chapters=["1", "2"])
    assert (scores, office.flags) == ({"1": 200}, {})
