import functools
import http.server
import threading
from urllib.parse import unquote, urlsplit

import nbformat
import pytest

from arcade_dojo.book import site as builder
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from tests.browsing import moves, open_watched, serious_barriers, spills_sideways
from tests.kit import COURSE

CHAPTERS = [chapter.notebook_name.replace(".ipynb", ".html") for chapter in COURSE.chapters]
PAGES = ["index.html", "00_welcome.html", *CHAPTERS]
PHONE = {"viewport": {"width": 375, "height": 700}, "color_scheme": "dark"}


def build(course, out, execute=False):
    return builder.build(course, out, execute=execute, on_progress=lambda *_: None).parent


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build(COURSE, tmp_path_factory.mktemp("host") / "my book")


def test_the_site_has_a_page_for_each_notebook(site):
    assert sorted(path.name for path in site.glob("*.html")) == sorted(PAGES)


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "dark phone"])
@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_whole_offline_and_accessible(browser, site, name, options):
    page, faults = open_watched(browser, (site / name).as_uri(), **options)
    for link in page.eval_on_selector_all("a", "all => all.map(a => a.getAttribute('href'))"):
        address = urlsplit(link)
        assert not address.scheme
        assert (site / (address.path or name)).is_file()
        assert not address.fragment or page.locator(f'[id="{unquote(address.fragment)}"]').count()
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert page.locator(".dojo-card details[open]").count() == 0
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
        page.click("a[rel=next]")
        page.wait_for_url(f"**/{CHAPTERS[0]}")
        assert page.evaluate(paper) != light
        page.locator(".cell .copy").first.click()
        assert page.evaluate("navigator.clipboard.readText()").startswith("def first_attempt(")
        server.shutdown()
    assert faults == []


@pytest.mark.slow
def test_a_failing_cell_is_named_with_its_notebook(tmp_path):
    cells = [nbformat.v4.new_code_cell(source) for source in ("1", "1 / 0")]
    (tmp_path / "notebooks").mkdir()
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "notebooks/01_broken.ipynb")
    with pytest.raises(DojoError, match=r"(?s)Cell 2 of 01_broken.ipynb.*1 / 0.*ZeroDivisionError"):
        build(Course(tmp_path), tmp_path / "site", execute=True)


def test_someone_elses_site_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(DojoError, match="another site"):
        build(COURSE, tmp_path)
