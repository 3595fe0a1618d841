"""What a shared page says when its game asks for something that a page does not have."""

import re

import pytest
from playwright.sync_api import expect

from arcade_dojo.projects.game import Game
from arcade_dojo.web.build import packages
from arcade_dojo.web.build.runtime import player_for
from arcade_dojo.web.sharing import game_page
from tests.book.live_kit import PATIENCE
from tests.hosts import GitHubPages
from tests.kit import lacking

pytestmark = pytest.mark.slow

CRASHES = {
    "A": ("import tkinter", "arcade.gui"),
    "B": ("import threading; threading.Thread().start()", "no threads"),
    "C": ("import pymunk; pymunk.Space()", "no pymunk"),
    "D": ("arcade.load_texture('Art/hero.png')", 'is called "art/hero.png"'),
    "E": ("input()", "no terminal"),
}


def test_the_advice_is_true_of_a_page(browser, tmp_path):
    if not packages.has_npm():
        lacking("npm")
    lines = ["import arcade", "class Game(arcade.Window):", " def on_key_press(self, key, _):"]
    lines += [f"  if key == arcade.key.{key}: {code}" for key, (code, _) in CRASHES.items()]
    files = {"main.py": "\n".join([*lines, "Game(); arcade.run()"]).encode(), "art/hero.png": b""}
    page_files = game_page.page_files(Game("", files), player_for(files, lambda step: None), "a")
    (upload := tmp_path / "page.zip").write_bytes(game_page.zipped(page_files))
    with GitHubPages(tmp_path) as host, browser.new_context() as tab:
        host.publish("game", upload)
        page = tab.new_page()
        page.set_default_timeout(PATIENCE)
        host.visit(page, "game")
        said, details = [], page.locator("#details")
        for line, key in enumerate(CRASHES, 4):
            page.get_by_role("button", name=re.compile("^Play|again$")).click()
            page.locator("#bar:visible").wait_for()
            page.keyboard.press(key.lower())
            expect(details).to_contain_text(f"main.py, line {line}", timeout=PATIENCE)
            said.append(details.text_content())
    pairs = zip(CRASHES.values(), said, strict=True)
    assert [text for (_, advice), text in pairs if advice not in text] == []
    assert not any(word in "".join(said) for word in ("exercise.py", "chapter", "pip"))
