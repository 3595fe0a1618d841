"""The right mark to the right student: groups, the missing, lateness and overrides."""

import json
from datetime import datetime

import pytest

from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.zips.writing import zipped
from arcade_dojo.handins.submission_zip import MANIFEST
from tests.grading.office import FIFTEEN, FULL, THIRTY
from tests.kit import COURSE, FIRST

CANVAS = (
    "Student,ID,Section,Lab (5)\nPoints Possible,,,10\n"
    'A,1,S,{}\nB,2,S,{}\nC,3,S,{}\nD,4,S,EX\n"Student, Test",9,S,\n'
)
CLASS = {"a_LATE_1_11_exercise.py": FULL, "b_2_12_exercise.py": THIRTY}
ON_TIME = "Submitted for grading -  - "


def worksheet(*rows, header="Identifier,Full name,Status,Group,Grade,Maximum Grade"):
    lines = (f"Participant {id},{name},{status},{group},,100" for id, name, status, group in rows)
    return "\n".join([header, *lines])


def folder(name, content):
    return {f"{name}_assignsubmission_file/exercise.py": content}


def grades_in(office):
    return [line.split(",")[2] for line in office.text("gradebook.csv").splitlines()[1:]]


@pytest.mark.parametrize("header", [{}, {"header": "ID,Nom,Statut,Groupe,Note,Note maximale"}])
def test_every_member_of_a_moodle_group_gets_its_mark(office, header):
    rows = [(1, "A", ON_TIME, "Blue"), (2, "B", ON_TIME, "Red: é_1"), (3, "C", ON_TIME, "Red: é_1")]
    rows += [(4, "D", ON_TIME, "Default group"), (5, "E", "No submission", "Green")]
    files = folder("Red é 1_1", FULL) | folder("Blue_2", THIRTY) | folder("Default group", FIFTEEN)
    scores = office.grade(files, gradebook=office.file("w.csv", worksheet(*rows, **header)))
    assert scores == {"1": 30, "2": 100, "3": 100, "4": 15}
    assert grades_in(office) == ["30.00", "100.00", "100.00", "15.00"]
    assert (office.results["missing"], office.flags) == ([{"id": "5", "name": "E"}], {})
    replies = [mark.submission.claims[0].reply_prefix for mark in office.graded.marks]
    assert replies[:2] == ["A_1_assignsubmission_file/", "B_2_assignsubmission_file/"]
    assert [mark.team for mark in office.graded.marks][1:3] == ["Red é 1"] * 2


def test_a_group_that_the_worksheet_does_not_know_is_nobodys_until_it_is_claimed(office):
    export = office.file("w.csv", worksheet((1, "A", ON_TIME, "Pink"), (2, "B", ON_TIME, "Blue")))
    office.grade(folder("Red_1", FULL) | folder("Blue_7", THIRTY), gradebook=export)
    assert grades_in(office) == ["30.00"]
    assert "Type group-1 under same_as" in office.flags["group-1"]
    office.override("id,same_as\n1,group-1\n")
    office.grade()
    assert (grades_in(office), office.flags) == (["100.00", "30.00"], {})


def test_a_name_that_differs_from_the_worksheets_is_flagged(office):
    rows = (1, "Sample A", ON_TIME, ""), (2, "Sample B", ON_TIME, ""), (3, "Sample C", ON_TIME, "")
    export = worksheet(*rows, header="Identifier,Full name,Status,Email,Grade,Maximum Grade")
    files = folder("A Sample_1", FULL) | folder("Red_2", FULL) | folder("Participant_3", FULL)
    office.grade(files, gradebook=office.file("w.csv", export))
    assert list(office.flags) == ["2"]


def test_everyone_enrolled_has_a_row(office):
    office.grade(CLASS, gradebook=office.file("e.csv", CANVAS.format("", "", "")))
    missing = [{"id": "3", "name": "C"}, {"id": "4", "name": "D", "excused": True}]
    assert office.results["missing"] == missing
    for name in ("grades.csv", "overrides.csv"):
        assert [line[0] for line in office.text(name).splitlines()[1:]] == list("1234")
    office.override("id,score\n3,0\n4,80\n")
    assert office.grade() == {"1": 100, "2": 30, "3": 0, "4": 80}
    assert (
        office.text("gradebook.csv") == CANVAS.format("10.00", "3.00", "0.00").partition("D,4")[0]
    )
    assert "EX" in office.flags["4"]


def test_a_student_who_is_not_in_the_gradebook_is_flagged(office):
    export = office.file("e.csv", CANVAS.format("", "", ""))
    office.grade(CLASS | {"x_77_13_exercise.py": FULL}, gradebook=export)
    assert (list(office.flags), "x (77)" in office.warnings) == (["77"], True)
    strangers = office.file("other.zip", {"y_78_1_e.py": FULL, "z_79_2_e.py": FULL})
    with pytest.raises(DojoError, match="None of these students"):
        office.grade(strangers)


