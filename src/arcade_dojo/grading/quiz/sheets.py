"""Choose one student's questions, so that they differ in kind and fit on one printed page."""

import ast
import contextlib
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cached_property
from itertools import combinations
from typing import Any

from arcade_dojo.checking.advice.explain import Explanation
from arcade_dojo.checking.quiz.questions import KINDS, Question
from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.course.source import decode, definition, parse
from arcade_dojo.course.starters import untouched_tasks
from arcade_dojo.course.storage import digest
from arcade_dojo.course.work import Work
from arcade_dojo.grading.examine.examiner import Examiner
from arcade_dojo.grading.reports import listings
from arcade_dojo.grading.similarity import tokens
from arcade_dojo.workers.sitting import Sitting, is_the_machines_doing

# Heights in points, as quiz.css gives them with a wide font. Letter paper is shorter than A4.
PAGE, LISTING, CODE_ROW, TEXT_ROW, QUESTION, CHANGE = 660, 36, 10, 14, 36, 34
COLUMNS = 85  # characters in a row
PATIENCE = 6  # times a check's time, to find the questions on one task
MAX_TEXT = 400
MAX_CANDIDATES = 40


@dataclass(frozen=True)
class Listing:
    """Some of a student's code, without its docstrings, whose examples could give an answer."""

    chapter: Chapter
    task: Task
    rows: tuple[listings.Row, ...]

    @cached_property
    def key(self) -> tuple[str, tuple[int, ...]]:
        return self.chapter.name, tuple(row.number for row in self.rows)

    @cached_property
    def height(self) -> int:
        lengths = (sum(len(token.text) for token in row.line.tokens) for row in self.rows)
        return LISTING + CODE_ROW * sum(1 + length // COLUMNS for length in lengths)

    def split_at_change(self, question: Question) -> tuple[str, str, str]:
        """The changed line in three parts, of which the middle one differs from the student's."""
        row = next((row for row in self.rows if row.number == question.line), None)
        old = [token.text for token in row.line.tokens] if row else []
        new = [t.text for line in tokens.split(question.changed_line.encode()) for t in line.tokens]
        same = [
            block for block in SequenceMatcher(None, old, new).get_matching_blocks() if block.size
        ]
        start = same[0].size if same and same[0].b == 0 else 0
        end = same[-1].b if same[1:] and same[-1].b + same[-1].size == len(new) else len(new)
        return "".join(new[:start]).lstrip(), "".join(new[start:end]), "".join(new[end:])


@dataclass(frozen=True)
class Item:
    listing: Listing
    question: Question | None  # None asks the student to explain the code, and has no key

    @cached_property
    def height(self) -> int:
        """Without its listing, which it may share."""
        if not (it := self.question):
            return QUESTION + 2 * TEXT_ROW
        call = it.call + " " * 35 * ("." in it.function)  # room for the words that name its class
        texts = [call, "  ".join(it.given), it.changed_line]
        rows = 2 + sum(1 + (len(text) + 15) // COLUMNS for text in texts if text)
        return QUESTION + TEXT_ROW * rows + (CHANGE - TEXT_ROW) * bool(it.changed_line)


@dataclass
class Sheet:
    id: str
    name: str
    items: list[Item] = field(default_factory=list)
    passed: int = 0  # tasks
    was_cut_short: bool = False  # by a timeout or a crash, so another run may ask other questions

    @property
    def lacks_a_kind(self) -> bool:
        return {item.question and item.question.kind for item in self.items} != set(KINDS)

    @property
    def sections(self) -> list[tuple[Listing, list[Question | None]]]:
        """Questions on the same code share one listing."""
        found: dict[object, tuple[Listing, list[Question | None]]] = {}
        for item in self.items:
            found.setdefault(item.listing.key, (item.listing, []))[1].append(item.question)
        return list(found.values())


@dataclass(frozen=True)
class Passing:
    """A student's answer to a chapter, and the ids of the tasks that it passed."""

    chapter: Chapter
    work: Work
    tasks: Sequence[str]


def fill(sheet: Sheet, answers: Sequence[Passing], examiner: Examiner, seed: int) -> None:
    rng = random.Random(f"quiz {seed} {sheet.id}")
    with contextlib.ExitStack() as stack:
        files = [_File(each, examiner, stack) for each in answers if each.tasks]
        tasks = [(file, task) for file in files for task in file.tasks]
        rng.shuffle(tasks)
        tasks.sort(key=lambda each: each[0].draws(each[1]))  # slow, and seldom workable by hand
        sheet.passed, found = len(tasks), list[Item]()
        for file, task in tasks:
            # A digest, because a student's process must not learn the assignment's own seed.
            items = file.items(task, digest(f"{seed} {sheet.id} {task.id}".encode()))
            sheet.was_cut_short |= items is None
            found += items or ()
            sheet.items, is_ideal = _choose(found)
            if is_ideal:
                break
    for file, task in tasks:
        listing = file.whole(task)
        is_new = all(item.listing.task is not task for item in sheet.items)
        if listing and is_new and len(sheet.items) < 3:
            sheet.items += [item] if _fits([*sheet.items, item := Item(listing, None)]) else []


def _choose(found: Sequence[Item]) -> tuple[list[Item], bool]:
    """The best three, and whether they are of three kinds, on three tasks, and none is weak."""

    def faults(items: Sequence[Item]) -> tuple[int, int, int]:
        questions = [item.question for item in items if item.question]
        tasks = {(item.listing.chapter.name, item.listing.task.id) for item in items}
        kinds = {question.kind for question in questions}
        return 3 - len(kinds), sum(question.is_weak for question in questions), 3 - len(tasks)

    best = list({_sort(item): item for item in reversed(found)}.values())[::-1]
    for count, among in ((3, best), (3, found), (2, found), (1, found)):
        if fitting := [each for each in combinations(among[:MAX_CANDIDATES], count) if _fits(each)]:
            chosen = min(fitting, key=faults)
            ordered = sorted(
                chosen, key=lambda i: KINDS.index(i.question.kind) if i.question else 0
            )
            return ordered, not any(faults(chosen))
    return [], False


def _sort(item: Item) -> object:
    return item.listing.key, item.question and (item.question.kind, item.question.is_weak)


def _fits(items: Sequence[Item]) -> bool:
    listed = {item.listing.key: item.listing.height for item in items}
    return sum(listed.values()) + sum(item.height for item in items) <= PAGE


class _File:
    def __init__(self, answer: Passing, examiner: Examiner, stack: contextlib.ExitStack) -> None:
        self._chapter, self._checks = answer.chapter, examiner.checks(answer.chapter)
        self._sitting: Sitting = stack.enter_context(examiner.sitting(answer.chapter, answer.work))
        self._lines = tokens.split(answer.work.content)
        try:
            self._tree = parse(decode(answer.work.content))
        except SyntaxError:  # the instructor may have given it the points all the same
            self._tree = ast.Module([], [])
        # Likewise a stand-in, which the student did not write.
        own = set(answer.tasks) - set(untouched_tasks(answer.chapter, self._tree))
        tasks = (task for task in answer.chapter.tasks if task.id in own)
        self.tasks = [task for task in tasks if definition(self._tree, task.function)]
        documented = (
            n for n in ast.walk(self._tree) if isinstance(n, ast.FunctionDef | ast.ClassDef)
        )
        self._docstrings = {
            number
            for node in documented
            if ast.get_docstring(node) is not None and node.body[0].lineno > node.lineno
            for number in range(node.body[0].lineno, (node.body[0].end_lineno or 0) + 1)
        }

    def draws(self, task: Task) -> bool:
        return any(check.draws for check in self._checks if check.task == task.id)

    def items(self, task: Task, seed: str) -> list[Item] | None:
        """None if the machine may be why there are none."""
        checks = [check.index for check in self._checks if check.task == task.id]
        reply = self._sitting.ask("quiz", PATIENCE, task=task.function, checks=checks, seed=seed)
        if isinstance(reply, Explanation):
            return None if is_the_machines_doing(reply.mistake) else []
        try:
            questions = [_question(each) for each in reply["questions"][:MAX_CANDIDATES]]
            return [Item(self._listing(task, each.spans), each) for each in questions]
        except (KeyError, TypeError, ValueError, OverflowError):
            return []

    def whole(self, task: Task) -> Listing | None:
        """The task's code, or as much of it as a page has room for."""
        node = definition(self._tree, task.function)
        rows = self._listing(task, [[node.lineno, node.end_lineno or 0]]).rows if node else ()
        rows = rows[: PAGE // CODE_ROW]
        while not _fits([Item(Listing(self._chapter, task, rows), None)]):
            rows = rows[:-1]
        return Listing(self._chapter, task, rows) if rows else None

    def _listing(self, task: Task, spans: Sequence[Sequence[int]]) -> Listing:
        """A method comes under its class's first line, since two classes may share its name."""
        headings = [
            [node.lineno, node.lineno]
            for node in self._tree.body
            if any(node.lineno < first <= (node.end_lineno or 0) for first, _ in spans)
        ]
        spans = [*spans, *headings]
        shown = (
            index
            for index, line in enumerate(self._lines)
            if any(first <= index + 1 <= last for first, last in spans)
            if index + 1 not in self._docstrings and (line.code or line.in_string)
        )
        rows = (row._replace(after_gap=False) for row in listings.rows(self._lines, shown))
        return Listing(self._chapter, task, tuple(rows))


def _question(fields: Mapping[str, Any]) -> Question:
    """This comes from the process that ran the student's code, so its shape is not trusted."""

    def text(value: object) -> str:
        return str(value)[:MAX_TEXT].encode(errors="replace").decode()

    def texts(values: Sequence[object]) -> list[str]:
        return [text(value) for value in values[:40]]

    def spans(pairs: Sequence[Sequence[int]]) -> list[list[int]]:
        return [[int(first), int(last)] for first, last in pairs[:10]]

    shapes: dict[str, Callable[[Any], Any]] = {"given": texts, "working": texts, "spans": spans}
    shapes |= {"line": int, "time": int, "is_weak": bool, "kind": lambda k: KINDS[KINDS.index(k)]}
    return Question(**{name: shapes.get(name, text)(value) for name, value in dict(fields).items()})
