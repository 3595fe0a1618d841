"""What a marks folder remembers, and what it refuses."""

import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest

from arcade_dojo.checking.advice.explain import explain_crash
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.starters import starter
from arcade_dojo.course.zips.writing import zipped
from arcade_dojo.grading.marks_folder import open_marks_folder
from arcade_dojo.workers.worker import WorkerStopped
from tests.grading.office import FIFTEEN, FULL, SECOND, THIRTY, solving
from tests.kit import COURSE, FIRST, ROOT

CLASS = {"a_LATE_1_11_exercise.py": FULL, "b_2_12_exercise.py": THIRTY}
EXPORT = "Student,ID,SIS Login ID,Lab (5),Two (6)\nPoints Possible,,,10,9\nA,1,aa,{},\nB,2,bb,{},\n"
NEXT = solving(chapter=SECOND)
RELEASED = ROOT / "tests" / "released" / "marks"


def test_a_rerun_needs_no_options_and_no_download(office):
    export = office.file("export.csv", EXPORT.format("", ""))
    assert office.grade(CLASS, gradebook=export, column="Lab", late_penalty=10) == {
        "1": 90,
        "2": 30,
    }
    seed = json.loads(office.text("assignment.json"))["seed"]
    office.override("id,adjust\n2,+5\n")
    export.unlink()
    (office.folder / "class.zip").unlink()
    shutil.rmtree(office.out / ".cache")
    assert office.grade() == {"1": 90, "2": 35}
    assert office.text("gradebook.csv").splitlines()[2:] == ["A,1,aa,,9.00", "B,2,bb,,3.50"]
    assert json.loads(office.text("assignment.json"))["seed"] == seed
    assert office.grade(late_penalty=0) == {"1": 100, "2": 35}


def test_only_a_settled_verdict_is_not_asked_for_again(office):
    office.examiner.settled = False
    office.grade({"a/exercise.py": FULL, "b/exercise.py": FULL})
    office.examiner.settled = True
    office.grade()
    office.grade()
    assert len(office.examiner.examined) == 2


def test_work_on_several_chapters_stops_with_the_commands_to_type(office):
    files = CLASS | {"c_3_13_e.py": FULL, "c_3_14_next.py": NEXT}
    with pytest.raises(DojoError, match=r"(?s)chapter 2 \(begun by 1\).*dojo grade .* --chapter 2"):
        office.grade(files)
    assert not office.out.exists()
    assert (
        office.grade(files, chapters=["1"]) == office.grade(files) == {"1": 100, "2": 30, "3": 100}
    )


@pytest.mark.parametrize(
    ("files", "options"),
    [
        (CLASS, {"chapters": ["2"]}),
        (CLASS, {"chapters": ["1", "2"]}),
        ({"a_1_21_exercise.py": NEXT}, {}),
        (CLASS | {"a_1_21_next.py": NEXT, "b_2_22_next.py": NEXT}, {}),
    ],
)
def test_another_assignment_cannot_inherit_the_overrides(office, files, options):
    office.grade(CLASS)
    office.override("id,score\n2,95\n")
    before = office.snapshot()
    with pytest.raises(DojoError, match="new --out"):
        office.grade(office.file("week2.zip", files), **options)
    assert office.snapshot() == before


def test_an_edition_may_be_moved_or_corrected_but_not_swapped(office):
    edition = office.folder / "edition"
    shutil.copytree(FIRST.folder, edition / "chapters" / FIRST.name)
    shutil.copytree(FIRST.solution.parent, edition / "solutions")
    office.grade(CLASS, course=edition)
    office.override("id,score\n2,95\n")
    with pytest.raises(DojoError, match="Another edition"):
        office.grade(course=COURSE.root)
    moved = edition.rename(office.folder / "moved")
    with pytest.raises(DojoError, match="Say where it is now"):
        office.grade()
    assert (office.grade(course=moved), office.flags) == ({"1": 100, "2": 95}, {})
    table = moved / "chapters" / FIRST.name / "chapter.toml"
    table.write_bytes(table.read_bytes().replace(b"points = 15", b"points = 25", 1))
    assert office.grade() == {"1": 110, "2": 95}
    assert "gave 30 of 100 then, and give 40 of 110 now" in office.flags["2"]


