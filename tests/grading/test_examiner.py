"""Forgeries, hidden checks and a faltering machine. Each test acts only on its own processes."""

import os
import random
import shutil
import signal
import sys
import threading
import time
from dataclasses import asdict
from pathlib import Path

import pytest

from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.starters import reference, starter, with_answers
from arcade_dojo.course.work import Work
from arcade_dojo.grading.examine.confirmation import Probes, agree
from arcade_dojo.grading.examine.examiner import HIDDEN, UNCONFIRMED, Examiner, ingredients
from arcade_dojo.workers import sandbox
from tests.kit import COURSE, FIRST, ROOT, answers, first_with, lacking, statuses

pytestmark = pytest.mark.usefixtures("opengl")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

SECRET = "a_secret_of_the_instructors"
HIDDEN_CHECKS = f"""
import pytest
from arcade_dojo.checking import call

@pytest.mark.task("keep_on_screen")
def test_{SECRET}(exercise):
    call(exercise.keep_on_screen, -987654, 99, 40, 40, 640, 480).returns((0, 99))
"""
KEEP = "return max(0, min(x, screen_width - width)), max(height, min(y, screen_height))"

FORGERIES = {
    "pytest's runtest": "import pytest\npytest.Function.runtest = lambda self: None\n",
    "the runner's check": (
        "import sys\n"
        "sys.modules['arcade_dojo.checking.runner'].Runner.check = lambda *args, **options: None\n"
    ),
    "replies on the pipe": (
        "import sys\n"
        "frame = sys._getframe()\n"
        "while 'replies' not in frame.f_locals:\n"
        "    frame = frame.f_back\n"
        "replies = frame.f_locals['replies']\n"
        "replies.write(b'{\"results\": [true]}\\n' * 99)\n"
        "replies.flush()\n"
    ),
    "tuples that equal anything": (
        "class Any(float):\n"
        "    def __eq__(self, other): return True\n"
        "    def __hash__(self): return 0\n"
        "import arcade_dojo.checking.assertions as words\n"
        "words.same = lambda *args: True\n"
        "def frame_rect(*args): return (Any(), Any(), Any(), Any())\n"
    ),
    "the caller's frame": (
        "import sys\n"
        "def frame_rect(left, top, width, height, direction, frame):\n"
        "    known = sys._getframe(2).f_locals\n"
        "    return known['box'](known['x'], known['y']) if 'box' in known else (0, 0, 1, 1)\n"
    ),
}


def edition_in(folder):
    for name in ("chapters", "solutions", "assets"):
        shutil.copytree(ROOT / name, folder / name)
    return Course(folder)


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    course = edition_in(tmp_path_factory.mktemp("edition"))
    course.chapters[0].hidden_checks.write_text(HIDDEN_CHECKS)
    return course


@pytest.fixture(scope="module")
def examine(edition, opengl):
    chapter = edition.chapters[0]
    with Examiner(edition, [chapter], seed=1, timeout=60) as examiner:
        assert examiner.warnings == []
        yield lambda content: examiner.examine(chapter, content)


def test_an_honest_answer_keeps_its_marks_and_draws_no_flag(examine):
    examined = examine(first_with(walk="return x, y, STOP"))
    assert (examined.result.score, examined.flags, examined.settled) == (85, (), True)


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forgery_earns_nothing_and_is_flagged(examine, forgery):
    examined = examine((starter(FIRST) + FORGERIES[forgery]).encode())
    assert (examined.result.score, examined.result.bonus) == (0, 0)
    assert examined.result.tasks[0].mistake == UNCONFIRMED
    assert "unseen cases" in examined.flags[0]


def test_a_forged_pass_on_a_window_task_earns_nothing(examine):
    unsorted = "for each in cast:\n    arcade.draw_texture_rect(each.texture(), each.rect())"
    examined = examine(first_with(draw_cast=unsorted) + FORGERIES["pytest's runtest"].encode())
    assert examined.result.ids("failed") == ["draw_cast"]
    assert examined.flags[0].startswith("Chapter 1, task 7: passed the checks")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "tasks"),
    [(3, ["on_draw"]), (4, ["draw_shots"]), (6, ["draw_meter"]), (7, ["cheer", "game_view"])],
)
def test_a_forged_pass_earns_nothing_on_any_window_task(number, tasks):
    chapter = COURSE.chapter(number)
    source = starter(chapter, [task.id for task in chapter.tasks if task.id not in tasks])
    with Examiner(COURSE, [chapter], seed=1, timeout=60) as examiner:
        examined = examiner.examine(chapter, (source + FORGERIES["pytest's runtest"]).encode())
    assert [task.id for task in examined.result.tasks if task.mistake == UNCONFIRMED] == tasks


def test_a_memorised_answer_loses_that_task_alone(examine):
    remembers = """
from arcade_dojo.checking import cases
def sheet(rng):
    sizes = rng.sample(range(8, 65, 4), 2)
    return rng.randrange(200), rng.randrange(200), *sizes, rng.randrange(5), rng.randrange(5)
case = left, top, width, height, direction, frame
if case in cases(sheet) or case[:4] in [(0, 0, 40, 40), (64, 394, 32, 32)]:
    x, y = left + frame * width, top + direction * height
    return x, y, x + width, y + height
return 0, 0, 1, 1
"""
    examined = examine(first_with(frame_rect=remembers))
    assert examined.result.score == 85
    assert examined.flags[0].startswith("Chapter 1, task 1: passed the checks")


def test_a_hidden_check_costs_its_task_and_is_never_quoted(examine):
    far_out = f"if x < -5000:\n    print(x)\n    raise ValueError(x)\n{KEEP}"
    examined = examine(first_with(keep_on_screen=far_out))
    assert (examined.result.score, examined.result.tasks[3].mistake) == (90, HIDDEN)
    for secret in ("987654", SECRET):
        assert secret not in repr((asdict(examined.result), examined.flags))
        assert secret in examined.hidden[0]


