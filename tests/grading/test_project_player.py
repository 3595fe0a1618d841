"""The report plays each project, opened from a file, and is written even with no runtime."""

import pytest

from arcade_dojo.course.edition import installed_course
from arcade_dojo.grading.marks_folder import open_marks_folder
from arcade_dojo.grading.plan import Plan, Settings
from arcade_dojo.grading.project_run import ProjectGrading
from arcade_dojo.handins.submission_zip import zipped
from arcade_dojo.web.build import packages, runtime
from tests.browsing import serious_barriers
from tests.kit import lacking

GAME = """import arcade, js
class Game(arcade.Window):
    def on_draw(self):
        self.clear(arcade.color.TEAL)
        arcade.draw_sprite(coin)
    def on_key_press(self, symbol, modifiers):
        raise ValueError(f"</script> pressed, in {{js.origin}}, by {name}")
Game(320, 240)
coin = arcade.Sprite(":resources:images/items/coinGold.png", center_x=160, center_y=120)
arcade.run()
"""


def grade(folder, *names):
    uploads = [(f"{n}_{id}_1{id}_main.py", GAME.format(name=n).encode()) for id, n in names]
    (folder / "class.zip").write_bytes(zipped(uploads))
    settings = Settings(folder / "class.zip", folder / "marks", project=True, clips=False)
    with open_marks_folder(folder / "marks") as marks:
        return ProjectGrading(Plan(settings, marks, installed_course), lambda *step: None).run()


def test_without_the_runtime_the_marks_and_report_are_written_and_say_so(tmp_path, monkeypatch):
    def offline(extras, on_step):
        raise packages.PartsUnavailableError("pip could not fetch arcade.")

    monkeypatch.setattr(runtime, "confined_player", offline)
    graded = grade(tmp_path, (1, "one"), (2, "two"))
    report = (tmp_path / "marks/index.html").read_text(encoding="utf-8")
    assert "pip could not fetch arcade." in graded.warnings[-1]
    assert ("cannot play the games" in report, 'data-play="' in report) == (True, False)
    assert (tmp_path / "marks/grades.csv").is_file()

    files = {"LICENCES.txt": b"", "python.pack": b""}
    monkeypatch.setattr(runtime, "confined_player", lambda extras, on_step: dict(files))
    grade(tmp_path, (1, "one"), (2, "two"))
    report = (tmp_path / "marks/index.html").read_text(encoding="utf-8")
    assert ("cannot play the games" in report, report.count('data-play="')) == (False, 2)
    assert len([*tmp_path.rglob("python.pack.js")]) == 1


@pytest.mark.slow
def test_a_report_opened_from_a_file_plays_one_game_at_a_time(browser, tmp_path):
    if not packages.has_npm():
        lacking("npm")
    (folder := tmp_path / "my marks #1 é").mkdir()
    grade(folder, (1, "one"), (2, "two"))
    page, loaded = browser.new_page(viewport={"width": 1280, "height": 720}), []
    page.set_default_timeout(120_000)
    page.on("request", lambda request: loaded.append(request.url))
    page.goto(report := (folder / "marks/index.html").as_uri())
    assert (loaded, serious_barriers(page)) == ([report], [])

    page.locator("#student-1").get_by_role("button", name="Play").click()
    page.locator("#student-2").get_by_role("button", name="Play").click()
    game = page.frame_locator("iframe")  # which fails if there are two
    game.get_by_role("button", name="Stop").wait_for()
    page.keyboard.press("Space")
    game.get_by_text("</script> pressed, in null, by two").wait_for()
    page.get_by_role("button", name="Close the game").click()
    assert page.get_by_role("button", name="Play").count() == 2
    page.close()
    assert [url for url in loaded if url.startswith("http")] == []
