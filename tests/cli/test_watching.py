"""Saves and renames that land just as the watch is reading."""

import itertools

import pytest
import watchfiles

from arcade_dojo.cli import watching
from arcade_dojo.course.choice import Choice
from arcade_dojo.course.errors import DojoError
from tests.kit import COURSE, FIRST


@pytest.fixture
def watch(workspace, monkeypatch):
    monkeypatch.setattr(watchfiles, "watch", lambda *folders, **options: itertools.repeat(set()))
    return watching.saves([Choice(COURSE, FIRST, workspace.exercise(FIRST), workspace)])


def test_a_save_that_begins_as_the_file_is_read_counts_once(workspace, watch, monkeypatch):
    states, read = iter([b"first = 1", b"", b"second = 2"]), Choice.work

    def read_during_a_save(choice):
        choice.file.write_bytes(next(states))
        work = read(choice)
        choice.file.write_bytes(b"whole = True")
        return work

    monkeypatch.setattr(Choice, "work", read_during_a_save)
    assert [next(watch)[1].content for _ in range(2)] == [b"first = 1", b"second = 2"]


def test_a_workspace_that_moves_as_it_is_read_has_gone_and_has_not_changed(
    workspace, watch, monkeypatch
):
    workspace.exercise(FIRST).write_text("import helpers")
    workspace.exercise(FIRST).with_name("helpers.py").write_text("SPEED = 60")
    next(watch)
    read = type(workspace).read_exercise

    def read_and_move(self, chapter):
        content = read(self, chapter)
        self.root.rename(self.root.with_name("renamed"))
        return content

    monkeypatch.setattr(type(workspace), "read_exercise", read_and_move)
    monkeypatch.setattr(watching, "GONE_SECONDS", 0)
    with pytest.raises(DojoError, match="the watch has stopped"):
        next(watch)
