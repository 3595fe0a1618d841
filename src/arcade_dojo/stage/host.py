"""Everything that differs between Linux, macOS and Windows. Importing this loads no Arcade."""

import codecs
import contextlib
import ctypes
import importlib
import io
import os
import re
import select
import signal
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import IO, Any

from arcade_dojo.stage import versions

if sys.platform == "linux":
    import resource  # here, or each forked worker would load it again

LINUX = sys.platform == "linux"
MACOS = sys.platform == "darwin"
GRAPHICS_VARIABLE = "DOJO_GRAPHICS"  # headless, window or none
NO_WINDOW_VARIABLE = "DOJO_NO_WINDOW"  # when set, `dojo play` films in place of a window
PASSED_ON = re.compile(
    r"(PATH|HOME|LANG|DISPLAY|XAUTHORITY|TMPDIR|TEMP|TMP|SYSTEMROOT|SYSTEMDRIVE|WINDIR|USERPROFILE"
    r"|(LOCAL)?APPDATA|PYTHON(PATH|HOME|USERBASE))$"
    r"|LC_|LD_|DYLD_|XDG_|LIBGL_|MESA_|GALLIUM_|GALLIVM_|EGL_|__EGL|__GLX|FONTCONFIG_"
)


def has_display() -> bool:
    if os.environ.get("ARCADE_HEADLESS") or os.environ.get(NO_WINDOW_VARIABLE):
        return False
    # pyglet speaks only X11 on Linux; a Wayland desktop offers it through DISPLAY too.
    return not LINUX or bool(os.environ.get("DISPLAY"))


def graphics_choices() -> list[str]:
    """The ways to get an off-screen OpenGL context here, best first."""
    if chosen := os.environ.get(GRAPHICS_VARIABLE):
        return [chosen]
    if not LINUX:
        return ["window"]
    with contextlib.suppress(OSError):
        ctypes.CDLL("libEGL.so.1")
        return ["headless", "window"] if has_display() else ["headless"]
    return ["window"]


def prepare_offscreen() -> None:
    """Load Arcade for silent drawing off screen. This must come before any `import arcade`."""
    if "arcade" in sys.modules:
        return
    import pyglet

    pyglet.options.audio = ("silent",)
    versions.stop_checking_gl_calls()
    os.environ.pop("ARCADE_HEADLESS", None)
    if graphics_choices()[0] == "headless":
        os.environ["ARCADE_HEADLESS"] = "1"
    if LINUX:
        _forgive_missing_libraries()
        sys.modules["pyglet.input.linux"] = _NoInputDevices("pyglet.input.linux")
    with _as_background_app() if MACOS else contextlib.nullcontext():
        versions.import_arcade()
    versions.offer_controller_names()
    versions.let_windows_poll_the_mouse()


class _NoInputDevices(ModuleType):
    """Stands in for pyglet's Linux devices, which need X11 to import and /dev/input to list.

    `arcade.gui` imports them. Off screen, a game finds that nothing is plugged in.
    """

    def __getattr__(self, name: str) -> Any:
        if name.startswith("get_"):
            return lambda display=None: []
        if name.endswith("Manager"):
            base = getattr(importlib.import_module("pyglet.input.base"), name)
            return type(name, (base,), {"get_controllers": lambda manager: []})
        raise AttributeError(name)


@contextlib.contextmanager
def _as_background_app() -> Iterator[None]:
    """On macOS, pyglet puts a process in the Dock, and makes Ctrl+C quit it without a word."""
    cocoa: Any = importlib.import_module("pyglet.libs.darwin.cocoapy")
    cocoa.NSApplicationActivationPolicyRegular = cocoa.NSApplicationActivationPolicyAccessory
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
        importlib.import_module("pyglet.app")  # it does both, once, when it is first imported
    finally:
        for number, handler in handlers.items():
            signal.signal(number, signal.SIG_DFL if handler is None else handler)


class _MissingLibrary:
    """Stands in for a system library, and complains only when it is called."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __getattr__(self, function: str) -> Any:
        def complain(*arguments: object) -> None:
            if function not in ("XInitThreads", "XSetErrorHandler"):  # called on import
                raise OSError(f"the system library lib{self.name} is not installed")

        return complain


def _forgive_missing_libraries() -> None:
    # `import arcade` loads these, though sprites and arithmetic need none of them.
    import pyglet.lib

    load = pyglet.lib.load_library

    def load_or_stand_in(*names: str, **options: Any) -> Any:
        try:
            return load(*names, **options)
        except ImportError:
            if names[0] in ("GL", "EGL", "X11", "Xrender", "freetype", "fontconfig"):
                return _MissingLibrary(names[0])
            raise

    pyglet.lib.load_library = load_or_stand_in


def is_graphics_error(error: BaseException) -> bool:
    """Whether Arcade failed to get a window at all, which is no fault of the student's code."""
    names = (
        "NoOpenGLException",
        "NoSuchDisplayException",
        "NoSuchConfigException",
        "ContextException",
    )
    return type(error).__name__ in names or (
        isinstance(error, ImportError) and "Library" in str(error)
    )


