"""The live book keeps a student's work, and itself, whatever happens round it."""

import json
import re

import pytest
from playwright.sync_api import expect

from arcade_dojo.course.edition import Course
from tests.book.live_kit import (
    FIRST_PAGE,
    PATIENCE,
    PHONE,
    Visitor,
    answer,
    build_live,
    card,
    check,
    editor,
    first_chapter_alone,
    hosted,
    press,
    ready,
    shows,
)
from tests.kit import FIRST, ROOT

pytestmark = pytest.mark.slow

MINE = "def walk(x, y, keys, delta_time):  # mine, 道場\n    return (x,"
PAGE = f"a/{FIRST_PAGE}"
# These tests only type, so Python need not start behind them.
NO_PYTHON = "self.Worker = class { postMessage() {} addEventListener() {} terminate() {} }"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """Two sites on one origin."""
    folder = tmp_path_factory.mktemp("host")
    build_live(first_chapter_alone(tmp_path_factory.mktemp("edition")), folder / "a")
    (folder / "b").symlink_to("a", target_is_directory=True)
    (folder / "html").mkdir()
    (folder / "html/12").symlink_to(folder / "a", target_is_directory=True)
    with hosted(folder) as server:
        yield server.url


@pytest.fixture
def student(browser, host):
    visitor = Visitor(browser, host)
    visitor.context.add_init_script(NO_PYTHON)
    yield visitor
    visitor.context.close()
    assert visitor.faults == []


def test_work_reaches_a_second_tab_and_not_a_second_site(student):
    first, second = student.open(PAGE), student.open(PAGE)
    editor(first, "walk").fill(MINE)
    editor(second, "frame_rect").fill("# from the second tab")
    shows(editor(second, "walk"), "# mine, 道場")
    first.reload()
    shows(editor(ready(first), "frame_rect"), "# from the second tab")
    shows(editor(first, "walk"), "# mine, 道場")
    shows(editor(student.open(f"b/{FIRST_PAGE}"), "walk"), "# TODO")


def test_the_caret_keeps_its_place_when_another_tab_edits_the_card(student):
    first, second = student.open(PAGE), student.open(PAGE)
    editor(second, "walk").fill("# one\n# two")
    shows(editor(first, "walk"), "# two")
    editor(first, "walk").press("Control+Home")
    first.keyboard.insert_text("# zero\n")
    shows(editor(second, "walk"), "# zero")
    second.keyboard.insert_text("!")
    expect(editor(first, "walk")).to_have_text("# zero\n# one\n# two!", use_inner_text=True)


def test_the_keyboard_passes_through_an_editor_and_changes_nothing(student):
    page = student.open(PAGE)
    box, typed = editor(page, "walk"), "    one\n    two"
    box.fill(typed)
    for key in ("Alt+ArrowUp", "Escape", "Shift+Tab"):
        page.keyboard.press(key)
    expect(box).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(box).not_to_be_focused()
    assert box.inner_text() == typed
    for key in ("Tab", "Control+End", "Tab"):
        page.keyboard.press(key)
    assert box.inner_text() == "    one\n        two"


def test_an_edit_that_a_tab_hears_of_late_is_kept_with_its_own(student):
    page = student.open(PAGE)
    editor(page, "walk").fill("# one")
    page.keyboard.insert_text(" mine")
    late = """([key, before, after]) => {
        const [oldValue, newValue] = [before, after].map((value) => JSON.stringify({ value }));
        dispatchEvent(new StorageEvent("storage", { key, oldValue, newValue }));
    }"""
    key = f"arcade-dojo /a/ card {FIRST.name} walk"
    page.evaluate(late, [key, "# one", "# a one"])
    page.evaluate(late, [key, "# a one", "# ab one"])
    page.keyboard.insert_text("!")
    expect(editor(page, "walk")).to_have_text("# ab one mine!")


@pytest.mark.parametrize(("then", "now"), [("a", "a"), ("html/7", "html/12")])
def test_what_the_released_book_stored_opens_whole(student, then, now):
    """The second pair is an upload to itch.io, and the next one."""
    released = ROOT / "tests/released/886071e/book"
    stored = json.loads((released / "local-storage.json").read_bytes())
    stored = {key.replace(" /a/ ", f" /{then}/ "): value for key, value in stored.items()}
    student.open("b/").evaluate("stored => Object.assign(localStorage, stored)", stored)
    page = student.open(f"{now}/{FIRST_PAGE}")
    whole = """async (path) => {
        const { live } = document.documentElement.dataset;
        const work = await import(`./${live}/page/student-work/work.js`);
        return work.file(path);
    }"""
    exercise = page.evaluate(whole, f"chapters/{FIRST.name}/exercise.py")
    assert exercise == (released / "exercise.txt").read_text("utf-8")
    expect(editor(page, "walk")).to_have_text(MINE, use_inner_text=True)
    shows(editor(page, "touches"), "import operator")
    shows(editor(page, "advance_frame"), "WIDTH = 10")
    expect(card(page, "frame_rect")).to_have_attribute("data-status", "stale")
    press(page, "Files")
    press(page, "helpers.py")
    shows(page.get_by_role("textbox", name="helpers.py"), "道場")
    press(page, "assets/mine.png")
    expect(page.get_by_alt_text("mine.png")).to_have_js_property("naturalWidth", 4)
    expect(page.locator(".version")).to_have_count(2)
    page.get_by_role("button", name="Restore").last.click()
    shows(editor(page, "walk"), "# an answer that was reset")


