"""The pytest plugin behind every chapter's checks.

pytest loads it in every project on the machine, so the heavy imports wait until they are needed.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from arcade_dojo.checking.program import Program
    from arcade_dojo.checking.screen_fixture import ScreenFixture

# A worker puts these on an item before it runs it. Under plain pytest the fixtures do.
PROGRAM: pytest.StashKey[Program] = pytest.StashKey()
SCREEN: pytest.StashKey[ScreenFixture] = pytest.StashKey()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("arcade-dojo")
    group.addoption("--dojo-solution", action="store_true", help="check the reference solution")
    group.addoption("--dojo-file", type=Path, help="check this file in place of exercise.py")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "task(id): the Arcade Dojo task that a check belongs to")


def pytest_collect_file(file_path: Path) -> None:
    if file_path.name.startswith("test_") and file_path.with_name("chapter.toml").exists():
        from arcade_dojo import search_path
        from arcade_dojo.course.workspace import find_workspace
        from arcade_dojo.stage.host import prepare_offscreen

        prepare_offscreen()
        if not search_path.is_chosen() and (workspace := find_workspace(file_path)):
            search_path.use(search_path.of_workspace(workspace, {}, None))


@pytest.fixture
def exercise(request: pytest.FixtureRequest) -> Iterator[ModuleType]:
    """The student's file, imported afresh for each check."""
    from arcade_dojo.checking.guard import guarded

    with guarded(), pytest.MonkeyPatch.context() as patch:
        if PROGRAM not in request.node.stash:
            request.node.stash[PROGRAM] = program = _program_beside(request)
            patch.chdir(program.path.parent)
        yield request.node.stash[PROGRAM].load()


@pytest.fixture
def screen(request: pytest.FixtureRequest) -> ScreenFixture:
    """Somewhere to draw. A check that asks for it is not run on a machine without OpenGL."""
    from arcade_dojo.checking.screen_fixture import ScreenFixture
    from arcade_dojo.stage.screen import why_no_screen

    if reason := why_no_screen():
        pytest.skip(f"no OpenGL: {reason}")
    fixture: ScreenFixture = request.node.stash.setdefault(SCREEN, ScreenFixture())
    return fixture


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """Give the tutor's words in place of a traceback through the checks."""
    report = yield
    marker = item.get_closest_marker("task")
    if report.failed and call.excinfo and marker and item.path.with_name("chapter.toml").exists():
        from arcade_dojo.checking.advice.confirming import confirmed
        from arcade_dojo.checking.advice.explain import explain
        from arcade_dojo.course.chapter import load_chapter
        from arcade_dojo.course.source import definition, parse

        task = load_chapter(item.path.parent).task(marker.args[0])
        program = item.stash.get(PROGRAM, None)
        function = definition(parse(program.source), task.function) if program else None
        problem = confirmed(explain(call.excinfo.value, program), task, function)
        report.longrepr = "\n".join([f"Task {task.number}: {task.title}", *problem.sentences(task)])
    return report


def _program_beside(request: pytest.FixtureRequest) -> Program:
    from arcade_dojo import search_path
    from arcade_dojo.checking.program import Program
    from arcade_dojo.course.source import decode, parse
    from arcade_dojo.course.workspace import require_workspace

    workspace = require_workspace(request.path)
    path = request.config.getoption("dojo_file") or request.path.with_name("exercise.py")
    if request.config.getoption("dojo_solution"):
        path = workspace.course.chapter(request.path.parent.name).solution
    path = path.resolve()
    search_path.use(search_path.of_workspace(workspace, {}, path.parent))
    source = decode(path.read_bytes())
    parse(source)
    return Program(source, path=path)
