"""Turn a check into calls to make and values to expect, so that the two can be kept apart.

The check is run on a stand-in for the exercise, which writes each call down and returns a
placeholder. Comparing a placeholder with a value writes the value down. Any other use of one ends
the recording, because what the check does next would depend on the student's code.
"""

import ast
import contextlib
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

import pytest

from arcade_dojo.checking import assertions
from arcade_dojo.checking.hidden.collecting import FILE
from arcade_dojo.checking.hidden.packing import is_plain, pack
from arcade_dojo.checking.hidden.source import definition_of, used_by
from arcade_dojo.checking.sequences import list_or_tuple

# With these, a check may change what a call does, in a way that is not written down.
CHANGES_THE_WORLD = {"MonkeyPatch", "patch", "seed", "setattr"}
# With these, a check may judge something without ever comparing a placeholder.
JUDGES = {"require", "fail", "isinstance", "type", "callable", "hasattr", "inspect"}


class NotRecordable(BaseException):
    """Not an Exception, so that nothing in a check swallows it."""


class Placeholder:
    """Something of the student's. `code` names it in a replay, and `text` for a person."""

    def __init__(self, recording: "Recording", code: str, text: str) -> None:
        vars(self).update(_recording=recording, _code=code, __name__=text)

    def __repr__(self) -> str:
        return str(self.__name__)

    def __getattr__(self, name: str) -> Any:
        if name == "gives_either":  # which only `list_or_tuple` asks
            self._recording.is_lenient = True
            return self._recording.step(f"list_or_tuple(exercise, {self.__name__!r})", "")
        return self._recording.step(f"{self._code}.{name}", f"{self!r}.{name}")

    def __getitem__(self, key: object) -> Any:
        return self._recording.step(f"{self._code}[{_code(key)}]", f"{self!r}[{key!r}]")

    def __call__(self, *args: object, **kwargs: object) -> Any:
        def listed(spell: Callable[[object], str]) -> str:
            named = (f"{name}={spell(value)}" for name, value in kwargs.items())
            return ", ".join([*map(spell, args), *named])

        return self._recording.step(f"{self._code}({listed(_code)})", f"{self!r}({listed(repr)})")

    def __eq__(self, expected: object) -> bool:
        caller = sys._getframe(1)
        if not caller.f_code.co_filename.endswith(FILE):
            raise NotRecordable
        return bool(self._recording.asserted(self, expected, caller.f_lineno))

    def _refuse(self, *_: object) -> NoReturn:
        raise NotRecordable

    __bool__ = __iter__ = __ne__ = __hash__ = __setattr__ = _refuse


class Recording:
    """It takes the place of a Program. A constant that the check reads is the solution's."""

    def __init__(self, solution: ModuleType, nodes: list[ast.AST]) -> None:
        self.solution, self.is_lenient = solution, False
        self.steps: list[tuple[str, str]] = []
        self.comparisons: list[dict[str, Any]] = []
        self.constants: dict[str, str] = {}
        self._asserts = [node for node in nodes if isinstance(node, ast.Assert)]
        self.unseen_asserts = set(self._asserts)

    def load(self) -> "_Exercise":
        return _Exercise(self)

    def step(self, code: str, text: str) -> Placeholder:
        self.steps.append((code, text))
        return Placeholder(self, f"results[{len(self.steps) - 1}]", text)

    def compared(
        self, got: object, expected: object, tolerance: float | None, modulo: float
    ) -> bool:
        if not (isinstance(got, Placeholder) and is_plain(expected)):
            raise NotRecordable
        self.step(f"tell({got._code})", repr(got))
        self.comparisons.append(
            {
                "steps": len(self.steps),
                "text": repr(got),
                "expected": pack(expected),
                "tolerance": tolerance,
                "modulo": modulo,
            }
        )
        return True

    def asserted(self, got: Placeholder, expected: object, line: int) -> bool:
        """Only in a plain `assert a == b` is it sure that the two have to be equal."""
        for node in self._asserts:
            is_here = node.lineno <= line <= (node.end_lineno or 0)
            inner = [each for each in ast.walk(node.test) if isinstance(each, ast.Compare)]
            if is_here and inner == [node.test] and [*map(type, inner[0].ops)] == [ast.Eq]:
                self.unseen_asserts.discard(node)
                return self.compared(got, expected, 0 if self.is_lenient else None, 0)
        raise NotRecordable


class _Exercise:
    _recording: Recording

    def __init__(self, recording: Recording) -> None:
        vars(self)["_recording"] = recording

    def __getattr__(self, name: str) -> object:
        value = getattr(self._recording.solution, name)
        if not is_plain(value):
            return Placeholder(self._recording, f"exercise.{name}", name)
        self._recording.constants[name] = pack(value)
        return value

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise NotRecordable


def record(
    source: str, name: str, item: Any, solution: ModuleType, run: Callable[[Any], object]
) -> dict[str, Any]:
    """`run` runs the check on a program. The result `is_whole` if the check does nothing else."""
    used = used_by(ast.parse(source), [definition_of(name)])
    nodes = [node for each in used for node in ast.walk(each)]
    words = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
    kinds = set(map(type, nodes))
    parameters = item.callspec.params if hasattr(item, "callspec") else ()
    fixtures = set(item.fixturenames) - {"exercise", "request", *parameters}
    recording, has_ended = Recording(solution, nodes), False
    if not (fixtures or words & CHANGES_THE_WORLD or ast.Try in kinds):
        with pytest.MonkeyPatch.context() as patch, contextlib.suppress(BaseException):
            patch.setattr(assertions, "same", recording.compared)
            run(recording)
            has_ended = True
    comparisons = recording.comparisons
    judges_more = words & JUDGES or kinds & {ast.Raise, ast.Is, ast.IsNot}
    is_whole = bool(comparisons) and has_ended and not (judges_more or recording.unseen_asserts)
    count = None if is_whole else comparisons[-1]["steps"] if comparisons else 0
    return {
        "steps": recording.steps[:count],
        "comparisons": comparisons,
        "constants": recording.constants,
        "is_whole": is_whole,
    }


def replay(exercise: ModuleType, steps: list[list[str]], constants: list[str]) -> dict[str, Any]:
    """Make the calls on a student's code, and say what came back. It knows no right answer."""
    told: list[str] = []
    results: list[object] = []
    names = {"exercise": exercise, "results": results, "list_or_tuple": list_or_tuple}
    names["tell"] = lambda value: told.append(pack(value))
    own = {name: pack(getattr(exercise, name, None)) for name in constants}
    for code, text in steps:
        results.append(assertions.call(eval, code, names, as_text=text).value)
    return {"values": told, "constants": own}


def _code(argument: object) -> str:
    if isinstance(argument, Placeholder):
        return str(argument._code)
    if not is_plain(argument):
        raise NotRecordable
    return repr(argument)
