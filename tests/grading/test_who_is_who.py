"""No student is invented, doubled or merged."""

import json
import unicodedata

import pytest

from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.source import MAX_SOURCE_BYTES
from arcade_dojo.course.zips.writing import zipped
from arcade_dojo.handins.roster.names import People, Person
from arcade_dojo.handins.roster.roster_file import read_roster
from arcade_dojo.handins.sheets import Sheet
from arcade_dojo.handins.submission_zip import MANIFEST
from tests.grading.classroom import unflagged_zip
from tests.grading.office import FIFTEEN, FULL, THIRTY
from tests.kit import FIRST

ROSTER = """id,name,email
2401001,Sample Ann,ann@school.example
2401002,"Prüfung, Chloé",chloe@school.example
2401003,見本 太郎,taro@school.example
2401004,Sample Twin,twin1@school.example
2401005,Sample Twin,twin2@school.example
"""
ANN, CHLOE, TARO, TWIN, OTHER_TWIN = (str(2401000 + n) for n in range(1, 6))


def packed(content, student=""):
    manifest = json.dumps({"format": 1, "version": "", "student": student}).encode()
    return zipped([(MANIFEST, manifest), (f"chapters/{FIRST.name}/exercise.py", content)])


def waiting(office):
    return {
        each["path"]: each["reason"] for each in office.results["unmatched"] if "assign" in each
    }


@pytest.fixture
def roster(office):
    return office.file("roster.csv", ROSTER)


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("exercise - Sample Ann.py", [ANN]),
        ("Week 3 (1) - ann sample(2).zip", [ANN]),
        ("Chloe Prufung - exercise.py", [CHLOE]),
        (unicodedata.normalize("NFD", "Chloé Prüfung"), [CHLOE]),
        ("lab1_sample_ann_final.py", [ANN]),
        ("見本太郎.zip", [TARO]),
        ("2401003_exercise.py", [TARO]),
        ("２４０１００３", [TARO]),
        ("lab1-taro", [TARO]),
        ("Sample Twin", [TWIN, OTHER_TWIN]),
        ("Sample Twin 2401005", [OTHER_TWIN]),
        ("2401003 Sample Ann", [ANN, TARO]),
        ("exercise - Mary Sample Ann.py", []),
        ("exercise - Taro Other.py", []),
        ("dojo-submission(1).zip", []),
    ],
)
def test_only_a_whole_name_or_id_means_somebody(text, ids):
    people = People(read_roster(Sheet(ROSTER.encode(), "r.csv")))
    assert sorted(person.id for person in people.meant_by(text)) == ids


@pytest.mark.parametrize(
    ("text", "person"),
    [
        (
            "Class list\n\nStudent ID;Full name\n007;Sample\xa0A\n;\nThe end",
            Person("007", "Sample A"),
        ),
        ("学籍番号,姓,名\n1,見本,一\n", Person("1", "見本 一")),
        (
            "Last Name,First Name,Email Address,L\nDate,,,2\nPoints,,,10\nA,Sample,a@x.example,",
            Person("a@x.example", "Sample A"),
        ),
        (
            'Student,ID,SIS Login ID,Lab (5)\nPoints Possible,,,10\n"Sample, A",1,sa,\n',
            Person("1", "Sample, A", ("sa",)),
        ),
        (
            "Identifier,Full name,Email address\nParticipant 4,Sample A,a@x.example\n",
            Person("a@x.example", "Sample A"),
        ),
    ],
)
def test_a_roster_is_any_sheet_with_an_id_or_an_email_and_a_name(text, person):
    assert read_roster(Sheet(text.encode(), "r.csv")) == [person]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("a,b\n1,2", "is not a roster"),
        ("id,name\n", "no students"),
        ("id,name\n1,A\n1,B", "Row 3.*has it too"),
        ("id,name\n1,A\n,B", "Row 3.*no id"),
        ("id,name\n2.4E+11,A", "shortened"),
    ],
)
def test_a_roster_that_cannot_be_trusted_is_refused(text, why):
    with pytest.raises(DojoError, match=why):
        read_roster(Sheet(text.encode(), "r.csv"))


