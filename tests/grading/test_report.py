"""What the pages say, for verdicts that are made up here. test_pages.py has a real run."""

import io
import json
import zipfile
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.out_folder import claim
from arcade_dojo.course.starters import starter
from arcade_dojo.course.zips.writing import zipped
from arcade_dojo.grading.marks.class_marks import Film, Graded
from arcade_dojo.grading.marks.lateness import Lateness
from arcade_dojo.grading.marks.mark import Mark, Missing, not_handed_in
from arcade_dojo.grading.marks.overrides import Override
from arcade_dojo.grading.reports.pages import Report
from arcade_dojo.grading.similarity import likeness
from arcade_dojo.handins.downloads.intake import take_in
from tests.grading.classroom import Student, download
from tests.grading.test_similarity import ORIGINAL, renamed
from tests.kit import COURSE, FIRST

OWN = ORIGINAL.encode()


def line_of(text, source=ORIGINAL):
    return source[: source.index(text)].count("\n") + 1


def verdict(error=(), **failures):
    """Full marks, but for these tasks, each with what to change in its result."""

    def task(each):
        if error or each.id in failures:
            changes = {"messages": ("It went wrong.",)} | failures.get(each.id, {})
            return replace(each, status="failed", **changes)
        return replace(each, status="passed", score=each.max_score, messages=())

    blank = not_handed_in(FIRST)
    return replace(blank, tasks=tuple(map(task, blank.tasks)), error=error)


class Pages:
    def __init__(self, folder):
        self.folder, self.out = folder, folder / "marks"

    def write(self, *students, layout="canvas", **of_the_class):
        """Each student is their files and their mark's fields. Their ids count from 1."""
        named = [Student(str(n), f"S{n}", files, 0) for n, (files, _) in enumerate(students, 1)]
        intake = take_in(download(self.folder / "class.zip", layout, named), COURSE, self.out)
        marks = [
            Mark(submission, **{"checked": [verdict()]} | students[int(submission.id) - 1][1])
            for submission in intake.submissions
        ]
        fields = {"missing": [], "warnings": [], "unmatched": intake.unmatched} | of_the_class
        graded = Graded(None, [FIRST], marks, layout=layout, isolation="", **fields)
        return self.report(graded)

    def report(self, graded):
        with claim(self.out, "grade", beside_others=True) as out:
            Report(out, graded, likeness.find_in(graded)).write()
        return self.read("index.html")

    def read(self, name):
        return BeautifulSoup((self.out / name).read_bytes(), "html.parser")

    @property
    def replies(self):
        with zipfile.ZipFile(self.out / "feedback.zip") as archive:
            return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def pages(tmp_path):
    return Pages(tmp_path)


def student(content=OWN, name="exercise.py", **fields):
    return {name: content}, fields


def words(element):
    return " ".join(element.get_text().split())


def test_the_report_opens_with_what_needs_a_look(pages):
    index = pages.write(
        student(flags=("Timed out twice.",)),
        student(starter(FIRST).encode(), checked=[not_handed_in(FIRST)]),
        missing=[Missing("8", "Away"), Missing("9", "Let off", excused=True)],
    )
    assert index.h2.text == "Needs your eye"
    assert words(index.select_one("#flagged li")) == "s1, 100 of 100 Timed out twice."
    assert "untouched starter" in words(index.select_one("#not-marked li"))
    assert [words(each) for each in index.select("#missing li")] == ["Away (8)"]
    assert len(index.select("#marks tbody tr")) == 4
    assert "untouched starter" in words(pages.read("feedback/2.html").main)


