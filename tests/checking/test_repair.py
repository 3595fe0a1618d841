"""The search for one small edit that passes a failed task."""

import ast
import threading

import pytest

from arcade_dojo.checking.repair.code import Code
from arcade_dojo.checking.repair.expression_edits import expression_edits
from arcade_dojo.checking.repair.scope import Scope
from arcade_dojo.checking.repair.statement_edits import statement_edits
from arcade_dojo.checking.report import ChapterResult
from arcade_dojo.course.source import definition
from arcade_dojo.course.starters import reference, with_answers
from arcade_dojo.course.work import Work
from arcade_dojo.workers import suspects
from arcade_dojo.workers.suspects import SuspectSearch
from tests.kit import COURSE, answers


def searched(checker, number, source):
    chapter = COURSE.chapter(number)
    work = Work.of(chapter, source.encode())
    search = SuspectSearch(checker, chapter, work, by_processor_time=True)
    return search.run(checker.check(chapter, work))


def slipped(number, old, new):
    source = reference(COURSE.chapter(number))
    assert source.count(old) == 1
    return source.replace(old, new), source[: source.index(old)].count("\n") + 1


@pytest.mark.parametrize(
    ("number", "old", "new"),
    [
        (1, "top + direction * height", "top + direction * width  # 高さ"),
        (1, "(frame + int(steps)) % frame_count", "frame + int(steps) % frame_count"),
        (2, "max(floor, y + height)", "y + height"),
        (3, "(x + half, y - half)", "(x + half, y + half)"),
        (4, "math.atan2(upward, across)", "math.atan2(across, upward)"),
        (5, "self.x = WIDTH", "x = WIDTH"),
        (6, "    return due", "        return due"),
        (7, "self.under += delta_time", "self.under = delta_time"),
    ],
)
def test_the_line_of_a_slip_is_found(checker, number, old, new):
    source, line = slipped(number, old, new)
    result = searched(checker, number, source)
    (suspect,) = [task.suspect for task in result.tasks if task.suspect]
    assert suspect.sentence == f"One small change to line {line} makes this task's checks pass."
    record = result.to_json()
    found = [task["suspect"] for task in record["tasks"] if task["suspect"]]
    assert found == [{"file": "exercise.py", "line": line}]
    assert ChapterResult.from_json(record) == result


def test_a_missing_line_is_not_called_a_change(checker):
    source, line = slipped(6, "    ship.shield = SHIELD_TICKS\n", "")
    (suspect,) = [task.suspect for task in searched(checker, 6, source).tasks if task.suspect]
    assert suspect.sentence.startswith(f"One more line, after line {line - 2},")  # then a comment


def test_edits_that_loop_for_ever_do_not_stop_the_search(checker):
    code = (
        "elapsed += delta_time\nwhile elapsed >= period:\n    elapsed -= period\n"
        "    frame = (frame + 1) % frame_count\nreturn frame, delta_time"
    )
    source = with_answers(COURSE.chapter(1), {"advance_frame": code})
    suspect = searched(checker, 1, source).tasks[1].suspect
    assert source.split("\n")[suspect.line - 1] == "    return frame, delta_time"


@pytest.mark.parametrize(
    "code",
    [
        "return 1, 2, 3, 4",
        "open\nx, y = left + frame * width, top + direction * width\n"
        "return x, y, x + width, y + height",
    ],
    ids=["far from right", "may touch files"],
)
def test_some_answers_have_no_suspect(checker, code, monkeypatch):
    monkeypatch.setattr(suspects, "SECONDS", 0.5)
    task = searched(checker, 1, with_answers(COURSE.chapter(1), {"frame_rect": code})).tasks[0]
    assert (task.status, task.suspect) == ("failed", None)


def test_a_search_that_is_stopped_leaves_the_verdict_as_it_was(checker, monkeypatch):
    monkeypatch.setattr(suspects, "SECONDS", 600)
    chapter = COURSE.chapter(7)
    work = Work.of(chapter, slipped(7, "self.score += len(caught) ** 2", "pass")[0].encode())
    result, search = checker.check(chapter, work), SuspectSearch(checker, chapter, work)
    threading.Timer(0.1, search.stop).start()
    assert search.run(result) == result


@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda c: c.name)
@pytest.mark.parametrize("step", [12, pytest.param(1, marks=pytest.mark.slow)])
def test_edits_can_be_made_of_any_way_to_write_a_task(chapter, step):
    for answer in answers(chapter, "right")[::step]:
        task = chapter.task(answer["task"])
        source = with_answers(chapter, {task.id: answer["code"]})
        code = Code(source, definition(ast.parse(source), task.function))
        scope = Scope(code, {}, {})
        edits = [*expression_edits(code, scope), *statement_edits(code, scope)]
        lines = range(code.definition.lineno, code.definition.end_lineno + 1)
        assert edits
        assert {edit.line for edit in edits} <= set(lines)
