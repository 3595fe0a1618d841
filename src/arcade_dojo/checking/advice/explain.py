"""Put an error into words for a beginner. `dojo check` and `dojo play` both speak through this."""

import difflib
import math
import os
import random
import re
import sys
import traceback
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from arcade_dojo.assets import UnknownAssetError
from arcade_dojo.checking.advice import missing_files, page_limits
from arcade_dojo.checking.advice.general_mistakes import (
    ADVICE,
    NEVER_FINISHED,
    PYTHON_STOPPED,
    SIGNS,
)
from arcade_dojo.checking.advice.old_names import modern_advice
from arcade_dojo.checking.advice.python_slips import Slip, slips_in_file
from arcade_dojo.checking.assertions import CheckFailed
from arcade_dojo.checking.program import Forbidden, Place, Program
from arcade_dojo.checking.sentences import (
    Line,
    Mention,
    Sentence,
    joined,
    mentions_in,
    with_mentions,
)
from arcade_dojo.checking.transcript import Flood
from arcade_dojo.course.chapter import Task
from arcade_dojo.course.source import parse

MAX_QUOTED = 300
MAX_MESSAGE = 2000
IN_A_PAGE = sys.platform == "emscripten"
NO_DECODER, MAP_WITHOUT_PICTURE = "A sound with no decoder", "A map without its picture"
SAYS_ALL = (NO_DECODER, MAP_WITHOUT_PICTURE)  # where Python's own words would mislead

# The functions whose module a beginner most often leaves off. A lone `e` is likelier a variable.
LIBRARIES = {"math": set(dir(math)) - {"e"}, "random": set(random.__all__)}

LOOKALIKES = {
    "\u3000": "a full-width space. It looks like a space, but Python wants the ordinary one",
    "\xa0": "a no-break space, as copied from a web page. Type an ordinary space in its place",
    "\u200b": "an invisible zero-width space. Type the line again",
    **dict.fromkeys("“”‘’", "a curly quote. Python wants straight ones: \" or '"),
    "×": "the sign `×`, which Python does not know. Write `*` to multiply",
    "÷": "the sign `÷`, which Python does not know. Write `/` to divide",
    "≤": "the sign `≤`, which Python does not know. Write `<=`",
    "≥": "the sign `≥`, which Python does not know. Write `>=`",
    "≠": "the sign `≠`, which Python does not know. Write `!=`",
    "²": "a raised `²`, which Python does not know. Write `** 2`",
    "°": "the sign `°`, which Python does not know. Write the number alone",
    **dict.fromkeys("−–—", "a long dash. Python wants the keyboard's minus sign: -"),
    **dict.fromkeys(
        "（）［］｛｝，、：；＝＋－＊／％＜＞．＃＂＇",
        "a full-width character. Switch the keyboard to half-width and type it again",
    ),
}


@dataclass(frozen=True)
class Explanation:
    """What went wrong, as plain data. The sentence for its mistake is looked up last."""

    messages: tuple[str, ...]
    line: int | None = None
    mistake: str | None = None
    printed: str = ""
    file: str = "exercise.py"  # the one that the line is in
    mentions: tuple[Mention, ...] = ()  # where the messages name lines, which JSON would lose

    def sentences(self, task: Task | None = None) -> tuple[str, ...]:
        """All that the student reads: what happened, their prints, and advice on the mistake."""
        output = self.printed and "Your code printed:\n  " + self.printed.replace("\n", "\n  ")
        advice = (ADVICE | (task.mistakes if task else {})).get(self.mistake or "")
        return (*self.messages, *filter(None, (output, advice)))

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Explanation":
        # This comes from the process that ran the student's code, so its shape is not trusted.
        def text(value: object, most: int) -> str:
            return str(value)[:most].encode(errors="replace").decode()

        messages = [text(message, MAX_MESSAGE) for message in fields["messages"][:8]]
        return cls(
            with_mentions(messages, fields.get("mentions", ())),
            int(fields["line"]) % 10**6 if fields["line"] else None,
            text(fields["mistake"], 80) if fields["mistake"] else None,
            text(fields["printed"], MAX_MESSAGE),
            text(fields["file"], 200),
        )


def explain(
    error: BaseException, program: Program | None, *, for_page: bool = IN_A_PAGE
) -> Explanation:
    """With `for_page`, the advice is for a game that is in a web page, or on its way to one."""
    if isinstance(error, CheckFailed):
        return Explanation(error.messages, mistake=error.mistake)
    if isinstance(error, SyntaxError) and program is None:
        return explain_syntax(error)
    if (
        isinstance(error, SyntaxError)
        and program
        and (name := program.name_of(f"{error.filename}"))
    ):
        return explain_syntax(error, name)
    places = program.places(traceback.walk_tb(error.__traceback__)) if program else []
    mistake, advice = _surroundings(error, program, for_page) or _diagnose(error)
    text = str(error)
    if for_page and isinstance(error, ModuleNotFoundError):
        text = text.partition("\n")[0]  # Pyodide goes on to say how to install it
    if program and program.path.is_absolute():  # whose folder is a worker's copy, and no help
        text = text.replace(f"{program.path.parent}{os.sep}", "")
    what = f"{type(error).__name__}: {text[:MAX_QUOTED]}".removesuffix(": ")
    if isinstance(error, UnknownAssetError):
        what = str(error)
    elif places and (isinstance(error, Forbidden | Flood | SystemExit) or mistake in SAYS_ALL):
        what = ""
    elif not places and mistake is None:
        advice = "The game could not use what your code gave it. Compare it with the docstring."
    if own_mistake := vars(error).get("dojo_mistake"):
        mistake, advice = own_mistake, None
    what = joined((_quote(places), what))
    if program and (slip := _slip_behind(error, program)):
        asked = vars(error).get("dojo_call") if places else None  # or no code of theirs was called
        said = tuple(filter(None, (asked, what, slip.sentence)))
        file = program.path.name
        return Explanation(said, slip.line, slip.mistake, file=file, mentions=mentions_in(said))
    return _at(places, (vars(error).get("dojo_call"), what, advice), mistake)


