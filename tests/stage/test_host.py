import os
import subprocess
import sys

import pytest

from arcade_dojo.stage import host
from arcade_dojo.stage.screen import open_screen
from tests.kit import dojo, environment

# Each runs in a new Python, since Arcade can be loaded only once.
WITH_NO_LIBRARIES = """
import pyglet.lib

def load_library(name, *others, **options):
    raise ImportError(f'Library "{name}" not found.')

pyglet.lib.load_library = load_library

from arcade_dojo.stage import host
host.prepare_offscreen()
import arcade
print(arcade.Sprite(center_x=3).center_x)
"""
AS_ON_MACOS = """
import signal, sys, types
from arcade_dojo.stage import host, versions

cocoa = sys.modules["pyglet.libs.darwin.cocoapy"] = types.ModuleType("cocoapy")
cocoa.NSApplicationActivationPolicyRegular = "in the Dock"
cocoa.NSApplicationActivationPolicyAccessory = "out of sight"

def import_as_pyglet_does():
    print(cocoa.NSApplicationActivationPolicyRegular)
    signal.signal(signal.SIGINT, print)
    signal.signal(signal.SIGTERM, print)

host.MACOS, versions.import_arcade = True, import_as_pyglet_does
signal.signal(signal.SIGINT, signal.SIG_IGN)
host.prepare_offscreen()
print(signal.getsignal(signal.SIGINT).name, signal.getsignal(signal.SIGTERM).name)
"""
EVERY_MODULE = """
import importlib, pathlib, re
from arcade_dojo.stage import host
host.prepare_offscreen()
import arcade

top = pathlib.Path(arcade.__file__).parent
for path in sorted(top.rglob("*.py")):
    name = ".".join(path.relative_to(top.parent).with_suffix("").parts).removesuffix(".__init__")
    # Some are programs, some need a browser or another package, and two are broken everywhere.
    if not re.search("examples|__|webgl|video|pygame|_demo|atlas_(array|bindless)", name):
        if not re.search(r"(?m)^\\S.*run\\(\\)", path.read_text(encoding="utf-8")):
            importlib.import_module(name)
print(arcade.gui.UIManager.__name__)
print(arcade.get_joysticks(), arcade.ControllerManager().get_controllers())
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it stands in for Linux's parts")


def printed(code, **changes):
    arguments = [sys.executable, "-c", code]
    done = subprocess.run(arguments, env=environment(**changes), capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout.splitlines()


@pytest.mark.parametrize(
    ("stream", "expected"),
    [
        ("cp1252:surrogateescape", b"\xe9 \\u9053\xff\\u5834"),  # a pipe on Windows
        ("cp1252:strict", b"\xe9 \\u9053\\udcff\\u5834"),
        ("utf-8:surrogateescape", "é 道".encode() + b"\xff" + "場".encode()),
    ],
)
def test_any_character_can_be_printed_to_any_stream(stream, expected):
    code = "from arcade_dojo.stage.host import forgive_unprintable as f; f(); print({!a})"
    assert printed(code.format("é 道\udcff場"), PYTHONIOENCODING=stream) == [expected]


def test_a_japanese_folder_can_be_named_down_a_western_pipe(tmp_path):
    done = dojo("init", "道場", cwd=tmp_path, PYTHONIOENCODING="cp1252:surrogateescape")
    assert (done.returncode, done.stderr) == (0, "")
    assert "\\u9053\\u5834" in done.stdout


@linux_only
def test_arcade_loads_in_silence_with_no_display_and_no_graphics_library():
    assert printed(WITH_NO_LIBRARIES, DOJO_GRAPHICS="none") == [b"3"]


@linux_only
def test_on_macos_a_hidden_window_stays_out_of_the_dock_and_keeps_its_signals():
    assert printed(AS_ON_MACOS) == [b"out of sight", b"SIG_IGN SIG_DFL"]


def test_the_screen_is_640_by_480_at_any_scaling(opengl, monkeypatch):
    import pyglet.window

    monkeypatch.setattr(pyglet.window.Window, "get_size", lambda window: (639, 479))
    assert (opengl.width, opengl.height, opengl.rect.right) == (640, 480, 640)


def test_the_tests_open_no_window_even_where_there_is_a_display(monkeypatch):
    monkeypatch.setattr(host, "LINUX", False)
    monkeypatch.setattr(os, "environ", environment())
    assert not host.has_display()
    monkeypatch.delitem(os.environ, host.NO_WINDOW_VARIABLE)
    assert host.has_display()


def test_a_game_ends_when_the_command_that_opened_it_is_killed():
    game = "import sys, time; from arcade_dojo.stage import host; "
    game += "host.die_with_parent(int(sys.argv[1])); print(flush=True); time.sleep(600)"
    opener = "import os, subprocess, sys; "
    opener += f"subprocess.run([sys.executable, '-c', {game!r}, str(os.getpid())], stdout=1)"
    with subprocess.Popen([sys.executable, "-c", opener], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        parent.kill()
        assert parent.communicate(timeout=120)[0] == b""  # the game has let go of the pipe


def test_a_pipe_has_input_once_it_is_written_to_or_closed():
    ends = os.pipe()
    with os.fdopen(ends[0], "rb", 0) as reader:
        with os.fdopen(ends[1], "wb", 0) as writer:
            assert not host.has_input(reader, 0.01)
            writer.write(b"?")
            assert (host.has_input(reader, 0), reader.read(1)) == (True, b"?")
            assert not host.has_input(reader, 0)
        assert host.has_input(reader, 0)


@linux_only
@pytest.mark.slow
def test_every_module_of_arcade_imports_off_screen_and_no_controller_is_plugged_in():
    assert printed(EVERY_MODULE)[-2:] == [b"UIManager", b"[] []"]


def test_a_game_can_ask_where_the_mouse_is_off_screen():
    window = open_screen()
    window.dispatch_event("on_mouse_motion", 12, 34, 0, 0)
    assert (window.mouse["x"], window.mouse["y"]) == (12, 34)
