"""What a game cannot do in a web page. It is said in the same words before and after a crash."""

import re
import sys

from arcade_dojo.checking.program import Forbidden

PHYSICS = "a page has no pymunk. Arcade's simple and platformer engines do work."
CONTROLLER = "a page does not hear game controllers. Let the keyboard or the mouse play too."
THREADS = (
    "a page has no threads, and cannot start other programs. To do something later, "
    "use `arcade.schedule_once`, or count the time in `on_update`."
)
NETWORK = "a game in a page cannot use the network, or open another page."
DESKTOP = "that part of Python is not in a page."
WINDOWS = "that is not in a page, which has only the game's window. `arcade.gui` has dialogs."
PACKAGE = (
    "a page has only Arcade, numpy and Python's own modules, and cannot install a package. "
    "A module of your own must be in the game's folder, and spelled as in the `import`."
)
INPUT = "a page has no terminal to type in. Use `on_key_press`, or a text box of `arcade.gui`."
SHADER = "a page has WebGL 2, which lacks geometry, tessellation and compute shaders."
OWN_SHADER = "a page's WebGL 2 is stricter than a desktop, so a shader of your own may not compile."
OPENGL = "a page has no OpenGL of its own. Draw through Arcade."
PILLOW = "a page has only a small part of Pillow. Save the finished picture as a PNG, and load it."
SOUND = "a page plays sound files only, one to a player. Save the sound as a .wav, and load it."
GRAPHICS = "WebGL 2 lacks that, so it does not work in every browser."
ON_CLOSE = (
    "a friend closes the browser's tab, and then this is never called. "
    "Save at the moment that something changes, such as when a round is over."
)
OLD_ARCADE = "a page has Arcade 4, which no longer has that."
VIDEO = "a page cannot play video."
AFTER_RUN = (
    "in a page, the lines after `arcade.run()` do not run when the game ends. "
    "Save at the moment that something changes, such as when a round is over."
)
AROUND_RUN = (
    "in a page, a `with` block around `arcade.run()` ends before the first frame. "
    "Open the file at the moment that you need it."
)
NUMPY = "this page was made without numpy. It comes with a shared game that has `import numpy`."

MODULES = {
    r"pymunk|arcade\.pymunk_physics_engine": PHYSICS,
    r"_?thread(ing)?|_?multiprocessing|subprocess|concurrent": THREADS,
    r"socket(server)?|_?ssl|http|urllib\.request|webbrowser|requests": NETWORK,
    r"_?tkinter|turtle": WINDOWS,
    r"_?curses|winsound|winreg|msvcrt|termios": DESKTOP,
    r"pyglet\.gl\.gl[A-Z]\w*": OPENGL,
    r"pyglet\.media\.synthesis": SOUND,
    r"arcade\.future\.video": VIDEO,
    r"arcade\.(future\.input|management)": OLD_ARCADE,
}
NAMES = {
    r"PymunkPhysicsEngine|PymunkHitBoxAlgorithm|algo_detailed": PHYSICS,
    r"get_(game_)?controllers|get_joysticks|Controller(Manager|Window|View)": CONTROLLER,
    r"(load_)?compute_shader|(geometry|tess_control|tess_evaluation)_shader": SHADER,
    r"Shadertoy": OWN_SHADER,
    r"gl[A-Z][a-z]\w+": OPENGL,
    r"SourceGroup": SOUND,
    r"set_mouse_platform_visible|TextureArrayAtlas|BindlessTextureAtlas": OLD_ARCADE,
}
PACKAGES = {
    *("arcade", "pyglet", "PIL", "numpy"),
    *("pytiled_parser", "attr", "attrs", "typing_extensions"),
}


def of_module(module: str) -> tuple[str, str] | None:
    """The part of this dotted name that a page lacks, and why."""
    for names, why in MODULES.items():
        if match := re.match(rf"({names})\b", module):
            return match[0], why
    top = module.partition(".")[0]
    return None if top in PACKAGES | sys.stdlib_module_names else (top, PACKAGE)


def behind(error: BaseException) -> str | None:
    """The sentence for the limit that caused this error, if one did."""
    why = _limit(error)
    return why and why[0].upper() + why[1:]


def _limit(error: BaseException) -> str | None:
    text = str(error)
    if isinstance(error, ModuleNotFoundError):
        # Pyodide words its own errors, and leaves the name in the text alone.
        name = error.name or "".join(re.findall(r"'([\w.]+)'", text)[:1])
        if name == "numpy":
            return NUMPY
        if lacking := of_module(name):
            return lacking[1]
        return DESKTOP if name.partition(".")[0] in sys.stdlib_module_names else None
    if isinstance(error, RuntimeError) and "start new thread" in text:
        return THREADS
    if isinstance(error, OSError) and "does not support processes" in text:
        return THREADS
    if isinstance(error, EOFError | Forbidden) and re.search(r"input\(\)|reading a line", text):
        return INPUT
    if isinstance(error, AttributeError | ImportError | NameError) and "ymunk" in text:
        return PHYSICS if sys.platform == "emscripten" else None
    return None