@pytest.mark.parametrize(
    "paths",
    [
        ("exercise - Sample Ann.py", "Week 3 - Chloé Prüfung.py"),
        ("Week 3/exercise - Sample Ann.py", "Week 3/chloe/exercise.py"),
        ("2401001@u1@exercise.py", "2401002@u2@exercise.py"),
        ("u1@2401001/exercise.py", "u2@2401002/exercise.py"),
        ("Monday/Sample Ann/exercise.py", "Tuesday/2401002/lab/exercise.py"),
        ("exercise_ann/exercise.py", "exercise_chloe/exercise.py"),
        ("annsample_77_1_exercise.py", "prüfungchloé_78_2_exercise.py"),
        ("Sample Ann_2_assignsubmission_file/e.py", "Chloé Prüfung_1_assignsubmission_file/e.py"),
        ("L_ann_attempt_2026-03-02-10-00-00_e.py", "L_chloe_attempt_2026-03-02-10-00-00_e.py"),
    ],
)
def test_the_roster_gives_the_same_ids_and_names_in_every_layout(office, roster, paths):
    scores = office.grade(dict(zip(paths, (FULL, THIRTY), strict=True)), roster=roster)
    assert (scores, office.flags, waiting(office)) == ({ANN: 100, CHLOE: 30}, {}, {})
    assert office.results["students"][0]["name"] == "Prüfung, Chloé"
    assert len(office.results["missing"]) == 3
    roster.unlink()
    assert office.grade() == scores


@pytest.mark.parametrize(
    ("files", "scores"),
    [
        ({"2401001@u1@e.py": FULL, "2401002@u2@e.py": THIRTY}, {ANN: 100, CHLOE: 30}),
        ({"u1@2401001@e.py": FULL, "reportlist.xlsx": b""}, {ANN: 100}),
        ({"Section A/a/e.py": FULL, "Section B/b.zip": packed(THIRTY)}, {"a": 100, "b": 30}),
        ({"1002/project.zip": zipped([("x/e.py", FULL), ("y/z.txt", b"")])}, {"1002": 100}),
        ({"class/1002/exercise.py": FULL}, {"1002": 100}),
        ({"main.py": FULL, "maps/a.tmj": b"", "tiles/a.png": b""}, {"class": 100}),
    ],
)
def test_some_layouts_need_no_roster(office, files, scores):
    assert office.grade(files) == scores


def test_with_no_roster_a_file_that_names_nobody_is_no_student(office):
    names = ("dojo-submission.zip", "dojo-submission(1).zip", "Week 3 - Sample Ann.zip")
    assert office.grade(dict.fromkeys(names, packed(FULL))) == {}
    assert set(waiting(office)) == set(names)
    assert all("--roster" in reason for reason in waiting(office).values())
    assert office.grade(roster=office.file("r.csv", ROSTER)) == {ANN: 100}


def test_with_no_roster_namesakes_in_two_sections_are_flagged(office):
    office.grade({"Section A/twin/e.py": FULL, "Section B/twin/e.py": THIRTY})
    assert "Are both theirs?" in office.flags["twin"]


def test_two_files_of_one_student_are_one_student(office, roster):
    files = {"Week 3 - Sample Ann.zip": packed(THIRTY), "Week 3 (1) - Sample Ann.zip": packed(FULL)}
    assert list(office.grade(files, roster=roster)) == list(office.flags) == [ANN]


def test_loose_files_get_their_own_names_back(office, roster):
    files = {"exercise - Sample Ann.py": FULL + b"import mine\n", "mine - Sample Ann.py": b"A = 1"}
    office.grade(files, roster=roster)
    assert f"chapters/{FIRST.name}/mine.py" in office.examiner.examined[0].files


def test_what_a_student_typed_is_a_further_clue(office, roster):
    files = {
        "dojo-submission.zip": packed(FULL, "見本太郎"),
        "work - Sample Twin.zip": packed(THIRTY, "twin2"),
        "work - Sample Ann.zip": packed(FIFTEEN, CHLOE),
    }
    assert office.grade(files, roster=roster) == {TARO: 100, OTHER_TWIN: 30}
    assert f"Sample Ann ({ANN}) or Prüfung, Chloé" in waiting(office)["work - Sample Ann.zip"]


def test_what_a_student_typed_never_outweighs_the_lms(office, roster):
    assert office.grade({"2401001@u1@w.zip": packed(FULL, TARO)}, roster=roster) == {ANN: 100}
    assert TARO in office.flags[ANN]


