import os
from collections import Counter

import pytest
from hypothesis import settings

from arcade_dojo import search_path
from arcade_dojo.course.scaffold import fill_workspace
from arcade_dojo.course.workspace import Workspace
from arcade_dojo.stage.host import prepare_offscreen
from arcade_dojo.workers.checker import Checker
from tests.kit import COURSE, lacking

collect_ignore = ["seventh"]  # a chapter for test_editions.py to add to a copy of the course
# Tests draw little, so software OpenGL gains nothing by optimising its shaders or using threads.
os.environ.setdefault("GALLIVM_PERF", "nopt")
os.environ.setdefault("LP_NUM_THREADS", "0")
prepare_offscreen()
search_path.use(search_path.SearchPath((COURSE.root,)))
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    """Use several cores, unless -n says otherwise or only some of the tests are asked for."""
    is_everything = config.args_source == pytest.Config.ArgsSource.TESTPATHS
    is_worker = hasattr(config, "workerinput")
    if is_everything and not is_worker and getattr(config.option, "numprocesses", 0) is None:
        cores = min(os.cpu_count() or 1, 4)
        if config.option.slow:
            # Slow tests spend time waiting, which one more process can use. A file's tests stay
            # together, so that its site or its browser is set up only once.
            config.option.numprocesses, config.option.dist = cores + 1, "loadfile"
            config.option.loadscopereorder = False
        else:
            config.option.numprocesses, config.option.dist = cores, "worksteal"
    return (yield)


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests marked slow")


def pytest_collection_modifyitems(config, items):
    slow = [item for item in items if item.get_closest_marker("slow")]
    if config.getoption("slow"):
        # Files with slow tests start first, so that no core is left to finish a long one alone.
        long_files = {item.path for item in slow}
        items.sort(key=lambda item: item.path not in long_files)
    else:
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_terminal_summary(terminalreporter, config):
    """With --durations, also list the slowest files."""
    if config.option.durations:
        seconds = Counter()
        for reports in terminalreporter.stats.values():
            for report in (each for each in reports if isinstance(each, pytest.TestReport)):
                seconds[report.fspath] += report.duration
        terminalreporter.section("slowest files")
        for path, total in seconds.most_common(config.option.durations):
            terminalreporter.line(f"{total:.0f}s {path}")


@pytest.fixture(scope="session")
def any_checker():
    # Generous, so that a busy machine does not turn a right answer into a timeout.
    with Checker(COURSE, warm=True, timeout=60) as checker:
        yield checker


@pytest.fixture(scope="session")
def checker(any_checker):
    """A checker that can draw."""
    if any_checker.no_opengl:
        lacking("OpenGL")
    return any_checker


@pytest.fixture(scope="session")
def opengl():
    """For tests that draw in this process, or start one that does."""
    from arcade_dojo.stage.screen import NoOpenGLError, open_screen

    try:
        return open_screen()
    except NoOpenGLError:
        lacking("OpenGL")


@pytest.fixture
def workspace(tmp_path):
    root = tmp_path / "my 道場 folder"
    fill_workspace(root, COURSE, update=False)
    return Workspace(root, COURSE)


@pytest.fixture(autouse=True)
def _environment_is_put_back():
    before = dict(os.environ)
    yield
    os.environ.clear()
    os.environ.update(before)
    search_path.use(search_path.SearchPath((COURSE.root,)))


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import Error, sync_playwright

    from tests.browsing import QUICK_TO_COMPILE, launch

    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright, QUICK_TO_COMPILE)
        except Error:
            lacking("browser")
        yield chromium
        chromium.close()
