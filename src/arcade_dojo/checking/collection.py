"""Have pytest find a course's checks, and hand them over in place of running them."""

import os
from collections.abc import Sequence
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
    items: list[pytest.Item] | None = None

    @pytest.hookimpl(tryfirst=True)
    def pytest_collect_directory(self, path: Path, parent: pytest.Collector) -> pytest.Dir:
        """As a package, a folder would be looked up again before each check."""
        return pytest.Dir.from_parent(parent, path=path)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if not session.testsfailed:
            self.items = session.items
            # The checks run after pytest has returned, so its session must stay open.
            vars(session.config)["_ensure_unconfigure"] = lambda: None
        return True


def collect(root: Path, files: Sequence[Path], scratch: Path) -> list[pytest.Item] | None:
    """Return the checks in these files. If pytest refuses one, it prints why, and this is None."""
    settings = scratch / "pytest.ini"  # so that nobody else's settings apply
    if not settings.exists():
        settings.write_bytes(b"[pytest]\n")
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    # Relative paths, because pytest reads a `[` in one as a parameter, and a `$` as a variable.
    # It also lists every folder up to its confcutdir, and one above the course may be unreadable.
    os.chdir(root)
    where = ["-c", str(settings), "--rootdir", ".", "--confcutdir", "."]
    names = [str(file.relative_to(root)) for file in files]
    pytest.main([*OPTIONS, *where, *names], [plugin, taken := _TakeOver()])
    return taken.items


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
