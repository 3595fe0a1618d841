"""`dojo term`: the right total, in one row for each student."""

import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade_dojo.course.errors import DojoError
from arcade_dojo.grading.term import Term
from arcade_dojo.grading.term_results import Entry, Results, read_all
from tests.grading.office import FULL, THIRTY
from tests.kit import ROOT, dojo


def week(title, *students, layout="Canvas", roster=False, out_of=100):
    """Each student is an id, a name, an outcome and any aliases."""
    entries = (
        Entry(id, name, tuple(aliases), mark if isinstance(mark, str) else float(mark))
        for id, name, mark, *aliases in students
    )
    return Results(title, layout, roster, out_of, tuple(entries), 0)


def rows(*weeks, drop=0):
    return Term(weeks, drop).to_csv().decode("utf-8-sig").splitlines()[1:]


@pytest.mark.parametrize(
    ("second", "drop", "row"),
    [
        (10, 0, "80,10,40,52"),
        (10, 1, "80,10,40,60"),
        ("missing", 0, "80,0,40,48"),
        ("excused", 0, "80,EX,40,60"),
        ("unmarked", 0, "80,,40,60"),
        ("excused", 1, "80,EX,40,80"),
        ("excused", 2, "80,EX,40,80"),
    ],
)
def test_only_missing_work_is_a_zero(second, drop, row):
    middle = week("b", ("1", "A", second), out_of=50)
    weeks = week("a", ("1", "A", 80)), middle, week("c", ("1", "A", 40))
    assert rows(*weeks, drop=drop) == [f"1,A,{row}"]


def test_a_student_with_no_mark_has_no_total():
    assert rows(week("a", ("1", "=A", "excused"))) == ["1,'=A,EX,"]


def test_namesakes_stay_apart_and_the_fullest_name_is_shown():
    first = week("a", ("1", "samplea", 10), ("2", "samplea", 20))
    second = week("b", ("2", "Sample, A", 40), ("3", "Sample, A", 60))
    assert rows(first, second) == [
        '2,"Sample, A",20,40,30',
        '3,"Sample, A",0,60,30',
        "1,samplea,10,0,5",
    ]


@given(st.permutations(range(4)), st.permutations(range(4)))
def test_moodles_participant_numbers_join_nobody(first, second):
    def numbered(title, numbers):
        students = ((str(id), "Sample", n, f"{n}@example.org") for n, id in enumerate(numbers))
        return week(title, *students, layout="Moodle")

    found = rows(numbered("a", first), numbered("b", second))
    assert found == [f"{n}@example.org,Sample,{n},{n},{n}" for n in range(4)]


def test_moodle_without_emails_joins_by_name_and_says_so():
    first = week("a", ("1", "Sample One", 10), ("2", "Sample Two", 20), layout="Moodle")
    second = week("b", ("1", "Sample Two", 40), ("9", "Sample One", 50), layout="Moodle")
    assert rows(first, second) == ["1,Sample One,10,50,30", "2,Sample Two,20,40,30"]
    assert Term([first, second]).matched_by_name() == ["Sample One", "Sample Two"]


def test_a_roster_that_came_later_is_joined_by_its_aliases():
    first = week("a", ("1001", "sampleone", 10))
    assert rows(first, week("b", ("s1", "Sample One", 30, "1001"), roster=True)) == [
        "s1,Sample One,10,30,20"
    ]


@pytest.mark.parametrize(
    ("layout", "first", "second"),
    [
        ("folders", [("1", "Sample One")], [("1", "Sample Two")]),
        ("folders", [("one", "Sample One")], [("s1", "One, Sample")]),
        ("Moodle", [("1", "Sample"), ("2", "Sample")], [("3", "Sample")]),
        ("Moodle", [("1", "Sample")], [("2", "Sample"), ("3", "Sample")]),
        ("Moodle", [("1", "1"), ("2", "2")], [("3", "3"), ("4", "4")]),
    ],
)
def test_doubt_about_who_is_who_stops(layout, first, second):
    weeks = [
        week(title, *((*who, 50) for who in students), layout=layout)
        for title, students in (("a", first), ("b", second))
    ]
    with pytest.raises(DojoError, match="--roster"):
        Term(weeks)


def test_the_first_releases_excuses_are_found_in_its_gradebook(tmp_path):
    shutil.copytree(ROOT / "tests/released/marks/out", tmp_path / "one")
    assert rows(*read_all([tmp_path / "one"])) == ['1,"Sample, A",27,27', '2,"Sample, B",95,95']
    export = "Student,ID,Section,Old (4),Lab (5)\nPoints Possible,,,10,10\n"
    (tmp_path / "one/gradebook.csv").write_text(f"{export}A,1,S,EX,2.70\nB,2,S,1,EX\nC,3,S,,EX\n")
    assert rows(*read_all([tmp_path / "one"])) == ["1,A,27,27", "2,B,EX,", "3,C,EX,"]


def test_the_second_releases_folders_join_a_login_to_its_id(tmp_path):
    shutil.unpack_archive(ROOT / "tests/released/886071e/marks.zip", tmp_path)
    found = rows(*read_all([tmp_path / "canvas", tmp_path / "folders"]))
    assert found[:2] == ['1,"Sample, A",100,100,100', '2,"Sample, B",27,0,13.5']
    assert len(found) == 6  # five who are enrolled, and a visitor
    shutil.unpack_archive(ROOT / "tests/released/886071e/projects/marks.zip", tmp_path / "game")
    assert rows(*read_all([tmp_path / "game"])) == ["1001,1001,9,90", "1002,1002,,"]


def test_the_command_replaces_only_its_own_sheet(office, tmp_path):
    office.grade({"one/exercise.py": FULL, "two/exercise.py": THIRTY})
    shutil.copytree(office.out, tmp_path / "first")
    office.override("id,score\none,50\ntwo,EX\n")
    office.grade()
    sheet, cache = tmp_path / "term.csv", str(tmp_path / "cache")

    def term():
        return dojo("term", "first", "marks", "--out", sheet, cwd=tmp_path, XDG_CACHE_HOME=cache)

    assert [term().returncode, term().returncode] == [0, 0]
    lines = sheet.read_text("utf-8-sig").splitlines()
    assert lines == ["id,name,first,marks,total", "one,one,100,50,75", "two,two,30,EX,30"]
    sheet.write_text("my own")
    assert (term().returncode, sheet.read_text()) == (2, "my own")


def test_an_override_that_no_run_has_read_stops_it(office):
    office.grade({"one/exercise.py": FULL})
    office.override("id,score\none,50\n")
    with pytest.raises(DojoError, match=r"overrides.csv in .* has changed .* dojo grade --out"):
        read_all([office.out])
    office.grade()
    assert rows(*read_all([office.out])) == ["one,one,50,50"]


def test_a_wrong_folder_is_named(tmp_path):
    with pytest.raises(DojoError, match="not a marks folder"):
        read_all([tmp_path])
    with pytest.raises(DojoError, match="named twice"):
        read_all([tmp_path, tmp_path / "a" / ".."])
    (tmp_path / "results.json").write_text(json.dumps({"format": 1, "students": [{}]}))
    with pytest.raises(DojoError, match="damaged"):
        read_all([tmp_path])
