"""Tell the stock course's solutions, which are public, from an instructor's own.

The installed course cannot settle that, because it may be a clone that was edited in place. So
`stock.txt` lists a digest of every answer that Arcade Dojo has published.
`python -m arcade_dojo.course.stock COURSE` adds a course's answers to it, and so makes them public.
"""

import sys
from functools import cache
from pathlib import Path

from arcade_dojo.course.chapter import Chapter, Task
from arcade_dojo.course.edition import Course, open_course
from arcade_dojo.course.leaks import answer_lines, bare_code
from arcade_dojo.course.starters import BEGIN, ONLY, reference, starter
from arcade_dojo.course.storage import digest, write_whole

LIST = Path(__file__).with_name("stock.txt")


def private_tasks(chapter: Chapter) -> list[Task]:
    """The tasks whose answers are not the stock course's. Comments and spaces do not count."""
    if not chapter.has_solution:
        return []
    return [task for task in chapter.tasks if _digest(answer_lines(chapter, task)) not in _public()]


def is_private(chapter: Chapter) -> bool:
    """Whether its solution keeps anything from students that the stock course does not show."""
    return chapter.has_solution and (
        not _public().issuperset(_digests(chapter)) or BEGIN in starter(chapter)
    )


def declare_public(course: Course) -> None:
    lines = set(LIST.read_text("utf-8").splitlines())
    for chapter in course.chapters:
        lines |= {f"{chapter.name} {each}" for each in _digests(chapter)}
    write_whole(LIST, "".join(f"{line}\n" for line in sorted(lines)))


def _digests(chapter: Chapter) -> list[str]:
    only = ([line] for line in reference(chapter).split("\n") if line.endswith(ONLY))
    return [*map(_digest, [*(answer_lines(chapter, task) for task in chapter.tasks), *only])]


def _digest(lines: list[str]) -> str:
    return digest("".join(map(bare_code, lines)).encode())[:16]


@cache
def _public() -> frozenset[str]:
    return frozenset(LIST.read_text("utf-8").split()[1::2])


if __name__ == "__main__":
    declare_public(open_course(Path(sys.argv[1])))