def graphics_advice() -> str:
    if LINUX:
        return (
            "On Debian or Ubuntu, this installs a software OpenGL that needs no screen: "
            "sudo apt install libegl1 libgl1 libgl1-mesa-dri fontconfig"
        )
    return "Arcade needs OpenGL 3.3. Update your graphics driver, and avoid remote desktops."


def can_fork() -> bool:
    """Windows cannot fork and macOS should not. DOJO_WORKERS=spawn takes their path on Linux."""
    return LINUX and os.environ.get("DOJO_WORKERS") != "spawn"


def is_root() -> bool:
    """Whether this is Linux's root, for whom a browser's own process sandbox cannot start."""
    return sys.platform == "linux" and os.geteuid() == 0


def is_single_threaded() -> bool:
    """Ask Linux, which also knows of the threads that C libraries start."""
    for _ in range(20):  # a thread that has been joined stays on the list for a moment
        if len(list(Path("/proc/self/task").iterdir())) == 1:
            return True
        time.sleep(0.005)
    return False


def worker_environment() -> dict[str, str]:
    """What Python and the graphics driver need to know, without the tokens that a shell holds."""
    kept = {name: value for name, value in os.environ.items() if PASSED_ON.match(name.upper())}
    # Mesa's render threads and its cache's threads would not survive a fork.
    return kept | {"LP_NUM_THREADS": "0", "MESA_SHADER_CACHE_DISABLE": "true"}


def this_python() -> tuple[str, dict[str, str]]:
    """The program to run for another Python like this one, and the variables that it needs.

    On Windows a venv's python.exe only starts the real one, which would outlive it for a moment
    when it is killed, with its files still open. `multiprocessing` steps past it in the same way.
    """
    real: str = getattr(sys, "_base_executable", sys.executable)
    if sys.platform == "win32" and real != sys.executable:
        return real, {"__PYVENV_LAUNCHER__": sys.executable}
    return sys.executable, {}


def has_input(pipe: IO[bytes], seconds: float) -> bool:
    """Whether a read from this pipe would return at once. It waits up to `seconds` for that."""
    if sys.platform != "win32":
        return bool(select.select([pipe], [], [], seconds)[0])
    import _winapi
    import msvcrt

    deadline = time.monotonic() + seconds
    with contextlib.suppress(BrokenPipeError):
        while not _winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe.fileno()))[0]:
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.002)
    return True


def forgive_unprintable() -> None:
    """A pipe or an old console cannot carry every character, and that must not stop the program."""
    codecs.register_error("dojo-escape", _escape)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keeps_bytes = stream.errors == "surrogateescape"
            stream.reconfigure(errors="dojo-escape" if keeps_bytes else "backslashreplace")


def _escape(error: UnicodeError) -> tuple[str | bytes, int]:
    """A file name's undecoded bytes go out as they came in, and anything else as an escape."""
    assert isinstance(error, UnicodeEncodeError)
    error.end = error.start + 1
    try:
        return codecs.lookup_error("surrogateescape")(error)
    except UnicodeEncodeError:
        return codecs.backslashreplace_errors(error)


def limit_memory(extra_bytes: int) -> None:
    """Let the process grow by this much. Only Linux enforces such a limit."""
    if sys.platform == "linux":
        pages = int(Path("/proc/self/statm").read_bytes().split()[5])
        limit = pages * resource.getpagesize() + extra_bytes
        with contextlib.suppress(ValueError):  # the system's own limit is already tighter
            resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def crash_quietly() -> None:
    """On Windows, a crash or a missing library would wait behind a dialog that nobody asked for."""
    if sys.platform == "win32":
        no_library_dialog, no_crash_dialog = 1, 2
        ctypes.windll.kernel32.SetErrorMode(no_library_dialog | no_crash_dialog)
        message_and_report = 3  # the two things that `abort()` does besides stopping
        ctypes.cdll.ucrtbase._set_abort_behavior(0, message_and_report)


def die_with_parent(pid: int) -> None:
    """End this process when the one that started it ends, however that comes about."""
    if sys.platform == "linux":
        set_parent_death_signal = 1
        ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)
    else:
        threading.Thread(target=_exit_after, args=[pid], daemon=True).start()


def _exit_after(pid: int) -> None:
    if sys.platform == "win32":  # which keeps a process's first parent for ever
        import _winapi

        with contextlib.suppress(OSError):  # it has gone already
            parent = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
            _winapi.WaitForSingleObject(parent, _winapi.INFINITE)
    else:
        while os.getppid() == pid:
            time.sleep(0.5)
    os._exit(1)


def kill_with_children(pid: int) -> None:
    """Kill a process that leads its own session. On Windows its children are left."""
    with contextlib.suppress(OSError):
        if sys.platform != "win32":
            os.killpg(pid, signal.SIGKILL)
        else:
            os.kill(pid, signal.SIGTERM)
