"""Every hand-in that a marks folder has been given, so that a new download loses nobody's work.

They are kept oldest first. Canvas numbers its uploads, Blackboard dates its attempts, and a zip
dates its files. Where none of those tells two hand-ins apart, the one given last is the newer.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from arcade_dojo.course.errors import DojoError
from arcade_dojo.handins.projects import title_of
from arcade_dojo.handins.submission import Submission

TO_CHOOSE = "To grade a particular file, give it in place of the download, with --student ID."

Whose = Callable[[Submission], Hashable]


def with_arrivals(
    earlier: Sequence[Submission], arrivals: Sequence[Submission], whose: Whose
) -> list[Submission]:
    """`whose` gives the same value for all the hand-ins of one student."""
    kept: dict[Hashable, list[Submission]] = defaultdict(list)
    for each in earlier:
        kept[whose(each)].append(each)
    # An assignment holds for that very file in later downloads, until newer work takes its place.
    settled = {
        (each.label, each.fingerprint)
        for own in kept.values()
        for each in own
        if each.assigned == "" or (each.assigned and each is own[-1])
    }
    given: dict[Hashable, list[Submission]] = defaultdict(list)
    for new in sorted(arrivals, key=lambda each: each.dated):
        if (new.label, new.fingerprint) not in settled:
            given[whose(new)].append(new)
    for owner, news in given.items():
        for new in news:
            _add(kept[owner], new)
        _doubt_rivals(kept[owner], news)
    return [each for own in kept.values() for each in own]


def with_assignment(hand_ins: Sequence[Submission], label: str, id: str) -> list[Submission]:
    """Give one hand-in to a student, as their newest. An empty id gives it to nobody."""
    labelled = labels(hand_ins)
    wanted = label.replace("\\", "/").rstrip("/")
    found = [n for n, each in enumerate(labelled) if each == wanted]
    paths = [f"/{each.label}" for each in hand_ins]
    found = found or [n for n, path in enumerate(paths) if path.endswith(f"/{wanted}")]
    if len(found) != 1:
        raise DojoError(
            f"{'More than one' if found else 'No'} hand-in is called {label!r}. Copy its name "
            'from "Files not used" in the report.'
        )
    others = list(hand_ins)
    if others[found[0]].assigned == id:
        return others
    chosen = others.pop(found[0])
    return [*others, replace(chosen, assigned=id)]


def labels(hand_ins: Sequence[Submission]) -> list[str]:
    """Their paths, as they are safe to paste into a shell. A code tells like ones apart."""
    paths = [re.sub(r"[^\w ./@(),+-]", "_", each.label) for each in hand_ins]
    versions: dict[str, set[str]] = defaultdict(set)
    for path, each in zip(paths, hand_ins, strict=True):
        versions[path].add(each.fingerprint)
    return [
        path + f" #{each.fingerprint[:4]}" * (len(versions[path]) > 1)
        for path, each in zip(paths, hand_ins, strict=True)
    ]


def latest(hand_ins: Sequence[Submission]) -> Submission:
    """One student's hand-ins as one. Of each chapter, the last that has work in it counts."""
    merged = hand_ins[0]
    for new in hand_ins[1:]:
        merged = _merge(merged, new)
    return replace(merged, flags=[*merged.flags, *filter(None, [merged.doubt])])


def _add(own: list[Submission], new: Submission) -> None:
    if new.is_by_hand:
        own[:] = [*(old for old in own if not _is_twin(old, new)), new]
        return
    downloaded = [old for old in own if not old.is_by_hand]
    current = downloaded[-1] if downloaded else None
    twin = next((old for old in downloaded if _is_twin(old, new)), None)
    new = replace(new, had_a_mark=any(old.had_a_mark for old in own))
    if twin and twin is current:
        doubt = twin.doubt if twin.has_returned and new.dated <= twin.dated else ""
        again = replace(new, arrived=twin.arrived, dated=max(new.dated, twin.dated), doubt=doubt)
        own[own.index(twin)] = replace(again, has_returned=bool(doubt))
    elif current and _order(new, current) < 0:
        newer = [old for old in downloaded if _order(new, old) < 0]
        if not twin:
            own.insert(own.index(newer[0]), new)
        if not (new.stamp and current.stamp != new.stamp) and _differ([new, *newer]):
            doubt = (
                f"The last download has other work from this student, but it is dated earlier "
                f"({new.dated}), so the newer work still counts ({current.dated}). {TO_CHOOSE}"
            )
            own[own.index(current)] = replace(current, doubt=doubt)
    else:
        is_a_return = twin and _differ(own[own.index(twin) :])
        if is_a_return and current and _order(new, current) == 0:
            doubt = (
                "This work was handed in before, and other work came after it. If the student went "
                "back to it, all is well. If that download was an old one, give the newest again."
            )
            new = replace(new, doubt=doubt, has_returned=True)
        elif own and own[-1].is_by_hand and _differ([own[-1], new]):
            new = replace(new, doubt=f"This takes the place of work that you added. {TO_CHOOSE}")
        own[:] = [*(old for old in own if old is not twin), new]


def _doubt_rivals(own: list[Submission], news: Sequence[Submission]) -> None:
    if _differ(news):
        paths = " and ".join(new.label for new in news)
        doubt = f"{paths} are separate hand-ins under this student's name. Are both theirs?"
        own[-1] = replace(own[-1], doubt=f"{doubt} {own[-1].label} was graded. {TO_CHOOSE}")


def _differ(hand_ins: Sequence[Submission]) -> bool:
    """Whether it matters which counts: whether two have different work on one chapter."""
    answers = (answer for each in hand_ins for answer in each.answers.values())
    versions = {(each.chapter, each.digest, each.claim.late) for each in answers if each.attempted}
    return len(versions) > len({chapter for chapter, *_ in versions})


def _is_twin(old: Submission, new: Submission) -> bool:
    return old.is_by_hand == new.is_by_hand and old.fingerprint == new.fingerprint


def _order(first: Submission, second: Submission) -> int:
    """Below 0 if the downloads show that the first is older, above 0 if newer, and else 0."""
    if first.stamp and second.stamp and first.stamp != second.stamp:
        return -1 if first.stamp < second.stamp else 1
    if first.dated and second.dated and first.dated != second.dated:
        return -1 if first.dated < second.dated else 1
    return 0


def _merge(old: Submission, new: Submission) -> Submission:
    answers, flags = dict(new.answers), list(new.flags)
    notes, files = list(new.notes), dict(new.files)
    for chapter, earlier in old.answers.items():
        later, title = answers.get(chapter), title_of(chapter)
        if later is None or (earlier.attempted and not later.attempted):
            answers[chapter] = earlier
            if earlier.attempted:
                files[earlier.path] = f"the answer to {title}"
                notes.append(f"The last hand-in has no work on {title}, so an earlier one counts.")
                flags += [flag for flag in (*old.flags, old.doubt) if flag and flag not in flags]
        elif new.is_by_hand and len(later.keys) == 1:  # a lone file still needs its helpers
            answers[chapter] = replace(later, keys={**earlier.keys, **later.keys})
    if (
        not new.claims[0].lms and old.claims[0].lms
    ):  # it does not say how to send their feedback back
        new = replace(new, claims=old.claims + new.claims)
    return replace(new, answers=answers, notes=notes, flags=flags, files=files)
