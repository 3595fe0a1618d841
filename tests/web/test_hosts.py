"""A shared game and the book, on the hosts where they really go, across an update."""

import itertools
import json

import pytest
from playwright.sync_api import expect

from arcade_dojo.projects.game import Game
from arcade_dojo.web.build import packages, runtime
from arcade_dojo.web.sharing import game_page
from tests.book.live_kit import (
    FIRST_PAGE,
    PATIENCE,
    answer,
    build_live,
    check,
    first_chapter_alone,
    ready,
)
from tests.hosts import GitHubPages, Itch
from tests.kit import FIRST, ROOT, lacking

pytestmark = pytest.mark.slow
both_hosts = pytest.mark.parametrize("kind", [Itch, GitHubPages])

# It says what it finds, changes it, and ends.
KEEPER = """
import json, shelve, sqlite3
from pathlib import Path
import arcade

found = {p.name: p.read_text() for p in Path().glob("*.txt")}
scores = sqlite3.connect("scores.db")
scores.execute("create table if not exists plays (n)")
scores.execute("insert into plays values (1)")
scores.commit()
found["rows"] = scores.execute("select count(*) from plays").fetchone()[0]
with shelve.open("shelf") as shelf:
    found["shelved"] = shelf["plays"] = shelf.get("plays", 0) + 1
for name in ("level.txt", "options.txt"):
    Path("new").write_text("friend's")
    Path("new").replace(name)
Path("welcome.txt").unlink(missing_ok=True)
slot = Path("slot.txt")
slot.unlink() if slot.exists() else slot.write_text("saved")
"""
FILES = {"level.txt": b"first", "options.txt": b"usual", "welcome.txt": b"hello"}
WANTS_MORE = """
import numpy as np
from arcade.examples.light_demo import AMBIENT_COLOR
found = {"ambient": AMBIENT_COLOR[:3], "det": round(np.linalg.det(np.eye(2) * 3))}
found["random"] = np.random.rand()
import arcade
found["coin"] = arcade.load_sound(":resources:sounds/" + "coin1.wav").get_length() > 0
tiles = arcade.load_tilemap(":resources:tiled_maps/map.json").sprite_lists
found["tiles"] = sum(map(len, tiles.values())) > 0
found["jpeg"] = arcade.load_texture(":resources:images/backgrounds/abstract_1.jpg").size
from pathlib import Path
found["saved"] = Path("best.txt").exists()
Path("best.txt").write_text("1")
"""
_uploads = itertools.count()


@pytest.fixture
def friend(browser):
    if not packages.has_npm():
        lacking("npm")
    page = browser.new_page()
    page.set_default_timeout(PATIENCE)
    yield page
    page.close()


def upload(host, name, code, files=FILES, title="Keeper", identity="one"):
    main = f"{code}\nimport json; print('found', json.dumps(found))".encode()
    game = Game(title, {"main.py": main, **files})
    page = game_page.page_files(game, runtime.player_for(game.files, print), identity)
    archive = host.folder.parent / f"{next(_uploads)}.zip"
    archive.write_bytes(game_page.zipped(page))
    host.publish(name, archive)


def found_by(frame):
    """Play to the end, and return what the game found."""
    said = []
    frame.page.on("console", lambda line: said.append(line.text))
    frame.locator("#play").click()
    frame.locator("#play:visible").wait_for()
    assert frame.locator("#details").text_content() == ""
    return json.loads(next(line for line in said if line.startswith("found "))[6:])


def press(frame, name):
    frame.get_by_role("button", name=name).click()


