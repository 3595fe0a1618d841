"""The mistakes that belong to no one task: each one's id, and what a student is told of it.

The ids are stored in results, and an instructor reads them. A chapter's own are in chapter.toml.
"""

from arcade_dojo.checking.transcript import MAX_OUTPUT

NEVER_FINISHED = "Never finished"
PYTHON_STOPPED = "Python stopped"
OUT_OF_MEMORY = "Ran out of memory"

_INPUT = (
    "`input()` waits for someone to type in the terminal, and the whole game waits with it. "
    "Can the function get what it needs from its arguments?"
)
_START_RENDER = (
    "`arcade.start_render()` is for programs that draw one still picture. "
    "A game wipes each frame with `self.clear()`, at the top of `on_draw`."
)

ADVICE = {
    "Printed in place of returning": (
        "The function printed something, but returned None. `print` shows a value to you; "
        "only `return` hands it to the game. Which one does the last line need?"
    ),
    "No return": (
        "If you did not mean None: a function gives it when it ends with no `return`. "
        "Does every way through yours reach one?"
    ),
    "Waited for input": _INPUT,
    "Called input()": _INPUT,
    "Called breakpoint()": "`breakpoint()` waits for a debugger, and a check has none. Remove it.",
    "Called arcade.start_render()": _START_RENDER,
    "start_render in a game": _START_RENDER,
    "Called arcade.run()": (
        "The window is already open and the game is running: only `main` needs `arcade.run()`."
    ),
    "Called arcade.Window()": (
        "The window is already open and the game is running: only `main` needs `arcade.Window()`."
    ),
    "Called exit": "`exit()` ends the whole program. To leave only this function, use `return`.",
    "Printed without end": (
        f"Your code printed over {MAX_OUTPUT // 10**6} MB, so it was stopped. "
        "Is there a `print` inside a loop that never ends?"
    ),
    OUT_OF_MEMORY: "Your code ran out of memory. Is a list growing inside a loop that never ends?",
    "Endless recursion": "A function keeps calling itself. What should make it stop?",
    "update without delta_time": (
        "Arcade passes the time since the last frame. Write the method as "
        "`(self, delta_time)`; a Sprite's `update` also takes `*args, **kwargs`."
    ),
    "Used None": "Something here is None, where a value is needed. Where did that None come from?",
    "A float as an index": (
        "Python needs a whole number (an int) here, and was given a float, such as 1.0 or 2.5. "
        "Which value is the float?"
    ),
    "Added a number to text": (
        '`+` cannot join text to a number. Could `str(…)`, or an f-string such as f"Score {n}", '
        "turn the number into text?"
    ),
    "Forgot the brackets": (
        "This uses a function itself, not its result. Does its name need `()` after it?"
    ),
    "Changed what is fixed": (
        "This object can be read but not changed. Could a variable of your own hold the new value?"
    ),
    "Changed while looping": (
        "The loop changes the very thing that it loops over. Could it loop over a copy?"
    ),
    "Module missing": (
        "A module of your own must be in the chapter's folder, beside exercise.py, "
        "and its name must be spelled as in the `import`."
    ),
    PYTHON_STOPPED: (
        "Python itself stopped while running your code. `os._exit`, a crash inside a library "
        "and running out of memory can each do that."
    ),
}

# How an error shows a mistake: its kind, and what its text must contain.
SIGNS: tuple[tuple[type[BaseException], str, str], ...] = (
    (EOFError, "", "Waited for input"),
    (RuntimeError, "start_render", "start_render in a game"),
    (SystemExit, "", "Called exit"),
    (MemoryError, "", OUT_OF_MEMORY),
    (RecursionError, "", "Endless recursion"),
    (ModuleNotFoundError, "", "Module missing"),
    (TypeError, r"update\(\) takes 1 positional argument but 2", "update without delta_time"),
    (TypeError, "NoneType", "Used None"),
    (AttributeError, "NoneType", "Used None"),
    (TypeError, r'concatenate str \(not "(int|float)"', "Added a number to text"),
    (TypeError, "not float|'float' object cannot be interpreted", "A float as an index"),
    (Exception, r"'(function|method)' (object|and)|and '(function|method)'", "Forgot the brackets"),
    (TypeError, "non-iterable (function|method) object", "Forgot the brackets"),
    (AttributeError, "cannot assign to field", "Changed what is fixed"),
    (RuntimeError, "changed size during iteration", "Changed while looping"),
)
