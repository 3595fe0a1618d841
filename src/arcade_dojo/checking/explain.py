"""Put an error into words for a beginner. `dojo check` and `dojo play` both speak through this."""

import difflib
import re
from dataclasses import dataclass
from pathlib import Path

from arcade_dojo.checking.judging import Failure
from arcade_dojo.checking.old_names import modern_advice
from arcade_dojo.checking.program import Forbidden, Program
from arcade_dojo.checking.transcript import MAX_OUTPUT, Flood
from arcade_dojo.course.chapter import Task

MAX_QUOTED = 300
NEVER_FINISHED = "Never finished"

LOOKALIKES = {
    "\u3000": "a full-width space. It looks like a space, but Python wants the ordinary one",
    "\xa0": "a no-break space, as copied from a web page. Type an ordinary space in its place",
    "\u200b": "an invisible zero-width space. Type the line again",
    **dict.fromkeys("“”‘’", "a curly quote. Python wants straight ones: \" or '"),
    **dict.fromkeys("−–—", "a long dash. Python wants the keyboard's minus sign: -"),
    **dict.fromkeys(
        "（）［］｛｝，、：；＝＋－＊／％＜＞．＃＂＇",
        "a full-width character. Switch the keyboard to half-width and type it again",
    ),
}

START_RENDER = (
    "`arcade.start_render()` is for programs that draw one still picture. "
    "A game wipes each frame with `self.clear()`, at the top of `on_draw`."
)
INPUT = (
    "`input()` waits for someone to type in the terminal, and the whole game waits with it. "
    "Can the function get what it needs from its arguments?"
)
ALREADY_RUNNING = "The window is already open and the game is running: only `main` needs `{}`."
FORBIDDEN = {
    "input()": INPUT,
    "breakpoint()": "`breakpoint()` waits for a debugger, and a check has none. Remove it.",
    "arcade.start_render()": START_RENDER,
}

# The kind of error, what its text must contain, the mistake's name, and the advice.
ADVICE: tuple[tuple[type[BaseException], str, str, str], ...] = (
    (EOFError, "", "Waited for input", INPUT),
    (RuntimeError, "start_render", "start_render in a game", START_RENDER),
    (
        SystemExit,
        "",
        "Called exit",
        "`exit()` ends the whole program. To leave only this function, use `return`.",
    ),
    (
        Flood,
        "",
        "Printed without end",
        f"Your code printed over {MAX_OUTPUT // 10**6} MB, so it was stopped. "
        "Is there a `print` inside a loop that never ends?",
    ),
    (
        MemoryError,
        "",
        "Ran out of memory",
        "Your code ran out of memory. Is a list growing inside a loop that never ends?",
    ),
    (
        RecursionError,
        "",
        "Endless recursion",
        "A function keeps calling itself. What should make it stop?",
    ),
    (
        TypeError,
        r"update\(\) takes 1 positional argument but 2",
        "update without delta_time",
        "Arcade 3 passes the time since the last frame. Write the method as "
        "`(self, delta_time)`; a Sprite's `update` also takes `*args, **kwargs`.",
    ),
    (
        TypeError,
        "NoneType",
        "Used None",
        "Something here is None. Does a function that it came from lack a `return`?",
    ),
    (
        TypeError,
        "not float|'float' object cannot be interpreted",
        "A float as an index",
        "Python needs a whole number here, and 1.0 is not one. Where could `int(…)` or `//` go?",
    ),
    (
        Exception,
        r"'(function|method)' (object|and)|and '(function|method)'",
        "Forgot the brackets",
        "This uses a function itself, not its result. Does its name need `()` after it?",
    ),
    (
        AttributeError,
        "cannot assign to field",
        "Changed what is fixed",
        "This object can be read but not changed. Could a variable of your own hold the new value?",
    ),
    (
        RuntimeError,
        "changed size during iteration",
        "Changed while looping",
        "The loop changes the very thing that it loops over. Could it loop over a copy?",
    ),
)


@dataclass(frozen=True)
class Problem:
    messages: tuple[str, ...]
    line: int | None = None
    mistake: str | None = None
    printed: str = ""

    def told(self, task: Task | None = None) -> tuple[str, ...]:
        """All that the student reads: what happened, their prints, and the task's own sentence."""
        output = ["Your code printed:\n  " + self.printed.replace("\n", "\n  ")]
        advice = task.mistakes.get(self.mistake or "") if task else None
        return (*self.messages, *(output if self.printed else ()), *([advice] if advice else ()))


