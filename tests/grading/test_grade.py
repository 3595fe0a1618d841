import csv
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from arcade_dojo.course.progress import Progress
from arcade_dojo.course.starters import reference, starter
from tests.grading import classroom
from tests.grading.classroom import Student
from tests.kit import COURSE, FIRST, command, dojo, environment, first_with, need_sandbox

pytestmark = pytest.mark.usefixtures("opengl")
SOLVED = reference(FIRST).encode()


def grade(folder, *options, **changes):
    done = dojo("grade", "class.zip", "--out", "marks", *options, cwd=folder, **changes)
    assert done.returncode == 0, done.stderr
    results = json.loads((folder / "marks/results.json").read_bytes())
    return {student["id"]: student for student in results["students"]}


def scores(students):
    return {id: student["score"] for id, student in students.items()}


def small_class(folder, layout="canvas"):
    students = [
        Student("1", "Sample A", {"exercise.py": SOLVED}, 100, late=True),
        Student("2", "=Sample B", {"exercise.py": first_with(walk="return x, y")}, 85),
    ]
    classroom.download(folder / "class.zip", layout, students)
    return students


def finished(folder):
    return {path.name: path.stat().st_mtime_ns for path in folder.glob("marks/.cache/*.json")}


def never_ends(student):
    loops = rb"while True:\s+(pass|print)"
    return any(re.search(loops, content) for content in student.files.values())


@pytest.mark.slow
def test_a_class_of_100_gets_exactly_its_grades_in_every_layout(tmp_path):
    students = [classroom.student(number) for number in range(100)]
    for layout in classroom.LAYOUTS:  # one --out, so each distinct file is run only once
        classroom.download(tmp_path / "class.zip", layout, students)
        options = "--no-clips", "--replace", "--timeout", "3", "--due", "2026-03-02 23:59"
        found = grade(tmp_path, *options)
        assert scores(found) == {student.id: student.score for student in students}, layout
        if layout in ("canvas", "blackboard"):
            assert {id for id in found if found[id]["late"]} == {s.id for s in students if s.late}
        assert all(found[s.id]["notes"] for s in students if int(s.id) % 20 in (5, 6, 8))
        assert len(list(tmp_path.glob("marks/feedback/*"))) == 100
        # A timeout is never cached, so the endless loops are replaced once they have been graded.
        students = [
            replace(s, files={"exercise.py": SOLVED}, score=100) if never_ends(s) else s
            for s in students
        ]


def test_marks_penalty_overrides_and_gradebook(tmp_path):
    small_class(tmp_path)
    export = "Student,ID,Section,Lab (5)\nPoints Possible,,,10\nA,1,S,{}\nB,2,S,{}\nC,3,S,\n"
    (tmp_path / "export.csv").write_text(export.format("", ""))
    options = "--no-clips", "--gradebook", "export.csv", "--late-penalty", "10"
    assert scores(grade(tmp_path, *options)) == {"1": 90, "2": 85}
    uploaded = export.format("9.00", "8.50").removesuffix("C,3,S,\n")
    assert (tmp_path / "marks/gradebook.csv").read_text() == uploaded
    with (tmp_path / "marks/grades.csv").open(encoding="utf-8-sig") as file:
        assert [row["name"] for row in csv.DictReader(file)] == ["A", "B", "C"]

    typed = "id,name,score,late,comment\n1,,,no,\n2,,95,,<b>Good</b>\n9,,50,,\n"
    (tmp_path / "marks/overrides.csv").write_text(typed)
    before = finished(tmp_path)
    assert scores(grade(tmp_path, *options)) == {"1": 100, "2": 95}
    assert finished(tmp_path) == before
    assert (tmp_path / "marks/overrides.csv").read_text() == typed + "3,C,,,\n"
    assert "&lt;b&gt;Good" in (tmp_path / "marks/feedback/2.html").read_text(encoding="utf-8")
    assert "'9'" in json.loads((tmp_path / "marks/results.json").read_bytes())["warnings"][0]


@pytest.mark.slow
def test_a_changed_submission_or_check_is_graded_again(tmp_path):
    edition = tmp_path / "edition"
    for folder in ("chapters", "solutions", "assets"):
        shutil.copytree(COURSE.root / folder, edition / folder)
    students = small_class(tmp_path, "moodle")
    assert scores(grade(tmp_path, "--no-clips", "--course", edition)) == {"1": 100, "2": 85}
    with zipfile.ZipFile(tmp_path / "marks/feedback.zip") as archive:
        assert "Sample A_1_assignsubmission_file/feedback.html" in archive.namelist()

    students[1].files["exercise.py"] = starter(FIRST, ["frame_rect"]).encode() + b"ODD = 1\n"
    classroom.download(tmp_path / "class.zip", "moodle", students)
    assert scores(grade(tmp_path, "--no-clips", "--course", edition)) == {"1": 100, "2": 15}

    with (edition / "chapters" / FIRST.name / "test_exercise.py").open("a") as checks:
        checks.write('\n@pytest.mark.task("frame_rect")\ndef test_new(exercise):\n')
        checks.write('    assert "ODD" not in vars(exercise)\n')
    assert scores(grade(tmp_path, "--no-clips", "--course", edition)) == {"1": 100, "2": 0}


