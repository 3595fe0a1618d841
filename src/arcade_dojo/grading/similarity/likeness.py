"""Find answers that are too like each other, or the reference, for chance. It is never a penalty.

Two answers to a task match when they share most of their phrases. A match is evidence only as far
as it is rare: what counts is how many of the rest of the class come as close. The evidence of all
the tasks must then be too much to turn up by chance among as many pairs as the class has.
"""

import functools
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.source import decode, parse
from arcade_dojo.course.starters import reference, starter
from arcade_dojo.grading.marks.class_marks import Graded
from arcade_dojo.grading.similarity.outlines import Outline, Outliner, Phrases

MATCH = 0.7  # the share of their phrases that two answers to a task must have in common
REFERENCE_MATCH = 0.85  # higher, since the hints lead everyone towards the reference
SHORT = 10  # words; an answer shorter than this says nothing
WORDS_A_BIT = 4  # however rare, a match is worth no more than its length allows
COPIED_SHARES = (0.9, 0.4)  # of its tasks, that a whole copy and a partial copy take over
MARGIN = 4  # bits beyond the number of pairs; each one halves the classes with a false alarm
SAME_ERROR = 10  # bits, for two files that Python refuses at the very same line of code
MOSTLY_REFERENCE = 0.75  # of a file's words, in tasks that match the reference…
ENOUGH_REFERENCE = 120  # …and this many at least, is listed however many others did the same
# These three keep the time linear in the class.
PANEL = 100  # files that stand for the rest of the class
CLUES = 4  # rare phrases followed up in each task
CANDIDATES = 6  # files that each file is compared with in full

Answers = Mapping[str, Outline]  # by task id


@dataclass(frozen=True)
class Pair:
    id: str
    other: str | None  # None is the reference
    tasks: tuple[str, ...]  # the ids of those that match


@dataclass(frozen=True)
class Group:
    """Students whose answers are alike, and the fewest pairs that link them all."""

    chapter: str
    pairs: tuple[Pair, ...]

    @property
    def ids(self) -> list[str]:
        return sorted({id for pair in self.pairs for id in (pair.id, pair.other) if id is not None})

    @property
    def to_reference(self) -> bool:
        return self.pairs[0].other is None

    @property
    def tasks(self) -> list[str]:
        return list(dict.fromkeys(task for pair in self.pairs for task in pair.tasks))

    def to_json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("chapter", "ids", "to_reference", "tasks")}


def outliner_for(chapter: Chapter) -> Outliner:
    return Outliner(chapter, starter(chapter).encode())


def find_in(graded: Graded) -> list[Group]:
    """Every chapter's groups. A team hands in together, so one member stands for it."""
    groups = []
    for chapter in graded.chapters:
        handed_in = (mark for mark in graded.marks if chapter.name in mark.submission.answers)
        apart = {mark.team or (mark.submission.id,): mark.submission for mark in handed_in}
        groups += find(chapter, {s.id: s.answers[chapter.name].content for s in apart.values()})
    return groups


def find(chapter: Chapter, answers: Mapping[str, bytes]) -> list[Group]:
    """Compare exercises, given by student id."""
    outliner = outliner_for(chapter)
    model = outliner.outlines(reference(chapter).encode()) if chapter.has_solution else {}
    # Files that agree throughout count once, so that a ring of copies cannot look like a custom.
    twins: dict[frozenset[tuple[str, Phrases]], tuple[Answers, list[str]]] = {}
    for id in sorted(answers):
        if outlines := outliner.outlines(answers[id]):
            key = frozenset((task, outline.phrases) for task, outline in outlines.items())
            twins.setdefault(key, (outlines, []))[1].append(id)
    files, owners = [file for file, _ in twins.values()], [ids for _, ids in twins.values()]
    cohort, count = _Cohort(files, model), sum(map(len, owners))
    needed = MARGIN + math.log2(max(1, math.comb(count, 2)))
    broken_line = functools.cache(lambda id: _broken_line(answers[id]))
    groups, links = [], []

    def weigh(pair: Pair, bits: float, is_close: bool) -> None:
        # Parsing is slow, so it is kept for the pairs that it could tip.
        if 0 < bits < needed and is_close and broken_line(pair.id):
            bits += SAME_ERROR * (broken_line(pair.id) == broken_line(pair.other))
        if bits >= needed:
            links.append((bits, pair))

    for a, ids in enumerate(owners):
        if tasks := cohort.from_reference(a, MARGIN + math.log2(count)):
            groups.append(Group(chapter.name, tuple(Pair(id, None, tasks) for id in ids)))
        if len(ids) > 1:
            bits = cohort.evidence(a, a)
            for first, second in itertools.pairwise(ids):
                weigh(Pair(first, second, tuple(files[a])), bits, True)
    for a, b in cohort.candidates():
        bits, tasks = cohort.evidence(a, b), _matching(files[a], files[b], MATCH)
        is_close = len(tasks) >= max(len(files[a]), len(files[b])) - 1
        for id in owners[b]:
            weigh(Pair(owners[a][0], id, tasks), bits, is_close)
        for id in owners[a][1:]:
            weigh(Pair(id, owners[b][0], tasks), bits, is_close)
    strongest = [pair for _, pair in sorted(links, key=lambda link: -link[0])]
    return [Group(chapter.name, tuple(pairs)) for pairs in _linked(strongest)] + groups


