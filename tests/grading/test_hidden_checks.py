"""Which hidden checks are binding, what a student's process learns of them, and who is told why."""

import json
import zipfile

import pytest

from arcade_dojo.checking.hidden.packing import pack, unpack
from arcade_dojo.checking.hidden.source import without
from arcade_dojo.grading import gradescope, plan, run
from arcade_dojo.grading.assignment import Settings
from arcade_dojo.grading.examine.examiner import HIDDEN, Examiner
from arcade_dojo.grading.marks_folder import open_marks_folder
from arcade_dojo.grading.plan import Plan
from arcade_dojo.workers.worker import ProcessWorker
from tests.grading.test_examiner import FORGERIES, KEEP, edition_in
from tests.kit import first_with

CHECKS = """
import random
import pytest
from arcade_dojo.checking import call, expect, list_or_tuple, require

TABLE = [(-987654, 31337), (5, 31337)]

def check_keep(exercise, x, wanted):
    call(exercise.keep_on_screen, x, 99999, 40, 40, 640, 31330 + 7).returns(wanted)

@pytest.mark.task("keep_on_screen")
@pytest.mark.parametrize(("x", "y"), TABLE)
def test_bound_table(exercise, x, y):
    check_keep(exercise, x, (max(x, 0), y))

@pytest.mark.task("frame_rect")
def test_bound_assert(exercise):
    list_or_tuple(exercise, "frame_rect")
    assert exercise.frame_rect(7000, 0, 111, 10, 0, 7) == (7777, 0, 7888, 10)

@pytest.mark.task("walk")
def test_bound_constant(exercise):
    after = exercise.walk(7000, 0, {"left"}, delta_time=1)
    expect("x", after[0], 7000 - exercise.WALK_SPEED, tolerance=0.5)

@pytest.mark.task("advance_frame")
def test_half_bound(exercise):
    result = call(exercise.advance_frame, 700, 0, 1, 900, 1)
    result.returns((701, 0))
    require(isinstance(result.value[0], int), "The frame is not an int.")

@pytest.mark.task("walk")
def test_looks_at_its_argument(exercise):
    keys = {"left", "space"}
    call(exercise.walk, 0, 0, keys, 0).returns((0, 0, exercise.LEFT))
    assert keys == {"left", "space"}

@pytest.mark.task("keep_on_screen")
def test_either_will_do(exercise):
    x = exercise.keep_on_screen(9, 50, 700, 40, 640, 480)[0]
    assert x == 0 or x == -60

@pytest.mark.task("walk")
def test_changes_a_constant(exercise):
    exercise.WALK_SPEED = 1
    call(exercise.walk, 0, 0, {"up"}, 1).returns((0, 1, exercise.UP))
"""
FAR_OUT = f"if x < -5000:\n    return 424242, y\n{KEEP}"
STEPS = "steps, elapsed = divmod(elapsed + delta_time, period)\n"
FRAME = "(frame + int(steps)) % frame_count"


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    course = edition_in(tmp_path_factory.mktemp("edition"))
    course.chapters[0].hidden_checks.write_text(CHECKS)
    return course


@pytest.fixture(scope="module")
def examiner(edition, opengl):
    with Examiner(edition, edition.chapters[:1], seed=1, timeout=60) as examiner:
        yield examiner


@pytest.fixture
def examine(examiner, edition):
    return lambda content: examiner.examine(edition.chapters[0], content)


def lost(examined):
    return [task.id for task in examined.result.tasks if task.mistake == HIDDEN]


def test_the_run_names_each_check_that_could_be_faked(examiner):
    [warning] = examiner.warnings
    assert (
        ": test_changes_a_constant, test_either_will_do, test_half_bound, "
        "test_looks_at_its_argument. "
    ) in warning


def test_an_answer_that_differs_as_the_checks_allow_passes(examine):
    other = "return [min(max(x, 0), screen_width - width), max(height, min(y, screen_height))]"
    examined = examine(first_with(keep_on_screen=other))
    assert (examined.result.score, examined.flags, examined.hidden) == (100, (), ())