@pytest.mark.parametrize("width", [800, 1040, 1366])
def test_the_game_and_the_editor_can_both_be_seen(student, width):
    page = student.open(PAGE)
    page.set_viewport_size({"width": width, "height": 768})
    editor(page, "walk").click()
    press(page, "Play")
    expect(editor(page, "walk")).to_be_in_viewport(ratio=0.5)
    expect(page.locator("canvas")).to_be_in_viewport(ratio=0.99)
    boxes = [card(page, "walk").bounding_box(), page.locator(".game").bounding_box()]
    left, right = sorted(boxes, key=lambda box: box["x"])
    assert left["x"] + left["width"] <= right["x"]


def test_a_reset_can_be_undone_at_once_or_after_a_reload(student):
    page = student.open(PAGE)
    editor(page, "walk").fill(MINE)
    press(card(page, "walk"), "Reset")
    shows(editor(page, "walk"), "# TODO")
    press(page, "Undo")
    shows(editor(page, "walk"), "# mine")

    press(page, "Files")
    press(page, "Reset exercise.py")
    page.reload()
    shows(editor(ready(page), "walk"), "# TODO")
    press(page, "Files")
    page.get_by_role("button", name="Restore").first.click()
    shows(editor(page, "walk"), "# mine")


def test_a_double_click_resets_once_and_undoes_once(student):
    page = student.open(PAGE)
    stand_in = editor(page, "walk").inner_text()
    editor(page, "walk").fill(stand_in.replace("TODO", "mine"))  # as long, so that nothing moves
    card(page, "walk").get_by_role("button", name="Reset").dblclick()
    shows(editor(page, "walk"), "# TODO")
    page.get_by_role("button", name="Undo").dblclick()
    shows(editor(page, "walk"), "# mine")


def test_undo_is_withdrawn_once_it_would_discard_newer_work(student):
    page, other = student.open(PAGE), student.open(PAGE)
    for tab in (page, other):
        editor(page, "walk").fill(MINE)
        press(card(page, "walk"), "Reset")
        expect(page.get_by_role("button", name="Undo")).to_be_visible()
        editor(tab, "walk").fill("# newer")
        expect(page.get_by_role("button", name="Undo")).to_have_count(0)


def test_a_module_cannot_take_the_name_of_one_of_pythons(student):
    page = student.open(PAGE)
    press(page, "Files")
    for name, notice in [
        ("math", "already has a module called math"),
        ("my_math", re.compile("^$")),
    ]:
        page.get_by_placeholder("helpers.py").fill(name)
        press(page, "Create")
        expect(page.locator(".notice")).to_contain_text(notice)
    expect(page.locator(".file")).to_have_text(["exercise.py", "my_math.py"])


def test_a_cards_imports_and_helpers_stay_in_it_when_the_whole_file_is_edited(student):
    page = student.open(PAGE)
    cards = {
        "frame_rect": "from operator import add\nGAP = 2\ndef twice(n):\n    return add(n, GAP)\n"
        "def frame_rect(*box):\n    return twice(last(box))\n"
        "def last(box):\n    return box[-1]\nprint(frame_rect(1))",
        "advance_frame": "import itertools\ndef advance_frame(*all):\n    return itertools",
    }
    for task, text in cards.items():
        editor(page, task).fill(text)
    press(page, "Files")
    page.get_by_role("textbox", name="exercise.py").press("Control+End")
    page.keyboard.insert_text("# edited\n")
    page.reload()
    for task, text in cards.items():
        expect(editor(ready(page), task)).to_have_text(text, use_inner_text=True)


