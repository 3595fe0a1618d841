"""The check loop and its verdict need no process, no Arcade and no file."""

from arcade_dojo.checking.advice.explain import Explanation
from arcade_dojo.checking.loop import run_checks
from arcade_dojo.checking.verdict import Check
from arcade_dojo.course.starters import starter
from arcade_dojo.course.work import Work
from tests.kit import FIRST, statuses

IDS = [task.id for task in FIRST.tasks for _ in range(2)]
CHECKS = [Check(n, FIRST.name, f"test_{n}", id, id == "draw_cast") for n, id in enumerate(IDS)]
ALL_BUT_WALK = starter(FIRST, set(IDS) - {"walk"})
WRONG = Explanation(("Wrong.",))


def run(failures, can_draw=True, source=ALL_BUT_WALK):
    """Return the result, what was asked, and the checks whose pictures were wanted."""
    asked, pictures = [], []

    def ask(do, index=None, meanwhile=None):
        asked.append(do if index is None else index)
        return failures.get(asked[-1], {})

    work = Work.of(FIRST, source.encode())
    return run_checks(FIRST, work, CHECKS, ask, can_draw, pictures.append), asked, pictures


def test_a_task_stops_at_its_first_failure_and_its_sentence_is_looked_up():
    result, asked, _ = run({0: Explanation(("Wrong.",), mistake="swapped"), 4: WRONG})
    assert set(range(len(CHECKS))) - set(asked) == {1, 5}
    assert result.tasks[0].messages == ("Wrong.", FIRST.tasks[0].mistakes["swapped"])
    assert (result.score, statuses(result)["walk"]) == (70, "todo")


def test_what_cannot_be_drawn_is_not_checked():
    result, asked, _ = run({}, can_draw=False)
    assert (result.ids("not_checked"), result.complete) == (["draw_cast"], False)
    assert IDS.index("draw_cast") not in asked


def test_only_a_check_that_draws_has_a_wrong_picture():
    draws = IDS.index("draw_cast")
    assert run({0: WRONG, draws: WRONG})[2] == [CHECKS[draws]]


def test_a_file_that_cannot_be_read_or_loaded_passes_nothing():
    for (result, asked, _), expected in (
        (run({}, source="def"), []),
        (run({"load": WRONG}), ["load"]),
    ):
        assert (result.ids("passed"), asked) == ([], expected)
        assert result.error
