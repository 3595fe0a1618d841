import functools
import http.server
import re
import threading
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from arcade_dojo.book.site.build import publish
from arcade_dojo.course.errors import DojoError
from tests.book.live_kit import first_chapter_alone
from tests.browsing import moves, open_watched, serious_barriers, spills_sideways
from tests.kit import COURSE, FIRST

pytestmark = pytest.mark.one_python
CHAPTERS = [chapter.notebook_name.replace(".ipynb", ".html") for chapter in COURSE.chapters]
PAGES = ["index.html", *(f"{path.stem}.html" for path in COURSE.notebooks)]
PHONE = {"viewport": {"width": 375, "height": 700}, "color_scheme": "dark"}
PHONE |= {"reduced_motion": "reduce"}  # so it loads the stills, and the desktop the animations


def build(course, out, execute=False):
    return publish(course, out, execute=execute, plain=True).front.parent


@functools.cache
def parsed(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build(COURSE, tmp_path_factory.mktemp("host") / "my book")


@pytest.mark.slow
def test_the_site_has_a_page_for_each_notebook(site):
    assert sorted(path.name for path in site.glob("*.html")) == sorted(PAGES)


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "dark phone"])
@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_whole_offline_and_accessible(browser, site, name, options):
    page, faults = open_watched(browser, (site / name).as_uri(), **options)
    for link in page.eval_on_selector_all("a", "all => all.map(a => a.getAttribute('href'))"):
        address = urlsplit(link)
        if address.scheme:  # a lesson may send its reader only to Arcade's manual, or to Tiled
            assert link.startswith(("https://api.arcade.academy/", "https://www.mapeditor.org/"))
            continue
        assert (site / (address.path or name)).is_file()
        target = (site / (address.path or name)).read_text("utf-8")
        assert not address.fragment or f'id="{unquote(address.fragment)}"' in target
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert page.locator(".task details[open]").count() == 0
    assert not spills_sideways(page)
    if options != PHONE:
        cut_off = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.innerText)"
        assert page.eval_on_selector_all("pre", cut_off) == []
    assert serious_barriers(page) == []
    assert faults == []
    page.context.close()


