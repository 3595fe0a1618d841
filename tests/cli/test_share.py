"""`dojo share`, with a stand-in for the parts that would be fetched."""

import io
import zipfile

import pytest
import typer

from arcade_dojo.checking.advice.explain import Explanation
from arcade_dojo.checking.trial import Trial
from arcade_dojo.cli.share import share
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.out_folder import RECORD
from arcade_dojo.course.work import unpack
from arcade_dojo.web.build import runtime
from arcade_dojo.workers import games
from arcade_dojo.workers.trial import tried
from tests.cli.test_new import run_alone
from tests.kit import COURSE


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "player_for", lambda *_: {"shared.js": b""})
    monkeypatch.setattr(games, "tried", lambda game, **_: (game, Trial()))
    monkeypatch.chdir(tmp_path)
    unpack({"main.py": b"import tkinter", "art/a.png": b"a"}, tmp_path / "pong")
    return tmp_path / "pong"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_it_lists_warns_and_zips_just_the_page(tmp_path, capsys):
    share("pong", tmp_path / "out", title="</title><b>$x", controls="<i>")
    said = capsys.readouterr().out
    assert "art/a.png" in said
    assert said.index("main.py, line 1, `tkinter`") < said.index("may not work")
    assert "is ready" not in said
    written = contents(tmp_path / "out")
    assert b"<b>$x" not in written["index.html"]
    assert b"<h1>&lt;/title&gt;&lt;b&gt;$x</h1>" in written["index.html"]
    del written[RECORD]
    with zipfile.ZipFile(io.BytesIO(written.pop("title-b-x-page.zip"))) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == written


def test_sharing_again_inside_the_game_replaces_its_own_files_and_no_others(game, tmp_path):
    share("pong", game / "out", title="Old")
    (game / "out/CNAME").write_bytes(b"mine")
    (game / "art/a.png").rename(game / "b.png")
    share("pong", game / "out")
    assert not (game / "out/source/art").exists()
    share("pong", tmp_path / "fresh")
    assert contents(game / "out") == contents(tmp_path / "fresh") | {"CNAME": b"mine"}
    assert sorted(contents(game / "out/source")) == ["b.png", "main.py"]


@pytest.mark.parametrize("out", ["pong", ".", "pong/main.py", "edited"])
def test_an_out_that_holds_someones_work_is_not_harmed(tmp_path, out):
    share("pong", tmp_path / "edited")
    (tmp_path / "edited/source/main.py").write_bytes(b"an hour's work")
    before = contents(tmp_path)
    with pytest.raises(DojoError, match=r"holds something else|is a file|main\.py was changed"):
        share("pong", tmp_path / out)
    assert contents(tmp_path) == before


def test_a_record_cannot_have_files_outside_the_folder_deleted(game, tmp_path):
    share("pong", tmp_path / "out")
    record = tmp_path / "out" / RECORD
    text = record.read_text("utf-8").replace("source/main.py", "../pong/main.py")
    record.write_text(text, "utf-8")
    share("pong", tmp_path / "out")
    assert (game / "main.py").exists()


def test_a_game_that_stops_in_its_trial_gets_no_page_unless_its_maker_insists(
    tmp_path, monkeypatch, capsys
):
    stopped = Trial(stopped=Explanation(("main.py, line 9:  1 / 0",), 9, file="main.py"))
    monkeypatch.setattr(games, "tried", lambda game, **_: (game, stopped))
    with pytest.raises(typer.Exit) as stop:
        share("pong", tmp_path / "out")
    assert (stop.value.exit_code, (tmp_path / "out").exists()) == (1, False)
    share("pong", tmp_path / "out", anyway=True)
    assert (tmp_path / "out/index.html").exists()
    said = capsys.readouterr().out
    assert (said.count("main.py, line 9"), "is ready" in said) == (2, False)


def test_what_is_left_out_is_named_and_can_be_added(game, tmp_path, capsys):
    unpack({"main.py": b"", "secrets.json": b"{}", "credits.txt": b""}, game)
    share("pong", tmp_path / "out", also=[game / "credits.txt"])
    assert sorted(contents(tmp_path / "out/source")) == ["art/a.png", "credits.txt", "main.py"]
    said = capsys.readouterr().out
    assert said.index("Left out") < said.index("secrets.json") < said.index("is ready")


@pytest.mark.parametrize("name", ["pnog", "pong/mian.py"])
def test_a_mistyped_name_is_said_to_be_missing(name):
    with pytest.raises(DojoError, match="There is no file or folder at"):
        share(name)


@pytest.mark.slow
def test_a_chapters_source_needs_only_arcade(workspace, monkeypatch, opengl, capsys):
    exercise = workspace.exercise(COURSE.chapter(7))
    exercise.write_bytes(COURSE.chapter(7).solution.read_bytes())
    monkeypatch.chdir(workspace.root)
    monkeypatch.setattr(games, "tried", tried)
    share("7", workspace.root / "a")
    share(str(exercise), workspace.root / "b")
    assert capsys.readouterr().out.count("Your page is ready") == 2
    assert contents(workspace.root / "a") == contents(workspace.root / "b")
    run_alone(workspace.root / "a/source")
    with pytest.raises(DojoError, match="outside `chapters`"):
        share("7", exercise.with_name("page"))