@both_hosts
def test_saves_outlive_an_update_but_hide_nothing_of_the_makers(friend, kind, tmp_path):
    fresh = {"level.txt": "first", "options.txt": "usual", "welcome.txt": "hello"}
    fresh |= {"rows": 1, "shelved": 1}
    with kind(tmp_path) as host:
        upload(host, "keeper", KEEPER)
        assert found_by(host.visit(friend, "keeper")) == fresh
        assert not [path for path in host.sent if "on-demand" in path]

        sound = 'arcade.load_sound(":resources:sounds/coin1.wav")'
        upload(host, "keeper", KEEPER + sound, FILES | {"level.txt": b"second"}, "Keeper II")
        frame = host.visit(friend, "keeper")
        expect(frame.get_by_role("heading")).to_have_text("Keeper II", timeout=PATIENCE)
        expect(frame.locator("#saves")).to_contain_text("a new level.txt", timeout=PATIENCE)
        kept = {"level.txt": "second", "options.txt": "friend's", "slot.txt": "saved"}
        assert found_by(frame) == kept | {"rows": 2, "shelved": 2}
        assert "slot.txt" not in found_by(frame)

        upload(host, "other", KEEPER, title="Keeper II", identity="two")
        other = host.visit(friend, "other")
        other.locator("#play:visible").wait_for()
        assert other.locator("#saves button").count() == 0

        frame = host.visit(friend, "keeper")
        press(frame, "Reset saves")
        press(frame, "Delete them")
        assert found_by(frame) == fresh | {"level.txt": "second"}


def test_the_saves_of_a_page_from_886071e_open(friend, tmp_path):
    stored = json.loads((ROOT / "tests/released/886071e/shared-game-storage.json").read_bytes())
    code = """from pathlib import Path
found = [Path(n).read_bytes().hex() for n in ("best.txt", "saves/slot.bin", "game.json")]"""
    wanted = [each.hex() for each in ("120 点".encode(), bytes(range(256)), b'{"level": 3}')]
    files = {"game.json": b'{"level": 1}\n'}
    with GitHubPages(tmp_path) as host:
        upload(host, "keeper", code, files, "Old  keeper")
        upload(host, "moved", code, files, "Old  keeper", identity="two")
        host.visit(friend, "moved").evaluate("(all) => Object.assign(localStorage, all)", stored)
        frame = host.visit(friend, "keeper")
        assert found_by(frame) == wanted
        press(frame, "Reset saves")
        press(frame, "Delete them")
        frame = host.visit(friend, "keeper")
        frame.locator("#play:visible").wait_for()
        assert frame.locator("#saves button").count() == 0

        frame = host.visit(friend, "moved")  # only the title is alike, so the friend must say
        frame.locator("#play:visible").wait_for()
        offer = "Use the saves of an older page, “Old keeper”"
        assert frame.locator("#saves button").all_text_contents() == [offer]
        press(frame, offer)
        assert found_by(frame) == wanted


def test_resources_and_libraries_come_when_wanted_and_a_failure_is_not_the_games(friend, tmp_path):
    with Itch(tmp_path) as host:
        upload(host, "more", WANTS_MORE, {})
        frame = host.visit(friend, "more", with_storage=False)
        (sounds,) = host.folder.rglob("sounds-0.bin")
        sounds.rename(away := tmp_path / "away")
        press(frame, "Play")
        frame.locator("#details:visible").wait_for()
        expect(frame.locator("#details")).to_contain_text("sounds-0.bin could not be loaded")
        expect(frame.locator("#status")).to_have_text("The game could not run.")
        away.rename(sounds)
        first, second = found_by(frame), found_by(frame)
        expect(frame.locator("#saves")).to_contain_text("only until you close this page")
    assert (first.pop("saved"), second.pop("saved")) == (False, True)
    assert first.pop("random") != second.pop("random")
    wanted = {"ambient": [10, 10, 10], "det": 9, "coin": True, "tiles": True, "jpeg": [1024, 600]}
    assert first == second == wanted
    assert not [path for path in host.sent if "music" in path]


@both_hosts
def test_the_book_checks_and_a_warm_cache_gets_the_new_edition(friend, kind, tmp_path):
    course = first_chapter_alone(tmp_path / "course")
    task = FIRST.tasks[0].id

    def open_chapter():
        frame = host.visit(friend, "book")
        with frame.expect_navigation():
            frame.locator(f'a[href="{FIRST_PAGE}"]:visible').first.click()
        return ready(frame)

    with kind(tmp_path) as host:
        host.publish("book", build_live(course, tmp_path / "first"))
        assert check(open_chapter(), task, answer(task)) == "passed"
        assert sum(host.sent.values()) <= 11e6
        with course.chapters[0].checks.open("a", encoding="utf-8") as checks:
            checks.write("\n\n@pytest.fixture(autouse=True)\ndef stricter():\n    assert False\n")
        host.publish("book", build_live(course, tmp_path / "second"))
        assert check(open_chapter(), task, answer(task)) != "passed"
