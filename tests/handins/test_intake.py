import json
import zipfile

import pytest

from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.starters import reference, starter
from arcade_dojo.course.zips import archives
from arcade_dojo.course.zips.writing import zipped
from arcade_dojo.handins.downloads.intake import take_in
from tests.grading import classroom
from tests.kit import COURSE, FIRST

SOLVED, STARTER = reference(FIRST).encode(), starter(FIRST).encode()
HALF = starter(FIRST, ["frame_rect", "walk"]).encode()


@pytest.fixture(params=["zip", "folder"])
def intake(request, tmp_path):
    def make(files):
        source = tmp_path / "download.zip"
        source.write_bytes(zipped(files.items()))
        if request.param == "folder":
            with zipfile.ZipFile(source) as archive:
                archive.extractall(source := tmp_path / "download")
        return take_in(source, COURSE)

    return make


def graded(result):
    return {s.id: s.answers[FIRST.name].content if s.answers else None for s in result.submissions}


@pytest.mark.parametrize(
    ("path", "id", "name"),
    [
        ("samplea_1001_55501_exercise.py", "1001", "samplea"),
        ("samplea_LATE_1001_55501_exercise-1.py", "1001", "samplea"),
        ("samplea_1001_55501_lab_2_3_final.py", "1001", "samplea"),
        ("anon_x7Kq2_55501_exercise.py", "x7Kq2", "anon"),
        ("wrapper/deeper/samplea_1001_55501_exercise.py", "1001", "samplea"),
        ("Sample A_123_assignsubmission_file/exercise.py", "123", "Sample A"),
        ("Sample A_123_assignsubmission_file_/exercise.py", "123", "Sample A"),
        ("見本 一_123_assignsubmission_file_exercise.py", "123", "見本 一"),
        ("Participant_123_assignsubmission_file/a_1_2_b.py", "123", "Participant"),
        ("Lab_1_2_sample_attempt_2026-03-02-14-05-33_exercise.py", "sample", "sample"),
        ("sample/exercise.py", "sample", "sample"),
        ("sample/lab1/Exercise.PY", "sample", "sample"),
        ("sample/src/exercise.py.txt", "sample", "sample"),
        (f"sample/chapters/{FIRST.name}/exercise.py", "sample", "sample"),
        (f"chapters/{FIRST.name}/exercise.py", "download", "download"),
    ],
)
def test_a_name_says_whose_file_it_is(intake, path, id, name):
    (submission,) = intake({path: SOLVED, "__MACOSX/._junk": b"", ".DS_Store": b""}).submissions
    assert (submission.id, submission.name) == (id, name)
    assert submission.answers[FIRST.name].content == SOLVED


@pytest.mark.parametrize("layout", classroom.LAYOUTS)
def test_every_file_is_under_a_student_or_unmatched(tmp_path, layout):
    students = [classroom.student(n) for n in range(12)]
    source = classroom.download(tmp_path / "class.zip", layout, students)
    result = take_in(source, COURSE)
    listed = [path for each in result.submissions for path in each.files]
    listed += [entry["path"] for entry in result.unmatched]
    with zipfile.ZipFile(source) as archive:
        assert set(archive.namelist()) <= set(listed)
    assert len(listed) == len(set(listed))
    assert {(s.id, s.name) for s in result.submissions if layout[0] in "mb"} <= {
        (s.id, s.name) for s in students
    }
    assert sorted(s.id for s in result.submissions) == [s.id for s in students]


def test_blackboard_user_names_may_hold_underscores_and_the_latest_attempt_counts(intake):
    result = intake(
        {
            "Lab 1_a_one_attempt_2026-03-01-10-00-00_exercise.py": SOLVED,
            "Lab 1_a_one_attempt_2026-03-02-10-00-00_exercise.py": HALF,
            "Lab 1_b_one_attempt_2026-03-02-10-00-00_exercise.py": SOLVED,
        }
    )
    assert graded(result) == {"a_one": HALF, "b_one": SOLVED}
    assert "the latest attempt counts" in result.submissions[0].notes[0]


def test_work_beats_a_starter_and_then_the_latest_upload_wins(intake):
    result = intake(
        {
            "a_1_99_exercise.py": SOLVED,
            "a_1_100_exercise-1.py": HALF,
            "b_2_10_mine.py": HALF,
            "b_2_11_exercise.py": STARTER,
            "c_3_text.html": b"<p>sorry</p>",
        }
    )
    assert graded(result) == {"1": HALF, "2": HALF, "3": None}
    assert "graded a_1_100_exercise-1.py, not a_1_99_exercise.py" in result.submissions[0].notes[0]


