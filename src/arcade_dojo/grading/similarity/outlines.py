"""Find each task's function in a file, and reduce it to what a disguise would leave unchanged."""

import builtins
import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.grading.similarity.tokens import Line, Token, split

PHRASE = 4  # words in one phrase
MAX_WORDS = 1_500  # compared in one function; ten times the longest sample answer
MAX_FUNCTIONS = 12  # compared in one task

Phrases = frozenset[int]
_BUILT_IN = frozenset(dir(builtins))
_DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
_CLOSING = (")", "]", "}")
_LAYOUT = frozenset("()[],;\\")  # a tuple, a list and a wrapped line all read alike


@dataclass(frozen=True)
class Statement:
    lines: range  # indexes into the file's lines
    words: tuple[str, ...]

    @property
    def phrases(self) -> Phrases:
        """Phrases stop at the statement's ends, so that shuffling the lines changes none."""
        words = ("", *self.words, "")
        starts = range(max(1, len(words) - PHRASE + 1))
        return frozenset(hash(words[start : start + PHRASE]) for start in starts)


@dataclass(frozen=True)
class Outline:
    """What a student wrote for one task, without the starter, names, comments and prints."""

    functions: tuple[range, ...]  # the task's own, and the student's helpers that it names
    statements: tuple[Statement, ...]

    @functools.cached_property
    def phrases(self) -> Phrases:
        return frozenset().union(*(statement.phrases for statement in self.statements))

    @property
    def size(self) -> int:
        return sum(len(statement.words) for statement in self.statements)

    def lines_shared_with(self, other: "Outline") -> set[int]:
        return {
            index
            for statement in self.statements
            if len(statement.phrases & other.phrases) * 2 > len(statement.phrases)
            for index in statement.lines
        }


class Outliner:
    """Outlines the answers to one chapter."""

    def __init__(self, chapter: Chapter, starter: bytes) -> None:
        self._tasks = chapter.tasks
        lines = split(starter)
        self._given = functions(lines)
        top = (line.code for line in lines if line.indent == 0 and line.code)
        self._fixed_names = _BUILT_IN.union(*map(_defined_by, top))
        self._stand_ins = {
            task.id: {
                statement.words
                for place in _of_task(self._given, task)
                for statement in self._statements(lines, place)
            }
            for task in chapter.tasks
        }

    def outlines(self, content: bytes) -> dict[str, Outline]:
        """By task id, for the tasks that have anything of the student's own in them."""
        lines = split(content)
        places, found = functions(lines), {}
        # A method of one task's class is no helper of another: it would be counted twice.
        in_tasks = {place for task in self._tasks for place in _of_task(places, task)}
        own = {
            name.rpartition(".")[2]: place
            for name, place in places.items()
            if name not in self._given and place not in in_tasks
        }
        for task in self._tasks:
            bodies = _of_task(places, task)
            named = (token.text for body in bodies for i in body for token in lines[i].code)
            helpers = [own[name] for name in named if name in own]
            parts = tuple(dict.fromkeys([*bodies, *helpers]))[:MAX_FUNCTIONS]
            given = self._stand_ins[task.id]
            statements = (each for part in parts for each in self._statements(lines, part))
            if written := tuple(each for each in statements if each.words not in given):
                found[task.id] = Outline(parts, written)
        return found

    def _statements(self, lines: Sequence[Line], place: range) -> Iterator[Statement]:
        (_, header), *body = _logical_lines(lines, place)
        parameters, budget = _parameters(header), MAX_WORDS
        for span, tokens in body:
            if tokens[0].text in ("print", "pass") or all(t.kind == "string" for t in tokens):
                continue
            words = tuple(self._words(tokens[:budget], parameters))
            if words:
                yield Statement(span, words)
            if (budget := budget - len(tokens)) <= 0:
                return

    def _words(self, tokens: Sequence[Token], parameters: dict[str, str]) -> Iterator[str]:
        previous = ""
        for kind, text in tokens:
            if kind == "name" and previous != ".":
                yield parameters.get(text) or (text if text in self._fixed_names else "<name>")
            elif kind == "string":
                yield text.replace("'", '"')
            elif text not in _LAYOUT:
                yield text
            previous = text


def block(lines: Sequence[Line], start: int) -> range:
    """The lines of the `def` or `class` that begins here, told by their indentation."""
    end = start + 1
    for index in range(end, len(lines)):
        line = lines[index]
        if line.code:
            is_inside = line.indent > lines[start].indent or line.code[0].text in _CLOSING
            if not (is_inside or line.in_string):
                break
            end = index + 1
    return range(start, end)


def functions(lines: Sequence[Line]) -> dict[str, range]:
    """Where each "name" and "Class.name" stands. The last `def` of a name counts."""
    found, owner, index = {}, "", 0
    while index < len(lines):
        line, following = lines[index], index + 1
        if len(line.code) > 1 and not line.in_string:
            first, name = line.code[0].text, line.code[1].text
            if line.indent == 0 and first not in _CLOSING:
                owner = f"{name}." if first == "class" else ""
            if first == "def":
                found[owner + name] = block(lines, index)
                following = found[owner + name].stop
        index = following
    return found


def _of_task(places: dict[str, range], task: Task) -> list[range]:
    """A task is one function, or a class with all its methods."""
    return [places[name] for name in places if task.function in (name, name.partition(".")[0])]


def _logical_lines(lines: Sequence[Line], place: range) -> list[tuple[range, list[Token]]]:
    """Join the lines that brackets or a long string hold together."""
    joined: list[tuple[range, list[Token]]] = []
    depth = 0
    for index in place:
        line = lines[index]
        if not line.code:
            continue
        # Asking for indentation too keeps a bracket left open from swallowing all that follows.
        wrapped = depth > 0 and (
            line.indent > lines[joined[-1][0].start].indent or line.code[0].text in _CLOSING
        )
        if joined and (line.in_string or wrapped):
            span, tokens = joined.pop()
        else:
            span, tokens, depth = range(index, index), [], 0
        tokens += line.code
        joined.append((range(span.start, index + 1), tokens))
        depth += sum(_DEPTH.get(token.text, 0) for token in line.code)
        if len(joined) == 1 and line.code[-1].text == ":":
            depth = 0
    return joined


def _parameters(header: Sequence[Token]) -> dict[str, str]:
    """Parameters are known by their place, so that `left + width` and `top + height` differ."""
    names, depth, previous = [], 0, ""
    for kind, text in header:
        if kind == "name" and depth == 1 and previous in ("(", ","):
            names.append(text)
        depth, previous = depth + _DEPTH.get(text, 0), text
    return {name: f"<parameter {place}>" for place, name in enumerate(names)}


def _defined_by(code: Sequence[Token]) -> Iterator[str]:
    """The names that one of the starter's unindented lines gives to the whole file."""
    for kind, text in code:
        if text in ("(", "=", ":") or kind == "string":
            return
        if kind == "name":
            yield text
