"""What the tests of the live book share: a built site on a host, and a student's hands."""

import contextlib
import shutil
import threading

from playwright.sync_api import expect

from arcade_dojo.book.site.build import publish
from arcade_dojo.book.site.server import BookServer
from arcade_dojo.course.editing.splicing import function_text
from arcade_dojo.course.edition import Course
from arcade_dojo.course.source import decode
from arcade_dojo.web.build.packages import has_npm
from tests.kit import COURSE, FIRST, ROOT, lacking

PATIENCE = 240_000  # milliseconds; only a test that is failing waits so long
FIRST_PAGE = FIRST.notebook_name.replace(".ipynb", ".html")
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}


# As a browser does it: each piece of prose becomes other words, inside two <font> elements.
TRANSLATE = """() => {
    const translate = () => {
        const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        const texts = [];
        while (walker.nextNode()) texts.push(walker.currentNode);
        for (const text of texts) {
            const parent = text.parentElement;
            if (!text.data.trim() || !parent.translate || parent.closest("font, option")) continue;
            const [outer, inner] = [0, 1].map(() => document.createElement("font"));
            inner.append(`訳${text.data}`);
            outer.append(inner);
            text.replaceWith(outer);
        }
    };
    translate();
    new MutationObserver(translate).observe(document.body, { childList: true, subtree: true });
}"""


def build_live(course, out):
    if not has_npm():
        lacking("npm")
    if not publish(course, out, execute=False, with_solutions=True).live:
        lacking("package registry")
    return out


def first_chapter_alone(root):
    """A small edition, which is quick to build and free to change."""
    shutil.copytree(FIRST.folder, root / "chapters" / FIRST.name)
    shutil.copytree(ROOT / "assets", root / "assets")
    for name in (f"solutions/{FIRST.name}.py", f"notebooks/{FIRST.notebook_name}"):
        (root / name).parent.mkdir()
        shutil.copy(ROOT / name, root / name)
    return Course(root)


@contextlib.contextmanager
def hosted(folder, port=0):
    with BookServer(folder, port) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Visitor:
    """One browser profile. `faults` gathers errors, and requests that leave the host."""

    def __init__(self, browser, home, **options):
        options.setdefault("reduced_motion", "reduce")  # painting animations in software is slow
        options.setdefault("service_workers", "block")  # and so is keeping the book offline
        self.context, self.home = browser.new_context(**options), home
        self.faults, self.requests = [], []
        self.context.set_default_timeout(PATIENCE)
        self.context.on("request", lambda request: self._note(request.url))
        self.context.on("weberror", lambda error: self.faults.append(str(error.error)))
        self.context.on("console", lambda m: m.type == "error" and self.faults.append(m.text))

    def _note(self, url):
        self.requests.append(url)
        if not url.startswith((self.home, "blob:", "data:")):
            self.faults.append(f"outside request: {url}")

    def open(self, path):
        page = self.context.new_page()
        page.goto(self.home + path)
        return ready(page)


def ready(page):
    page.locator("footer [role=status]").wait_for(state="attached")
    return page


def card(page, task):
    return page.locator(f'[data-task="{task}"]')


def editor(page, task):
    return card(page, task).get_by_role("textbox")


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def check(page, task, text=None):
    """Return the task's status."""
    if text is not None:
        editor(page, task).fill(text)
    press(card(page, task), "Check")
    expect(card(page, task)).not_to_have_attribute("data-status", "checking", timeout=PATIENCE)
    return card(page, task).get_attribute("data-status")


def shows(locator, text):
    expect(locator).to_contain_text(text, timeout=PATIENCE)


def answer(task, chapter=FIRST):
    solution = decode(COURSE.chapter(chapter.name).solution.read_bytes())
    return function_text(solution, chapter.task(task))
