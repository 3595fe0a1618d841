"""What the tests in Chromium share."""

import contextlib
import shutil
import socket
import subprocess
import time

import nbformat
from axe_playwright_python.sync_playwright import Axe

from tests.kit import FIRST, command, environment

# A test's Python is short-lived, so V8 would spend more on optimising it than it could gain.
QUICK_TO_COMPILE = "--js-flags=--wasm-tiering-budget=2000000000 --no-wasm-inlining"


def launch(playwright, *flags):
    """The system's Chromium, or else the one from `playwright install`.

    The headless shell is Chromium with no windows of its own, and opens a page in half the time.
    """
    names = "chromium-headless-shell", "chromium", "chromium-browser"
    system = next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=system, args=list(flags))


def open_watched(browser, url, **options):
    """Return a page, and a list that collects its errors and its requests to the outside."""
    page, faults = browser.new_context(**options).new_page(), []
    home = "file://" if url.startswith("file:") else "/".join(url.split("/")[:3])

    def route(request):
        if request.request.url.startswith(home):
            request.continue_()
        else:
            faults.append(f"outside request: {request.request.url}")
            request.abort()

    page.route("**/*", route)
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.goto(url)
    return page, faults


def serious_barriers(page):
    page.evaluate(Axe().axe_script)
    # Not `Axe.run`, which spends most of its time sending back the rules that passed.
    found = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((all) => all.violations)")
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    return [(each["id"], each["nodes"][0]["html"][:120]) for each in serious]


def spills_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def moves(image):
    image.scroll_into_view_if_needed()
    first = image.screenshot()
    return any(image.page.wait_for_timeout(130) or image.screenshot() != first for _ in range(40))


@contextlib.contextmanager
def run_in_jupyterlab(browser, workspace, sources, home):
    with open_in_jupyterlab(browser, workspace, sources, home) as page:
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
        yield page


@contextlib.contextmanager
def open_in_jupyterlab(browser, workspace, sources, home):
    """Open a notebook of these cells with `dojo notebook`, and yield the page."""
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, workspace.root / "notebooks" / FIRST.notebook_name)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    homes = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    arguments = command("notebook", "1", "--no-browser", "--port", port)
    settings = environment(JUPYTER_TOKEN="test", **homes)
    with (
        (home / "jupyter.log").open("wb") as log,
        subprocess.Popen(
            arguments, cwd=workspace.root, env=settings, stdout=log, stderr=log
        ) as server,
    ):
        try:
            while not list(home.glob("RUNTIME/jpserver-*.json")):
                assert server.poll() is None
                time.sleep(0.2)
            page = browser.new_page(viewport={"width": 1300, "height": 2400})
            page.set_default_timeout(120_000)
            page.goto(f"http://127.0.0.1:{port}/?token=test")
            page.get_by_text("| Idle").wait_for()
            yield page
            page.close()
        finally:
            server.terminate()
