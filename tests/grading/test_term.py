"""Two weeks of teaching, with only the commands that the manual gives.

Week 1 is chapter 1 with a new task, `wrap`: 120 points, which Canvas scales to 12.
Week 2 is chapter 2, done in Moodle groups: 100 points, scaled to 20.
"""

import csv
import io
import json
import shlex
import shutil
import zipfile

import pytest

from arcade_dojo.course.edition import Course
from arcade_dojo.course.starters import starter, with_answers
from arcade_dojo.course.zips.writing import zipped
from tests.handins.test_choose_answer import draft, notebook
from tests.kit import COURSE, ROOT, dojo

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("opengl")]

MANUAL = "".join(
    (ROOT / f"docs/{page}.md").read_text("utf-8") for page in ("instructors", "students")
)
ONE, TWO = (chapter.name for chapter in COURSE.chapters[:2])

WRAP = '''def wrap(x: int, width: int) -> float:
    """Return where on a screen of this width x is, if the screen's two edges are joined."""
    # BEGIN SOLUTION
    return x - width * (x // width)
    # END SOLUTION


def new_game('''
TASK = """
[[tasks]]
id = "wrap"
title = "Wrap round the screen"
points = 20
placeholder = "return x"
hints = []
"""
CHECK = """

@pytest.mark.task("wrap")
def test_wrap(exercise):
    call(exercise.wrap, 700, 640).returns(60)
"""
BETTER_CHECK = "    call(exercise.wrap, 640, 640).returns(0)\n"
PROBE = "\n\ndef wrap(exercise, rng):\n    return float(exercise.wrap(rng.randrange(1200), 640))\n"
UNFAIR = "    assert isinstance(exercise.wrap(1, 640), int)\n"
HIDDEN = f"""import pytest

@pytest.mark.task("wrap")
def test_the_left_edge(exercise):
    assert exercise.wrap(-4321, 640) == 159
{UNFAIR}"""

CANVAS = """Student,ID,SIS Login ID,Section,Week 1 (501),Week 2 (502)
    Points Possible,,,,12.00,20.00
"Sample, A",1,sa,S,{},
"Sample, B",2,sb,S,{},
"Sample, C",3,sc,S,{},
"Sample, D",4,sd,S,{},
"Sample, E",5,se,S,{},
"Sample, F",6,sf,S,{},
"Sample, G",7,sg,S,,
"Sample, H",8,sh,S,EX,
"""
MOODLE = """Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 11,Sample A,Submitted for grading,Red,{},20.00
Participant 12,Sample B,Submitted for grading,Red,{},20.00
Participant 13,Sample C,Submitted for grading - 1 day 2 hours late,Blue,{},20.00
Participant 14,Sample D,Submitted for grading - 1 day 2 hours late,Blue,{},20.00
Participant 15,Sample G,No submission,Green,,20.00
"""


def run(line, folder, status=0):
    words = shlex.split(line)[1:]
    for word in (f"dojo {words[0]}", *(word for word in words if word.startswith("--"))):
        assert word in MANUAL
    done = dojo(*words, cwd=folder)
    assert done.returncode == status, done.stdout + done.stderr
    return " ".join((done.stdout + done.stderr).split())


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new) if old else text + new, encoding="utf-8")


def type_in(path, **cells_by_column):
    """Fill cells of overrides.csv by column and id, and save it as a spreadsheet would."""
    rows = list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig"))))
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        for row in rows:
            typed = {title: cells.get(row["id"]) for title, cells in cells_by_column.items()}
            writer.writerow(
                row | {title: text for title, text in typed.items() if text is not None}
            )


def marks_in(folder):
    """Each student's score, those who are flagged, and those who are missing."""
    results = json.loads((folder / "results.json").read_bytes())
    scores = {student["id"]: student["score"] for student in results["students"]}
    flagged = [student["id"] for student in results["students"] if student["flags"]]
    return scores, sorted(flagged), [student["id"] for student in results["missing"]]


@pytest.fixture
def edition(tmp_path):
    root = tmp_path / "edition"
    shutil.copytree(ROOT / "assets", root / "assets")
    (root / "solutions/probes").mkdir(parents=True)
    for name in (ONE, TWO):
        shutil.copytree(ROOT / "chapters" / name, root / "chapters" / name)
        for folder in ("solutions", "solutions/probes"):
            shutil.copy(ROOT / folder / f"{name}.py", root / folder)
    edit(root / f"solutions/{ONE}.py", "def new_game(", WRAP)
    edit(root / f"solutions/probes/{ONE}.py", "", PROBE)
    edit(root / f"chapters/{ONE}/chapter.toml", "", TASK)
    edit(root / f"chapters/{ONE}/test_exercise.py", "", CHECK)
    (root / f"chapters/{ONE}/test_hidden.py").write_text(HIDDEN)
    return Course(root)


