"""Have pytest find a course's checks, and hand them over in place of running them."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

import pytest

from arcade_dojo.checking import plugin
from arcade_dojo.checking.verdict import Check

UNWANTED = "cacheprovider faulthandler logging threadexception unraisableexception warnings"
OPTIONS = [
    *("--assert=plain", "--capture=no", "--import-mode=importlib", "--noconftest", "--tb=short"),
    *(f"-pno:{name}" for name in UNWANTED.split()),
]


class _TakeOver:
    def __init__(self, then: Callable[[list[pytest.Item]], object]) -> None:
        self._then = then

    @pytest.hookimpl(tryfirst=True)
    def pytest_collect_directory(self, path: Path, parent: pytest.Collector) -> pytest.Dir:
        """As a package, a folder would be looked up again before each check."""
        return pytest.Dir.from_parent(parent, path=path)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if not session.testsfailed:  # else pytest's summary says which file could not be collected
            self._then(session.items)
        return True


def collect(
    root: Path, files: Sequence[Path], scratch: Path, then: Callable[[list[pytest.Item]], object]
) -> int:
    """Call `then` with the checks in these files, and return pytest's exit status."""
    settings = scratch / "pytest.ini"  # so that nobody else's settings apply
    if not settings.exists():
        settings.write_bytes(b"[pytest]\n")
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    # Relative paths, because pytest reads a `[` in one as a parameter, and a `$` as a variable.
    # It also lists every folder up to its confcutdir, and one above the course may be unreadable.
    os.chdir(root)
    where = ["-c", str(settings), "--rootdir", ".", "--confcutdir", "."]
    names = [str(file.relative_to(root)) for file in files]
    return pytest.main([*OPTIONS, *where, *names], [plugin, _TakeOver(then)])


def describe(items: Sequence[pytest.Item]) -> list[Check]:
    def task_of(item: pytest.Item) -> str | None:
        marker = item.get_closest_marker("task")
        return str(marker.args[0]) if marker and marker.args else None

    return [
        Check(
            index,
            item.path.parent.name,
            item.name,
            task_of(item),
            draws="screen" in getattr(item, "fixturenames", ()),
        )
        for index, item in enumerate(items)
    ]
