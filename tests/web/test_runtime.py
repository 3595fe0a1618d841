"""What is written for a page, and what is kept out of it."""

import gzip
import io
import shutil
import tarfile
import zipfile

import pytest
from PIL import Image

from arcade_dojo.book.handouts.release import write_release
from arcade_dojo.course.edition import Course, open_course
from arcade_dojo.course.starters import reference, region
from arcade_dojo.web.build import engine
from arcade_dojo.web.build.runtime import course_files
from tests.browsing import open_watched
from tests.kit import COURSE, FIRST, ROOT, first_with
from tests.web.pages import Client, files_of, serving, write_site

slow = pytest.mark.slow


def test_hidden_checks_probes_and_an_authors_own_answers_stay_out(tmp_path):
    root = tmp_path / "edition"
    shutil.copytree(ROOT / "tests/seventh", root)
    (chapter,) = Course(root).chapters
    private = [chapter.hidden_checks, chapter.probes, chapter.folder / "exercise.py"]
    for path in [*private, chapter.folder / "figures.py", root / "assets/studio/art.py"]:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("SECRET = 1\n")
    files = course_files(Course(root))
    assert f"chapters/{chapter.name}/test_exercise.py" in files
    assert [name for name, content in files.items() if b"SECRET" in content] == []


def test_a_pack_is_the_same_each_time_and_holds_long_names():
    files = {f"assets/{'道場' * 10}/{'a' * 90}.png": b"picture", "a.py": b""}
    pack = engine.pack("course", files)
    assert pack == engine.pack("course", dict(reversed(files.items())))
    with tarfile.open(fileobj=io.BytesIO(pack)) as tar:
        assert tar.getnames() == sorted(f"course/{name}" for name in files)


@slow
def test_the_first_verdict_leaves_room_in_12_mb_for_the_page(dojo, server):
    server.sent.clear()
    assert dojo.check(FIRST.name, files_of(FIRST, reference(FIRST)))["score"] == 100
    assert 5e6 < sum(server.sent.values()) <= 10.5e6


@slow
def test_the_libraries_are_all_bytecode_which_halves_the_wait(server):
    folder = engine.prepare(print)
    names = zipfile.ZipFile(io.BytesIO(gzip.decompress((folder / "stdlib.pack").read_bytes())))
    names = names.namelist()
    for library in engine.WHEELS:
        with tarfile.open(folder / f"{library}.pack") as tar:
            names += tar.getnames()
    assert {"os.pyc", "library/arcade/application.pyc", "library/pytest/__init__.pyc"} <= {*names}
    assert [name for name in names if name.endswith(".py")] == []


@slow
def test_a_compiler_that_fails_is_reported_and_tried_again_next_time(server, monkeypatch, tmp_path):
    for name in ("engine.py", "compile.mjs"):
        (tmp_path / name).write_text("console.error('too old'); process.exit(1)")
    monkeypatch.setattr(engine, "HERE", tmp_path)
    for _ in range(2):
        steps = []
        with tarfile.open(engine.prepare(steps.append) / "pytest.pack") as tar:
            assert "library/pytest/__init__.py" in tar.getnames()
        assert [step for step in steps if step.endswith("It said: too old")]


@slow
def test_each_librarys_licence_is_carried_along():
    licences = (engine.prepare(print) / "LICENCES.txt").read_text(encoding="utf-8")
    names = [name for pins in engine.WHEELS.values() for name in pins]
    assert [n for n in ["Pyodide", *names] if f"==== {n.replace('-', '_')}" not in licences] == []


@slow
def test_a_release_holds_no_solution_and_shows_its_stored_targets(browser, opengl, tmp_path):
    write_release(COURSE, [FIRST], tmp_path / "release")
    write_site(open_course(tmp_path / "release"), tmp_path / "site")
    text = b""
    for name in ("course", "dojo", f"targets-{FIRST.name}"):
        with tarfile.open(tmp_path / "site" / "runtime" / f"{name}.pack") as tar:
            text += b"".join(tar.extractfile(member).read() for member in tar)
    lines = reference(FIRST).split("\n")
    answers = ["\n".join(lines[region(reference(FIRST), task)][1:-1]) for task in FIRST.tasks]
    assert [answer for answer in answers if answer.encode() in text] == []

    with serving(tmp_path / "site") as host:
        page, faults = open_watched(browser, host.url)
        dojo, files = Client(page, timeout=60), files_of(FIRST, first_with(draw_cast="x = 1"))
        tasks = {task["id"]: task for task in dojo.check(FIRST.name, files)["tasks"]}
        films = dojo.picture(FIRST.name, files, "frame_rect")
        play = "(chapter) => dojo.play(canvas, chapter, {}, {solution: true}).ended"
        ending = dojo.run(play, FIRST.name)
        page.close()
    assert [id for id, task in tasks.items() if task["status"] != "passed"] == ["draw_cast"]
    assert Image.open(io.BytesIO(tasks["draw_cast"]["pictures"]["target"])).size == (640, 480)
    assert len(films["target"]) == 1
    assert (ending["reason"], faults) == ("unavailable", [])


@slow
def test_a_part_that_does_not_load_is_no_fault_of_the_students(browser, server):
    page = browser.new_page()
    page.goto(server.url)
    dojo = Client(page, timeout=60)
    page.context.route("**/arcade.pack", lambda request: request.fulfill(status=404))
    refusal = dojo.run("(chapter) => dojo.check(chapter, {}).catch(String)", FIRST.name)
    page.context.unroute("**/arcade.pack")
    verdict = dojo.check(FIRST.name, {})
    page.close()
    assert refusal.startswith("DojoError: Python could not be started: arcade.pack")
    assert verdict["max_score"] == 100