def _slip_behind(error: BaseException, program: Program) -> Slip | None:
    """A slip in the file's text, of the kind that leads to this very error."""
    if not isinstance(error, TypeError | AttributeError | NameError):
        return None
    try:
        slips = slips_in_file(parse(program.source, thorough=False))
    except SyntaxError:
        return None
    fitting = [slip for slip in slips if slip.causes and re.search(slip.causes, str(error))]
    return fitting[0] if len(fitting) == 1 else None


def explain_syntax(error: SyntaxError, file: str = "exercise.py") -> Explanation:
    if error.lineno is None:
        message = f"Python cannot read this file: {error.msg}."
        return Explanation((message,), None, "Unreadable file", file=file)
    text = (error.text or "").rstrip("\n")
    messages = [f"Python cannot read line {error.lineno} of {file}: {error.msg[:MAX_QUOTED]}."]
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
    return Explanation(tuple(messages), error.lineno, mistake, file=file)


def explain_timeout(seconds: float, places: Sequence[Place] = ()) -> Explanation:
    advice = f"Your code was still running after {seconds:g} s. Is there a loop that never ends?"
    return _at(places, (_quote(places), advice), NEVER_FINISHED)


def explain_crash() -> Explanation:
    return Explanation((), None, PYTHON_STOPPED)


def _at(
    places: Sequence[Place], messages: Sequence[str | None], mistake: str | None
) -> Explanation:
    said = tuple(filter(None, messages))
    if not places:
        return Explanation(said, None, mistake)
    own = _own(places)
    return Explanation(said, own.line, mistake, file=own.file, mentions=mentions_in(said))


def _own(places: Sequence[Place]) -> Place:
    """The last line that the student wrote, which is where most errors are to be mended."""
    return next((place for place in reversed(places) if not place.is_given), places[-1])


def _quote(places: Sequence[Place]) -> str:
    shown = dict.fromkeys([_own(places), places[-1]] if places else [])
    return joined(
        Sentence(Line(p.line, "heading", p.file), f":  {p.text.strip()[:MAX_QUOTED]}")
        for p in shown
    )


def _surroundings(
    error: BaseException, program: Program | None, for_page: bool
) -> tuple[str, str] | None:
    """As `_diagnose`, for what the game asked of its computer or its folder, and did not get."""
    if for_page and (limit := page_limits.behind(error)):
        return "Not in a page", limit
    if advice := missing_files.undecoded_sound(error):
        return NO_DECODER, advice
    if advice := missing_files.map_without_picture(error):
        return MAP_WITHOUT_PICTURE, advice
    is_exercise = program is None or program.path.name == "exercise.py"
    if isinstance(error, FileNotFoundError) and not isinstance(error, UnknownAssetError):
        folder = program.path.parent if program and program.path.is_absolute() else None
        return "A relative path", missing_files.advice(error, folder, is_exercise)
    if isinstance(error, ModuleNotFoundError) and program and not is_exercise:
        return "Module not found", (
            f"If `{error.name}` is a module of your own, its file must be beside "
            f"{program.path.name}, and spelled as in the `import`. If it is somebody else's "
            "package, it is not installed on this computer."
        )
    return None


def _diagnose(error: BaseException) -> tuple[str | None, str | None]:
    """Return the mistake's id, and advice if it depends on more than the id."""
    if isinstance(error, Forbidden):
        return f"Called {error}", None
    if isinstance(error, Flood):
        return "Printed without end", None
    if modern := modern_advice(error):
        return "A name from another Arcade", modern
    if gone := re.match(r"module 'exercise' has no attribute '(\w+)'", str(error)):
        return "Function missing", (
            f"Your file has no `{gone[1]}`. Was it renamed or indented? "
            "If the task is a new one, `dojo update` adds it."
        )
    if isinstance(error, UnknownAssetError):
        return "An unknown asset", None
    for kind, pattern, mistake in SIGNS:
        if isinstance(error, kind) and re.search(pattern, str(error)):
            return mistake, None
    if isinstance(error, NameError | AttributeError):
        return "An unknown name", _spelling_advice(error)
    return None, None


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
    if isinstance(error, NameError) and error.name:
        if error.name in LIBRARIES:
            return f"Does the file need `import {error.name}` at its top?"
        close += [f"{name}.{error.name}" for name, has in LIBRARIES.items() if error.name in has]
    variables = step.tb_frame.f_locals if step else {}
    me = variables.get("self")
    is_mine = isinstance(error, AttributeError) and me is not None and me is error.obj
    own = getattr(me, "__dict__", {}) if is_mine else {}
    if is_mine and error.name:
        others = {**variables, **{f"self.{name}": value for name, value in own.items()}}
        if holders := [name for name, value in others.items() if error.name in dir(value)]:
            return f"`self` has no `{error.name}`, but `{holders[0]}` has one."
    if close and close[0] in own:  # the misspelling may as well be where the value was stored
        return f"There is a `self.{close[0]}`, but no `self.{error.name}`. Should they be one name?"
    if close:
        return f"Did you mean `{'` or `'.join(close)}`?"
    if is_mine:
        return f"Nothing has given `self.{error.name}` a value yet. Which line should do that?"
    return None