def test_the_whole_file_and_the_cards_are_one_text(student):
    page = student.open(PAGE)
    editor(page, "walk").fill(MINE)  # half typed: its bracket is still open
    press(page, "Files")
    whole = page.get_by_role("textbox", name="exercise.py")
    whole.press("Control+End")
    page.keyboard.insert_text("\ndef frame_rect(): pass  # the last one counts\n")
    press(page.get_by_role("dialog"), "Close")
    expect(editor(page, "frame_rect")).to_have_text("def frame_rect(): pass  # the last one counts")
    expect(editor(page, "walk")).to_have_text(MINE, use_inner_text=True)


def test_a_reload_keeps_the_place_although_the_editors_change_the_pages_length(student):
    page = student.open(PAGE)
    page.set_viewport_size(PHONE["viewport"])
    editor(page, "walk").fill("# a long answer\n" * 30)
    page.get_by_text("Contents").click()
    page.locator(".menu").get_by_text("Back to front").click()
    page.wait_for_function("history.state")
    heading = page.locator("#back-to-front")
    before = heading.bounding_box()["y"]
    page.reload()
    ready(page).evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    assert 0 < before < 120
    assert heading.bounding_box()["y"] == pytest.approx(before, abs=30)


def test_a_keyboard_user_can_indent_and_leave(student):
    page = student.open(PAGE)
    editor(page, "walk").fill("x")
    page.keyboard.press("Tab")
    assert editor(page, "walk").text_content() == "    x"
    page.keyboard.press("Escape")
    expect(card(page, "walk").get_by_role("button", name="Check")).to_be_focused()


def test_blocked_storage_is_reported_and_the_page_still_works(student):
    student.context.add_init_script(
        "Object.defineProperty(self, 'localStorage', "
        "{ get() { throw new DOMException('', 'SecurityError'); } })"
    )
    page = student.open(PAGE)
    editor(page, "walk").fill(MINE)
    shows(page.locator(".saving"), "Not saved: this browser’s storage is blocked")
    press(card(page, "walk"), "Reset")
    press(page, "Undo")
    shows(editor(page, "walk"), "# mine")


def test_full_storage_is_reported_until_there_is_room(student):
    page = student.open(PAGE)
    page.evaluate("""() => {
        for (let size = 2 ** 23, n = 0; size >= 1; )
            try { localStorage[n++] = "x".repeat(size); } catch { size /= 2; }
    }""")
    editor(page, "walk").fill(MINE)
    shows(page.locator(".saving"), "Not saved: this browser’s storage is full")
    page.evaluate("localStorage.clear()")
    editor(page, "frame_rect").fill("# later")
    shows(page.locator(".saving"), "Saved in this browser")
    page.reload()
    shows(editor(ready(page), "walk"), "# mine")


def test_work_in_a_newer_format_is_left_untouched(student):
    page = student.open(PAGE)
    key, newer = f"arcade-dojo /a/ card {FIRST.name} walk", '{"format": 2, "value": []}'
    page.evaluate("([key, text]) => localStorage[key] = text", [key, newer])
    editor(page, "walk").fill(MINE)
    shows(page.locator(".saving"), "newer edition")
    assert page.evaluate("key => localStorage[key]", key) == newer


def test_a_newer_edition_keeps_the_work_and_then_works_offline(browser, tmp_path):
    course = first_chapter_alone(tmp_path / "edition")
    site = build_live(course, tmp_path / "site")
    everything = "[data-offline=everything]"
    with hosted(site) as server:
        student = Visitor(browser, server.url, service_workers="allow")
        student.context.add_init_script(f"if (location.search) {{ {NO_PYTHON} }}")
        page = student.open(f"{FIRST_PAGE}?typing")
        editor(page, "frame_rect").fill(answer("frame_rect"))
        press(page, "Keep it all for offline use")
        page.wait_for_selector(everything)

        solution = course.chapters[0].solution
        solution.write_text(
            solution.read_text("utf-8").replace("Task 3:", "Task 3, anew:"), "utf-8"
        )
        build_live(Course(course.root), site)
        [folder] = (site / "live").iterdir()
        page.goto(server.url + FIRST_PAGE)
        shows(editor(ready(page), "walk"), "Task 3, anew:")
        kept = """async () => {
            const cache = await caches.open((await caches.keys())[0]);
            return (await cache.keys()).map(({ url }) => url).join(" ");
        }"""
        patience = iter(range(PATIENCE // 200))
        while set(re.findall(r"/live/(\w+)/", page.evaluate(kept))) != {folder.name}:
            assert next(patience, None) is not None, "The old edition is still kept."
            page.wait_for_timeout(200)
    page.goto(server.url)
    page.get_by_role("searchbox").fill("Face the way you walk")
    page.locator(".found a").first.click()
    shows(editor(ready(page), "walk"), "Task 3, anew:")
    page.wait_for_function("[...document.images].every(image => image.complete)")
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert check(page, "frame_rect") == "passed"
    student.context.close()
