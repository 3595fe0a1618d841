"""`dojo notebook` in a real browser."""

import pytest

from arcade_dojo.course.splicing import function_text
from arcade_dojo.course.starters import reference, starter
from tests.browsing import run_in_jupyterlab
from tests.kit import FIRST

pytestmark = pytest.mark.slow

# Where the white of the hero's suit is, along the strip of floor on which he starts.
HERO_X = """canvas => {
  const { data } = canvas.getContext("2d").getImageData(60, 250, 520, 14);
  const xs = [];
  for (let i = 0; i < data.length; i += 4)
    if (data[i + 2] > 225 && data[i + 1] > 225) xs.push((i / 4) % 520);
  return 60 + xs.reduce((a, b) => a + b, 0) / xs.length;
}"""


@pytest.fixture
def lab(opengl, browser, workspace, tmp_path):
    sources = [
        "from arcade_dojo.book import open_chapter\nlesson = open_chapter(1)",
        "%%task frame_rect\n" + function_text(reference(FIRST), FIRST.task(1)),
        "lesson.figures.hit_boxes()",
        "lesson.play()",
    ]
    workspace.exercise(FIRST).write_bytes(starter(FIRST, ["walk", "cut_out"]).encode())
    with run_in_jupyterlab(browser, workspace, sources, tmp_path) as page:
        yield page


def test_a_student_plays_slides_and_saves_in_jupyterlab(lab, workspace):
    before = workspace.read_exercise(FIRST)
    lab.locator(".dojo-screen").click()
    canvas = lab.locator(".dojo-screen canvas[data-frames]")
    canvas.wait_for()
    lab.keyboard.press("Space")
    hero_x = f"({HERO_X})(document.querySelector('.dojo-screen canvas'))"
    lab.wait_for_function(f"Math.abs({hero_x} - 330) < 5")
    lab.keyboard.down("ArrowLeft")
    lab.wait_for_function(f"{hero_x} < 290", polling=100)
    lab.keyboard.up("ArrowLeft")

    caption = lab.locator(".dojo-slider output")
    lab.locator(".dojo-slider input").fill("10")
    assert "a catch" in caption.inner_text()

    assert "Passed" in lab.locator(".dojo-card").inner_text()
    assert workspace.read_exercise(FIRST) == before
    lab.get_by_role("button", name="Save into exercise.py").click()
    lab.get_by_text("Saved. The old file is kept").wait_for()
    assert b"x = left + frame * width" in workspace.read_exercise(FIRST)
    assert [path.read_bytes() for path in workspace.private.glob("backups/*/*")] == [before]