def test_a_resubmission_loses_nobody_and_is_not_undone_by_the_old_download(office):
    office.grade(CLASS)
    assert office.grade(office.file("again.zip", {"b_2_20_e.py": FULL})) == {"1": 100, "2": 100}
    assert office.grade(CLASS) == {"1": 100, "2": 100}
    assert office.grade(office.file("copy.zip", CLASS)) == {"1": 100, "2": 100}
    assert office.grade(CLASS | {"b_2_30_e.py": FIFTEEN}) == {"1": 100, "2": 15}
    assert office.grade({"b_2_12_exercise.py": THIRTY}, replace=True) == {"2": 30}
    assert len(list(office.out.glob(".kept/files/*"))) == 1


def test_an_older_upload_given_later_does_not_count(office):
    office.grade({"a_1_20_exercise.py": FULL})
    assert (office.grade({"a_1_10_exercise.py": THIRTY}), office.flags) == ({"1": 100}, {})


def test_two_runs_cannot_share_a_folder(office):
    office.grade(CLASS)
    with open_marks_folder(office.out), pytest.raises(DojoError, match="Another dojo command"):
        office.grade({"c_3_13_exercise.py": FULL})
    assert list(office.grade({"c_3_13_exercise.py": FULL})) == ["1", "2", "3"]


@pytest.mark.parametrize("name", ["feedback.zip", "index.html", "grades.csv", "results.json"])
def test_a_file_of_the_instructors_is_not_overwritten(office, name):
    office.out.mkdir()
    mine = office.file(f"marks/{name}", "mine")
    with pytest.raises(DojoError, match=f"{name} was not written by"):
        office.grade(CLASS)
    assert [path.read_text() for path in office.out.iterdir()] == [mine.read_text()] == ["mine"]


def test_next_weeks_export_under_the_same_name_is_not_this_weeks(office):
    sheet = "Identifier,Full name,Grade,Maximum Grade\nParticipant {},A,,10\nParticipant {},B,,10\n"
    files = {"A_1_assignsubmission_file/e.py": FULL, "B_2_assignsubmission_file/e.py": THIRTY}
    office.grade(files, gradebook=office.file("sheet.csv", sheet.format(1, 2)))
    before = office.text("gradebook.csv")
    office.file("sheet.csv", sheet.format(2, 1))
    office.grade()
    assert (office.text("gradebook.csv"), office.flags) == (before, {})


@pytest.fixture
def second_release(office):
    with zipfile.ZipFile(ROOT / "tests/released/886071e/marks.zip") as archive:
        archive.extractall(office.folder)
    for record in office.folder.glob("*/assignment.json"):  # its export has since been deleted
        record.write_bytes(record.read_bytes().replace(b"export.csv", b"gone.csv"))
    return office


def test_a_folder_from_the_second_release_opens_whole(second_release):
    office = second_release
    (office.folder / "canvas").rename(office.out)
    scores = {each["id"]: each["score"] for each in office.results["students"]}
    assert scores == {"1": 100, "2": 27, "3": 20, "4": 100}
    assert office.grade() == office.grade(office.folder / "class.zip") == scores
    assert (list(office.flags), office.results["students"][2]["comment"]) == (["4"], "Good start")
    assert office.grade({"samplec_3_30_exercise.py": THIRTY}) == scores | {"3": 35}


def test_a_student_whom_the_second_release_marked_keeps_the_mark(second_release):
    office = second_release
    (office.folder / "folders").rename(office.out)
    assert office.grade() == {"1": 100, "visitor": 15}


def test_a_hand_in_from_the_second_release_is_of_this_edition(second_release):
    office = second_release
    office.grade(
        office.folder / "every-chapter.zip", chapters=[c.name for c in COURSE.chapters[:7]]
    )
    assert office.flags == {}


def test_an_override_is_flagged_after_a_resubmission_until_its_row_changes(office):
    office.grade(CLASS)
    office.override("id,score,comment\n2,50,\n")
    assert (office.grade(), office.flags) == ({"1": 100, "2": 50}, {})
    assert office.grade(CLASS | {"b_2_20_exercise.py": FULL})["2"] == 50
    office.grade()
    assert "gave 30 of 100 then, and give 100 of 100 now" in office.flags["2"]
    office.override("id,score,comment\n2,50,Seen\n")
    assert (office.grade()["2"], office.flags) == (50, {})


