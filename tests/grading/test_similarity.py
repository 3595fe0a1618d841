import functools
import random
import re

import pytest

from arcade_dojo.course.starters import reference, starter, with_answers
from arcade_dojo.grading.similarity import likeness
from tests.kit import COURSE, FIRST, answers

TASKS = [task.id for task in FIRST.tasks]


@functools.cache
def samples(number, kind):
    return answers(COURSE.chapter(number), kind)


def mixture(chapter, rng, wrong_share):
    def pick(task):
        pool = samples(chapter.number, "wrong" if rng.random() < wrong_share else "right")
        return rng.choice([each["code"] for each in pool if each["task"] == task.id])

    return {task.id: pick(task) for task in chapter.tasks}


def independent(size, chapter=FIRST, wrong_share=0.25, seed=0):
    rng = random.Random(seed)
    return {f"s{n}": with_answers(chapter, mixture(chapter, rng, wrong_share)) for n in range(size)}


def groups(sources, chapter=FIRST):
    return likeness.find(chapter, {id: source.encode() for id, source in sources.items()})


def found(**sources):
    return [("".join(each.ids), each.to_reference, each.tasks) for each in groups(sources)]


# One student's own way with every task, right or not.
OWN = {
    "frame_rect": "corner = [left, top]\ncorner[0] += frame * width\ncorner[1] += direction"
    "\nreturn corner[0], corner[1], corner[0] + width, corner[1] + height",
    "advance_frame": "waited = delta_time + elapsed\nflips = int(waited // period)\n"
    "return (flips + frame) % frame_count, waited - period * flips",
    "walk": "moves = {'left': (-1, 0, LEFT), 'right': (1, 0, RIGHT), 'up': (0, 1, UP)}\n"
    "for name in keys:\n    x += moves[name][0] * 60 * delta_time\nreturn x, y, moves[name][2]",
    "keep_on_screen": "x = sorted([0, x, screen_width - width])[1]\n"
    "y = sorted([height, y, screen_height])[1]\nreturn x, y",
    "cut_out": "data = list(image.getdata())\nfor n in range(len(data)):\n"
    "    if data[n][0:3] == key:\n        data[n] = (0,) * 4\nimage.putdata(data)",
    "touches": "gap = abs(self.body().x - other.body().x)\n"
    "return gap * 2 < self.body().width + other.body().width",
    "draw_cast": "order = list(cast)\nwhile order:\n    back = max(order, key=lambda c: c.y)\n"
    "    order.remove(back)\n    back.draw_shadow()",
    "flip_book": "book = arcade.TextureAnimationSprite()\nbook.textures = list(textures)\n"
    "book.time = period / 1000\nreturn book",
}
ORIGINAL = with_answers(FIRST, OWN)


def renamed(source):
    for old in ("elapsed", "waited", "corner", "moves", "data", "order", "book", "keys"):
        source = re.sub(rf"\b{old}\b", f"my_{old}", source)
    return source.replace(":\n", ":  # mine\n").replace("'", '"')


COPIES = {
    "renamed": (renamed(ORIGINAL), TASKS),
    "with prints": (
        ORIGINAL.replace("\n    return", "\n    print(1,\n        2)\n    return"),
        TASKS,
    ),
    "wrapped": (ORIGINAL.replace("sorted([0, x,", "sorted(\n        [0,\n        x,"), TASKS),
    "without the optional task": (
        with_answers(FIRST, OWN | {"flip_book": FIRST.task("flip_book").placeholder}),
        TASKS[:-1],
    ),
    "with one task their own": (
        with_answers(FIRST, OWN | {"frame_rect": "return 1, 2, 3, 4"}),
        TASKS[1:],
    ),
    "with a bracket left open": (ORIGINAL.replace("list(cast)", "list(cast"), TASKS),
    "with a colon lost": (ORIGINAL.replace("while order:", "while order"), TASKS),
}