class _Cohort:
    """A class's different files, by index, and how usual each thing in them is."""

    def __init__(self, files: Sequence[Answers], model: Answers) -> None:
        self._files, self._model = files, model
        self._panel = range(0, len(files), max(1, math.ceil(len(files) / PANEL)))
        self._copies = Counter(
            (task, each.phrases) for file in files for task, each in file.items()
        )
        self._repeated = Counter(task for (task, _), count in self._copies.items() if count > 1)
        self._different = Counter(task for task, _ in self._copies)

    def candidates(self) -> list[tuple[int, int]]:
        """The pairs worth comparing: each file with those that share its rarest phrases."""
        holders: dict[tuple[str, int], list[int]] = defaultdict(list)
        for index, file in enumerate(self._files):
            for task, outline in file.items():
                for phrase in outline.phrases:
                    holders[task, phrase].append(index)
        clues = {key: tuple(held) for key, held in holders.items() if 1 < len(held) <= PANEL}
        pairs = set()
        for index, file in enumerate(self._files):
            votes: dict[int, float] = defaultdict(float)
            for task, outline in file.items():
                found = {clues.get((task, phrase), ()) for phrase in outline.phrases} - {()}
                rarest = sorted(found, key=lambda held: (len(held), held))[:CLUES]
                # Each file is credited once a task, for the rarest thing that it shares.
                sizes = {other: len(held) for held in reversed(rarest) for other in held}
                for other, size in sizes.items():
                    votes[other] += math.log2(2 * len(self._files) / size)
            votes.pop(index, None)
            closest = sorted(votes, key=lambda other: (-votes[other], other))[:CANDIDATES]
            pairs |= {(min(index, other), max(index, other)) for other in closest}
        return sorted(pairs)

    def evidence(self, a: int, b: int) -> float:
        """In bits, how much better copying explains these two files than chance does."""
        first, second = self._files[a], self._files[b]
        # What both have from the reference says nothing about the one having it from the other.
        borrowed = set(_matching(first, self._model, 1)) & set(_matching(second, self._model, 1))
        tasks = [task for task in first if task in second and task not in borrowed]
        return _bits([self._chance(task, first[task], second[task], MATCH, a, b) for task in tasks])

    def from_reference(self, a: int, needed: float) -> tuple[str, ...]:
        """The tasks that match the reference, if together they are too many for chance."""
        file, model = self._files[a], self._model
        tasks = _matching(file, model, REFERENCE_MATCH)
        words, all_words = (sum(file[task].size for task in each) for each in (tasks, file))
        if words >= max(ENOUGH_REFERENCE, MOSTLY_REFERENCE * all_words):
            return tasks
        both = [task for task in file if task in model]
        chances = [self._chance(t, file[t], model[t], REFERENCE_MATCH, a, a) for t in both]
        return tasks if _bits(chances) >= needed else ()

    def _chance(
        self, task: str, first: Outline, second: Outline, match: float, a: int, b: int
    ) -> float | None:
        """How often two answers come this close by accident, or None if these do not match."""
        share, size = _share(first, second), min(first.size, second.size)
        if share < match:
            return None
        if size < SHORT:
            return 1
        others = [self._files[i].get(task) for i in self._panel if i not in (a, b)]
        rest = [other for other in others if other]
        shares = [[_share(each, other) for other in rest] for each in (first, second)]
        rivals = max(sum(each >= share for each in side) for side in shares)
        if share == 1:
            # With no rival in sight, it is as likely as the class is to repeat itself.
            habit = min(1, 2 * (self._repeated[task] + 1) / (self._different[task] + 1))
            chance = (rivals + habit) / (len(rest) + 3)
        else:
            # Where many answers are much alike, some pair must be the closest: that counts little.
            alike = max(sum(each >= match for each in side) for side in shares) + 1
            rank = math.sqrt((rivals + 1) / alike) * (3 - 2 / math.sqrt(alike))
            chance = alike / (len(rest) + 3) * rank
        return max(chance, math.pow(2, -size / WORDS_A_BIT))


def _broken_line(content: bytes) -> str:
    try:
        parse(decode(content))
    except SyntaxError as error:
        return (error.text or "").strip()
    return ""


def _share(first: Outline, second: Outline) -> float:
    return 2 * len(first.phrases & second.phrases) / (len(first.phrases) + len(second.phrases))


def _matching(first: Answers, second: Answers, match: float) -> tuple[str, ...]:
    return tuple(t for t in first if t in second and _share(first[t], second[t]) >= match)


def _bits(chances: Sequence[float | None]) -> float:
    """The log of the likelihood ratio: a match counts for copying, and a difference against."""
    return max(
        sum(math.log2(1 - copied + (copied / chance if chance else 0)) for chance in chances)
        for copied in COPIED_SHARES
    )


def _linked(pairs: Sequence[Pair]) -> Iterator[list[Pair]]:
    """Gather the pairs into groups, leaving out each pair that earlier ones already link."""
    leaders: dict[str | None, str | None] = {}

    def leader(id: str | None) -> str | None:
        while leaders.setdefault(id, id) != id:
            leaders[id] = leaders[leaders[id]]
            id = leaders[id]
        return id

    needed = []
    for pair in pairs:
        if leader(pair.id) != leader(pair.other):
            leaders[leader(pair.other)] = leader(pair.id)
            needed.append(pair)
    groups = defaultdict(list)
    for pair in needed:
        groups[leader(pair.id)].append(pair)
    yield from groups.values()