@pytest.mark.parametrize("who", ["2", "bb", "B"])
def test_work_sent_by_email_takes_one_command(office, who):
    export = office.file("export.csv", EXPORT.format("", ""))
    office.grade(CLASS, gradebook=export, column="5")
    sent = office.file("exercise.py", FULL)
    with pytest.raises(DojoError, match="Add --student"):
        office.grade(sent)
    with pytest.raises(DojoError, match="No student in the gradebook"):
        office.grade(sent, student="22")
    assert office.grade(sent, student=who) == office.grade(CLASS) == {"1": 100, "2": 100}


def test_one_emailed_file_keeps_the_other_chapters_and_its_own_helpers(office):
    files = {"a/one/exercise.py": THIRTY + b"import mine\n", "a/one/mine.py": b"", "a/two.py": NEXT}
    office.grade(files | {"b/exercise.py": FULL}, chapters=["1", "2"])
    assert office.grade(office.file("fixed.py", FULL + b"#"), student="a")["a"] == 200
    assert f"chapters/{FIRST.name}/mine.py" in office.examiner.examined[-1].files


@pytest.mark.parametrize("name", ["grades.csv", "gradebook.csv", "overrides.csv", "results.json"])
def test_a_file_held_open_is_named_and_no_mark_changes(office, monkeypatch, name):
    export = office.file("export.csv", EXPORT.format("", ""))
    office.grade(CLASS, gradebook=export, column="5")
    before, replace = office.snapshot(), os.replace

    def as_on_windows(source, target):
        if Path(target).name == name:
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", as_on_windows)
        with pytest.raises(DojoError, match=f"{name} cannot be replaced.*Excel"):
            office.grade(late_penalty=50)
    assert office.snapshot() == before
    assert office.grade(late_penalty=50)["1"] == 50


def test_what_is_typed_while_the_checks_run_is_kept(office, monkeypatch):
    office.grade(CLASS)
    examine = office.examiner.examine

    def while_typing(chapter, work):
        office.override("id,score\n1,77\n")
        return examine(chapter, work)

    monkeypatch.setattr(office.examiner, "examine", while_typing)
    assert office.grade({"c_3_13_exercise.py": FIFTEEN}) == {"1": 77, "2": 30, "3": 15}
    assert office.text("overrides.csv") == "id,score\n1,77\n2,\n3,\n"


def test_a_folder_from_the_first_release_goes_on_working(office):
    shutil.copytree(RELEASED / "out", office.out)
    with pytest.raises(DojoError, match="whole class's download first"):
        office.grade({"sampleb_2_600_exercise.py": FULL})
    assert office.grade(RELEASED / "class.zip") == {"1": 27, "2": 95}
    filled = (office.out / "gradebook.csv").read_bytes()
    assert filled == (RELEASED / "out" / "gradebook.csv").read_bytes().partition(b'"Sample, C')[0]
    assert '2,"Sample, B",95,,"Good, très bien",,,,95,100,' in office.text("overrides.csv")
    assert (list(office.flags), office.warnings) == (["2"], "")  # the stand-in passes a wrong task


def test_the_shooter_is_filmed_on_the_earlier_chapters_that_pass(office):
    shooter = COURSE.chapter("shooter")
    half = starter(SECOND, [SECOND.tasks[0].id]).encode()
    work = zipped([("1.py", FULL), ("2.py", half), ("6.py", solving(chapter=shooter))])
    office.grade({"a_1_11_work.zip": work}, chapters=["shooter"], clips=True, jobs=1)
    assert [list(each.finished) for each in office.examiner.filmed] == [[], [FIRST.name]]
    assert set(office.graded.films) == {(shooter.name, None), (shooter.name, "1")}


def test_a_target_that_the_machine_spoilt_is_tried_again(office, monkeypatch):
    tries = []

    def stalled(chapter, work, script, **options):
        tries.append(work)
        raise WorkerStopped(explain_crash())

    with monkeypatch.context() as patch:
        patch.setattr(office.examiner, "film", stalled)
        office.grade({"a/exercise.py": THIRTY}, clips=True)
    assert len(tries) == 4
    assert "target could not be filmed" in office.graded.warnings[-1]
    office.grade(clips=True)
    assert office.graded.films[FIRST.name, None].path.exists()
