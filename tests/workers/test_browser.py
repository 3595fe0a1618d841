"""Submissions in a browser. Each reaches only for files and servers that the test made."""

import asyncio
import http.client
import os
import random
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from playwright.async_api import async_playwright

from arcade_dojo.checking.advice.general_mistakes import (
    NEVER_FINISHED,
    OUT_OF_MEMORY,
    PYTHON_STOPPED,
)
from arcade_dojo.course.chapter import Script
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.starters import reference
from arcade_dojo.course.work import Work
from arcade_dojo.grading.examine import films
from arcade_dojo.grading.examine.examiner import Examiner
from arcade_dojo.stage import clips
from arcade_dojo.workers.browser import server
from arcade_dojo.workers.browser.launch import FETCH_ONE, launch
from arcade_dojo.workers.isolation import Isolation
from arcade_dojo.workers.worker import WorkerStopped
from tests.kit import COURSE, FIRST, lacking, sample_files, source_of

slow = pytest.mark.slow
PATIENCE = 120
# Python waits for JavaScript's own requests, and says which of them got an answer.
REACH = """
import js
def reaches(address):
    request = js.XMLHttpRequest.new()
    try:
        request.open("GET", address, False)
        request.send()
    except Exception:
        return False
    return request.status == 200
"""


@pytest.fixture(scope="module")
def examiner():
    with Examiner(
        COURSE, COURSE.chapters, seed=1, timeout=PATIENCE, isolation=Isolation.BROWSER
    ) as examiner:
        try:
            assert not examiner.no_opengl
        except DojoError as error:
            if FETCH_ONE not in str(error):
                raise
            lacking("browser")
        yield examiner


@pytest.fixture(scope="module")
def confined(examiner):
    return examiner._checker


def run(checker, code, seconds=PATIENCE, chapter=FIRST):
    """Return what this submission prints."""
    with closing(checker.start(chapter, Work.of(chapter, code.encode()))) as worker:
        return worker.ask("try_out", seconds, start=1)["printed"].strip()


@slow
def test_no_file_of_the_machines_and_no_solution_is_in_reach(confined, tmp_path):
    private = tmp_path / "marks.txt"
    private.write_text("private")
    code = f"""{REACH}
import os, pathlib
assert not os.path.exists({str(private)!r}) and not reaches({private.as_uri()!r})
os.makedirs({tmp_path.as_posix()!r}, exist_ok=True)
pathlib.Path({private.as_posix()!r}).write_text("changed")
names = [str(path) for path in pathlib.Path("/course").rglob("*")]
print([name for name in names if "solutions" in name or name.endswith(("hidden.py", ".toml"))])
"""
    assert run(confined, code) == "[]"
    assert [path.read_text() for path in tmp_path.iterdir()] == ["private"]


@slow
def test_no_address_is_in_reach_but_the_runtimes(confined):
    ours = confined._pools[()]._server
    with socket.create_server(("127.0.0.1", 0)) as other:
        there = f"127.0.0.1:{other.getsockname()[1]}"
        code = f"""{REACH}
assert reaches("{ours.url}static/worker/limits.js")
assert not reaches("http://{there}/") and not reaches("http://{ours.address}/static/worker/limits.js")
for script in (
    "fetch('http://{there}/', {{mode: 'no-cors'}}).catch(() => 0)",
    "new WebSocket('ws://{there}/')",
    "new EventSource('http://{there}/')",
    "import('http://{there}/a.js').catch(() => 0)",
    "importScripts('http://{there}/b.js')",
    "new FontFace('a', 'url(http://{there}/c.ttf)').load().catch(() => 0)",
):
    js.eval("try {{" + script + "}} catch {{}}")
print(hasattr(js, "Worker"), hasattr(js, "RTCPeerConnection"))
"""
        with closing(confined.start(FIRST, Work.of(FIRST, code.encode()))) as worker:
            assert worker.ask("try_out", PATIENCE, start=1)["printed"].split() == ["False"] * 2
            other.settimeout(2)
            with pytest.raises(TimeoutError):
                other.accept()


@slow
def test_the_browser_reaches_no_other_server_even_without_the_pages_policy(examiner, monkeypatch):
    monkeypatch.setattr(server, "POLICY", "sandbox allow-scripts")

    async def statuses(ours, addresses):
        async with async_playwright() as playwright:
            page = await (await launch(playwright, ours.address)).new_page()
            await page.goto(ours.url, timeout=0)
            fetch = "address => fetch(address).then(reply => reply.status, () => 0)"
            return [await page.evaluate(fetch, address) for address in addresses]

    with closing(server.Server({})) as ours, closing(server.Server({})) as other:
        addresses = ours.url, other.url, other.url.replace("127.0.0.1", "localhost")
        with ThreadPoolExecutor() as thread:  # this thread may have an event loop already
            assert thread.submit(asyncio.run, statuses(ours, addresses)).result() == [200, 0, 0]


