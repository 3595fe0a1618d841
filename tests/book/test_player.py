"""The kernel's half of the playable game, with a worker that only counts."""

import queue

import pytest

from arcade_dojo.book.notebook import game_widget


class Worker:
    def __init__(self):
        self.keys = []

    def ask(self, request, timeout, delta_time, keys):
        self.keys += keys
        return {"jpeg": "", "printed": ""}


@pytest.fixture
def play(monkeypatch):
    """Play until a page that says only these things has fallen silent."""
    monkeypatch.setattr(game_widget, "IDLE_SECONDS", 0.01)

    def play(*kinds, key="Z"):
        inbox, frames, worker = queue.SimpleQueue(), [], Worker()
        for kind in kinds:
            inbox.put({"kind": kind, "key": key, "down": False, "count": 1, "x": 30, "y": 40})
        session = game_widget.Session(1, inbox, lambda *frame: frames.append(frame))
        pauses = 0
        while session.play_until_resumed(worker):
            pauses += 1
        return len(frames), pauses, worker.keys

    return play


def test_frames_wait_for_a_slow_page(play):
    assert play() == (game_widget.FRAMES_AHEAD, 0, [])
    assert play("shown", "shown") == (game_widget.FRAMES_AHEAD + 2, 0, [])


def test_a_paused_game_stands_still_and_then_hears_what_it_missed(play):
    assert play("pause", "shown", "key") == (0, 0, [])
    assert play("key", "pause", "play") == (game_widget.FRAMES_AHEAD, 1, [("Z", False)])


def test_a_key_that_arcade_cannot_name_is_ignored(play):
    assert play("key", key="AUDIOVOLUMEUP")[2] == []


def test_the_mouse_and_the_keys_reach_the_game_in_their_order(play):
    assert play("mouse", "key", "mouse")[2] == [(30, 40), ("Z", False), (30, 40)]
