"""Run a function of a student's file on given arguments, with or without one line changed."""

import ast
import functools
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from types import CodeType, ModuleType
from typing import Any

from arcade_dojo.checking.program import Program
from arcade_dojo.checking.quiz.data import (
    Arguments,
    NotDataError,
    copied,
    has_things,
    made,
    parts,
    spelled,
)
from arcade_dojo.checking.quiz.tracing import HOOK, TooHard, Trace, dotted, traced
from arcade_dojo.course.source import skip_lines

RESULT = ""  # stands for what the function returns, among the names of what it changes


@dataclass(frozen=True)
class Run:
    arguments: Arguments
    trace: Trace
    functions: list[ast.FunctionDef]  # each one that it entered
    constants: dict[str, str]  # from outside those functions
    outcome: dict[str, str]  # the result, and what each part of the arguments held at the end


class TracedFile:
    def __init__(self, program: Program) -> None:
        self._filename, self._file = program.filename, program.load().__file__
        self.lines, self.tree = program.source.split("\n"), ast.parse(program.source)
        self._code = self._compile(skip_lines(program.source, program.skipped_lines))
        self._module = self._load()
        classes = [node for node in self.tree.body if isinstance(node, ast.ClassDef)]
        nodes = [*self.tree.body, *(node for each in classes for node in each.body)]
        self._functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
        self.attributes = attributes_in([self.tree])

    def run(self, name: str, arguments: Arguments) -> Run | None:
        """None if it fails, or cannot be followed by hand. It keeps only the attributes in use."""
        first = self._run(self._module, name, arguments, self.attributes)
        if first and any(map(has_things, arguments.values())):
            return self._run(self._module, name, arguments, attributes_in(first.functions))
        return first

    def changed(self, line: int, text: str) -> ModuleType | None:
        """The file with this line in place of its own, or None if Python refuses that."""
        node = next(each for each in self.tree.body if line <= (each.end_lineno or 0))
        lines = [*self.lines[: line - 1], text, *self.lines[line : node.end_lineno]]
        lines[: node.lineno - 1] = [""] * (node.lineno - 1)
        try:
            module = self._load()
            exec(self._compile(ast.parse("\n".join(lines))), vars(module))
        except Exception:
            return None
        return module

    def run_again(self, changed: ModuleType, name: str, run: Run) -> Run | None:
        """None also if it needs code that the first run did not, which a page would not show."""
        again = self._run(changed, name, run.arguments, attributes_in(run.functions))
        return again if again and set(again.functions) <= set(run.functions) else None

    def _run(
        self, module: ModuleType, name: str, arguments: Arguments, wanted: Collection[str]
    ) -> Run | None:
        trace = vars(module)[HOOK] = Trace()
        try:
            given = {key: copied(value, wanted) for key, value in arguments.items()}
            live, function = made(given, module), _found(module, name)
            result = trace.run(functools.partial(function, **live), self._filename)
            functions = [
                each
                for each in self._functions
                if any(each.lineno <= line <= (each.end_lineno or 0) for line in trace.lines)
            ]
            constants = _constants(module, functions)
            outcome = {RESULT: spelled(copied(result, wanted))}
            for key, value in live.items():
                ends = parts(key, copied(value, wanted), into_lists=True)
                outcome |= {part: spelled(each) for part, each in ends}
            # A function that changes a global would give another answer the next time.
            is_repeatable = constants == _constants(self._untouched, functions)
        except (Exception, TooHard):
            return None
        return Run(given, trace, functions, constants, outcome) if is_repeatable else None

    @functools.cached_property
    def _untouched(self) -> ModuleType:
        return self._load()

    def _compile(self, tree: ast.Module) -> CodeType:
        return compile(traced(tree), self._filename, "exec", dont_inherit=True)

    def _load(self) -> ModuleType:
        module = ModuleType("exercise")
        vars(module).update({"__file__": self._file, HOOK: Trace()})
        exec(self._code, vars(module))
        return module


def attributes_in(nodes: Iterable[ast.AST]) -> set[str]:
    inner = (each for node in nodes for each in ast.walk(node))
    return {each.attr for each in inner if isinstance(each, ast.Attribute)}


def _found(module: ModuleType, name: str) -> Any:
    return functools.reduce(getattr, name.split("."), module)


def _constants(module: ModuleType, functions: Iterable[ast.FunctionDef]) -> dict[str, str]:
    """Raises NotDataError if the functions use something outside them that cannot be printed."""
    found = {}
    for function in functions:
        own = {each.arg for each in ast.walk(function) if isinstance(each, ast.arg)}
        code = (*function.args.defaults, *function.body)
        nodes = [each for node in code for each in ast.walk(node)]
        if any(isinstance(each, ast.Global) for each in nodes):
            raise NotDataError
        own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        for name in filter(None, map(dotted, nodes)):
            first = name.partition(".")[0]
            if first not in own and first in vars(module):
                value = _found(module, name)
                if not (callable(value) or isinstance(value, ModuleType)):
                    if has_things(data := copied(value, ())):
                        raise NotDataError
                    found[name] = spelled(data)
    return found
