"""Find answers that are unusually like each other or like the reference. It is never a penalty."""

import ast
import io
import itertools
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.source import decode, definition, parse, statements
from arcade_dojo.course.starters import attempted_tasks, reference

RUN = 25  # characters of normalised code in one fingerprint
LEAST = 150  # fingerprints; less code than this is alike by nature
ALIKE = 0.9  # the share of their fingerprints that two answers must have in common
RARE = 12  # a fingerprint in more different answers than this is just the natural way to write it
MAX_CODE = 20_000  # characters compared


@dataclass(frozen=True)
class Likeness:
    ids: tuple[str, ...]
    share: float
    to_reference: bool = False


def find(chapter: Chapter, answers: Mapping[str, bytes]) -> list[Likeness]:
    groups: dict[frozenset[int], list[str]] = defaultdict(list)
    for id, content in answers.items():
        if len(prints := _fingerprints(chapter, content)) >= LEAST:
            groups[prints].append(id)
    model, found = _fingerprints(chapter, reference(chapter).encode()), []
    for prints in list(groups):
        if (share := len(prints & model) / len(prints)) >= ALIKE:
            found.append(Likeness(tuple(groups.pop(prints)), share, to_reference=True))
    found += [Likeness(tuple(ids), 1) for ids in groups.values() if len(ids) > 1]
    # Only pairs with something rare in common are compared, so the time grows with the class.
    distinct, holders = list(groups), defaultdict(list)
    for index, prints in enumerate(distinct):
        for fingerprint in prints - model:
            holders[fingerprint].append(index)
    rare = Counter(tuple(held) for held in holders.values() if len(held) <= RARE)
    for a, b in sorted({pair for held in rare for pair in itertools.combinations(held, 2)}):
        first, second = distinct[a], distinct[b]
        if (share := len(first & second) / max(len(first), len(second))) >= ALIKE:
            found.append(Likeness((*groups[first], *groups[second]), share))
    return sorted(found, key=lambda likeness: -likeness.share)


def _fingerprints(chapter: Chapter, content: bytes) -> frozenset[int]:
    """Fingerprint only what the student wrote: the bodies of the tasks that they touched."""
    from copydetect import CodeFingerprint  # slow to import: it brings Matplotlib

    try:
        tree = parse(decode(content))
        functions = [definition(tree, task.function) for task in attempted_tasks(chapter, tree)]
        code = "\n".join(ast.unparse(node) for f in functions if f for node in statements(f))
    except (SyntaxError, RecursionError, ValueError):
        return frozenset()
    if len(code) < LEAST:
        return frozenset()
    text = io.StringIO(code[:MAX_CODE])
    return frozenset(
        map(int, CodeFingerprint("answer.py", RUN, 1, fp=text, language="python").hashes)
    )
