"""A student in the live book, with real Python in real Chromium."""

import ast
import io
import json
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

from arcade_dojo.course.starters import starter
from arcade_dojo.course.work import exercise_path
from tests.book.live_kit import (
    FIRST_PAGE,
    PATIENCE,
    PHONE,
    TRANSLATE,
    Visitor,
    answer,
    build_live,
    card,
    check,
    editor,
    hosted,
    press,
    ready,
    shows,
)
from tests.browsing import serious_barriers, spills_sideways
from tests.kit import COURSE, FIRST, dojo

pytestmark = pytest.mark.slow

LAPTOP = {"width": 1366, "height": 768}
DROPS_REMAINDER = """def advance_frame(frame, elapsed, delta_time, frame_count, period):
    elapsed += delta_time
    print("so far", elapsed)
    if elapsed >= period:
        return (frame + 1) % frame_count, 0
    return frame, elapsed"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_live(COURSE, tmp_path_factory.mktemp("host") / "my book")


@pytest.fixture(scope="module")
def home(site):
    with hosted(site.parent) as server:
        yield f"{server.url}my%20book/"


@pytest.fixture
def visit(browser, home):
    visitors = []

    def new_visitor(**options):
        visitors.append(Visitor(browser, home, **options))
        return visitors[-1]

    yield new_visitor
    for visitor in visitors:
        visitor.context.close()
        assert visitor.faults == []


@pytest.fixture(scope="module")
def regular(browser, home):
    visitor = Visitor(browser, home, viewport=LAPTOP)
    yield visitor, visitor.open(FIRST_PAGE)
    visitor.context.close()


@pytest.fixture
def page(regular):
    """Chapter 1 with its exercise reset, in one tab, so that Python starts only once."""
    visitor, page = regular
    yield page
    press(page, "Files")
    press(page, "Reset exercise.py")
    press(page.get_by_role("dialog"), "Close")
    press(page, "Dismiss")
    assert visitor.faults == []


def start_game(page):
    press(page, "Play")
    page.locator(".curtain[hidden]").wait_for(state="attached")


def printed(page, text):
    shows(page.get_by_label("What the game printed"), text)


def test_a_student_solves_a_chapter_plays_it_and_is_graded_100(visit, tmp_path, opengl):
    student = visit(service_workers="allow")
    page = student.open(FIRST_PAGE)
    assert not [url for url in student.requests if url.endswith((".pack", ".wasm"))]

    timer = card(page, "advance_frame")
    assert check(page, "advance_frame", DROPS_REMAINDER) == "failed"
    shows(timer, FIRST.task("advance_frame").mistakes["drops_remainder"])
    shows(timer.locator(".verdict").first, "so far")
    expect(timer.locator(".marked")).to_have_count(1)
    for label in ("Yours", "Target"):
        timer.get_by_alt_text(label).wait_for()
    press(timer, "Step through")
    shows(timer.locator(".now"), "elapsed += delta_time")
    press(timer, "Forward")
    shows(timer.locator(".changed"), "elapsed")
    timer.get_by_role("slider").press("End")
    shows(timer.locator(".story"), "returns")
    press(timer, "Back")
    shows(timer.locator(".now"), "% frame_count, 0")
    assert serious_barriers(page) == []

    slipped = answer("frame_rect").replace("direction * height", "direction * width")
    assert check(page, "frame_rect", slipped) == "failed"
    shows(card(page, "frame_rect").locator(".suspect"), "One small change to line")
    shows(card(page, "frame_rect").locator(".marked"), "direction * width")

    for task in FIRST.tasks[:-1]:
        editor(page, task.id).fill(answer(task.id))
    # This one says where he is going, and gets its import although it is a method.
    editor(page, "walk").fill(answer("walk").replace("# BEGIN SOLUTION", "keys and print(keys)"))
    editor(page, "touches").fill(
        "import operator\n" + answer("touches").replace("# BEGIN SOLUTION", "operator.add")
    )
    editor(page, "touches").press("Control+Enter")
    expect(card(page, "touches")).to_have_attribute("data-status", "passed", timeout=PATIENCE)

    page.reload()
    shows(editor(ready(page), "walk"), "print(keys)")
    shows(page.locator(f'.menu [data-progress="{FIRST.name}"]'), "✓ 7 of 7")
    start_game(page)
    title = page.locator("canvas").screenshot()
    page.keyboard.press("Space")
    page.keyboard.down("ArrowLeft")
    printed(page, "{'left'}")
    page.keyboard.up("ArrowLeft")
    kitchen = page.locator("canvas").screenshot()
    assert kitchen != title
    assert len(Image.open(io.BytesIO(kitchen)).getcolors(10**6)) > 50
    page.keyboard.press("Escape")

    page.get_by_label("Your student id or name").fill(" 見本 一 ")
    with page.expect_download() as download:
        press(page, "Download my work")
    shows(page.locator(".notice"), "Chapter 1: 100 of 100 points")
    manifest = zipfile.ZipFile(download.value.path()).read("dojo-submission.json")
    assert json.loads(manifest)["student"] == "見本 一"
    handed_in = tmp_path / "class" / "sample_student.zip"
    download.value.save_as(handed_in)
    done = dojo("grade", handed_in.parent, "--out", "marks", "--no-clips", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    [marks] = json.loads((tmp_path / "marks/results.json").read_bytes())["students"]
    assert (marks["score"], marks["max_score"]) == (100, 100)

    # And back again, over a card that has been spoiled meanwhile.
    assert check(page, "frame_rect", "def frame_rect(:") == "failed"
    expect(card(page, "frame_rect").locator(".marked")).to_have_text("def frame_rect(:")
    for upload, outcome in [(FIRST.folder / "chapter.toml", "unchanged"), (handed_in, "Opened")]:
        with page.expect_file_chooser() as chooser:
            press(page, "Open my work")
        chooser.value.set_files(upload)
        shows(page.locator(".notice"), outcome)
    expect(card(page, "frame_rect")).to_have_attribute("data-status", "passed", timeout=PATIENCE)


def downloaded_exercise(page):
    with page.expect_download() as download:
        press(page, "Download my work")
    return zipfile.ZipFile(download.value.path()).read(exercise_path(FIRST.name)).decode()


def test_a_card_cannot_replace_a_name_of_the_games(page):
    first = card(page, "frame_rect")
    assert check(page, "frame_rect", f"WIDTH = 10\n{answer('frame_rect')}") == "failed"
    shows(first, "would change WIDTH, which the rest of the game uses")
    expect(first.locator(".marked")).to_have_text("WIDTH = 10")

    press(page, "Files")  # an edit of the whole file does not let it in either
    page.get_by_role("textbox", name="exercise.py").press("Control+End")
    page.keyboard.insert_text("# edited\n")
    press(page.get_by_role("dialog"), "Close")
    lines = downloaded_exercise(page).split("\n")
    assert "# WIDTH = 10" in lines
    assert "WIDTH = 10" not in lines
    shows(page.locator(".notice"), "In the zip it is a comment")
    assert check(page, "frame_rect", f"MY_WIDTH = 10\n{answer('frame_rect')}") == "passed"


def test_a_verdict_says_which_card_to_mend_and_names_no_command(page):
    first = card(page, "frame_rect")
    expect(first).not_to_contain_text("dojo hint")
    editor(page, "walk").fill("def walk(x, y, keys, delta_time)")
    assert check(page, "frame_rect", answer("frame_rect")) == "failed"
    shows(first, "is in task 3")
    press(card(page, "walk"), "Reset")
    editor(page, "advance_frame").fill("def advance_frame(*all): return 1 / 0")
    assert check(page, "frame_rect") == "passed"
    shows(first, "is in task 2")  # which stops the film
    assert check(page, "frame_rect", "def renamed(): pass") == "failed"
    shows(first, "Reset brings the stand-in back")
    expect(first).not_to_contain_text("dojo update")


def test_a_tick_lasts_only_while_the_work_is_what_was_checked(page):
    first, last = card(page, "frame_rect"), FIRST.tasks[-1].id
    tally = page.locator(f'.menu [data-progress="{FIRST.name}"] .tally')
    assert check(page, "frame_rect", answer("frame_rect")) == "passed"
    expect(tally).to_have_text("1 of 7")

    editor(page, last).press("Control+End")
    page.keyboard.insert_text(")")
    expect(first).to_have_attribute("data-status", "stale")
    expect(tally).to_have_text("1 passed earlier")
    page.keyboard.press("Backspace")
    expect(first).to_have_attribute("data-status", "passed")
    page.keyboard.insert_text(")")
    downloaded_exercise(page)
    shows(page.locator(".notice"), "Chapter 1: 0 of 100 points. Python cannot run your file")
    expect(first).to_have_attribute("data-status", "stale")

    press(card(page, last), "Reset")
    assert check(page, "frame_rect") == "passed"
    press(page, "Files")
    page.get_by_placeholder("helpers.py").fill("helpers")
    press(page, "Create")
    page.reload()
    expect(card(ready(page), "frame_rect")).to_have_attribute("data-status", "stale")


def test_a_translated_page_checks_runs_and_copies_the_code_as_it_is(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"]).open(FIRST_PAGE)
    attempt, measure = page.locator("[data-example]").all()[:2]
    code, printed_before = attempt.locator("pre").first.text_content(), measure.inner_text()
    page.evaluate(TRANSLATE)
    press(attempt, "訳Copy")
    assert page.evaluate("navigator.clipboard.readText()") == code
    press(measure, "訳Run")
    expect(measure.locator(".waiting")).to_have_count(0, timeout=PATIENCE)
    assert measure.locator(".printed").inner_text() in printed_before

    timer = card(page, "advance_frame")
    editor(page, "advance_frame").fill(DROPS_REMAINDER)
    press(timer, "訳Check")
    expect(timer).to_have_attribute("data-status", "failed", timeout=PATIENCE)
    press(timer, "訳Step through")
    shows(timer.locator(".now"), "elapsed += delta_time")
    shows(timer.locator(".outcome").first, "訳✗ Not yet")
    shows(timer.locator(".instructions p").first, "訳")
    expect(page.locator(":is(pre, code, .editor, .variables) font")).to_have_count(0)


def test_the_welcomes_ball_plays_in_the_page_as_it_has_been_edited(visit):
    page = visit(viewport=LAPTOP).open("00_welcome.html")
    code = page.get_by_role("textbox", name="The example game")
    text = page.locator("[data-game] pre").text_content()
    code.fill(text.replace("self.speed = -self.speed", "print('turned')"))
    start_game(page)
    page.keyboard.press("a")
    printed(page, "turned")
    game, beside = page.locator(".game").bounding_box(), code.bounding_box()
    assert game["x"] + game["width"] <= beside["x"]


def test_a_phone_runs_examples_adds_files_and_plays_by_touch(visit, tmp_path):
    page = visit(**PHONE, color_scheme="dark").open(FIRST_PAGE)
    attempt, measure = page.locator("[data-example]").all()[:2]
    attempt.get_by_role("textbox").fill("def first_attempt(frame, *rest): return frame, 0")
    press(measure, "Run")
    expect(measure.locator(".printed")).to_have_text("0 flips", timeout=PATIENCE)

    press(page, "Files")
    files = page.get_by_role("dialog")
    files.get_by_placeholder("helpers.py").fill("helpers")
    press(files, "Create")
    files.get_by_role("textbox", name="helpers.py").fill("def tell(keys): print(sorted(keys))")
    Image.new("RGB", (4, 4)).save(tmp_path / "mine.png")
    files.locator("input[type=file]").set_input_files(tmp_path / "mine.png")
    files.get_by_alt_text("mine.png").wait_for()
    assert serious_barriers(page) == []
    press(files, "Close")
    press(page, "Dismiss")
    editor(page, "walk").fill(
        "import helpers\narcade.load_texture(asset('mine.png'))\n"
        "def walk(x, y, keys, delta_time): return helpers.tell(keys) or (x, y, 0)"
    )
    start_game(page)
    page.locator("[data-key=SPACE]").tap()
    page.locator("[data-key=UP]").hover()
    page.mouse.down()
    printed(page, "['up']")
    page.mouse.up()
    assert not spills_sideways(page)
    with page.expect_download() as download:
        press(page, "Download my work")
    names = zipfile.ZipFile(download.value.path()).namelist()
    assert {"assets/mine.png", f"chapters/{FIRST.name}/helpers.py"} <= set(names)


def test_one_click_on_the_front_page_plays_the_shooter(visit):
    page = visit().open("")
    start_game(page)
    expect(page.locator("canvas")).to_be_focused()
    picture = Image.open(io.BytesIO(page.locator("canvas").screenshot()))
    assert len(picture.getcolors(10**6)) > 20
    assert serious_barriers(page) == []


def test_cards_go_into_every_exercise_and_come_out_as_python_lifts_them(visit):
    page = visit().open("")
    script = """async ([number, answers]) => {
        const folder = `./${document.documentElement.dataset.live}/page`;
        const { compose, lift } = await import(`${folder}/student-work/source.js`);
        const { separate } = await import(`${folder}/student-work/extras.js`);
        const { chapters } = await import(`${folder}/course.js`);
        const { originals, exercise, tasks } = chapters.find((each) => each.number === number);
        const { text, lineNumbers } = compose(originals[exercise], tasks, answers);
        const kept = tasks.filter(({ id }) => {
            const card = `import mine\\n${answers[id]}\\n    mine.go()`;
            const whole = compose(text, tasks, { [id]: card }).text;
            return separate(whole, originals[exercise], tasks).cards[id] === card;
        });
        return [text, lineNumbers, tasks.map((task) => lift(text, task.function)), kept.length];
    }"""
    for chapter in COURSE.chapters:
        answers = {task.id: answer(task.id, chapter) for task in chapter.tasks}
        text, numbers, lifted, kept = page.evaluate(script, [chapter.number, answers])
        assert kept == len(chapter.tasks), "An import is no longer in its card."
        assert ast.dump(ast.parse(text)) == ast.dump(ast.parse(starter(chapter, solved=answers)))
        for task, function in zip(chapter.tasks, lifted, strict=True):
            assert function == answers[task.id]
            first = text.split("\n")[numbers[task.id][0] - 1]
            assert first.strip() == function.split("\n")[0]


@pytest.mark.parametrize(
    ("options", "script", "says"),
    [
        ({"java_script_enabled": False}, "", "JavaScript is off"),
        ({}, "OffscreenCanvas.prototype.getContext = () => null", "WebGL 2"),
    ],
)
def test_the_book_reads_without_a_part_and_says_what_is_missing(visit, options, script, says):
    visitor = visit(**options)
    visitor.context.add_init_script(script)
    page = visitor.context.new_page()
    page.goto(visitor.home + FIRST_PAGE)
    shows(page.locator(".missing p:visible"), says)
    shows(card(page, "frame_rect"), "def frame_rect(")


def test_a_live_book_opened_from_a_file_is_the_book_for_reading(browser, site):
    visitor = Visitor(browser, site.as_uri())
    page = visitor.context.new_page()
    page.goto((site / FIRST_PAGE).as_uri())
    shows(page.locator(".missing p:visible"), "dojo site --serve")
    page.get_by_role("searchbox").fill("atan2")
    page.locator(".found a").first.wait_for()
    assert visitor.faults == []
    visitor.context.close()


def test_a_paused_game_is_replayed_when_a_number_in_a_card_is_dragged(visit):
    page = visit(viewport=LAPTOP).open(FIRST_PAGE)
    panel, box = page.get_by_role("region", name="The game"), editor(page, "frame_rect")
    box.fill(answer("frame_rect").replace("top + direction", "top + 40 + direction"))

    def settled():
        panel.locator("[data-paused][aria-busy=false]").wait_for()
        return slider.input_value(), panel.locator("canvas").evaluate("(c) => c.toDataURL()")

    start_game(page)
    press(panel, "Pause")
    slider = panel.get_by_role("slider", name="Time")
    end, _ = settled()
    slider.press("ArrowLeft")
    moment, played = settled()
    assert int(moment) == int(end) - 1
    panel.get_by_label("Sprite", exact=True).select_option("roach")
    shows(panel.get_by_label("The sprite’s values"), "center_x")

    box.locator(".mi").hover()
    place = box.locator(".mi").bounding_box()
    page.mouse.down()
    page.mouse.move(place["x"] + place["width"] / 2 - 52, place["y"])
    page.mouse.up()
    page.keyboard.press("Alt+ArrowDown")
    shows(box, "top + 29 + direction")
    shows(panel.locator(".note"), "This is the same moment with your change")
    same_moment, changed = settled()
    assert (same_moment, changed != played) == (moment, True)
    assert serious_barriers(page) == []
    press(panel, "Continue")
    expect(slider).to_be_hidden(timeout=PATIENCE)
