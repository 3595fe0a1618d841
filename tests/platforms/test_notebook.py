import nbformat
import pytest
from nbconvert.preprocessors import ExecutePreprocessor

from tests.kit import FIRST, first_with

pytestmark = [pytest.mark.slow, pytest.mark.platform, pytest.mark.usefixtures("opengl")]

BEGIN = """
from arcade_dojo.book import open_chapter

lesson = open_chapter(1)
lesson.checker.timeout = 60  # a busy machine must not matter
"""
# This cell stands in for the page: it starts the game, holds a key, and keeps what it is sent.
PLAY = """
import queue
from arcade_dojo.book.notebook.game_widget import Player
from arcade_dojo.course.work import gather

work, sent = gather(lesson.workspace, lesson.chapter), queue.Queue()
player = Player(lesson.checker, lesson.chapter, lambda: work)
player.send = lambda message, buffers=(): sent.put((message, buffers))
player._hear(player, {"kind": "play", "run": "1"}, [])
assert sent.get(timeout=240)[0]["kind"] == "here"
message, buffers = sent.get(timeout=240)
print(message["kind"], bytes(buffers[0][:2]).hex())
player._hear(player, {"kind": "key", "run": "1", "key": "LEFT", "down": True}, [])
while message["kind"] != "stopped":
    player._hear(player, {"kind": "shown", "run": "1", "count": 1}, [])
    message, buffers = sent.get(timeout=240)
print(message["why"])
"""


def test_a_check_cell_and_the_game(workspace):
    workspace.exercise(FIRST).write_bytes(first_with(walk="assert not keys, keys\nreturn x, y, 0"))
    cells = [*map(nbformat.v4.new_code_cell, [BEGIN, "lesson.check('frame_rect', 'Alt')", PLAY])]
    resources = {"metadata": {"path": workspace.root / "notebooks"}}
    notebook = nbformat.v4.new_notebook(cells=cells)
    ExecutePreprocessor(timeout=600, startup_timeout=240).preprocess(notebook, resources)
    begun, checked, played = notebook.cells

    assert [output.text for output in begun.outputs if output.output_type == "stream"] == []
    shown = [output.data for output in checked.outputs]
    assert "Task 1: passed" in "".join(data["text/plain"] for data in shown)
    assert any("image/png" in data for data in shown)
    printed = "".join(output.text for output in played.outputs)
    assert printed.startswith("frame ffd8")  # a JPEG
    assert "AssertionError" in printed
    assert "left" in printed
