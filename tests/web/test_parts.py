"""Fetching parts, with a stand-in for npm: nothing here reaches a network."""

import contextlib
import hashlib
import subprocess

import pytest

from arcade_dojo.web.build import engine, packages
from arcade_dojo.workers.browser.server import Server
from tests.kit import lacking


@pytest.fixture
def npm(monkeypatch, tmp_path):
    """Counts its calls, and fails with whatever is put in `.error`."""

    def run(command, cwd, **options):
        run.calls += 1
        (cwd / "node_modules" / "left").mkdir(parents=True)
        return subprocess.CompletedProcess(command, bool(run.error), "", run.error)

    run.calls, run.error = 0, ""
    monkeypatch.setattr(
        packages.platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache"
    )
    monkeypatch.setattr(packages.shutil, "which", lambda name: name)
    monkeypatch.setattr(packages.subprocess, "run", run)
    return run


def test_a_package_is_fetched_once_for_each_version(npm):
    steps = []
    folders = [packages.npm_packages({"left": each}, steps.append) for each in ("1", "1", "2")]
    assert folders[0] == folders[1] != folders[2]
    assert (npm.calls, steps) == (2, ["Fetching left with npm"] * 2)


def test_a_failed_fetch_says_why_and_leaves_nothing_behind(npm, tmp_path):
    npm.error = "npm warn old\nnpm error code ENOTFOUND\n"
    with pytest.raises(packages.PartsUnavailableError, match=r"(?s)fetch left.*online.*ENOTFOUND"):
        packages.npm_packages({"left": "1"}, print)
    assert list((tmp_path / "cache").iterdir()) == []
    npm.error = ""
    assert (packages.npm_packages({"left": "1"}, print) / "left").is_dir()


def test_what_is_in_the_cache_needs_no_npm(npm, monkeypatch):
    folder = packages.npm_packages({"left": "1"}, print)
    monkeypatch.setattr(packages.shutil, "which", lambda name: None)
    assert packages.npm_packages({"left": "1"}, print) == folder
    with pytest.raises(
        packages.PartsUnavailableError, match=r"needs npm, which comes with Node\.js"
    ):
        packages.npm_packages({"right": "1"}, print)


def test_a_cache_that_cannot_be_written_is_named(npm, tmp_path):
    (tmp_path / "cache").write_bytes(b"")
    with pytest.raises(packages.PartsUnavailableError, match=r"The cache in .* cannot be written"):
        packages.npm_packages({"left": "1"}, print)


def test_without_npm_a_file_is_fetched_once_and_only_if_its_digest_is_right(npm, monkeypatch):
    site = {"npm/left@1/a.js": lambda: b"right", "npm/left@2/a.js": lambda: b"wrong"}
    digests = {"a.js": hashlib.sha256(b"right").hexdigest()}
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with contextlib.closing(Server(site)) as cdn:
        monkeypatch.setattr(packages, "CDN", cdn.url.rstrip("/"))
        for version, why in ("2", "another file"), ("3", "online"):
            with pytest.raises(packages.PartsUnavailableError, match=why):
                packages.from_cdn("left", version, digests, print)
        folder = packages.from_cdn("left", "1", digests, print)
    assert packages.from_cdn("left", "1", digests, print) == folder
    assert (folder / "a.js").read_bytes() == b"right"


@pytest.mark.slow
def test_the_digests_are_those_of_the_pinned_pyodide():
    if not packages.has_npm():
        lacking("npm")
    folder = packages.npm_packages({"pyodide": engine.PYODIDE}, print) / "pyodide"
    found = {
        name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in engine.PACKED
    }
    assert found == engine.SHA256