def test_a_partner_shares_the_mark_and_its_changes(office):
    export = office.file("e.csv", CANVAS.format("", "", ""))
    office.grade(CLASS, gradebook=export, late_penalty=10)
    office.override("id,same_as,adjust,walk,comment\n1,,2,5,Private\n3,1,-10,,\n2,3,,,\n")
    assert office.grade() == {"1": 83, "2": 73, "3": 73}
    assert [student["comment"] for student in office.results["students"]] == ["Private", "", ""]
    assert len({mark.team for mark in office.graded.marks} - {""}) == 1
    assert list(office.flags) == ["2"]  # who had handed in work of their own


@pytest.mark.parametrize(("rows", "why"), [("1,2\n2,1", "circle"), ("1,3", "handed in nothing")])
def test_a_partner_must_lead_to_some_work(office, rows, why):
    office.grade(CLASS, gradebook=office.file("e.csv", CANVAS.format("", "", "")))
    office.override(f"id,same_as\n{rows}\n")
    with pytest.raises(DojoError, match=why):
        office.grade()


def test_moodles_worksheet_says_how_late_each_was(office):
    lateness = ["", "3 secs late", "1 day late", "1 day 5 hours late - Graded", "1 year late"]
    rows = [(n, "S", f"Submitted for grading - {text}", "") for n, text in enumerate(lateness)]
    files = {path: FULL for n in range(5) for path in folder(f"S_{n}", FULL)}
    office.grade(files, late_per_day=10)
    assert not office.graded.lateness_known
    assert "does not say who was late" in office.warnings
    scores = office.grade(gradebook=office.file("w.csv", worksheet(*rows)))
    assert (list(scores.values()), office.warnings) == ([100, 90, 90, 80, 0], "")
    office.override("id,days_late,late\n3,1,\n4,,no\n0,,yes\n")
    assert list(office.grade(late_penalty=5).values()) == [85, 85, 85, 85, 100]


def test_a_japanese_worksheet_says_how_late_each_was(office):
    lateness = ["", "3 秒 遅く提出", "1 日 5 時間 遅く提出 - 評定済み"]
    rows = [(n, "見本", f"評定のために提出済み - {text}", "") for n, text in enumerate(lateness)]
    sheet = worksheet(*rows, header="ID,フルネーム,ステータス,部署,評点,最大評点").encode("cp932")
    files = {path: FULL for n in range(3) for path in folder(f"見本_{n}", FULL)}
    scores = office.grade(files, gradebook=office.file("w.csv", sheet), late_per_day=10)
    assert (scores, office.flags) == ({"0": 100, "1": 90, "2": 80}, {})


def test_a_penalty_stops_at_a_worksheet_whose_lateness_cannot_be_read(office):
    rows = (1, "A", "Zur Bewertung abgegeben - 2 Tage zu spät", ""), (2, "B", "Abgegeben", "")
    sheet = office.file(
        "w.csv", worksheet(*rows, header="ID,Name,Status,Ort,Bewertung,Bestwertung")
    )
    files = folder("A_1", FULL) | folder("B_2", FULL)
    with pytest.raises(DojoError, match="English or Japanese"):
        office.grade(files, gradebook=sheet, late_per_day=10)
    office.grade(files, gradebook=sheet)
    office.override("id,days_late\n1,2\n")
    assert office.grade(late_per_day=10) == {"1": 80, "2": 100}


def test_work_that_the_worksheet_does_not_have_is_flagged(office):
    sheet = office.file("w.csv", worksheet((1, "A", "No submission", "")))
    office.grade(folder("A_1", FULL), gradebook=sheet, late_penalty=10)
    assert "worksheet is older than this work" in office.flags["1"]
    office.override("id,days_late\n1,0\n")
    assert (office.grade(), office.flags) == ({"1": 100}, {})


def test_a_resubmission_needs_a_fresh_worksheet(office):
    rows = (1, "A", ON_TIME, ""), (2, "B", ON_TIME, "")
    sheet = office.file("w.csv", worksheet(*rows))
    office.grade(folder("A_1", THIRTY) | folder("B_2", FULL), gradebook=sheet, late_penalty=10)
    office.grade(folder("A_1", FULL) | folder("B_2", FULL))
    assert (list(office.flags), "older than this work" in office.flags["1"]) == (["1"], True)
    office.file("w.csv", worksheet((1, "A", "Submitted for grading - 1 day late", ""), rows[1]))
    assert (office.grade(gradebook=sheet), office.flags) == ({"1": 90, "2": 100}, {})


def test_canvass_own_late_policy_is_named_when_a_penalty_is_first_set(office):
    office.grade(CLASS, late_penalty=10)
    assert "lose points twice" in office.warnings
    office.grade()
    assert "lose points twice" not in office.warnings


