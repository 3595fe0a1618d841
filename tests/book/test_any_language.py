"""The book serves a reader who translates it, and an edition that is not in English."""

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from arcade_dojo.book import stored
from arcade_dojo.book.markup import STATIC
from arcade_dojo.book.site import pages, search
from tests.kit import COURSE, FIRST

JAPANESE = (
    "# 道場\n\n## 色\n\nこのゲームでは透明な色をspriteに使います。\n\n## 音\n\n音を鳴らします。"
)


def test_all_code_in_a_chapter_is_kept_from_translation_and_no_prose_is():
    path = next(each for each in COURSE.notebooks if each.name == FIRST.notebook_name)
    soup = BeautifulSoup(pages.convert(stored.read(path), path.stem, FIRST).body, "html.parser")
    assert {code.get("translate") for code in soup.select("pre, code")} == {"no"}
    assert not soup.select("[translate=no] :is(p, h2, h3, summary)")


@pytest.mark.parametrize(
    ("code", "plays"),
    [("import arcade\narcade.Window()\narcade.run()", True), ("arcade.run()", False), ("(", False)],
)
def test_only_a_listing_that_is_a_whole_game_can_be_played(code, plays):
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(f"```py\n{code}\n```")])
    assert ("data-game" in pages.convert(book, "00_test").body) == plays


@pytest.mark.slow
def test_search_finds_text_without_spaces_and_leaves_an_input_method_its_keys(browser, tmp_path):
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(JAPANESE)])
    (tmp_path / "index.js").write_text(search.index_script([pages.convert(book, "00_test")]))
    (tmp_path / "page.html").write_text(
        f'<html data-index="index.js"><script src="{(STATIC / "reading/search.js").as_uri()}" '
        'charset="utf-8"></script><form class="search"><input type="search">'
        '<div class="found"><p></p><ol></ol></div></form>'
    )
    page = browser.new_page()
    page.goto((tmp_path / "page.html").as_uri())
    box = page.get_by_role("searchbox")
    for query, heading in [
        ("透明", "色"),
        ("鳴らし", "音"),
        ("ｹﾞｰﾑ", "色"),
        ("音を", "音"),
        ("sprite", "色"),
    ]:
        box.fill(query)
        expect(page.locator(".found b")).to_have_text([heading])
    box.dispatch_event("keydown", {"key": "Escape", "isComposing": True})
    expect(box).to_have_value("sprite")
    box.press("Escape")
    expect(box).to_have_value("")
    page.close()