@slow
def test_one_submission_leaves_nothing_for_the_next(confined):
    code = """
import builtins, js, os, random
places = "/tmp/left", "/course/left", "/library/left", "/work/left"
found = [*filter(os.path.exists, places), hasattr(builtins, "left")]
found += [js.eval("'left' in self || 'left' in {}")]
for place in places:
    open(place, "w").close()
builtins.left = js.eval("self.left = Object.prototype.left = 1")
stores = "indexedDB.open('a')", "caches.open('a')", "localStorage.length"
found += [js.eval("try {" + store + "; true } catch { false }") for store in stores]
print(any(found), js.origin, random.random())
"""
    first, second = (run(confined, code).split() for _ in range(2))
    assert first[:2] == second[:2] == ["False", "null"]
    assert first[2] != second[2]


@slow
@pytest.mark.parametrize(
    ("code", "seconds", "mistake"),
    [
        ("while True: pass", 2, NEVER_FINISHED),
        ("kept = []\nwhile True: kept.append(bytes(10**8))", PATIENCE, OUT_OF_MEMORY),
        ("import os\nos._exit(0)", PATIENCE, PYTHON_STOPPED),
        ("import js\njs.eval('for (;;);')", 2, NEVER_FINISHED),
        # Python's own limit does not see these 2 GB.
        (
            "import js\nkept = [js.Uint8Array.new(10**8).fill(1) for _ in range(20)]\nwhile 1: 0",
            PATIENCE,
            PYTHON_STOPPED,
        ),
    ],
    ids=["loop", "memory", "exit", "loop outside Python", "memory outside Python"],
)
def test_time_and_memory_are_bounded(confined, code, seconds, mistake):
    with pytest.raises(WorkerStopped) as stop:
        run(confined, code, seconds)
    assert stop.value.explanation.mistake == mistake
    assert run(confined, "print(6 * 7)") == "42"


@slow
def test_numpy_and_arcades_own_pictures_are_there(confined):
    code = """
import arcade
import numpy
print(numpy.arange(4).sum(), arcade.load_texture(":resources:images/items/coinGold.png").width)
"""
    assert run(confined, code) == "6 128"


@slow
@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda chapter: chapter.name)
def test_sample_answers_get_the_marks_that_processes_give(examiner, checker, chapter):
    """One file of right answers and one of wrong, or all of them with DOJO_EVERY_SAMPLE=1."""

    def marks(result):
        return [(task.id, task.status, task.score) for task in result.tasks]

    for kind in ("right", "wrong"):
        files = sample_files(chapter, kind)
        some = [random.Random(chapter.name).choice(files)]
        for file in files if os.environ.get("DOJO_EVERY_SAMPLE") else some:
            source = source_of(chapter, file).encode()
            examined = examiner.examine(chapter, source)
            assert marks(examined.result) == marks(checker.check(chapter, source))
            assert examined.flags == ()


@slow
def test_a_chapters_game_and_a_whole_program_are_filmed(confined):
    script = Script(keys=(("RIGHT", 0, 1),), seconds=1, fps=3, half_size=True)
    frames = clips.decode(confined.record(FIRST, reference(FIRST).encode(), script), 3)
    assert [frame.size for frame in frames] == [(320, 240)] * 3
    assert frames[0] != frames[-1]
    program = b"""
import arcade
window = arcade.Window(200, 100)
window.background_color = 200, 0, 0
window.on_draw = window.clear
arcade.run()
"""
    (frame, *_) = clips.decode(confined.record(FIRST, program, films.ANY_GAME, whole_program=True))
    assert (frame.size, frame.getpixel((5, 5))) == ((100, 50), (200, 0, 0))


def test_the_server_listens_on_loopback_and_answers_only_this_run():
    def status(to, path):
        with closing(http.client.HTTPConnection(to.address)) as connection:
            connection.request("GET", path)
            return connection.getresponse().status

    with closing(server.Server({"a.js": lambda: b"1"})) as ours:
        with closing(server.Server({})) as earlier:
            wrong = ["/", "/a.js", f"/{earlier.secret}/a.js", f"/{ours.secret}/../server.py"]
        assert ours.socket.getsockname()[0] == "127.0.0.1"
        assert status(ours, f"/{ours.secret}/a.js") == 200
        assert {status(ours, path) for path in wrong} == {404}