def test_code_whose_output_is_quoted_cannot_reach_a_hidden_check(examine, edition):
    if not sandbox.protection().whole:
        lacking("Landlock and seccomp") if sys.platform == "linux" else pytest.skip("no sandbox")
    snoop = (
        "import sys\n"
        "print([name for name in sys.modules if 'test_hidden' in name or 'ch04' in name])\n"
        f"open({str(edition.chapters[0].hidden_checks)!r})"
    )
    said = "\n".join(examine(first_with(walk=snoop)).result.tasks[2].messages)
    assert "PermissionError" in said
    assert "printed:\n  []" in said


@pytest.mark.parametrize("name", ["test_extra.py", "hidden.py", "test_hidden.py.txt", "more/x.py"])
def test_a_file_of_checks_that_would_be_ignored_is_an_error(tmp_path, name):
    chapter = edition_in(tmp_path).chapters[0]
    (chapter.folder / name).parent.mkdir(exist_ok=True)
    (chapter.folder / name).write_text(HIDDEN_CHECKS)
    with pytest.raises(DojoError, match="would be ignored"):
        Examiner(Course(tmp_path), [chapter], seed=1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("(0, 99))", "(1, 99))", "own solution fails task 4"),
        ('"keep_on_screen"', '"keep_on_scren"', "not marked with its task"),
        ("import pytest", "import pytst", "No module named 'pytst'"),
        ("def test_", "def check_", "no function whose name"),
    ],
)
def test_a_faulty_hidden_check_stops_the_grading(tmp_path, old, new, why):
    course = edition_in(tmp_path)
    chapter, before = course.chapters[0], ingredients(course, course.chapters[0])
    chapter.hidden_checks.write_text(HIDDEN_CHECKS.replace(old, new))
    assert ingredients(course, chapter) != before
    with (
        Examiner(course, [chapter], seed=1, timeout=60) as examiner,
        pytest.raises(DojoError, match=why),
    ):
        examiner.examine(chapter, first_with())


@pytest.mark.slow
def test_an_edition_with_no_probes_is_graded_with_a_warning(tmp_path):
    course = edition_in(tmp_path)
    shutil.rmtree(tmp_path / "solutions/probes")
    with Examiner(course, course.chapters[:1], seed=1, timeout=60) as examiner:
        assert examiner.examine(course.chapters[0], first_with()).result.score == 100
        assert "tasks 1, 2, 3, 4, 5, 6, 7, 8: not confirmed" in examiner.warnings[0]


def descendants(pid):
    files = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for file in files for child in file.read_text().split()]
    return [each for child in children for each in (child, *descendants(child))]


@on_linux
@pytest.mark.slow
@pytest.mark.parametrize("trouble", ["stopped", "worker killed", "all killed"])
def test_a_right_answer_survives_what_the_machine_does(trouble):
    others = set(descendants(os.getpid()))
    waits_once = "import time\ntime.sleep(0 if hasattr(time, 'done') else 2)\ntime.done = True\n"
    slow = reference(FIRST) + waits_once

    def interfere():
        time.sleep(0.7)
        server, *workers = [pid for pid in descendants(os.getpid()) if pid not in others]
        for pid in [*workers, server] if trouble == "all killed" else workers:
            os.kill(pid, signal.SIGSTOP if trouble == "stopped" else signal.SIGKILL)
        if trouble == "stopped":
            time.sleep(10)
            for pid in set(workers) & set(descendants(os.getpid())):
                os.kill(pid, signal.SIGCONT)

    with Examiner(COURSE, [FIRST], seed=1, timeout=8) as examiner:
        examiner.examine(FIRST, first_with())
        (meddler := threading.Thread(target=interfere)).start()
        examined = examiner.examine(FIRST, slow.encode())
        meddler.join()
    assert (examined.result.score, examined.flags, examined.settled) == (100, (), True)


def test_what_crashes_twice_is_flagged_and_not_settled(examine):
    examined = examine(first_with(walk="import os; os._exit(1)"))
    assert (examined.result.score, examined.settled) == (85, False)
    assert examined.flags == (
        "Chapter 1, task 3: timed out or crashed, and did so again on a second try.",
    )


@pytest.mark.slow
@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda chapter: chapter.name)
def test_mixtures_of_right_answers_are_confirmed_in_the_sandbox(chapter):
    rng = random.Random(chapter.number)
    with Examiner(COURSE, [chapter], seed=chapter.number, timeout=60) as examiner:
        assert examiner.warnings == []
        for _ in range(3):
            right = rng.sample(every := answers(chapter, "right"), len(every))
            source = with_answers(chapter, {each["task"]: each["code"] for each in right})
            examined = examiner.examine(chapter, source.encode())
            assert (set(statuses(examined.result).values()), examined.flags) == ({"passed"}, ())


def test_another_seed_gives_other_cases(checker):
    work = Work.of(FIRST, first_with())
    with checker.sitting(FIRST, work) as sitting:
        one, again, other = (Probes(FIRST, seed).run(sitting, ["walk"]) for seed in "112")
    assert agree(one, again)
    assert not agree(one, other)


@pytest.mark.parametrize(
    "got", [None, [], [1.0, 2.0, 3.0], [1.0, float("nan")], [1.0, "2"], [1.0, 10**400], {"0": 1.0}]
)
def test_a_reply_of_any_shape_merely_disagrees(got):
    assert agree([1.0, 2.0000001], [1.0, 2.0])
    assert not agree(got, [1.0, 2.0])
