"""Collect checks that came as text, in a worker that has already begun."""

import functools
import os
import tempfile
from pathlib import Path

import pytest

from arcade_dojo.checking.assertions import CheckFailed
from arcade_dojo.checking.collection import collect
from arcade_dojo.course.storage import digest

FILE = "test_hidden.py"


@functools.lru_cache(maxsize=1)
def checks_in(source: str) -> dict[str, pytest.Item]:
    """By name, such as "test_edges[3]". If pytest refuses the file, it has printed why."""
    here = Path.cwd()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        root = Path(folder).resolve()
        # pytest names a module by its folder, and imports each name only once.
        file = root / f"checks_{digest(source.encode())[:8]}" / FILE
        file.parent.mkdir()
        file.write_bytes(source.encode())
        try:
            found = collect(root, [file], root)
        finally:
            os.chdir(here)
    if found is None:
        raise CheckFailed("pytest cannot load the file.")
    return {item.nodeid.partition("::")[2]: item for item in found}