def explain(error: BaseException, program: Program | None) -> Problem:
    if isinstance(error, Failure):
        return Problem(error.messages, mistake=error.mistake)
    if isinstance(error, SyntaxError) and program is None:
        return explain_syntax(error)
    lines = program.lines_in(error) if program else []
    mistake, advice = _advice(error)
    what = f"{type(error).__name__}: {str(error)[:MAX_QUOTED]}".removesuffix(": ")
    if program and lines:
        ours = isinstance(error, Forbidden | Flood | SystemExit)
        what = quote(program.source, lines[-1]) + ("" if ours else f"\n{what}")
    elif mistake is None:
        advice = "The game could not use what your code gave it. Compare it with the docstring."
    if own_mistake := vars(error).get("dojo_mistake"):
        mistake, advice = own_mistake, None
    messages = (vars(error).get("dojo_call"), what, advice)
    return Problem(tuple(filter(None, messages)), lines[-1] if lines else None, mistake)


def explain_syntax(error: SyntaxError) -> Problem:
    if error.lineno is None:
        return Problem((f"Python cannot read this file: {error.msg}.",), None, "Unreadable file")
    text = (error.text or "").rstrip("\n")
    messages = [f"Python cannot read line {error.lineno}: {error.msg[:MAX_QUOTED]}."]
    if text.strip() and len(text) < MAX_QUOTED:
        column = max(0, (error.offset or 1) - 1 - (len(text) - len(text.lstrip(" \t"))))
        messages.append("  " + text.lstrip(" \t") + f"\n  {' ' * column}^")
    code = re.search(r"U\+([0-9A-F]{4})", error.msg)
    mistake = "Syntax error"
    if code and (lookalike := LOOKALIKES.get(chr(int(code[1], 16)))):
        mistake = "A character that only looks right"
        messages.append(f"Line {error.lineno} has {lookalike}.")
    elif isinstance(error, TabError) or (isinstance(error, IndentationError) and "\t" in text):
        messages.append("Tabs and spaces are mixed here. Indent with spaces alone, four a level.")
    elif isinstance(error, IndentationError):
        messages.append("The lines of one block must all start in the same column.")
    return Problem(tuple(messages), error.lineno, mistake)


def explain_timeout(seconds: float, source: str, line: int | None) -> Problem:
    where = [quote(source, line)] if line else []
    advice = f"Your code was still running after {seconds:g} s. Is there a loop that never ends?"
    return Problem((*where, advice), line, NEVER_FINISHED)


def explain_crash() -> Problem:
    message = (
        "Python itself stopped while running your code. `os._exit`, a crash inside a library "
        "and running out of memory can each do that."
    )
    return Problem((message,), None, "Python stopped")


def quote(source: str, line: int) -> str:
    text = "".join(source.split("\n")[line - 1 : line])
    return f"Line {line}:  {text.strip()[:MAX_QUOTED]}"


def _advice(error: BaseException) -> tuple[str | None, str | None]:
    text = str(error)
    if isinstance(error, Forbidden):
        return f"Called {text}", FORBIDDEN.get(text, ALREADY_RUNNING.format(text))
    if modern := modern_advice(error):
        return "A name from Arcade 2.6", modern
    if gone := re.match(r"module 'exercise' has no attribute '(\w+)'", text):
        return "Function missing", f"Your file has no `{gone[1]}`. Was it renamed or indented?"
    if isinstance(error, FileNotFoundError):
        return "A relative path", _path_advice(error)
    for kind, pattern, mistake, advice in ADVICE:
        if isinstance(error, kind) and re.search(pattern, text):
            return mistake, advice
    if isinstance(error, NameError | AttributeError):
        return "An unknown name", _spelling_advice(error)
    return None, None


def _path_advice(error: FileNotFoundError) -> str:
    named = re.findall(r"[\w-]+\.(?:png|wav)", str(error))
    name = Path(named[-1]).name if named else "picture.png"
    return (
        "A plain path is looked for in whichever folder the program was started from. "
        f'`asset("{name}")` finds a file in the course\'s assets folder from anywhere.'
    )


def _spelling_advice(error: NameError | AttributeError) -> str | None:
    known = dir(error.obj) if isinstance(error, AttributeError) else []
    step = error.__traceback__
    while step and step.tb_next:
        step = step.tb_next
    if step and isinstance(error, NameError):
        names = step.tb_frame.f_locals
        if error.name and hasattr(names.get("self"), error.name):
            return f"Did you mean `self.{error.name}`?"
        known = [*names, *step.tb_frame.f_globals]
    close = difflib.get_close_matches(error.name or "", known, n=1, cutoff=0.7)
    return f"Did you mean `{close[0]}`?" if close else None
