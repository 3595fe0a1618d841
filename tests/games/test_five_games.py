"""Each of the five games is filmed, is handed in, and plays past its menu on a host."""

import io
import time
import zipfile

import pytest
from PIL import Image

from arcade_dojo.stage import clips
from arcade_dojo.web.build import packages
from tests.book.live_kit import PATIENCE
from tests.games import CLUTTER, FIELD, GAMES, MENU, lay_out, needs
from tests.hosts import GitHubPages, Itch
from tests.kit import dojo, lacking

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("opengl")]
HOSTS = [Itch, GitHubPages]


@pytest.fixture(scope="module", params=GAMES)
def folder(request, tmp_path_factory):
    return lay_out(request.param, tmp_path_factory.mktemp("games"))


@pytest.fixture(scope="module")
def shared(folder):
    """The page's zip, and what its maker was told."""
    if not packages.has_npm():
        lacking("npm")
    done = dojo("share", folder.name, "--out", "page", cwd=folder.parent)
    assert done.returncode == 0, done.stdout + done.stderr
    return next(folder.with_name("page").glob("*.zip")), done.stdout


def files_under(top, path):
    with zipfile.ZipFile(path) as archive:
        return {name.removeprefix(top) for name in archive.namelist() if name.startswith(top)}


def assert_the_clutter_is_named(said):
    for name in {name.split("/")[0] for name in CLUTTER} - {".DS_Store"}:
        assert name in " ".join(said.partition("Left out")[2].split())


def is_mostly(color, picture):
    pixels = picture.convert("RGB").resize((40, 30), Image.Resampling.NEAREST)
    commonest = max(pixels.getcolors(40 * 30))[1]
    return commonest == pytest.approx(color, abs=6)


def test_it_is_filmed_past_its_menu_and_handed_in_without_its_clutter(folder):
    (folder / "project.txt").write_text("Project: own\n\nI made a game.\n", "utf-8")
    done = dojo("submit", "--project", folder.name, "--out", "game.zip", cwd=folder.parent)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "stopped" not in done.stdout
    assert files_under("game/", folder.with_name("game.zip")) == needs(folder.name)
    assert_the_clutter_is_named(done.stdout)
    with zipfile.ZipFile(folder.with_name("game.zip")) as archive:
        frames = clips.decode(archive.read("clip.png"))
    assert is_mostly(MENU, frames[0])
    assert is_mostly(FIELD, frames[-1])


def test_it_is_ready_with_all_that_it_needs_and_no_more(folder, shared):
    archive, said = shared
    assert "Your page is ready" in said
    assert files_under("source/", archive) == needs(folder.name)
    assert_the_clutter_is_named(said)


@pytest.mark.parametrize("kind", HOSTS)
def test_either_host_keeps_every_file_of_its_player(shared, kind, tmp_path):
    with kind(tmp_path) as host:
        host.publish("game", shared[0])
    (player,) = host.folder.rglob("index.html")
    needed = files_under("player/", shared[0])
    assert needed
    assert [name for name in needed if not (player.parent / "player" / name).is_file()] == []


@pytest.mark.parametrize("kind", HOSTS)
def test_a_friend_plays_it_past_its_menu(browser, folder, shared, kind, tmp_path):
    with kind(tmp_path) as host, browser.new_context(viewport={"width": 660, "height": 560}) as tab:
        host.publish("game", shared[0])
        page = tab.new_page()
        page.set_default_timeout(PATIENCE)
        frame = host.visit(page, "game")
        canvas, crash = frame.locator("canvas"), frame.locator("#details")

        def wait_for(color):
            deadline = time.monotonic() + PATIENCE / 1000
            while not is_mostly(color, Image.open(io.BytesIO(png := page.screenshot()))):
                assert not crash.text_content()
                assert time.monotonic() < deadline
            (tmp_path / f"{'menu' if color == MENU else 'play'}.png").write_bytes(png)

        frame.get_by_role("button", name="Play", exact=True).click()
        frame.locator("#bar:visible, #details:visible").wait_for()
        wait_for(MENU)
        if isinstance(start := GAMES[folder.name].start, str):
            page.keyboard.press(start.title())
        else:
            scale = canvas.bounding_box()["width"] / 640
            canvas.click(position={"x": start[0] * scale, "y": start[1] * scale}, delay=100)
        wait_for(FIELD)
        for key in ("Space", "ArrowRight"):
            page.keyboard.press(key, delay=300)
        wait_for(FIELD)
        assert not crash.text_content()