def test_a_file_that_fits_nobody_or_two_waits_to_be_assigned(office, roster):
    files = {"e - Sample Twin.py": THIRTY, "exercise.py": FIFTEEN, "e - Sample Ann.py": FULL}
    assert office.grade(files | {"$(x).py": FULL + b"#"}, roster=roster) == {ANN: 100}
    assert set(waiting(office)) == {"e - Sample Twin.py", "exercise.py", "_(x).py"}
    with pytest.raises(DojoError, match=f"could be {TWIN} or {OTHER_TWIN}"):
        office.grade(assign=[("exercise.py", "Sample Twin")])
    choices = [("e - Sample Twin.py", "twin1"), ("exercise.py", TARO), ("_(x).py", "")]
    scores = {ANN: 100, TWIN: 30, TARO: 15}
    assert office.grade(assign=choices) == office.grade(files) == scores
    assert (waiting(office), office.flags) == ({}, {})
    # Another file of that name may be anybody's.
    assert office.grade(files | {"exercise.py": FULL + b"##"}) == scores
    assert [path[:13] for path in waiting(office)] == ["exercise.py #"]


def test_a_roster_and_a_gradebook_name_the_same_people(office):
    roster = office.file("r.csv", "id,name,email\n2,Sample A,a@x.example\n1,Sample B,b@x.example")
    sheet = "Identifier,Full name,Email address,Grade,Maximum Grade\n"
    sheet += "Participant 1,A,a@x.example,,10\nParticipant 2,B,b@x.example,,10\n"
    files = {"A_1_assignsubmission_file/e.py": FULL, "B_2_assignsubmission_file/e.py": THIRTY}
    book = office.file("w.csv", sheet)
    assert office.grade(files, roster=roster, gradebook=book) == {"2": 100, "1": 30}
    assert "Participant 1,A,10.00" in office.text("gradebook.csv")
    with pytest.raises(DojoError, match="does not say who B"):
        office.grade(gradebook=office.file("x.csv", sheet.replace("b@", "c@")))


def test_a_roster_that_comes_later_keeps_the_overrides_or_stops(office):
    office.grade({"samplea_1_11_e.py": FULL, "sampleb_2_12_e.py": THIRTY})
    office.override("id,score\n2,50\n")
    with pytest.raises(DojoError, match="somebody else"):
        office.grade(roster=office.file("r.csv", "id,name\n2,Sample A\n1,Sample B"))
    roster = office.file("r.csv", "id,name\n91,Sample A\n92,Sample B")
    assert office.grade(roster=roster) == office.grade() == {"91": 100, "92": 50}


def test_a_folder_made_by_hand_does_not_double_a_student_of_the_lms(office):
    office.grade({"samplea_1_11_e.py": THIRTY, "sampleb_2_12_e.py": THIRTY})
    scores = office.grade({"Sample A/e.py": FULL, "Sample C/e.py": FIFTEEN})
    assert (scores, list(waiting(office))) == ({"1": 100, "2": 30}, ["Sample C"])


def test_one_name_under_two_of_moodles_numbers_is_flagged(office):
    office.grade({"A_1_assignsubmission_file/e.py": FULL})
    office.grade({"A_7_assignsubmission_file/e.py": THIRTY})
    assert list(office.flags) == ["1", "7"]


def test_a_second_nameless_zip_is_not_the_first_students(office):
    office.grade(office.file("dojo-submission.zip", packed(FULL)))
    with pytest.raises(DojoError, match="Add --student"):
        office.grade(office.file("dojo-submission.zip", packed(THIRTY)))


@pytest.mark.parametrize("encode", ["cp932", "utf-8", "NFD", "gbk"])
def test_a_pictures_name_is_read_or_flagged(office, encode):
    name = "背景が.png"
    raw = unicodedata.normalize("NFD", name).encode() if encode == "NFD" else name.encode(encode)
    work = unflagged_zip({b"exercise.py": FULL + f"# {name}".encode(), raw: b"picture"})
    office.grade({"a_1_11_work.zip": work})
    assert (f"assets/{name}" in office.examiner.examined[0].files) == (encode != "gbk")
    assert ("encoding" in office.flags.get("1", "")) == (encode == "gbk")


def test_an_exercise_that_is_too_long_is_flagged(office, monkeypatch):
    examine = office.examiner.examine
    monkeypatch.setattr(office.examiner, "examine", lambda c, w: examine(c, w.with_content(b"")))
    office.grade({"a_1_11_exercise.py": FULL + b"#" * MAX_SOURCE_BYTES})
    assert "over the limit of 256 kB" in office.flags["1"]
