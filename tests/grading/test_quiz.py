"""`dojo quiz`: true answers, fair questions, and a page for each student that gives none away."""

import dataclasses
import re
import shutil
import zipfile

import pytest

from arcade_dojo.checking.program import Program
from arcade_dojo.checking.quiz.runs import RESULT, TracedFile
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.starters import reference, starter
from arcade_dojo.grading.assignment import Settings
from arcade_dojo.grading.quiz import sheets
from arcade_dojo.grading.quiz.run import ANSWERS, QUESTIONS, write_quiz
from arcade_dojo.grading.reports.pages import render
from tests.grading.office import FIFTEEN, FULL, Office, solving
from tests.kit import FIRST, ROOT

CLASS = {
    "sample_one/exercise.py": FULL,
    "sample_two/exercise.py": FULL,
    "little/exercise.py": FIFTEEN.replace(b"frame * width", b"frame * width  # </pre><script>"),
    "pictures/exercise.py": solving("cut_out"),
    "none/exercise.py": starter(FIRST).encode(),
}


def quiz(out, **options):
    return {sheet.id: sheet for sheet in write_quiz(Settings(None, out, **options))}


def questions(sheet):
    return [item.question for item in sheet.items]


@pytest.fixture(scope="module")
def made(tmp_path_factory, opengl):
    with pytest.MonkeyPatch.context() as patch:
        office = Office(tmp_path_factory.mktemp("quiz"), patch)
        office.grade(CLASS, timeout=60)
    before = office.snapshot()
    return office, before, quiz(office.out)


def evaluated(source, question):
    """The answer by plain Python, with none of the quiz's own machinery."""
    lines = source.split("\n")
    if question.kind == "change":
        lines[question.line - 1] = question.changed_line
    if question.kind == "variable":
        lines[question.line - 1] += f"; seen.append({question.asked})"
    names = vars(Program("\n".join(lines)).load())
    seen = names["seen"] = []
    result = eval(question.call, names)
    return seen[max(0, question.time - 1)] if question.kind == "variable" else result


def test_each_kind_is_asked_on_a_task_of_its_own_and_the_key_is_true(made):
    for id in ("sample_one", "sample_two"):
        asked = questions(made[2][id])
        assert [each.kind for each in asked] == ["result", "variable", "change"]
        assert len({each.function for each in asked}) == 3
        for each in asked:
            assert evaluated(FULL.decode(), each) == eval(each.answer)
        unchanged = evaluated(FULL.decode(), dataclasses.replace(asked[2], kind="result"))
        assert unchanged == eval(asked[2].unchanged_answer) != eval(asked[2].answer)


def test_the_same_code_gets_other_questions_for_another_student(made):
    one, two = (
        {each.call for each in questions(made[2][id])} for id in ("sample_one", "sample_two")
    )
    assert not one & two


def test_no_mark_changes_and_a_rerun_writes_the_same(made):
    office, before, _ = made
    first = office.snapshot()
    assert {path.name for path in first.keys() - before} == {"questions.html", "answers.html"}
    assert before.items() <= first.items()
    quiz(office.out)
    assert office.snapshot() == first


def test_the_students_pages_do_not_depend_on_any_answer(made):
    def blanked(item):
        blank = {"answer": "?", "unchanged_answer": "?", "working": []}
        return sheets.Item(
            item.listing, item.question and dataclasses.replace(item.question, **blank)
        )

    others = [dataclasses.replace(s, items=[*map(blanked, s.items)]) for s in made[2].values()]
    page = made[0].text(QUESTIONS)
    assert render("quiz_questions.html", sheets=others) == page
    assert page.count('<section class="sheet">') == 4
    assert not re.search("&gt;&gt;&gt;|<script", page)  # a docstring's example, or a student's tag


def test_too_little_code_gets_questions_on_what_there_is(made):
    office, _, by_id = made
    assert [each.function for each in questions(by_id["little"])] == ["frame_rect"] * 3
    assert len({each.call for each in questions(by_id["little"])}) == 3
    assert (questions(by_id["pictures"]), questions(by_id["none"])) == ([None], [])
    key = office.text(ANSWERS)
    assert (key.count("too little passing code"), key.count("no questions and no page")) == (2, 1)


def test_a_page_that_the_instructor_edited_is_left_alone(made, tmp_path):
    out = shutil.copytree(made[0].out, tmp_path / "marks")
    (out / QUESTIONS).write_text("mine")
    with pytest.raises(DojoError, match="was changed after"):
        quiz(out)
    assert (out / QUESTIONS).read_text() == "mine"


def test_a_folder_with_no_marks_is_refused_and_not_made(tmp_path):
    with pytest.raises(DojoError, match="holds no marks"):
        quiz(tmp_path / "marks")
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("name", ["canvas", "folders"])
def test_a_marks_folder_of_the_release_gets_a_quiz(tmp_path, opengl, name):
    with zipfile.ZipFile(ROOT / "tests/released/886071e/marks.zip") as archive:
        archive.extractall(tmp_path)
    results = (tmp_path / name / "results.json").read_bytes()
    assert any(len(sheet.items) == 3 for sheet in quiz(tmp_path / name).values())
    assert (tmp_path / name / "results.json").read_bytes() == results


@pytest.mark.slow
def test_an_instructors_own_task_needs_no_probe(office, opengl, tmp_path, monkeypatch):
    root = shutil.copytree(ROOT / "tests/seventh", tmp_path / "edition")
    shutil.copytree(ROOT / "assets", root / "assets")
    shutil.rmtree(root / "solutions/probes")
    source = reference(Course(root).chapters[0])
    office.grade({f"{id}/exercise.py": source.encode() for id in "ab"}, course=root, timeout=60)
    monkeypatch.undo()  # the quiz needs a real examiner
    asked = questions(quiz(office.out)["a"])
    assert len(asked) == 3
    assert all(evaluated(source, each) == eval(each.answer) for each in asked)


def run_of(body, above="", **arguments):
    source = f"import math, random\n{above}\ndef f({', '.join(arguments)}):\n    {body}"
    return TracedFile(Program(source)).run("f", arguments)


def test_a_run_shows_the_helpers_and_constants_that_it_needs():
    run = run_of("return g(x) + 1", "A, B = 3, 4\ndef g(x): return x * A\ndef h(): return B", x=2)
    assert (run.outcome[RESULT], run.constants) == ("7", {"A": "3"})
    assert [each.name for each in run.functions] == ["g", "f"]


@pytest.mark.parametrize(
    ("body", "x"),
    [
        ("return int(x / 3)", 10),
        ("return x * 123 > 0", 37),
        ("return math.sin(x) > 0", 1),
        ("return random.randint(x, 9)", 1),
        ("return [each for each in x][0]", {"a", "b"}),
        ("while x: pass", 1),
        ("return len([each + 1 for each in range(x)])", 500),
        ("SEEN.append(x); return len(SEEN)", 1),
        ("return 1 // x", 0),
    ],
)
def test_what_cannot_be_worked_by_hand_is_not_asked(body, x):
    assert run_of("return x", "SEEN = []", x=x)
    assert run_of(body, "SEEN = []", x=x) is None
