import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade_dojo.course.errors import DojoError
from arcade_dojo.handins.lms import gradebook
from arcade_dojo.handins.sheets import Sheet, inert, number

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


def load(content, column=None):
    return gradebook.load(content, "export.csv", column)


TO_CANVAS = (
    "Student,ID,SIS Login ID,Section,Lab 1 (501)\r\nPoints Possible,,,,20.00\r\n"
    '"Sample, A",1001,sa,S1,17.00\r\n'
)
TO_MOODLE = (
    "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n"
    "Participant 1001,Sample A,17.00,20.00,-\n"
)


def rows_of(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("text", "encoding", "upload"),
    [
        (CANVAS, "utf-8", TO_CANVAS),
        (CANVAS, "utf-8-sig", "\ufeff" + TO_CANVAS),
        (CANVAS.replace(",", "\t").replace("e\t A", "e, A"), "utf-16", TO_CANVAS),
        (CANVAS.replace("\r\n", "\r"), "cp932", TO_CANVAS),
        ("Marks for spring\r\n\r\n" + CANVAS, "utf-8", TO_CANVAS),
        (CANVAS.replace("1001", "1001.0"), "utf-8", TO_CANVAS),
        (EXCEL, "cp1252", EXCEL.format("17,00")),
        ("sep=;\r\n" + EXCEL, "utf-8", EXCEL.format("17,00")),
        (
            "Lab 1 (501),Section,ID,Notes,SIS Login ID,Student\r\n20.00,,,,,Points Possible\r\n"
            '{},S1,1001,old,sa,"Sample, A"\r\n',
            "utf-8",
            TO_CANVAS,
        ),
        (
            "LastName,FirstName,ID,SIS Login ID,Section,Lab 1 (501)\r\n"
            "Points Possible,,,,,20.00\r\nSample,A,1001,sa,S1,{}\r\n",
            "utf-8",
            TO_CANVAS,
        ),
        (MOODLE + "\n,,,,,\n", "utf-8", TO_MOODLE),
        (MOODLE + "Exported on Monday,,,,,\n", "utf-8", TO_MOODLE),
        (MOODLE.replace(",", ";"), "utf-8", TO_MOODLE),
        (
            JAPANESE,
            "cp932",
            "ID,氏名,評点,最大評点,最終更新\r\n参加者1001,見本 表,17.00,20.00,-\r\n",
        ),
    ],
    ids=range(14),
)
def test_only_the_decided_cells_go_back(text, encoding, upload):
    filled = load(text.format("").encode(encoding)).filled({"1001": 0.85, "1002": 1})
    assert filled.decode() == upload


def test_a_canvas_student_may_be_named_by_login():
    assert load(CANVAS.format("").encode()).filled({"sa": 0.85}).decode() == TO_CANVAS


def test_an_old_export_cannot_undo_what_canvas_has_gained_since():
    export = (
        b"Student,ID,SIS User ID,SIS Login ID,Section,Notes,Lab 1 (501),Lab 2 (502),"
        b"Override Score\n"
        b"Points Possible,,,,,,10,50,\nA,1,a1,a,S,old,3,,\nB,2,b2,b,S,,,4,\nC,3,c3,c,S,,,,\n"
    )
    with pytest.raises(DojoError, match=r"--column.*Lab 1 \(501\), Lab 2 \(502\)"):
        load(export)
    for column in ("lab 1", "501", "Lab 1 (501)"):
        assert rows_of(load(export, column).filled({"1": 0.5, "3": None})) == [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 1 (501)"],
            ["Points Possible", "", "", "", "", "10"],
            ["A", "1", "a1", "a", "S", "5.00"],
            ["C", "3", "c3", "c", "S", "EX"],
        ]


@pytest.mark.parametrize(
    "headings",
    [
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade),Feedback comments",
        "Identifiant,Nom,Courriel,Statut,Note,Note maximale,Modifiable,Remise,Notée,Commentaires",
    ],
)
def test_moodles_comments_stay_behind_and_its_dates_go_back(headings):
    rows = (
        'Participant 1,=A,a@example.org,x,3,10,Yes,"2 March 2026, 9:05","3 March 2026, 14:05",Old\n'
        "Participant 2,B,b@example.org,x,,10,Yes,-,-,\n"
        "Participant 3,C,c@example.org,x,7,10,Yes,-,-,"
    )
    book = load(f"{headings}\n{rows}".encode())
    assert rows_of(book.filled({"1": 0.5, "2": 1, "3": None})) == [
        [headings.split(",")[n] for n in (0, 1, 4, 5, 8)],
        ["Participant 1", "'=A", "5.00", "10", "3 March 2026, 14:05"],
        ["Participant 2", "B", "10.00", "10", "-"],
    ]
    assert book.students[0].email == "a@example.org"


def test_a_sheet_in_a_code_page_gives_its_names_and_says_how_it_was_read():
    book = load(JAPANESE.format("").encode("cp932"))
    assert [student.name for student in book.students] == ["見本 表", "ソ"]
    assert "read as Shift-JIS" in book.sheet.warnings[0]
    assert load(JAPANESE.format("").encode()).sheet.warnings == []


@given(st.text(st.characters(codec="utf-8", categories=["L", "M", "N", "S"]), min_size=1))
def test_utf_8_is_never_taken_for_something_else(name):
    assert Sheet(f"id,name\n1,{name}\n".encode(), "x").rows[1].text(1) == name


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "neither"),
        (b"a,b\n1,2\n", "neither"),
        (b"PK\x03\x04\x14\0", r"workbook, such as \.xlsx.*CSV UTF-8"),
        (CANVAS.replace("20.00", "").encode(), "no Points Possible"),
        (CANVAS.encode()[:-9], "Row 6 .* ends before"),
        (CANVAS.replace('A",', "A,").encode(), "Row 4 .* opens with a quote"),
    ],
    ids=range(6),
)
def test_an_unusable_export_is_refused_with_its_cause(content, why):
    with pytest.raises(DojoError, match=why):
        load(content)


@given(st.text())
def test_no_text_reaches_a_spreadsheet_as_a_formula(text):
    assert not inert("=" + text).startswith("=")
    assert not inert(text).lstrip().startswith(("=", "+", "-", "@"))


@pytest.mark.parametrize(
    ("text", "value"),
    [("87,5", 87.5), ("−2.5", -2.5), ("８５", 85), ("1.000,50", 1000.5), ("8.75E+01", 87.5)]
    + [(text, None) for text in ("1,000", "nan", "1e2", "85%", "8/10", "1_0", "12. Mai")],
)
def test_a_number_is_read_as_it_was_meant_or_not_at_all(text, value):
    assert number(text) == value