def test_a_term(tmp_path, edition):
    first, second = edition.chapters
    a, b = tmp_path / "a", tmp_path / "b"

    def wrapping(code):
        return with_answers(first, {"wrap": code}).encode()

    # The first week is handed out, and two students begin. A has a module of their own.
    run("dojo release --course edition --chapter 1 --out week-1", tmp_path)
    for workspace in (a, b):
        shutil.copytree(tmp_path / "week-1", workspace)
    (a / f"chapters/{ONE}/edges.py").write_text("def joined(x, width):\n    return x % width\n")
    uses_it = wrapping("from edges import joined\nreturn joined(x, width)")
    (a / f"chapters/{ONE}/exercise.py").write_bytes(uses_it)
    (b / f"chapters/{ONE}/exercise.py").write_bytes(wrapping("return float(x) % width"))

    # A check is corrected, and goes out with the second week. A takes it in, and B does not.
    edit(first.checks, "", BETTER_CHECK)
    run("dojo release --course edition --chapter 1 --chapter 2 --out week-2", tmp_path)
    run("dojo update --course ../week-2", a)
    for workspace in (a, b):
        assert "120 of 120" in run("dojo submit --chapter 1", workspace)

    uploads = {
        "samplea_1_901_dojo-submission.zip": (a / "dojo-submission.zip").read_bytes(),
        "sampleb_2_902_dojo-submission.zip": (b / "dojo-submission.zip").read_bytes(),
        "samplec_LATE_3_903_exercise.py": wrapping("return x - width if x >= width else x"),
        "sampled_4_904_lab.ipynb": notebook(draft("frame_rect"), draft("walk")),
    }
    (tmp_path / "canvas.zip").write_bytes(zipped(uploads.items()))
    (tmp_path / "export.csv").write_text(CANVAS.format(*[""] * 6))
    options = "--course edition --late-per-day 10 --timeout 60 --no-clips"
    run(f"dojo grade canvas.zip --out one --gradebook export.csv --column 501 {options}", tmp_path)
    # B fails the unfair hidden check, and has the older edition. C fails the fair one, and is late.
    week = tmp_path / "one"
    assert marks_in(week) == ({"1": 120, "2": 100, "3": 90, "4": 30}, ["2", "3"], list("5678"))

    # The hidden check is mended. C was two days late, D earns 5 for a task, and E worked with A.
    edit(first.hidden_checks, UNFAIR, "")
    changes = {"days_late": {"3": 2, "6": 0}, "touches": {"4": 5}, "comment": {"4": "Well, nearly"}}
    type_in(week / "overrides.csv", **changes, same_as={"5": "1"}, adjust={"5": -10})
    assert "Sample, B (2): 100 to 120" in run("dojo grade --out one --no-clips", tmp_path)
    (tmp_path / "emailed.py").write_text(starter(first, ["advance_frame", "wrap"]), "utf-8")
    run("dojo grade emailed.py --out one --student sf --no-clips", tmp_path)
    scores = {"1": 120, "2": 120, "3": 80, "4": 35, "5": 110, "6": 40}
    assert marks_in(week) == (scores, ["2"], ["7", "8"])
    uploaded = (week / "gradebook.csv").read_text()
    grades = [line.rpartition(",")[2] for line in uploaded.splitlines()]
    assert grades == ["Week 1 (501)", "12.00", "12.00", "12.00", "8.00", "3.50", "11.00", "4.00"]
    assert "Well, nearly" in (week / "feedback/4.html").read_text(encoding="utf-8")
    assert "4321" not in (week / "feedback/3.html").read_text(encoding="utf-8")

    # In the second week each group has the number of a participant in the other.
    (a / f"chapters/{TWO}/exercise.py").write_text(with_answers(second, {}), "utf-8")
    run("dojo submit --chapter 2", a)
    uploads = {
        "Red_13_assignsubmission_file/work.zip": (a / "dojo-submission.zip").read_bytes(),
        "Blue_11_assignsubmission_file/e.py": starter(second, ["cell_uv", "flip_v"]).encode(),
    }
    (tmp_path / "moodle.zip").write_bytes(zipped(uploads.items()))
    (tmp_path / "sheet.csv").write_text(MOODLE.format(*[""] * 4))
    assert "new --out" in run("dojo grade moodle.zip --out one --gradebook sheet.csv", tmp_path, 2)
    assert (week / "gradebook.csv").read_text() == uploaded
    run(f"dojo grade moodle.zip --out two --gradebook sheet.csv {options}", tmp_path)
    week = tmp_path / "two"
    assert marks_in(week) == ({"11": 100, "12": 100, "13": 24, "14": 24}, [], ["15"])

    # D had an extension.
    type_in(week / "overrides.csv", days_late={"14": 0})
    run("dojo grade --out two", tmp_path)
    grades = [line.split(",")[2] for line in (week / "gradebook.csv").read_text().splitlines()]
    assert grades == ["Grade", "20.00", "20.00", "4.80", "6.00"]
    with zipfile.ZipFile(week / "feedback.zip") as archive:
        replies = [name.split("_")[:2] for name in archive.namelist()]
    assert replies == [[f"Sample {name}", str(id)] for id, name in enumerate("ABCD", start=11)]
