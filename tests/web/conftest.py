import pytest

from arcade_dojo.web.build import packages
from tests.browsing import open_watched
from tests.kit import COURSE, lacking
from tests.web.pages import Client, serving, write_site


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The course's runtime, below the top of a static host."""
    if not packages.has_npm():
        lacking("npm")
    top = tmp_path_factory.mktemp("host")
    write_site(COURSE, top / "some" / "path")
    with serving(top) as server:
        server.url += "some/path/"
        yield server


@pytest.fixture(scope="module")
def page(browser, server):
    page, faults = open_watched(browser, server.url)
    page.set_default_timeout(120_000)
    yield page
    page.close()
    assert faults == []


@pytest.fixture(scope="module")
def dojo(page):
    # Generous, so that a busy machine does not turn a right answer into a timeout.
    return Client(page, timeout=60)
