"""Record the call on which a task's checks fail, line by line, from a real run of those checks."""

import contextlib
import random
import sys
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

from arcade_dojo.checking.assertions import call
from arcade_dojo.checking.program import Program
from arcade_dojo.checking.values import show
from arcade_dojo.course.source import decode, parse
from arcade_dojo.web.runtime.book.checks import Reply, attempt, can_draw, checks_for, runner_for
from arcade_dojo.web.runtime.book.student import COURSE, work_on

MAX_STEPS = 500
MAX_VARIABLES = 30
MAX_TEXT = 300  # characters of one value, or printed by one line

Tracer = Callable[[FrameType, str, Any], Any]


class _Enough(BaseException):
    """The recording is complete, so the rest of the check need not run."""


class Recorder:
    """Counts the check's calls into the student's code, and records the `wanted`th."""

    def __init__(self, program: Program, function: str, wanted: int | None = None) -> None:
        self.count = 0
        self.call_text, self.truncated = "", False
        self.steps: list[Reply] = []
        self._program, self._function, self._wanted = program, function, wanted
        self._stack: list[FrameType] = []
        self._printed = ""
        self._files: dict[str, str | None] = {program.filename: program.path.name}
        self._raising: set[FrameType] = set()

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        output: Any = sys.stdout
        write = output.write

        def keep(text: str) -> Any:
            self._printed = (self._printed + text)[:MAX_TEXT]
            return write(text)

        output.write = keep
        random.seed(0)  # both runs must make the same calls
        sys.settrace(self._on_call)
        try:
            with contextlib.suppress(_Enough):
                yield
        finally:
            sys.settrace(None)

    def _file(self, frame: FrameType) -> str | None:
        path = frame.f_code.co_filename
        if path not in self._files:
            name = self._program.name_of(path)
            self._files[path] = None if name is None or "given/" in name else name
        return self._files[path]

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Tracer | None:
        if not self._file(frame):
            return None
        if not self._stack:
            caller = frame.f_back
            is_quoted = caller is not None and caller.f_code is call.__code__
            name = getattr(frame.f_code, "co_qualname", "")
            is_method = name.rpartition(".")[0] == self._function  # of a task that is a class
            if not (is_quoted or is_method or name == self._function):
                return None
            self.count += 1
            if self.count == self._wanted:
                self.call_text = (
                    caller.f_locals["as_text"] if caller and is_quoted else _call(frame)
                )
                self._printed = ""
        self._stack.append(frame)
        frame.f_trace_lines = self.count == self._wanted
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Tracer:
        if self.count == self._wanted:
            self._note(frame, event, argument)
        if event == "return":
            self._stack.pop()
            if self.count == self._wanted and not self._stack:
                raise _Enough
        return self._on_event

    def _note(self, frame: FrameType, event: str, argument: Any) -> None:
        value = None
        if event == "exception":
            if argument[0] in (StopIteration, GeneratorExit):  # how a loop ends, not an error
                return
            self._raising.add(frame)
            event, value = "raise", f"{argument[0].__name__}: {argument[1]}"[:MAX_TEXT]
        elif event == "line":
            self._raising.discard(frame)
        elif frame in self._raising:  # it is left by the error, and returns nothing
            return
        else:
            value = _text(argument)
        if len(self.steps) == MAX_STEPS:
            self.truncated = True
            raise _Enough
        self.steps.append(
            {
                "event": event,
                "file": self._file(frame),
                "line": frame.f_lineno,
                "function": frame.f_code.co_name,
                "depth": len(self._stack) - 1,
                "variables": list(_variables(frame))[:MAX_VARIABLES],
                "value": value,
                "printed": self._printed,
            }
        )
        self._printed = ""


def step(chapter: str, task: str, patience: float) -> Reply:
    chosen = COURSE.chapter(chapter)
    work, wanted = work_on(chosen), chosen.task(task)
    nothing = {"call": "", "steps": [], "truncated": False}
    try:
        parse(decode(work.content))
        runner = runner_for(chosen, work)
    except SyntaxError:
        return nothing

    def fails(index: int, recorder: Recorder, seconds: float) -> bool:
        def watched() -> None:
            with recorder.watching():
                runner.check(index)

        return attempt(runner, watched, seconds) is not None

    draws = can_draw()
    for check in checks_for(chosen):
        if check.task == wanted.id and (draws or not check.draws):
            # Once to count the calls, and again to record the last, which is the one that failed.
            counter = Recorder(runner.program, wanted.function)
            if fails(check.index, counter, 2 * patience):
                recorder = Recorder(runner.program, wanted.function, wanted=counter.count)
                fails(check.index, recorder, 2 * patience)
                steps, truncated = recorder.steps, recorder.truncated
                return {"call": recorder.call_text, "steps": steps, "truncated": truncated}
    return nothing


def _variables(frame: FrameType) -> Iterator[tuple[str, str]]:
    """A method's own variables come first, and then what is in its `self`."""
    names = {name: value for name, value in frame.f_locals.items() if name.isidentifier()}
    for name, value in names.items():
        if name != "self":
            yield name, _text(value)
    for name, value in names.items():
        # An object that shows only its class says more through its attributes.
        is_library = type(value).__module__.partition(".")[0] in (
            "arcade",
            "pyglet",
            "PIL",
            "random",
        )
        if name == "self" or (_text(value) == f"<{type(value).__name__}>" and not is_library):
            for field, held in getattr(value, "__dict__", {}).items():
                if not field.startswith("_"):
                    yield f"{name}.{field}", _text(held)


def _call(frame: FrameType) -> str:
    code = frame.f_code
    names = [name for name in code.co_varnames[: code.co_argcount] if name != "self"]
    return f"{code.co_name}({', '.join(_text(frame.f_locals.get(name)) for name in names)})"


def _text(value: object) -> str:
    text = show(value)
    return text if len(text) <= MAX_TEXT else text[: MAX_TEXT - 1] + "…"
