"""The live book as most students build it: with no npm, so that its pages load from a CDN."""

import shutil

import pytest

from arcade_dojo.book.site import build, codemirror
from arcade_dojo.web.build import engine
from arcade_dojo.web.build import packages as parts
from tests.book.live_kit import FIRST_PAGE, Visitor, answer, check, first_chapter_alone, ready
from tests.kit import lacking
from tests.web.pages import serving

pytestmark = pytest.mark.slow


@pytest.fixture
def cdn_folder(tmp_path):
    """The makers' packages, laid out as the CDN has them."""
    if not parts.has_npm():
        lacking("npm")
    pins = [codemirror.PINS, {"pyodide": engine.PYODIDE}]
    for packages in pins:
        for name, version in packages.items():
            place = parts.cdn_address(name, version).removeprefix(f"{parts.CDN}/")
            shutil.copytree(parts.npm_packages(packages, print) / name, tmp_path / "cdn" / place)
    return tmp_path / "cdn"


def test_a_student_writes_and_checks_and_then_does_so_offline(
    browser, cdn_folder, monkeypatch, tmp_path
):
    course = first_chapter_alone(tmp_path / "edition")
    with serving(cdn_folder) as cdn, serving(tmp_path / "site") as host:
        monkeypatch.setattr(parts, "has_npm", lambda: False)
        monkeypatch.setattr(parts, "CDN", cdn.url.rstrip("/"))
        made = build.publish(course, tmp_path / "site", execute=False).live
        visitor = Visitor(browser, host.url, service_workers="allow")
        page = visitor.open(FIRST_PAGE)
        assert check(page, "frame_rect") == "todo"
        page.locator("[data-offline=everything]").wait_for()
        assert [each for each in visitor.faults if cdn.url not in each] == []
        assert any("codemirror" in path for path in cdn.sent)
        assert {cdn.url + path[1:] for path in cdn.sent if "pyodide" in path} == set(made.outside)
    page.reload()
    assert check(ready(page), "frame_rect", answer("frame_rect")) == "passed"
    assert check(page, "draw_cast", answer("draw_cast")) == "passed"
    visitor.context.close()
