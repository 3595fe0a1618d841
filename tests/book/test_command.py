"""`dojo site`: what it builds, serves and says."""

import gzip
import json
import re
import socket
import subprocess
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest

from arcade_dojo.book.handouts import release
from arcade_dojo.book.site import codemirror, live
from arcade_dojo.cli import book as cli
from arcade_dojo.course.edition import open_course
from arcade_dojo.web.build.packages import PartsUnavailableError
from tests.book.live_kit import FIRST_PAGE, build_live, first_chapter_alone
from tests.book.test_release import answers_in
from tests.kit import FIRST, ROOT, command, environment


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    course = first_chapter_alone(tmp_path_factory.mktemp("edition"))
    text = "# One page\n\n[Down](#The-`end`!) or [on](02_next.ipynb#A-heading)\n\n## The `end`!"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)])
    nbformat.write(notebook, course.root / "notebooks" / FIRST.notebook_name)
    return course


def test_without_its_parts_the_book_is_built_for_reading(edition, tmp_path, monkeypatch, capsys):
    def offline(course, on_step):
        raise PartsUnavailableError("npm could not fetch pyodide.")

    monkeypatch.setattr(live, "prepare", offline)
    cli.site(out=tmp_path, execute=False, course=edition.root)
    assert re.search(r"(?s)could not fetch pyodide.*for reading only", capsys.readouterr().out)
    assert "data-live" not in (tmp_path / "index.html").read_text("utf-8")


def test_a_plain_build_fetches_nothing_and_links_lead_to_sections(edition, tmp_path, monkeypatch):
    monkeypatch.setattr(live, "prepare", lambda *_: pytest.fail("It fetched."))
    cli.site(out=tmp_path, execute=False, course=edition.root, plain=True)
    page = next(tmp_path.glob("01_*.html")).read_text("utf-8")
    assert all(part in page for part in ('"#the-end"', 'id="the-end"', '"02_next.html#a-heading"'))


def test_the_editor_is_type_checked_at_the_versions_that_pages_load():
    checked = json.loads((ROOT / "package.json").read_bytes())["devDependencies"]
    shared = checked.keys() & codemirror.PINS.keys()
    assert shared
    assert all(checked[name] == codemirror.PINS[name] for name in shared)


@pytest.mark.slow
def test_a_releases_live_book_holds_no_solution_even_over_a_full_one(tmp_path, monkeypatch):
    def answers_in_the_book(course):
        folder = build_live(course, tmp_path / "site")
        (pack,) = folder.rglob("course.pack")
        pack.write_bytes(gzip.decompress(packed := pack.read_bytes()))
        found = {Path(name).name for number, _, name in answers_in(folder) if number == 1}
        pack.write_bytes(packed)  # or the next build would take it for the user's
        return found

    full = first_chapter_alone(tmp_path / "edition")
    assert answers_in_the_book(full) == {"course.pack", FIRST_PAGE}
    monkeypatch.setattr(release, "record_targets", lambda *arguments: None)
    release.write_release(full, list(full.chapters), tmp_path / "release")
    assert answers_in_the_book(open_course(tmp_path / "release")) == set()


@pytest.mark.slow
def test_serve_moves_off_a_busy_port_and_says_so(edition, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        options = ["--course", edition.root, "--port", busy.getsockname()[1]]
        arguments = command("site", "--plain", "--no-execute", "--serve", *options)
        with subprocess.Popen(
            arguments, cwd=tmp_path, env=environment(), stdout=subprocess.PIPE, encoding="utf-8"
        ) as server:
            try:
                said = ""
                while not (url := re.search(r"http://127\.0\.0\.1:\d+/", said)):
                    assert server.poll() is None
                    said += server.stdout.readline()
                assert "cannot be used" in said
                assert b"One page" in build_opener(ProxyHandler({})).open(url[0]).read()
            finally:
                server.terminate()
