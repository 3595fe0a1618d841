"""Film one student's game for the pages."""

import re
from dataclasses import replace

from arcade_dojo.checking.advice.general_mistakes import NEVER_FINISHED
from arcade_dojo.checking.report import ChapterResult
from arcade_dojo.course.chapter import Chapter, Script
from arcade_dojo.course.source import chapter_of
from arcade_dojo.course.work import Work
from arcade_dojo.grading.examine.examiner import TRIES, Examiner
from arcade_dojo.grading.examine.page_lacks import NOT_IN_A_PAGE
from arcade_dojo.workers.sitting import is_the_machines_doing
from arcade_dojo.workers.worker import WorkerStopped

CLIP_FPS = 6  # enough to follow a game in a tile; each frame costs about 4 ms
MAX_CLIP_BYTES = 8 * 2**20
ONLY_IN_A_BROWSER = "It was filmed in a browser, which lacks that. It may work on a desktop."

_WALK = (("RIGHT", "D", 2, 3.5), ("UP", "W", 3.5, 4.5), ("LEFT", "A", 4.5, 6), ("DOWN", "S", 6, 7))
# Nobody has told us this game's keys, so it gets the usual ways past a menu, and then to move.
ANY_GAME = Script(
    keys=(
        *(("CLICK_START", at) for at in (0.6, 1.6)),
        ("ENTER", 0.9),
        *(("SPACE", at) for at in (1.2, 2.8, 4, 5.2, 6.4)),
        *((key, down, up) for *keys, down, up in _WALK for key in keys),
    ),
    mouse=((2, 360, 280), (4, 520, 360), (7, 160, 160)),
    seconds=7,
    fps=CLIP_FPS,
    shrink=2,
)


def script_of_project(chapter: Chapter, work: Work) -> tuple[Script, bool]:
    """Return how to play it, and whether as a whole program. A chapter's copy has its demo."""
    is_a_copy = bool(chapter_of(work.content, [chapter], at_least=min(3, len(chapter.tasks))))
    # A chapter's game is loaded under the name `exercise`, so it could not import another.
    is_a_copy = is_a_copy and not re.search(rb"(from|import) exercise\b", work.content)
    if is_a_copy and re.search(rb"(?m)^def new_game\(", work.content):
        return _as_a_tile(chapter.demo), False
    return ANY_GAME, True


def film(
    examiner: Examiner, chapter: Chapter, work: Work, result: ChapterResult | None
) -> tuple[bytes, str]:
    """Return the clip as far as the game ran, and why it stopped if it did."""
    # Waiting once more for a loop that never ends would only hold up the class.
    if result and any(task.mistake == NEVER_FINISHED for task in result.tasks):
        return b"", "It was not filmed, because one of its tasks never finishes."
    return _film(examiner, chapter, work, _as_a_tile(chapter.demo), False)


def film_project(examiner: Examiner, chapter: Chapter, work: Work) -> tuple[bytes, str]:
    return _film(examiner, chapter, work, *script_of_project(chapter, work))


def _as_a_tile(script: Script) -> Script:
    return replace(script, fps=CLIP_FPS, crop=None, shrink=1, half_size=True)


def _film(
    examiner: Examiner, chapter: Chapter, work: Work, script: Script, whole_program: bool
) -> tuple[bytes, str]:
    for _ in range(TRIES):
        try:
            png, problem = examiner.film(chapter, work, script, whole_program=whole_program), ""
            break
        except WorkerStopped as stop:
            png, problem = stop.clip or b"", stop.explanation.sentences()[0][:1000]
            if stop.explanation.mistake == NOT_IN_A_PAGE:
                problem += f"\n{ONLY_IN_A_BROWSER}"
            if not is_the_machines_doing(stop.explanation.mistake):
                break
    if png.startswith(b"\x89PNG") and len(png) <= MAX_CLIP_BYTES:
        return png, problem
    return b"", problem or "Its film could not be used."
