"""The verdict needs no process, no Arcade and no file."""

import pytest

from arcade_dojo.checking.advice.explain import Explanation
from arcade_dojo.checking.verdict import Check, Findings, next_check, verdict
from arcade_dojo.course.source import parse
from tests.kit import FIRST, statuses

IDS = [task.id for task in FIRST.tasks for _ in range(2)]
CHECKS = [Check(n, FIRST.name, f"test_{n}", id, id == "draw_cast") for n, id in enumerate(IDS)]


def run(failures, can_draw=True):
    findings = Findings(CHECKS, can_draw)
    while check := next_check(findings):
        findings.outcomes[check.index] = failures.get(check.index)
    return findings


def test_a_task_stops_at_its_first_failure_and_its_sentence_is_looked_up():
    findings = run({0: Explanation(("Wrong.",), mistake="swapped"), 4: Explanation(("Wrong.",))})
    assert set(range(len(CHECKS))) - set(findings.outcomes) == {1, 5}
    result = verdict(FIRST, findings, parse(""), untouched=["walk"])
    assert result.tasks[0].messages == ("Wrong.", FIRST.tasks[0].mistakes["swapped"])
    assert (result.score, statuses(result)["walk"]) == (70, "todo")


def test_what_cannot_be_drawn_is_not_checked():
    result = verdict(FIRST, run({}, can_draw=False), parse(""))
    assert (result.ids("not_checked"), result.complete) == (["draw_cast"], False)


def test_a_check_that_was_never_run_is_not_a_pass():
    with pytest.raises(ValueError, match="has not been run"):
        verdict(FIRST, Findings(CHECKS, can_draw=True), parse(""))
