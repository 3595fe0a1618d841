"""Find the questions that can fairly be asked about one task of a student's file."""

import ast
import contextlib
import functools
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from arcade_dojo.checking.program import Program
from arcade_dojo.checking.quiz.changes import changes
from arcade_dojo.checking.quiz.data import Arguments, has_things, parts, spelled
from arcade_dojo.checking.quiz.inputs import calls_by_checks, variations
from arcade_dojo.checking.quiz.runs import RESULT, Run, TracedFile
from arcade_dojo.checking.quiz.tracing import is_tidy
from arcade_dojo.checking.runner import Runner
from arcade_dojo.course.source import definition

KINDS = ("result", "variable", "change")
MAX_TRIED, MAX_KEPT = 80, 16  # inputs, for one function
MAX_CHANGES = 8
MAX_TIME = 3  # a variable is asked for after the first, second or third run of a line
MAX_GIVEN_LENGTH = 300  # characters in the call, and in all that is said to hold


@dataclass(frozen=True)
class Question:
    kind: str  # one of KINDS
    function: str
    spans: list[list[int]]  # the first and last line of each function to show
    call: str
    given: list[str]  # such as "self.x = 3" and "WIDTH = 640"
    asked: str = RESULT  # the name of a variable, or of something that the call changes
    answer: str = ""
    working: list[str] = field(default_factory=list)  # such as "41: x = 3", for the key
    line: int = 0  # after which the variable is asked for, or which is changed
    time: int = 0  # which run of that line is meant, if it runs more than once
    changed_line: str = ""
    unchanged_answer: str = ""
    is_weak: bool = False  # it could be guessed or remembered, so it is a last resort


def questions(runner: Runner, task: str, checks: Sequence[int], seed: str) -> list[Question]:
    """Up to two of each kind, each on an input of its own. `task` names its function or class."""
    file, rng = _traced(runner.program), random.Random(seed)
    functions = _functions(file.tree, task)
    calls = calls_by_checks(runner, checks, list(functions), file.attributes)
    found: list[Question] = []
    for name in rng.sample(list(functions), len(functions)):
        runs = _runs(file, name, calls[name], rng)
        asker = _Asker(file, name, functions[name], calls[name], rng)
        for ask in (asker.change, asker.variable, asker.result) * 2:
            if asked := _best(ask(runs)):
                runs.remove(asked[0])
                found.append(asked[1])
    return found


def _best(asked: Iterable[tuple[Run, Question]]) -> tuple[Run, Question] | None:
    """The first that is not weak, or else the first."""
    first = None
    for each in asked:
        if not each[1].is_weak:
            return each
        first = first or each
    return first


@functools.lru_cache(maxsize=1)
def _traced(program: Program) -> TracedFile:
    return TracedFile(program)


def _functions(tree: ast.Module, task: str) -> dict[str, ast.FunctionDef]:
    node = definition(tree, task)
    found: dict[str, ast.stmt | None] = {task: node}
    if isinstance(node, ast.ClassDef):
        names = (f"{task}.{getattr(each, 'name', '__')}" for each in node.body)
        found = {name: definition(tree, name) for name in names if not name.endswith("__")}
    return {
        n: f for n, f in found.items() if isinstance(f, ast.FunctionDef) and not f.decorator_list
    }


def _runs(file: TracedFile, name: str, calls: list[Arguments], rng: random.Random) -> list[Run]:
    """Runs that can be worked by hand: first those in which the most happens."""
    runs: dict[str, Run] = {}
    for arguments in islice(variations(calls, rng) if calls else (), MAX_TRIED):
        run = file.run(name, arguments)
        if run and len(" ".join([_call(name, run), *_given(run)])) <= MAX_GIVEN_LENGTH:
            runs.setdefault(_spelled(run.arguments), run)
        if len(runs) == MAX_KEPT:
            break

    def liveliness(run: Run) -> int:
        return len(set(run.trace.lines)) + len(set(run.trace.numbers) - {0})

    known = set(map(_spelled, calls))
    return sorted(runs.values(), key=lambda r: (_spelled(r.arguments) in known, -liveliness(r)))