@pytest.mark.one_python
def test_without_opengl_nobody_is_graded(tmp_path):
    small_class(tmp_path)
    done = dojo("grade", "class.zip", "--out", "marks", cwd=tmp_path, DOJO_GRAPHICS="none")
    assert done.returncode == 2
    assert "OpenGL is not available" in done.stderr
    assert not list(tmp_path.glob("marks/**/*.*"))


def workers_in(folder):
    def works_there(process):
        try:
            return (process / "cwd").readlink().is_relative_to(folder)
        except OSError:
            return False

    return [process for process in Path("/proc").glob("[0-9]*") if works_there(process)]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it looks for stray processes in /proc")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_stopped_run_leaves_nothing_behind_and_resumes(tmp_path, stop):
    slow = "import time\ntime.sleep(0.5)\nreturn"
    students = [
        Student(str(n), "S", {"e.py": first_with(walk=f"{slow} {n}")}, 85) for n in range(6)
    ]
    classroom.download(tmp_path / "class.zip", "canvas", students)
    (scratch := tmp_path / "scratch").mkdir()
    arguments = command("grade", "class.zip", "--out", "marks", "--no-clips", "--jobs", "1")
    with subprocess.Popen(
        arguments,
        cwd=tmp_path,
        env=environment(TMPDIR=str(scratch)),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        while not (len(finished(tmp_path)) >= 2 and workers_in(scratch)):
            assert run.poll() is None
            time.sleep(0.02)
        run.send_signal(getattr(signal, stop))
    deadline = time.monotonic() + 20
    while (workers_in(scratch) or list(scratch.iterdir())) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert (workers_in(scratch), list(scratch.iterdir())) == ([], [])
    before = finished(tmp_path)
    assert 2 <= len(before) < 6
    assert set(scores(grade(tmp_path, "--no-clips")).values()) == {85}
    assert before.items() <= finished(tmp_path).items()


@pytest.mark.slow
def test_what_a_student_submits_gets_the_score_that_they_were_shown(tmp_path, workspace):
    exercise, root = workspace.exercise(FIRST), workspace.root
    uses_them = "import mine\nfrom arcade_dojo.assets import asset\nasset('mine.png')\n"
    exercise.write_bytes((starter(FIRST, ["frame_rect", "walk"]) + uses_them).encode())
    for path in (exercise.with_name("mine.py"), root / "assets/mine.png", root / "lost.png"):
        path.write_bytes(b"")
    packed, _, left_out = dojo("submit", "--chapter", "1", cwd=root).stdout.partition("Not packed")
    assert all(text in packed for text in ("30 of 100", "mine.py", "assets/mine.png"))
    assert "lost.png" in left_out
    progress = Progress(workspace)
    assert (progress.passed(FIRST), progress.is_current(FIRST)) == ({"frame_rect", "walk"}, True)
    with zipfile.ZipFile(root / "dojo-submission.zip") as archive:
        assert len(archive.namelist()) == 4
    hand_in = {"a.zip": (root / "dojo-submission.zip").read_bytes()}
    classroom.download(tmp_path / "class.zip", "canvas", [Student("1", "A", hand_in, 30)])
    student = grade(tmp_path, "--no-clips")["1"]
    assert [student[key] for key in ("score", "max_score", "notes", "flags")] == [30, 100, [], []]


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
@pytest.mark.slow
def test_the_gradescope_bundle_grades_in_gradescopes_layout(tmp_path):
    assert dojo("gradescope", "--out", "a.zip", "--chapter", "1", cwd=tmp_path).returncode == 0
    root = tmp_path / "autograder"
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert archive.getinfo("setup.sh").external_attr >> 16 & 0o111
        archive.extractall(root / "source")
    shutil.copy(root / "source/run_autograder", root)
    (root / "submission").mkdir()
    peek = f"open({str(root / 'source/arcade_dojo/_course/solutions' / FIRST.solution.name)!r})"
    (root / "submission/exercise (1).py").write_bytes(first_with(walk=peek))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["bash", root / "run_autograder"], env=environment(PATH=path), check=True)
    results = json.loads((root / "results/results.json").read_bytes())
    assert sum(test["score"] for test in results["tests"]) == 85
    assert sum(test["max_score"] for test in results["tests"]) == 100
    (failed,) = [test for test in results["tests"] if test["status"] == "failed"]
    assert (failed["number"], failed["output_format"]) == ("1.3", "text")
    need_sandbox()
    assert "PermissionError" in failed["output"]