@pytest.mark.slow
@pytest.mark.parametrize("name", CHAPTERS)
def test_the_opening_moves_and_every_slider_changes_its_figure(browser, site, name):
    page, _ = open_watched(browser, (site / name).as_uri())
    assert moves(page.locator("article img").first)
    figures = page.locator(".dojo-slider").all()
    assert len(figures) >= 2
    for figure in figures:
        slider, seen = figure.locator("input[type=range]"), set()
        last = int(slider.get_attribute("max"))
        for value in (0, last // 3, last):
            slider.fill(str(value))
            seen.add(figure.locator(".dojo-layers").screenshot())
        assert len(seen) > 1
    page.context.close()


@pytest.mark.slow
def test_a_reader_on_a_static_host_turns_pages_copies_and_dims_the_light(browser, site):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/my%20book/"
        page, faults = open_watched(browser, url, permissions=["clipboard-read", "clipboard-write"])
        assert page.locator(".cover img[data-moves]").count() == len(CHAPTERS)
        paper = "getComputedStyle(document.body).backgroundColor"
        light = page.evaluate(paper)
        page.click("#theme")
        page.get_by_text("Start reading").click()
        for following in ("00_your_python_primer.html", CHAPTERS[0]):
            page.click("a[rel=next]")
            page.wait_for_url(f"**/{following}")
        assert page.evaluate(paper) != light
        page.locator(".cell .copy").first.click()
        assert page.evaluate("navigator.clipboard.readText()").startswith("def first_attempt(")
        server.shutdown()
    assert faults == []


@pytest.mark.slow
def test_a_failing_cell_is_named_with_its_notebook(tmp_path, opengl):
    cells = [nbformat.v4.new_code_cell(source) for source in ("1", "1 / 0")]
    course = first_chapter_alone(tmp_path / "edition")
    nbformat.write(nbformat.v4.new_notebook(cells=cells), course.root / "notebooks/01_broken.ipynb")
    with pytest.raises(DojoError, match=r"(?s)Cell 2 of 01_broken.ipynb.*1 / 0.*ZeroDivisionError"):
        build(course, tmp_path / "site", execute=True)


@pytest.mark.slow
def test_every_task_has_a_card_and_a_pair_that_a_phone_can_stack(site):
    for chapter, name in zip(COURSE.chapters, CHAPTERS, strict=True):
        page = parsed(site / name)
        assert [card["data-task"] for card in page.select(".task")] == [t.id for t in chapter.tasks]
        assert len(page.select(".pair .half")) == 2 * len(chapter.tasks)
        assert all(pair.figcaption.text for pair in page.select(".pair"))


@pytest.mark.slow
def test_a_listing_says_what_the_hidden_first_cell_made(site):
    explained = 0
    for cell in (cell for name in CHAPTERS for cell in parsed(site / name).select(".cell")):
        used = {name.text for name in cell.select("pre .n")} & {"game", "figures", "table"}
        assert {name.text for name in cell.select(".names code")} == used
        explained += bool(used)
    assert explained > 10


@pytest.mark.slow
def test_the_index_gives_away_no_hint_or_solution(site):
    index = (site / "search.js").read_text("utf-8")
    assert "A solution" not in index
    assert FIRST.tasks[0].hints[0][:20].replace("`", "") not in index
    assert FIRST.tasks[0].title in index


@pytest.mark.slow
def test_search_finds_the_section_in_either_spelling(browser, site):
    page, faults = open_watched(browser, (site / "index.html").as_uri())
    box, best = page.get_by_role("searchbox"), page.locator(".found a").first
    for query, address in [
        ("colour key", "01_.*#the-magenta-square"),
        ("atan2", "04_.*#which-way-is-that"),
        ("Color Keys", "01_.*#the-magenta-square"),
        ("double buffering", "05_.*#arcade-s-way"),
        ("hit box", "01_.*#caught"),
        ("turn_toward", "04_.*#task-turn_toward"),
        ("hitbox", "01_.*#caught"),
        ("tunneling", "05_.*#passing-through"),
        ("transparent", "01_.*#(task-cut_out|the-magenta-square)"),
        ("%", "00_.*#division-and-remainders"),
        ("colorkey", "01_.*#the-magenta-square"),
        ("//", "00_.*#division-and-remainders"),
        ("ａｔａｎ２", "04_.*#which-way-is-that"),
        ("what is modulo?", "00_.*#division-and-remainders"),
    ]:
        box.fill(query)
        expect(best).to_have_attribute("href", re.compile(address))
    assert serious_barriers(page) == []
    box.fill("<img src=x> (zzz")
    expect(page.locator(".found")).to_have_text("Nothing in the book matches “<img src=x> (zzz”.")
    box.fill("parallax")
    box.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("03_.*#depth"))
    assert faults == []
    page.context.close()


@pytest.mark.slow
def test_a_phone_keeps_its_place_and_reaches_the_contents_from_anywhere(browser, site):
    page, _ = open_watched(browser, (site / CHAPTERS[0]).as_uri(), **PHONE)
    assert min(half.bounding_box()["width"] for half in page.locator(".half").all()) > 200
    page.mouse.wheel(0, 9000)
    page.get_by_text("Contents").click()
    page.locator(".menu").get_by_text("Back to front").click()
    heading = page.locator("#back-to-front")
    before = heading.bounding_box()["y"]
    page.reload()
    page.wait_for_function("scrollY > 0")
    assert heading.bounding_box()["y"] == pytest.approx(before, abs=3)

    page.set_viewport_size({"width": 700, "height": 320})
    page.get_by_text("Contents").click()
    last = page.locator(".menu a").last
    last.scroll_into_view_if_needed()
    expect(last).to_be_in_viewport(ratio=0.9)
    page.keyboard.press("Escape")
    expect(last).to_be_hidden()
    page.context.close()


@pytest.mark.slow
def test_an_animation_waits_when_motion_is_reduced_and_can_be_started_and_paused(browser, site):
    page, _ = open_watched(browser, (site / CHAPTERS[0]).as_uri(), reduced_motion="reduce")
    figure = page.locator("article figure").first
    image = figure.locator("img")
    is_still = "image => image.currentSrc.endsWith('-still.png')"
    assert image.evaluate(is_still)
    figure.get_by_role("button", name="Animate").click()
    assert moves(image)
    figure.get_by_role("button", name="Pause").click()
    page.wait_for_function(is_still, arg=image.element_handle())
    page.context.close()


def test_someone_elses_site_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(DojoError, match="not written by"):
        build(COURSE, tmp_path)