def test_every_student_is_counted_for_every_task_and_every_count_names_them(pages):
    index = pages.write(
        student(),
        student(checked=[verdict(frame_rect={"mistake": "swapped"})]),
        student(checked=[verdict(frame_rect={})]),
        student(checked=[verdict(error=("Broken.",), frame_rect={"mistake": "Syntax error"})]),
        student(b"", "essay.docx", checked=[not_handed_in(FIRST)]),
    )
    ids = [row.select("td")[1].text for row in index.select("#marks tbody tr")]
    behind = {
        link["title"]: "".join(ids[int(row)] for row in link["data-rows"].split())
        for link in index.select("a[data-rows]")
    }
    assert {title: who for title, who in behind.items() if "task 1" in title} == {
        "Chapter 1, task 1: passed": "1",
        "Chapter 1, task 1: failed": "23",
        "Chapter 1, task 1: did not run": "4",
        "Chapter 1, task 1: without a file": "5",
        "Chapter 1, task 1: Rows and columns have changed places": "2",
        "Chapter 1, task 1: Other failures": "3",
    }
    assert behind["Chapter 1 did not run: Syntax error"] == "4"
    assert behind["Scored 80% to under 90%"] == "23"


@pytest.mark.parametrize(("known", "said"), [(True, "0late"), (False, "lateness is not known")])
def test_nobody_is_called_on_time_without_knowing(pages, known, said):
    index = pages.write(student(lateness=Lateness(known=known)))
    assert said in words(index.select_one(".figures"))


def test_a_tile_has_the_final_score_and_says_what_became_of_the_film(pages, tmp_path):
    (clip := tmp_path / "clip.png").write_bytes(b"\x89PNG")
    films = {(FIRST.name, "1"): Film(clip, "x\nIt broke."), (FIRST.name, "2"): Film(None, "No go.")}
    index = pages.write(student(override=Override(score=42)), student(), student(), films=films)
    assert [(bool(tile.img), words(tile)) for tile in index.select(".sheet figure")] == [
        (True, "s1 42 of 100 Stops early. It broke."),
        (False, "No film s2 100 of 100 No go."),
        (False, "Not filmed s3 100 of 100"),
    ]


def test_alike_answers_stand_side_by_side_until_they_are_no_longer_alike(pages):
    copy = renamed(ORIGINAL).replace("    my_corner[0] +=", "    print('x')\n    my_corner[0] +=")
    index = pages.write(student(), student(copy.encode()), student(FIRST.solution.read_bytes()))
    pair, model = (pages.read(a["href"]) for a in index.select("#alike a[href^=similar]"))
    left, right = ([words(m) for m in side.select("mark")] for side in pair.select("figure")[:2])
    assert (left[0], right[0]) == ("corner = [left, top]", "my_corner = [left, top]")
    assert len(left) == len(right) == 4
    assert words(model.select("figure")[1].figcaption) == "The reference"
    assert words(model.select("figure")[1].mark) == "x = left + frame * width"
    pages.write(student())
    assert list(pages.out.glob("similar/*")) == []


def test_a_team_is_not_compared_with_itself(pages):
    assert not pages.write(student(team="Red"), student(team="Red")).select("#alike a")


@pytest.mark.parametrize("at_def", [line_of("def frame_rect"), None])
def test_feedback_has_the_students_own_lines_beside_each_failure(pages, at_def):
    inside = line_of("flips = int")
    failures = verdict(frame_rect={"line": at_def}, advance_frame={"line": inside})
    pages.write(student(checked=[failures], flags=("Suspect.",)), student(OWN + b"# Secret\n"))
    page = pages.read("feedback/1.html")
    assert (page.select_one(".score b").text, page.h2.text) == ("65 of 100", "What to mend")
    wrong_result, error = page.select(".failure .code")
    assert "corner = [left, top]" in wrong_result.text
    assert "Task 1" not in wrong_result.text
    assert wrong_result.mark is None
    assert words(error.mark) == "flips = int(waited // period)"
    assert error.mark.parent["data-line"] == str(inside)
    for private in ("Suspect", "Secret", "divmod(elapsed", "similar/", "s2"):
        assert private not in str(page)


