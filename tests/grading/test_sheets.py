import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade_dojo.course.errors import DojoError
from arcade_dojo.grading import gradebook, overrides
from arcade_dojo.grading.overrides import Override
from arcade_dojo.grading.sheets import inert

CANVAS = (
    "Student,ID,SIS Login ID,Section,Lab 1 (501),Current Score\r\n"
    ",,,,Manual Posting,\r\n"
    "    Points Possible,,,,20.00,(read only)\r\n"
    '"Sample, A",1001,sa,"S1",{},1\r\n'
    '"見本, ""B""",1002,sb,S1,EX,2\r\n'
    '"Sample, C",1003,sc,S1,7.00,3'
)
MOODLE = (
    'Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)"\n'
    '"Participant 1001","Sample A","Two\nlines",{},20.00,-\n'
    '"Participant 1003","Sample C",-,7.00,20.00,-\n'
)
JAPANESE = (
    "ID,氏名,状態,評点,最大評点,最終更新\r\n"
    "参加者1001,見本 表,提出,{},20.00,-\r\n参加者7,ソ,-,,20.00,-\r\n"
)
EXCEL = (
    "Student;ID;SIS Login ID;Section;Lab 1 (501)\r\n"
    "Points Possible;;;;20,00\r\nSé, A;1001;sa;S1;{}\r\n"
)


def load(tmp_path, content, column=None):
    (tmp_path / "export.csv").write_bytes(content)
    return gradebook.load(tmp_path / "export.csv", column)


@pytest.mark.parametrize(
    ("text", "encoding", "grade"),
    [
        (CANVAS, "utf-8", "17.00"),
        (CANVAS, "utf-8-sig", "17.00"),
        (CANVAS.replace("\r\n", "\r"), "cp932", "17.00"),
        (MOODLE, "utf-8-sig", "17.00"),
        (MOODLE + "\n,,,,,\n", "utf-8", "17.00"),
        (JAPANESE, "cp932", "17.00"),
        (EXCEL, "cp1252", "17,00"),
        ("Lab (5),Section,ID,Student\n20,,,Points Possible\n{},1002,1001,A\n", "utf-8", "17.00"),
        ("Maximum Grade,Grade,Identifier\n20,{},Participant 1001\n", "utf-8", "17.00"),
        ("sep=;\r\n" + EXCEL, "utf-8-sig", "17,00"),
    ],
)
def test_only_the_grade_changes(tmp_path, text, encoding, grade):
    filled = load(tmp_path, text.format("").encode(encoding)).filled({"1001": 0.85, "1002": 1})
    assert filled == text.format(grade).encode(encoding)


def test_a_canvas_student_may_be_named_by_login(tmp_path):
    assert (
        load(tmp_path, CANVAS.format("").encode()).filled({"sa": 0.5})
        == CANVAS.format("10.00").encode()
    )


def test_several_assignments_need_a_column(tmp_path):
    two = b"Student,ID,Section,Lab 1 (501),Lab 2 (502)\nPoints Possible,,,10,50\nA,1001,S,3,\n"
    with pytest.raises(DojoError, match=r"--column.*Lab 1 \(501\), Lab 2 \(502\)"):
        load(tmp_path, two)
    for column in ("lab 2", "502", "Lab 2 (502)"):
        assert load(tmp_path, two, column).filled({"1001": 0.5}).endswith(b"A,1001,S,3,25.00\n")


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "neither"),
        (b"a,b\n1,2\n", "neither"),
        (CANVAS.encode("utf-16"), "UTF-16"),
        (CANVAS.replace("20.00", "").encode(), "no Points Possible"),
        (CANVAS.encode()[:-9], "ends before"),
    ],
    ids=range(5),
)
def test_an_unusable_export_is_refused_with_its_cause(tmp_path, content, why):
    with pytest.raises(DojoError, match=why):
        load(tmp_path, content)


@given(st.text())
def test_no_text_reaches_a_spreadsheet_as_a_formula(text):
    assert not inert("=" + text).startswith("=")
    assert not inert(text).lstrip().startswith(("=", "+", "-", "@"))


def read_overrides(tmp_path, text, encoding="utf-8"):
    (tmp_path / "overrides.csv").write_bytes(text.encode(encoding))
    return overrides.read(tmp_path / "overrides.csv")


@pytest.mark.parametrize(
    "text",
    [
        'id,name,score,late,comment,format 1\n1,A,87.5,no,"Bien, très",\n2,B,,,,\n',
        "sep=;\nid;score;late;comment\n1;87,5;no;Bien, très\n",
        "\ufeffID;Name;Score;Late;Comment\r\n 1 ;A;87,5;No;Bien, très\r\n\r\n",
    ],
)
def test_overrides_read_the_same_however_they_were_saved(tmp_path, text):
    assert read_overrides(tmp_path, text) == {"1": Override(87.5, False, "Bien, très")}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("id,score\n1,lots", "Row 2.*must be a number"),
        ("id,score\n1,nan", "must be a number"),
        ("id,score\n1,5\n1,6", "second for the student"),
        ("id,score,late\n1,,maybe", "yes, no or empty"),
        ("id,score,comment\n1,,Good, but", "too many cells"),
        ("id,score,format 2\n", "newer"),
        ("1,5\n", "first row"),
        ("id,score,comment\n1,,très", "not in UTF-8"),
    ],
)
def test_a_bad_override_names_its_cause(tmp_path, text, why):
    with pytest.raises(DojoError, match=why):
        read_overrides(tmp_path, text, "cp1252")
