import shutil
import subprocess
import sys

import pytest

from arcade_dojo.course import out_folder
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.out_folder import RECORD, claim, single_file
from tests.kit import ROOT


def held(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def write(out, files, command="site", **options):
    with claim(out, command, **options) as folder:
        folder.replace_all(files)


def kill_while_writing(out, command):
    program = (
        "import os, pathlib, sys\n"
        "from arcade_dojo.course.out_folder import claim\n"
        "with claim(pathlib.Path(sys.argv[1]), sys.argv[2]) as folder:\n"
        "    folder.write('deep/secret.html', 'answer')\n"
        "    with folder.open('deeper/half.html') as file:\n"
        "        file.write(b'answer'), file.flush(), os._exit(9)\n"
    )
    assert subprocess.run([sys.executable, "-c", program, out, command]).returncode == 9


def test_a_second_run_replaces_its_own_files_and_keeps_the_users(tmp_path):
    write(tmp_path, {"a": b"1", "old/b": b"2", "edited": b"3"})
    (tmp_path / "mine").write_bytes(b"mine")
    (tmp_path / "edited").write_bytes(b"mine")
    write(tmp_path, {"a": b"4"})
    assert held(tmp_path) == {"a": b"4", "mine": b"mine", "edited": b"mine"}
    assert not (tmp_path / "old").exists()
    assert b"old/b" not in (tmp_path / RECORD).read_bytes()


@pytest.mark.parametrize(("name", "why"), [("a", "was changed"), ("new", "was not written")])
def test_writing_over_somebodys_file_is_refused_and_changes_nothing(tmp_path, name, why):
    write(tmp_path, {"a": b"1", "b": b"1"})
    (tmp_path / name).write_bytes(b"mine")
    before = held(tmp_path)
    with pytest.raises(DojoError, match=why):
        write(tmp_path, {"first": b"2", "a": b"2", "new": b"2"})
    assert held(tmp_path) == before


def test_a_folder_of_other_files_or_of_another_command_is_refused(tmp_path):
    (tmp_path / "mine").write_bytes(b"mine")
    with pytest.raises(DojoError, match="something else"):
        write(tmp_path, {"a": b"1"})
    write(tmp_path, {"a": b"1"}, beside_others=True)
    with pytest.raises(DojoError, match="dojo site"):
        write(tmp_path, {"a": b"2"}, "share")
    assert held(tmp_path) == {"mine": b"mine", "a": b"1"}


@pytest.mark.parametrize("command", ["site", "release"])
def test_a_killed_run_leaves_nothing_to_the_next(tmp_path, command):
    kill_while_writing(tmp_path, "site")
    write(tmp_path, {"a": b"1"}, command)
    assert {path.name for path in tmp_path.iterdir()} == {"a", RECORD}


def test_the_marks_of_a_killed_run_are_not_cleared_by_another_command(tmp_path):
    kill_while_writing(tmp_path, "grade")
    with pytest.raises(DojoError, match="dojo grade"):
        write(tmp_path, {"a": b"1"})
    assert (tmp_path / "deep/secret.html").exists()


def test_two_runs_cannot_share_a_folder_and_an_idle_one_leaves_none(tmp_path):
    with claim(tmp_path / "a/b", "grade"), pytest.raises(DojoError, match="Another dojo"):
        write(tmp_path / "a/b", {})
    assert not any(tmp_path.iterdir())


def test_a_folder_written_in_stages_takes_over_older_files_and_lets_some_be_edited(tmp_path):
    for name in ("results.json", "overrides.csv", "feedback.zip"):
        (tmp_path / name).write_bytes(b"old")
    with claim(tmp_path, "grade", earlier=lambda _: ["results.json", "overrides.csv"]) as folder:
        folder.reserve("overrides.csv", "cache")
        folder.write("results.json", "new")
        with pytest.raises(DojoError, match=r"feedback\.zip"):
            folder.write("feedback.zip", "new")
    (tmp_path / "overrides.csv").write_bytes(b"edited")
    with claim(tmp_path, "grade") as folder:
        folder.write("overrides.csv", "merged")
        folder.remove(["results.json", "overrides.csv", "feedback.zip"])
    assert held(tmp_path) == {"overrides.csv": b"merged", "feedback.zip": b"old"}


def test_a_record_cannot_name_a_file_outside_its_folder(tmp_path):
    (outside := tmp_path / "outside").write_bytes(b"mine")
    listed = [["../outside", out_folder.file_digest(outside)]]
    out_folder.FORMAT.write(tmp_path / "out" / RECORD, {"command": "site", "files": listed})
    write(tmp_path / "out", {"a": b"1"})
    assert outside.exists()


def test_a_single_file_replaces_only_the_same_commands_output(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    path = tmp_path / "term.csv"
    for content in (b"1", b"2"):
        with single_file(path, "term") as file:
            file.write(content)
    with pytest.raises(DojoError, match="left alone"):
        out_folder.require_file(path, "submit")
    path.write_bytes(b"edited")
    with pytest.raises(DojoError, match="left alone"):
        out_folder.require_file(path, "term")
    out_folder.require_file(path, "term", earlier=lambda _: True)


def test_a_page_that_886071e_shared_is_replaced_and_a_users_file_in_it_stays(tmp_path):
    shutil.unpack_archive(ROOT / "tests/released/886071e/out/share.zip", tmp_path)
    (tmp_path / "CNAME").write_bytes(b"mine")
    with pytest.raises(DojoError, match="dojo share"):
        write(tmp_path, {"index.html": b"book"})
    write(tmp_path, {"index.html": b"game"}, "share")
    assert held(tmp_path) == {"index.html": b"game", "CNAME": b"mine"}