def test_nothing_that_came_with_a_clone_is_taken_for_an_answer(intake):
    given = {f"a/chapters/{FIRST.name}/{p.name}": p.read_bytes() for p in FIRST.folder.glob("*.py")}
    places = [f"solutions/{FIRST.name}.py", "src/x.py", ".venv/x/exercise.py", ".dojo/backups/e.py"]
    files = given | {f"a/{place}": SOLVED for place in places} | {"b/exercise.py": HALF}
    result = intake(files | {f"a/chapters/{FIRST.name}/exercise.py": STARTER})
    assert graded(result) == {"a": STARTER, "b": HALF}
    assert (result.unmatched, result.submissions[0].notes) == ([], [])


@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda c: c.name)
def test_a_chapter_is_told_from_what_the_file_defines(intake, chapter):
    (submission,) = intake({"a/ch01.py": starter(chapter).encode("utf-16")}).submissions
    assert list(submission.answers) == [chapter.name]


def test_students_may_be_zips_and_stray_files_belong_to_nobody(intake):
    mine = zipped(
        [("exercise.py", HALF), ("dojo-submission.json", json.dumps({"version": "0.9"}).encode())]
    )
    result = intake({"term/a.zip": mine, "term/b/exercise.py": SOLVED, "term/notes.docx": b""})
    assert graded(result) == {"a": HALF, "b": SOLVED}
    assert [entry["path"] for entry in result.unmatched] == ["term/notes.docx"]
    assert "Packed with Arcade Dojo 0.9" in result.submissions[0].notes[0]


def test_a_student_with_an_empty_folder_is_not_lost(intake):
    assert graded(intake({"a/": b"", "b/exercise.py": SOLVED})) == {"a": None, "b": SOLVED}


def test_a_download_inside_a_folder_or_zip_is_opened(intake):
    inner = zipped([("a_1_10_exercise.py", HALF), ("b_2_11_exercise.py", SOLVED)])
    assert graded(intake({"submissions.zip": inner})) == {"1": HALF, "2": SOLVED}


@pytest.mark.parametrize("name", ["課題/exercise.py", "表/ソース.py", "work\\exercise.py"])
def test_a_name_from_windows_costs_no_grade(intake, name):
    result = intake({"a_1_10_work.zip": classroom.unflagged_zip({name.encode("cp932"): SOLVED})})
    assert graded(result) == {"1": SOLVED}


def nested(depth):
    return zipped([("inner.zip", nested(depth - 1))] if depth else [("exercise.py", SOLVED)])


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"junk", "not a readable zip"),
        (nested(0)[:-30], "not a readable zip"),
        (nested(0)[:200] + bytes(50) + nested(0)[250:], "damaged"),
        (nested(3), "nested past the limit"),
        (zipped([("../exercise.py", SOLVED)]), "leaves its folder"),
    ],
    ids=["junk", "cut short", "damaged", "nested", "escaping"],
)
def test_one_bad_zip_costs_only_its_student(intake, content, why):
    result = intake({"a_1_10_work.zip": content, "b_2_11_work.zip": nested(2)})
    assert graded(result) == {"1": None, "2": SOLVED}
    assert why in result.unmatched[0]["reason"]
    assert why in result.submissions[0].notes[0]


@pytest.mark.parametrize("name", ["../x.py", "/etc/x.py", "a/../../x.py", "C:/x.py", "..\\x.py"])
def test_a_download_with_a_path_that_leaves_is_refused(tmp_path, name):
    (tmp_path / "d.zip").write_bytes(zipped([("a/exercise.py", SOLVED), (name, b"")]))
    with pytest.raises(DojoError, match="leaves its folder"):
        take_in(tmp_path / "d.zip", COURSE)


@pytest.mark.parametrize(("limits", "why"), [((1, 10**9), "1 files"), ((9, 2**20), "1 MB")])
def test_a_download_past_a_limit_is_refused(tmp_path, monkeypatch, limits, why):
    monkeypatch.setattr(archives, "class_allowance", lambda: archives.Allowance(*limits))
    (tmp_path / "d.zip").write_bytes(zipped([("a/x.py", bytes(2**20)), ("b/x.py", b"x")]))
    with pytest.raises(DojoError, match=f"limit of {why}"):
        take_in(tmp_path / "d.zip", COURSE)


def test_a_link_is_not_followed(tmp_path):
    for name in "ab":
        (tmp_path / name).mkdir()
    (tmp_path / "b/exercise.py").write_bytes(HALF)
    try:
        (tmp_path / "a/exercise.py").symlink_to(FIRST.solution)
    except OSError:
        pytest.skip("this account cannot make links")
    assert graded(take_in(tmp_path, COURSE)) == {"a": None, "b": HALF}
