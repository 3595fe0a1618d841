import csv
import io
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade_dojo.course.errors import DojoError
from arcade_dojo.grading.marks.overrides import Override, Overrides, Standing
from arcade_dojo.handins.sheets import spellings
from tests.kit import FIRST

IDS = spellings(["1", "2", "3", "007"])


def read(folder, text, encoding="utf-8"):
    (folder / "overrides.csv").write_bytes(text.encode(encoding))
    return Overrides(folder / "overrides.csv", [FIRST], IDS)


@pytest.mark.parametrize(
    "text",
    [
        'id,name,score,late,comment,format 1\n1,A,87.5,no,"Bien, très",\n2,B,,,,\n',
        "sep=;\nid;score;late;comment\n1;87,5;no;Bien, très\n",
        "\ufeffID;Name;Score;Late;Comment\r\n 1 ;A;87,5;No;Bien, très\r\n\r\n",
        'Lab 1\n\ncomments, late, score, id, # my notes\n"Bien, très", N, 87.50, 1, 40\n',
    ],
)
def test_overrides_read_the_same_however_they_were_saved(tmp_path, text):
    sheet = read(tmp_path, text)
    assert (sheet.typed, sheet.warnings) == ({"1": Override(87.5, False, "Bien, très")}, [])


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("id,adjust\n1,+5\n2,-2.5", {"1": Override(adjust=5), "2": Override(adjust=-2.5)}),
        ("id,Days late\n1.0,0.0", {"1": Override(days_late=0)}),
        ("id,same_as\n7,2\n1,7", {"007": Override(same_as="2"), "1": Override(same_as="007")}),
        *(
            (f"id,{heading}\n1,0", {"1": Override(tasks={(FIRST.name, "walk"): 0})})
            for heading in ("walk", "1.walk", "1.3", f"{FIRST.name}.walk")
        ),
    ],
)
def test_a_file_needs_only_the_columns_that_it_uses(tmp_path, text, typed):
    assert read(tmp_path, text).typed == typed


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("id,score\n1,lots", "Row 2.*must be a number"),
        ("id,score\n1,nan", "must be a number"),
        ("id,adjust\n1,EX", "excuse a student"),
        ("id,score\n\n1,+5", "Row 3.*use the column adjust"),
        ("id,score\n1,-5", "use the column adjust"),
        ("id,score (out of 10)\n1,8", "this assignment is out of 100"),
        ("id,score,adjust\n1,80,5", "both a score"),
        ("id,score\n1,5\n1,6", "second row for the student"),
        ("id,name,score\n,A,5", "no id"),
        ("id,score,late\n1,,maybe", "yes, no or empty"),
        ("id,days_late\n1,1.5", "whole number"),
        ("id,late,days_late\n1,no,2", "agree with late"),
        ("id,walk\n1,16", "worth 15"),
        ("id,walk,1.3\n1,5,6", "two scores"),
        ("id,same_as\n1,9", "'9' is not"),
        ("id,adjsut\n1,5", "Did you mean adjust"),
        ("id,bonus\n1,5", "does not know"),
        ("id,score,score\n1,,5", "two columns"),
        ("id,score,comment\n1,,Good, but", "too many cells"),
        ("id,name,score,late,comment,format 1\n1,A,,,Good, but", "too many cells"),
        ('id,score,comment\n1,,"Good\n2,50,Secret\n', "Row 2.*opens with a quote"),
        ('id,score,comment\n1,,"Good\n2,50,"Secret"\n', "Row 2.*opens with a quote"),
        ('id,score,comment\n1,,"Good\n2,50,\n3,,Secret"\n', "Row 2.*opens with a quote"),
        ("id,score,format 2\n", "newer"),
        ("1,5\n", "first row"),
        ("id,score,comment\n1,,très", "not in UTF-8"),
    ],
)
def test_a_bad_override_names_its_cause(tmp_path, text, why):
    with pytest.raises(DojoError, match=why):
        read(tmp_path, text, "cp1252")


@pytest.mark.parametrize("heading", ["score", "score (out of 100)", "Score out of 100"])
def test_the_scores_heading_gains_its_unit_and_new_tasks_their_columns(tmp_path, heading):
    sheet = read(tmp_path, f"id,{heading},1.3,format 1\n1,80,5,\n2,ex\n")
    typed = {"1": Override(80, tasks={(FIRST.name, "walk"): 5}), "2": Override(excused=True)}
    assert sheet.typed == typed
    updated = sheet.brought_up_to_date([], {}).decode()
    assert updated.startswith("id,score (out of 100),1.3,frame_rect,advance_frame,keep_on_screen,")
    again = read(tmp_path, updated)
    assert (again.typed, again.brought_up_to_date([], {}).decode()) == (typed, updated)


def test_what_is_not_used_is_named(tmp_path):
    sheet = read(tmp_path, "id,score,tutor\n9,50,Sample\n")
    assert sheet.typed == {}
    assert "'tutor'" in sheet.warnings[0]
    assert "'9'" in sheet.warnings[1]


def test_changes_saved_as_a_workbook_are_not_passed_over(tmp_path):
    (workbook := tmp_path / "overrides.xlsx").write_bytes(b"PK")
    os.utime(workbook, (0, 0))
    assert "overrides.xlsx" in read(tmp_path, "id,score\n").warnings[0]
    os.utime(workbook, (2**31 - 1, 2**31 - 1))
    with pytest.raises(DojoError, match=r"not overrides\.xlsx"):
        read(tmp_path, "id,score\n")


def test_a_score_typed_over_the_one_shown_is_not_lost(tmp_path):
    sheet = read(tmp_path, "id,score,current_score\n1,,95\n")
    sheet.refuse_scores_typed_over({"1": [95, 100]})
    with pytest.raises(DojoError, match="type the new score"):
        sheet.refuse_scores_typed_over({"1": [85]})


def test_only_the_shown_cells_change_and_newcomers_are_added(tmp_path):
    typed = 'ID ; current_score;Comment;max_score\n1;{};  "Très ""bien"";\noui" ;{}'
    standings = [Standing("1", "A", 87.5, 100), Standing("=2", "B", None, 100)]
    updated = read(tmp_path, typed.format(0, 0)).brought_up_to_date(standings, {})
    assert updated.decode() == typed.format("87,5", 100) + "\n'=2;;;100\n"


@given(st.lists(st.text(' a",;\n=é'), min_size=1, max_size=2), st.sampled_from(",;\t"))
def test_no_comment_loses_a_character(tmp_path_factory, comments, delimiter):
    text = io.StringIO()
    rows = [[str(n), "", comment] for n, comment in enumerate(comments, start=1)]
    csv.writer(text, delimiter=delimiter).writerows([["id", "current_score", "comment"], *rows])
    sheet = read(tmp_path_factory.getbasetemp(), text.getvalue())
    updated = sheet.brought_up_to_date([Standing(id, "A", 5, 10) for id in "123"], {})
    _, *found = csv.reader(io.StringIO(updated.decode(), newline=""), delimiter=delimiter)
    assert found == [[id, "5", text] for id, text in zip("123", [*comments, "", ""], strict=False)]
    assert [sheet.typed.get(id, Override()).comment for id, *_ in rows] == [
        comment.strip() for comment in comments
    ]
