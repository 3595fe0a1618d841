"""Fetch other people's packages by name and pinned version, once, into the user's cache."""

import hashlib
import http.client
import shutil
import ssl
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Callable, Mapping
from pathlib import Path

import certifi
import platformdirs

from arcade_dojo.course.errors import DojoError

Pins = Mapping[str, str]  # a package's name: its exact version
OnStep = Callable[[str], object]  # told what is about to take a while

FETCH_SECONDS = 900
CDN = "https://cdn.jsdelivr.net"  # the one that Pyodide's manual names


class PartsUnavailableError(DojoError):
    """A part could not be fetched. The text says which, and why."""


def has_npm() -> bool:
    return shutil.which("npm") is not None


def cdn_address(name: str, version: str) -> str:
    """The folder from which a page can load a package's files, if there was no npm to fetch it."""
    return (
        f"{CDN}/pyodide/v{version}/full/" if name == "pyodide" else f"{CDN}/npm/{name}@{version}/"
    )


def npm_packages(pins: Pins, on_step: OnStep) -> Path:
    """Return a `node_modules` folder with these packages. None of their scripts is run."""

    def fetch(folder: Path) -> None:
        npm = shutil.which("npm")
        if npm is None:
            raise PartsUnavailableError(
                f"Fetching {_names(pins)} needs npm, which comes with Node.js and is not installed."
            )
        # Naming the packages in a file keeps them out of the shell that npm.cmd is on Windows.
        wanted = ", ".join(f'"{name}": "{version}"' for name, version in pins.items())
        (folder / "package.json").write_text(f'{{"dependencies": {{{wanted}}}}}', encoding="utf-8")
        options = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"]
        on_step(f"Fetching {_names(pins)} with npm")
        _run("npm", [npm, "install", *options, "--fetch-retries=1"], folder, pins)

    return cached("npm", repr(sorted(pins.items())), fetch) / "node_modules"


def from_cdn(name: str, version: str, sha256: Mapping[str, str], on_step: OnStep) -> Path:
    """Return a folder with these files of an npm package. Each must have the digest given."""

    def fetch(folder: Path) -> None:
        on_step(f"Fetching {name}")
        for file, expected in sha256.items():
            address = f"{CDN}/npm/{name}@{version}/{file}"
            try:
                with urllib.request.urlopen(address, timeout=60, context=_trusted()) as reply:
                    content = reply.read()
            except (OSError, http.client.HTTPException) as error:
                raise PartsUnavailableError(
                    f"{address} could not be fetched ({error}). Is this computer online?"
                ) from error
            if hashlib.sha256(content).hexdigest() != expected:
                raise PartsUnavailableError(f"{address} sent another file than the one expected.")
            (folder / file).write_bytes(content)

    return cached(name, repr(sorted(sha256.items())), fetch)


def _trusted() -> ssl.SSLContext:
    """The system's certificates, and certifi's, because python.org's Python on a Mac has none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def wheels(pins: Pins, python: str, on_step: OnStep, platform: str = "any") -> list[Path]:
    """Return a wheel of each package, for that version of Python. By default it is pure Python."""

    def fetch(folder: Path) -> None:
        pip = [sys.executable, "-m", "pip", "download", "--disable-pip-version-check", "--no-input"]
        options = ["--no-deps", "--only-binary=:all:", f"--platform={platform}", "--retries=1"]
        wanted = [f"{name}=={version}" for name, version in pins.items()]
        on_step(f"Fetching {_names(pins)} with pip")
        _run("pip", [*pip, *options, f"--python-version={python}", *wanted], folder, pins)

    return sorted(cached("wheels", repr(sorted(pins.items())), fetch).glob("*.whl"))


def cached(kind: str, key: str, make: Callable[[Path], object]) -> Path:
    """Return the cache's folder for this key, which `make` fills the first time."""
    cache = platformdirs.user_cache_path("arcade-dojo", appauthor=False)
    folder = cache / f"{kind}-{hashlib.sha256(key.encode()).hexdigest()[:16]}"
    if folder.is_dir():
        return folder
    try:
        cache.mkdir(parents=True, exist_ok=True)
        # Filled elsewhere and then renamed, so that an interrupted fetch is never taken for whole.
        with tempfile.TemporaryDirectory(dir=cache, prefix="partial-") as scratch:
            partial = Path(scratch, "part")
            partial.mkdir()
            make(partial)
            partial.rename(folder)
    except OSError as error:
        if not folder.is_dir():  # or another build got there first
            raise PartsUnavailableError(
                f"The cache in {cache} cannot be written: {error}"
            ) from error
    return folder


def _run(tool: str, command: list[str], folder: Path, pins: Pins) -> None:
    failure = f"{tool} could not fetch {_names(pins)}. Is this computer online?"
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=FETCH_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise PartsUnavailableError(
            f"{failure} It was still trying after {FETCH_SECONDS} s."
        ) from error
    if done.returncode:
        said = [line for line in done.stderr.splitlines() if line.strip()]
        errors = [line for line in said if "error" in line.lower()] or said
        raise PartsUnavailableError("\n  ".join([f"{failure} It said:", *errors[:3]]))


def _names(pins: Pins) -> str:
    first, *others = pins
    return f"{first} and {len(others)} more" if others else first