@pytest.mark.parametrize("size", [0, 12])
@pytest.mark.parametrize("disguise", COPIES)
def test_a_disguised_copy_is_listed_task_by_task(disguise, size):
    copy, tasks = COPIES[disguise]
    assert copy != ORIGINAL
    assert ("ab", False, tasks) in found(a=ORIGINAL, b=copy, **independent(size))


def test_ordinary_answers_with_the_same_syntax_error_are_listed():
    others = independent(20, wrong_share=0)
    broken = others.pop("s0") + "\nif x = 1: pass\n"
    assert ("ab", False, TASKS) in found(a=broken, b=broken, **others)


def test_half_a_class_with_one_file_is_one_group():
    ring = {f"r{n}": renamed(ORIGINAL) if n % 2 else ORIGINAL for n in range(10)}
    (group,) = groups(ring | independent(10))
    assert (group.ids, len(group.pairs)) == (sorted(ring), 9)


def test_code_moved_into_a_helper_is_still_compared():
    body = "\n".join(f"    {line}" for line in OWN["advance_frame"].split("\n"))
    moved = with_answers(FIRST, OWN | {"advance_frame": "return tick(frame, elapsed)"})
    moved += f"\ndef tick(frame, elapsed, delta_time, frame_count, period):\n{body}\n"
    assert found(a=ORIGINAL, b=moved) == [("ab", False, TASKS)]


def test_the_reference_is_recognised_however_many_hand_it_in():
    nearly = with_answers(FIRST, {"frame_rect": OWN["frame_rect"]})
    assert found(a=reference(FIRST), b=renamed(reference(FIRST)), c=nearly) == [
        ("ab", True, TASKS),
        ("c", True, TASKS[1:]),
    ]


def test_starters_and_short_right_answers_are_not_listed():
    short = starter(FIRST, ["frame_rect", "keep_on_screen"])
    assert found(a=starter(FIRST), b=starter(FIRST), c=short, d=short, e="def (", f="") == []


def test_natural_answers_that_half_the_class_shares_are_not_listed():
    rng, sources = random.Random(1), {}
    for n in range(20):
        chosen = mixture(FIRST, rng, 0.25)
        natural = ("frame_rect", "advance_frame", "keep_on_screen") if n % 2 else ()
        sources[f"s{n}"] = with_answers(FIRST, {t: chosen[t] for t in TASKS if t not in natural})
    assert groups(sources) == []


@pytest.mark.slow
def test_classes_that_worked_alone_seldom_raise_an_alarm():
    def has_alarm(chapter, size, wrong_share):
        # Where the wrong samples are the solution with a line changed, they are like the reference.
        from_solution = any("change" in each for each in samples(chapter.number, "wrong"))
        found = groups(independent(size, chapter, wrong_share, size + chapter.number), chapter)
        return any(not (each.to_reference and from_solution) for each in found)

    alarms = [
        has_alarm(chapter, size, wrong_share)
        for chapter in COURSE.chapters
        for size in (8, 30)
        for wrong_share in (0.1, 0.5)
    ]
    assert sum(alarms) <= len(alarms) / 9


def test_the_record_names_the_students_and_the_tasks():
    (group,) = groups({"b": ORIGINAL, "a": ORIGINAL})
    expected = {"chapter": FIRST.name, "ids": ["a", "b"], "to_reference": False, "tasks": TASKS}
    assert group.to_json() == expected


@pytest.mark.parametrize(
    "monster",
    [
        "return 0x" + "f" * 4000,
        "return x" + ".a" * 600,
        "return " + "+".join(["1"] * 2945),
        "x = (\n" * 20_000,
        "def f(): pass\n" * 12_000,
        "'''\\" * 50_000,
    ],
    ids=["hex", "chain", "sum", "brackets", "functions", "quotes"],
)
def test_a_monstrous_task_hides_nothing_before_it(monster):
    source = with_answers(FIRST, OWN | {"flip_book": monster})
    ((ids, _, tasks),) = found(a=ORIGINAL, b=source)
    assert ids == "ab"
    assert set(TASKS[:5]) <= set(tasks)
