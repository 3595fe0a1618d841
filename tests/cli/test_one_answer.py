"""From the command line: a student's own files, and programs that are no chapter."""

import json
import queue
import shutil
import subprocess
import sys
import threading

import pytest

from arcade_dojo.course.starters import reference
from tests.kit import FIRST, ROOT, command, dojo, environment

pytestmark = [pytest.mark.usefixtures("opengl"), pytest.mark.slow]

BALL = """import arcade
class Ball(arcade.View):
    def on_darw(self):
        self.clear()
    def on_update(self, delta_time):
        {}
arcade.Window(320, 200).show_view(Ball())
arcade.run()
"""


def test_a_program_is_filmed_with_its_notes_and_its_errors_name_it(tmp_path):
    (tmp_path / "ball.py").write_text(BALL.format("pass"))
    done = dojo("play", "--file", "ball.py", "--record", "b.png", "--seconds", "1", cwd=tmp_path)
    assert (done.returncode, (tmp_path / "b.png").exists()) == (0, True)
    assert "Did you mean `on_draw`?" in " ".join(done.stdout.split())
    (tmp_path / "ball.py").write_text(BALL.format("1 / 0"))
    done = dojo("play", "--file", "ball.py", "--record", "b.png", cwd=tmp_path)
    assert (done.returncode, "ball.py, line 6:  1 / 0" in done.stderr) == (1, True)


def test_the_same_score_from_check_pytest_submit_and_grade(workspace, tmp_path):
    exercise = workspace.exercise(FIRST)
    shutil.copy(ROOT / "assets/mark.png", workspace.root / "assets/mine.png")
    exercise.with_name("helpers.py").write_text("SPEED = 60")
    mine = "import helpers\nWALK_SPEED = helpers.SPEED\nMINE = asset('mine.png')\n"
    exercise.write_text(reference(FIRST) + mine, encoding="utf-8")
    assert "100 of 100" in dojo("check", "1", cwd=workspace.root).stdout
    plain = [sys.executable, "-m", "pytest", "-q", exercise.parent]
    assert subprocess.run(plain, cwd=tmp_path, env=environment(), check=False).returncode == 0
    handed_in = tmp_path / "class/sample/work.zip"
    assert "100 of 100" in dojo("submit", "--out", handed_in, cwd=workspace.root).stdout
    assert "edited since" not in dojo(cwd=workspace.root).stdout
    assert dojo("grade", "class", "--out", "marks", cwd=tmp_path).returncode == 0
    (mark,) = json.loads((tmp_path / "marks/results.json").read_bytes())["students"]
    assert (mark["score"], mark["flags"]) == (100, [])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows will not rename a folder in use")
def test_watch_follows_a_helper_and_says_when_the_workspace_has_gone(workspace):
    exercise, lines = workspace.exercise(FIRST), queue.Queue()
    exercise.with_name("helpers.py").write_text("SPEED = 60")
    exercise.write_text(reference(FIRST) + "from helpers import SPEED as WALK_SPEED\n", "utf-8")
    with subprocess.Popen(
        command("check", "1", "--watch", "--json"),
        cwd=workspace.root,
        env=environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as watcher:
        threading.Thread(target=lambda: [*map(lines.put, watcher.stdout)], daemon=True).start()
        try:
            assert json.loads(lines.get(timeout=120))["chapters"][0]["score"] == 100
            exercise.with_name("helpers.tmp").write_text("SPEED = 61")
            exercise.with_name("helpers.tmp").replace(exercise.with_name("helpers.py"))
            assert json.loads(lines.get(timeout=120))["chapters"][0]["score"] == 85
            workspace.root.rename(workspace.root.with_name("renamed"))
            assert watcher.wait(120) == 2
            assert b"the watch has stopped" in watcher.stderr.read()
        finally:
            watcher.terminate()


def test_a_clip_is_not_written_over_somebodys_picture(tmp_path):
    (tmp_path / "ball.py").write_text("import arcade\n")
    (tmp_path / "hero.png").write_bytes(b"mine")
    done = dojo("play", "--file", "ball.py", "--record", "hero.png", cwd=tmp_path)
    assert (done.returncode, "was not written" in done.stderr) == (2, True)
    assert (tmp_path / "hero.png").read_bytes() == b"mine"
