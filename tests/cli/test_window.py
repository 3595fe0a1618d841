"""The game in a real window, with real key presses: on a virtual display, or on Windows."""

import contextlib
import ctypes
import os
import shutil
import subprocess
import sys
import time

import pytest

from arcade_dojo.course.starters import reference
from tests.kit import FIRST, command, environment, first_with, lacking

pytestmark = [
    pytest.mark.slow,
    pytest.mark.platform,
    pytest.mark.skipif(sys.platform == "darwin", reason="macOS lets no test press keys"),
]
VIRTUAL_KEYS = {"Escape": 0x1B, "Left": 0x25, "Up": 0x26, "Right": 0x27}


@pytest.fixture
def display(opengl):
    if sys.platform == "win32":
        yield environment(DISPLAY="", PYTHONUNBUFFERED="1")
        return
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        lacking("Xvfb and xdotool")
    # Without -noreset it starts again whenever its last window closes, and refuses the next one.
    arguments = ["Xvfb", "-displayfd", "1", "-noreset"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE) as server:
        yield environment(DISPLAY=f":{int(server.stdout.readline())}", PYTHONUNBUFFERED="1")
        server.terminate()


def announcing(word):
    return first_with(walk=f"if keys:\n    print({word!r}, *keys)\nreturn x, y, STOP")


def wait_for(log, text, display, key=None):
    deadline = time.monotonic() + 240
    while text not in log.read_text("utf-8", "replace"):
        assert time.monotonic() < deadline, log.read_text("utf-8", "replace")
        if key:
            press(display, key)
        time.sleep(0.1)


def press_on_windows(key):
    user32, title = ctypes.windll.user32, ctypes.create_unicode_buffer(200)

    @ctypes.WINFUNCTYPE(ctypes.c_bool, ctypes.c_void_p, ctypes.c_void_p)
    def press_if_ours(handle, _):
        window = ctypes.c_void_p(handle)
        user32.GetWindowTextW(window, title, len(title))
        if "Dojo" in title.value and user32.SetForegroundWindow(window):
            for up in (0, 2):
                user32.keybd_event(VIRTUAL_KEYS[key], 0, up, 0)
                time.sleep(0.3)
        return True

    user32.EnumWindows(press_if_ours, None)


def press(display, key):
    if sys.platform == "win32":
        press_on_windows(key)
        return
    steps = "search --name Dojo windowfocus %1"
    steps += f" keydown --window 0 {key} sleep 0.3 keyup --window 0 {key}"
    subprocess.run(["xdotool", *steps.split()], env=display, check=False, capture_output=True)


@contextlib.contextmanager
def running(arguments, cwd, display, log):
    with log.open("wb") as file:
        process = subprocess.Popen(arguments, cwd=cwd, env=display, stdout=file, stderr=file)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


def test_a_moved_exercise_runs_on_its_own_and_answers_keys(display, tmp_path):
    (tmp_path / "moved.py").write_bytes(announcing("walking"))
    log = tmp_path / "log"
    with running([sys.executable, tmp_path / "moved.py"], os.sep, display, log) as game:
        wait_for(log, "walking right", display, "Right")
        press(display, "Escape")
        assert game.wait(30) == 0


def test_play_watch_restarts_and_survives_a_save_that_does_not_parse(display, workspace, tmp_path):
    path, log = workspace.exercise(FIRST), tmp_path / "log"
    path.write_bytes(announcing("first"))
    with running(command("play", "1", "--watch"), workspace.root, display, log):
        wait_for(log, "first left", display, "Left")
        path.write_bytes("x = “1”\n".encode())
        wait_for(log, "a curly quote", display)
        path.write_bytes(first_with(walk="arcade.Camera()"))
        wait_for(log, "arcade.Camera2D", display, "Up")
        path.write_bytes(announcing("second"))
        wait_for(log, "second up", display, "Up")


def test_an_error_in_a_key_handler_is_explained(display, workspace, tmp_path):
    handler = "    def on_key_press(self, symbol: int, modifiers: int) -> None:\n"
    source = reference(FIRST).replace(handler, f"{handler}        speed = symbol / 0\n")
    workspace.exercise(FIRST).write_bytes(source.encode())
    log = tmp_path / "log"
    with running(command("play", "1"), workspace.root, display, log) as game:
        wait_for(log, "ZeroDivisionError", display, "Up")
        assert game.wait(30) == 1
    said = log.read_text(encoding="utf-8")
    assert "The game stopped." in said
    assert "speed = symbol / 0" in said
    assert "Traceback" not in said
    assert "PyMunk" not in said


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, every check takes this path")
def test_checks_also_draw_in_a_hidden_window_as_on_windows_and_macos(display, tmp_path):
    portable = display | {"DOJO_GRAPHICS": "window", "DOJO_WORKERS": "spawn"}
    arguments = command("check", "--all", "--solution")
    assert subprocess.run(arguments, cwd=tmp_path, env=portable, check=False).returncode == 0