@pytest.mark.parametrize("forgery", ["", "pytest's runtest", "the runner's check"])
def test_a_forged_pass_does_not_get_past_a_comparison(examine, forgery):
    wrong = first_with(
        keep_on_screen=FAR_OUT,
        frame_rect="x, y = left % 5000 + frame * width, top + direction * height\n"
        "return x, y, x + width, y + height",
        advance_frame=f"{STEPS}return {FRAME} % 100, elapsed",
    )
    examined = examine(wrong + FORGERIES.get(forgery, "").encode())
    assert lost(examined) == ["frame_rect", "advance_frame", "keep_on_screen"]
    assert examined.hidden[2] == (
        "Chapter 1, task 4, test_bound_table[-987654-31337]:\n"
        "keep_on_screen(-987654, 99999, 40, 40, 640, 31337)\n"
        "  gave      (424242, 99999)\n  expected  (0, 31337)"
    )


def test_the_part_that_cannot_be_bound_still_counts(examine):
    answer = f"{STEPS}return {FRAME} * (1.0 if frame > 99 else 1), elapsed"
    examined = examine(first_with(advance_frame=answer))
    assert lost(examined) == ["advance_frame"]
    assert "The frame is not an int." in examined.hidden[0]


def test_a_students_process_is_never_sent_what_a_bound_check_expects(examine, monkeypatch):
    examine(first_with())  # by now the solution has been recorded
    sent, tell = [], ProcessWorker.tell

    def overheard(self, message):
        sent.append(json.dumps(message))
        tell(self, message)

    monkeypatch.setattr(ProcessWorker, "tell", overheard)
    assert examine(first_with()).result.score == 100
    assert any("frame_rect(7000, 0, 111" in each for each in sent)
    assert not [each for each in sent if "7777" in each or "TABLE" in each]
    requests = [json.loads(each).get("do") for each in sent]
    assert "replay" not in requests[requests.index("run_hidden") :]


def test_a_failure_after_a_constant_was_changed_is_flagged(examine):
    tuned = b"\n_walk, WALK_SPEED_WAS = walk, WALK_SPEED\nWALK_SPEED = 1\n" + (
        b"def walk(x, y, keys, delta_time):\n"
        b"    scale = 1 if x > 5000 else WALK_SPEED_WAS\n"
        b"    return _walk(x, y, keys, delta_time * scale)\n"
    )
    examined = examine(first_with() + tuned + FORGERIES["pytest's runtest"].encode())
    assert lost(examined) == ["walk"]
    assert "the solution's WALK_SPEED, which this student changed" in examined.flags[0]


def test_only_staff_are_told_why(examiner, edition, tmp_path, monkeypatch):
    monkeypatch.setattr(examiner, "close", lambda: None)
    for module in (plan, gradescope):
        monkeypatch.setattr(module, "Examiner", lambda *arguments, **options: examiner)
    folder, out = tmp_path / "class" / "sample_one", tmp_path / "marks"
    folder.mkdir(parents=True)
    (folder / "exercise.py").write_bytes(first_with(keep_on_screen=FAR_OUT))
    for _ in ("fresh", "from the cache"):
        with open_marks_folder(out) as marks:
            settings = Settings(folder.parent, out, clips=False, course=edition.root)
            run.Grading(Plan(settings, marks, lambda: edition), lambda *progress: None).run()
        files = (path for path in out.rglob("*") if path.is_file() and ".cache" not in path.parts)
        assert [path.name for path in files if b"987654" in path.read_bytes()] == ["index.html"]
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        [page] = map(archive.read, archive.namelist())
    assert b"instructor" in page
    assert b"987654" not in page
    record = gradescope.results(folder, edition, edition.chapters[:1])
    assert "987654" in json.dumps(record.pop("extra_data"))
    assert "987654" not in json.dumps(record)


def test_a_helper_that_both_kinds_use_stays():
    source = "A, B = 1, 2\nC = 3\ndef test_a(): return A + C\ndef test_b(): return B"
    assert set(without(source, ["test_a"])) & set("ABC") == {"A", "B"}


@pytest.mark.parametrize("value", [(1, [2.0, None]), {"a": {(1, 2)}}, {3: b"x"}, True, "é"])
def test_a_value_comes_back_as_it_went(value):
    assert repr(unpack(pack(value))) == repr(value)


@pytest.mark.parametrize(
    "text", [None, "[", '["set", [["list", []]]]', '["x", []]', "[" * 10**5], ids=range(5)
)
def test_a_reply_that_cannot_be_read_equals_nothing(text):
    assert unpack(text) != unpack(text)
