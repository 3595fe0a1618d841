import io
from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageStat

from arcade_dojo.course.starters import reference
from arcade_dojo.course.work import Work, exercise_path
from arcade_dojo.grading.examine import films
from arcade_dojo.grading.examine.examiner import Examiner
from arcade_dojo.stage import clips
from tests.kit import COURSE, FIRST, first_with, solution

ORBS = COURSE.chapter(4)


@pytest.mark.parametrize("chapter", [FIRST, COURSE.chapter(5)], ids=lambda each: each.name)
def test_half_size_shows_the_same_game_and_changes_no_later_picture(opengl, chapter):
    from arcade_dojo.stage.game import Game

    def picture(half_size):
        script = replace(chapter.demo, start=1.5, seconds=0)
        return next(Game(solution(chapter.number), half_size=half_size).film(script))

    before, half, after = picture(False), picture(True), picture(False)
    assert before.tobytes() == after.tobytes()
    assert half.size == (320, 240)
    assert max(ImageStat.Stat(ImageChops.difference(half, before.reduce(2))).mean) < 8


@pytest.fixture(scope="module")
def examiner(opengl):
    with Examiner(COURSE, [FIRST, ORBS], seed=0, timeout=30) as examiner:
        yield examiner


@pytest.mark.slow
def test_a_game_that_breaks_is_filmed_up_to_the_break(examiner):
    breaks = first_with(walk="return (1 / 0 if 'down' in keys else x), y, STOP")
    png, problem = films.film(examiner, FIRST, Work.of(FIRST, breaks), None)
    assert len(clips.decode(png, films.CLIP_FPS)) == 2 * films.CLIP_FPS + 1  # down is at 2 s
    assert "ZeroDivisionError" in problem


@pytest.mark.slow
def test_a_repainted_sheet_is_filmed_and_not_the_one_from_the_rehearsal(examiner):
    with Image.open(COURSE.root / "assets/space.png") as sheet:
        Image.new("RGBA", sheet.size, (0, 255, 0, 255)).save(green := io.BytesIO(), "PNG")
    files = {exercise_path(ORBS.name): reference(ORBS).encode()}
    png, problem = films.film(
        examiner, ORBS, Work(ORBS.name, files | {"assets/space.png": green.getvalue()}), None
    )
    colors = {color: count for count, color in clips.decode(png)[0].getcolors()}
    assert (problem, colors.get((0, 255, 0), 0) > 400) == ("", True)