def test_markup_in_a_students_code_stays_text(pages):
    pages.write(student(OWN + b"# <img src=x>\nprint('</pre><img>', a <img> b)\n"))
    page = pages.read("feedback/1.html")
    assert page.img is None
    assert "print('</pre><img>', a <img> b)" in page.select_one(".code").text


def test_an_error_in_the_students_own_module_shows_that_module(pages):
    folder = f"chapters/{FIRST.name}"
    files = [(f"{folder}/exercise.py", OWN), (f"{folder}/mine.py", b"def half(x):\n    x / 0\n")]
    failures = verdict(walk={"line": 2, "file": "mine.py"}, touches={"line": 2, "file": "gone.py"})
    pages.write(student(zipped(files), "work.zip", checked=[failures]))
    (figure,) = pages.read("feedback/1.html").select(".failure figure")
    assert (words(figure.mark), words(figure.figcaption)) == ("x / 0", "From your mine.py")


def test_canvas_gets_back_a_file_of_the_same_name_and_kind(pages):
    failed = [verdict(walk={"messages": ("a < b",)})]
    pages.write(
        student(zipped([("exercise.py", OWN)]), "work.zip"),
        student(checked=failed),
        student(b"{}", "one.ipynb", checked=[not_handed_in(FIRST)]),
    )
    replies = pages.replies
    assert [*replies] == ["s1_1_55500_work.zip", "s2_2_55501_exercise.py", "s3_3_55502_one.ipynb"]
    archive, text, notebook = replies.values()
    page = zipfile.ZipFile(io.BytesIO(archive)).read("feedback.html")
    assert page == (pages.out / "feedback/1.html").read_bytes()
    assert text.startswith(b"# Feedback for s2: 85 of 100")
    assert b"a < b" in text
    assert all(line.startswith(b"#") for line in text.splitlines())
    assert "0 of 100" in json.loads(notebook)["cells"][0]["source"]


def test_moodle_gets_back_the_page_in_the_students_folder(pages):
    pages.write(student(), layout="moodle")
    page = (pages.out / "feedback/1.html").read_bytes()
    assert pages.replies == {"S1_1_assignsubmission_file/feedback.html": page}


@pytest.mark.parametrize(
    "tail", [b"# " + b"\n# ".join([b"x" * 30] * 7_000), b"\xff\xfe\0<b>"], ids=["huge", "binary"]
)
def test_a_huge_or_unreadable_file_still_gets_a_modest_page(pages, tail):
    pages.write(student(OWN + tail, checked=[verdict(walk={"line": 30_000})]))
    page = (pages.out / "feedback/1.html").read_bytes()
    assert b"corner" in page
    assert b"\0" not in page
    assert len(page) < 600_000


def test_only_the_graders_own_pages_are_replaced_or_removed(pages):
    pages.write(student(), student())
    (pages.out / "feedback/mine.html").write_text("mine")
    pages.write(student())
    assert {path.name for path in pages.out.glob("feedback/*")} == {"1.html", "mine.html"}
    (pages.out / "feedback/1.html").write_text("edited")
    with pytest.raises(DojoError, match="was changed after"):
        pages.write(student())
    assert (pages.out / "feedback/1.html").read_text() == "edited"


def test_a_task_that_was_given_all_its_points_has_no_cross(pages):
    regraded = Override(tasks={(FIRST.name, "walk"): 15})
    pages.write(student(checked=[verdict(walk={})], override=regraded))
    page = words(pages.read("feedback/1.html").main)
    assert ("✗" in page, "What to mend" in page, "100 of 100" in page) == (False, False, True)


def test_work_that_is_nobodys_yet_comes_with_its_command(pages):
    waiting = {"path": "<a>.py", "reason": "It fits two students.", "assign": "dojo grade '<a>.py'"}
    graded = Graded(None, [FIRST], [], [Missing("1", "Away")], "", "", [], [waiting])
    index = pages.report(graded)
    assert words(index.select_one("#unassigned li")) == " ".join(waiting.values())
    assert "median" not in words(index.main)