def test_a_game_in_place_of_an_exercise_is_not_a_zero(office):
    game = b"import arcade\n\nclass Game(arcade.Window):\n    pass\n\nGame()\narcade.run()\n"
    export = office.file("e.csv", CANVAS.format("", "", ""))
    office.grade(CLASS | {"c_3_13_main.py": game}, gradebook=export, chapters=["1"])
    assert ("game of their own" in office.flags["3"], "3" in office.graded.decided()) == (
        True,
        False,
    )
    office.override("id,score\n3,60\n")
    office.grade()
    assert office.text("gradebook.csv").endswith("C,3,S,6.00\n")
    assert "checks" not in " ".join(office.results["students"][2]["notes"])


def test_a_score_in_the_gradebooks_units_is_flagged(office):
    office.grade(CLASS, gradebook=office.file("e.csv", CANVAS.format("", "", "")))
    assert office.text("overrides.csv").startswith("id,name,score (out of 100),")
    office.override("id,score\n1,8\n2,0\n3,7\n")
    office.grade()
    assert "checks gave 100" in office.flags["1"]
    assert "If you meant 7 out of 10, type 70" in office.flags["3"]
    assert "2" not in office.flags


def test_an_excuse_in_overrides_is_decided_and_is_no_score(office):
    office.grade(CLASS, gradebook=office.file("e.csv", CANVAS.format("", "", "")))
    office.override("id,score\n2,EX\n3,EX\n")
    office.grade()
    assert office.text("gradebook.csv").splitlines()[2:] == ["A,1,S,10.00", "B,2,S,EX", "C,3,S,EX"]
    assert ("2,B,EX," in office.text("grades.csv"), office.flags) == (True, {})


def test_a_mark_that_is_no_longer_decided_is_named(office):
    office.grade(CLASS, gradebook=office.file("e.csv", CANVAS.format("", "", "")))
    office.override("id,score\n3,0\n")
    office.grade()
    assert office.warnings == ""
    office.override("id,score\n")
    for _ in range(2):
        office.grade()
        assert "\nC," not in office.text("gradebook.csv")
        assert "gave C (3) a score of 0" in office.warnings


def test_pages_in_any_script_can_be_told_apart(office):
    office.grade({"見本 一/exercise.py": FULL, "見本 二/exercise.py": THIRTY})
    pages = [mark.page for mark in office.graded.marks]
    assert [page.partition("~")[0] for page in pages] == ["見本一", "見本二"]
    assert all(f"feedback/{page}" in office.text("grades.csv") for page in pages)


def test_blackboard_counts_days_from_the_deadline(office):
    times = ["02-23-59-59", "03-00-00-00", "04-00-00-00"]
    files = {
        f"TP 1_s{n}_Tentative_2026-03-{when}_exercise.py": FULL for n, when in enumerate(times)
    }
    scores = office.grade(files, due=datetime(2026, 3, 2, 23, 59, 59), late_per_day=10)
    assert scores == {"s0": 100, "s1": 90, "s2": 80}


def test_canvas_says_who_was_late_but_not_by_how_much(office):
    assert office.grade(CLASS, due=datetime(2026, 3, 2), late_per_day=10) == {"1": 90, "2": 30}
    assert "--due was not used" in office.warnings
    assert "counts as 1 day" in office.flags["1"]
    office.override("id,days_late\n1,3\n")
    assert (office.grade(), office.flags) == ({"1": 70, "2": 30}, {})
    office.grade(office.file("sent.py", FULL), student="2")
    assert "Nothing says when this work came" in office.flags["2"]


def test_a_regraded_task_keeps_the_penalty_and_shows_what_the_checks_gave(office):
    office.grade(CLASS, late_penalty=10)
    office.override("id,walk,adjust\n1,5,\n2,,-50\n")
    assert office.grade() == {"1": 81, "2": 0}
    first = office.results["students"][0]
    assert (first["checks_gave"], first["chapters"][0]["score"]) == (100, 90)
    assert "gave 5 of 15 for chapter 1, task 3" in first["notes"][0]


def test_a_hand_in_from_another_edition_is_flagged(office):
    def packed(edition):
        manifest = json.dumps({"format": 1, "version": "", "edition": edition}).encode()
        return zipped([(MANIFEST, manifest), (f"chapters/{FIRST.name}/exercise.py", THIRTY)])

    files = {"a_1_1_w.zip": packed(COURSE.edition), "b_2_2_w.zip": packed({FIRST.name: "other"})}
    bare = THIRTY.replace(b"keep_on_screen", b"stay")
    files["c_3_3_exercise.py"] = bare
    with pytest.raises(DojoError, match="--course YOUR_EDITION"):
        office.grade(files)
    office.grade(files, course=COURSE.root)
    office.grade(files)  # the answer is remembered
    assert ["another edition" in office.flags.get(id, "") for id in "123"] == [False, True, True]