class _Asker:
    """Each public method yields a question of its kind, with the run that it uses up."""

    def __init__(
        self,
        file: TracedFile,
        name: str,
        function: ast.FunctionDef,
        calls: list[Arguments],
        rng: random.Random,
    ) -> None:
        self._file, self._name, self._function, self._rng = file, name, function, rng
        self._known = set(map(_spelled, calls))
        every = sorted(set(changes(function, file.lines)))
        self._changes = rng.sample(every, min(len(every), MAX_CHANGES))
        self._changed = functools.cache(file.changed)

    def result(self, runs: list[Run]) -> Iterator[tuple[Run, Question]]:
        for run in runs:
            before = _at_the_start(run)
            if (asked := self._difference(run, before | {RESULT: "None"}, run.outcome)) is not None:
                yield run, self._question("result", run, run, asked, run.outcome[asked])

    def variable(self, runs: list[Run]) -> Iterator[tuple[Run, Question]]:
        own = range(self._function.lineno, (self._function.end_lineno or 0) + 1)
        for run in runs:
            held = run.trace.held
            worthy = [
                n for n, h in enumerate(held) if h.line in own and h.value and h.is_worked_out
            ]
            places = [(each.line, each.name) for each in held]
            worthy = [n for n in worthy if places[:n].count(places[n]) < MAX_TIME]
            worthy = [n for n in worthy if not _is_guessable(held[n].value, run)] or worthy
            if worthy:
                index = self._rng.choice(worthy[len(worthy) // 2 :])  # late, so it needs the others
                it = held[index]
                times = [n for n, place in enumerate(places) if place == places[index]]
                question = self._question("variable", run, run, it.name, it.value)
                time = times.index(index) + 1 if len(times) > 1 else 0
                working = _working(run)[: sum(bool(each.value) for each in held[: index + 1])]
                # Its first line says little of a function whose work is done by others.
                is_weak = question.is_weak or (index == 0 and len(run.functions) > 1)
                yield (
                    run,
                    replace(question, line=it.line, time=time, working=working, is_weak=is_weak),
                )

    def change(self, runs: list[Run]) -> Iterator[tuple[Run, Question]]:
        self._rng.shuffle(self._changes)
        for line, text in self._changes if runs else ():
            module = self._changed(line, text)
            for run in runs:
                again = module and self._file.run_again(module, self._name, run)
                if (
                    again
                    and (asked := self._difference(run, run.outcome, again.outcome)) is not None
                ):
                    question = self._question("change", run, again, asked, again.outcome[asked])
                    was = run.outcome[asked]
                    yield run, replace(question, line=line, changed_line=text, unchanged_answer=was)

    def _difference(self, run: Run, old: dict[str, str], new: dict[str, str]) -> str | None:
        """What to ask about: the result if that differs, and else something that was changed."""
        found = [
            name
            for name, value in new.items()
            if name in old and _differ(old[name], value)
            if is_tidy(value) and is_tidy(old[name])
        ]
        found = [name for name in found if not _is_guessable(new[name], run)] or found
        return None if not found else RESULT if RESULT in found else self._rng.choice(found)

    def _question(self, kind: str, run: Run, worked: Run, asked: str, answer: str) -> Question:
        spans = [[each.lineno, each.end_lineno or 0] for each in run.functions]
        is_weak = _is_guessable(answer, run) or _spelled(run.arguments) in self._known
        is_weak |= (
            not any(run.trace.numbers) and len(run.trace.lines) < 4
        )  # hardly anything happens
        call, given = _call(self._name, run), _given(run)
        return Question(
            kind, self._name, spans, call, given, asked, answer, _working(worked), is_weak=is_weak
        )


def _differ(one: str, other: str) -> bool:
    """On paper, 4 and 4.0 are the same answer."""
    with contextlib.suppress(ValueError, SyntaxError):
        return bool(ast.literal_eval(one) != ast.literal_eval(other))
    return one != other


def _is_guessable(answer: str, run: Run) -> bool:
    return answer in ("True", "False", "None", "0", "0.0", "[]", "{}", *_at_the_start(run).values())


def _at_the_start(run: Run) -> dict[str, str]:
    every = (pair for each in run.arguments.items() for pair in parts(*each, into_lists=True))
    return {name: spelled(value) for name, value in every}


def _spelled(arguments: Arguments) -> str:
    return spelled(list(arguments.items()))


def _call(name: str, run: Run) -> str:
    """An object is passed by its name, and described apart."""
    arguments = dict(run.arguments)
    if "." in name:
        name = f"{next(iter(arguments))}.{name.rpartition('.')[2]}"
        del arguments[next(iter(arguments))]
    listed = (f"{k}={k if has_things(value) else spelled(value)}" for k, value in arguments.items())
    return f"{name}({', '.join(listed)})"


def _given(run: Run) -> list[str]:
    objects = ((name, value) for name, value in run.arguments.items() if has_things(value))
    held = [(part, spelled(v)) for each in objects for part, v in parts(*each, into_lists=False)]
    return [f"{name} = {value}" for name, value in (*held, *run.constants.items())]


def _working(run: Run) -> list[str]:
    return [f"{each.line}: {each.name} = {each.value}" for each in run.trace.held if each.value]
