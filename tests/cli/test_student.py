import json
import queue
import subprocess
import sys
import threading

import pytest
from PIL import Image

from arcade_dojo import cli
from arcade_dojo.course.starters import starter
from tests.kit import COURSE, FIRST, command, dojo, environment, first_with

LEGACY = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.mark.slow
def test_a_first_sitting_on_an_awkward_machine(opengl, tmp_path):
    root = tmp_path / "私の dojo"
    assert dojo("init", root, cwd=tmp_path, **LEGACY).returncode == 0
    folder = root / "chapters" / FIRST.name
    work = starter(FIRST, ["frame_rect"]) + "# 道場\n"
    (folder / "exercise.py").write_bytes(b"\xef\xbb\xbf" + work.replace("\n", "\r\n").encode())
    for stray in ("exercise copy.py", "arcade.py", "random.py"):
        (folder / stray).write_text("raise SystemExit('shadowed')")

    def run(*arguments):
        # Not from the chapter's folder, where `python -m` itself would import that random.py.
        done = dojo(*arguments, cwd=root / "assets", **LEGACY)
        assert "Traceback" not in done.stderr
        return done

    checked = run("check")
    assert checked.returncode == 1
    assert "+ 1  Cut a frame" in checked.stdout
    assert all(name in checked.stdout for name in ("exercise copy.py", "arcade.py", "random.py"))
    assert "task 2: Advance the animation" in run().stdout
    assert "Hint 1 of 3" in run("hint").stdout
    assert "Hint 2 of 3" in run("hint", "advance_frame").stdout
    assert run("doctor").returncode == 1
    assert run("play", "--seconds", "2").returncode == 0
    with Image.open(root / ".dojo/clips" / f"{FIRST.name}.png") as clip:
        assert clip.size == (640, 480)
    assert "15 of 100" in run("submit").stdout
    assert "exercise-20" in run("reset", "1").stdout
    (backup,) = root.glob(".dojo/backups/*/*.py")
    assert backup.read_text(encoding="utf-8-sig") == work
    assert (folder / "exercise.py").read_text(encoding="utf-8") == starter(FIRST)


def test_init_leaves_a_course_folder_as_it_is(workspace):
    (workspace.root / "solutions").mkdir()
    (workspace.root / "pytest.ini").unlink()
    assert dojo("init", ".", cwd=workspace.root).returncode == 0
    assert not (workspace.root / "pytest.ini").exists()


def test_json_is_all_that_is_printed(opengl, workspace):
    workspace.exercise(FIRST).write_bytes(first_with(walk="print('hello')"))
    done = dojo("check", "1", "--json", cwd=workspace.root)
    record = json.loads(done.stdout)
    (chapter,) = record["chapters"]
    expected = {"chapter": FIRST.name, "score": 85, "max_score": 100, "bonus": 10, "complete": True}
    assert (done.returncode, record["format"]) == (1, 1)
    assert expected.items() <= chapter.items()
    task = {"id": "frame_rect", "optional": False, "status": "passed", "score": 15, "messages": []}
    assert task.items() <= chapter["tasks"][0].items()


@pytest.mark.slow
def test_every_solution_passes_from_any_folder(opengl, tmp_path):
    done = dojo("check", "--all", "--solution", cwd=tmp_path)
    assert (done.returncode, done.stdout.count("100 of 100")) == (0, len(COURSE.chapters))


@pytest.mark.slow
def test_play_and_check_use_the_same_words(opengl, workspace):
    workspace.exercise(FIRST).write_bytes(first_with(frame_rect="arcade.Camera()"))
    played = dojo("play", "1", cwd=workspace.root)
    checked = json.loads(dojo("check", "1", "--json", cwd=workspace.root).stdout)
    assert played.returncode == 1
    assert all(
        message in played.stderr for message in checked["chapters"][0]["tasks"][0]["messages"][1:]
    )


@pytest.mark.parametrize(
    "arguments",
    [
        "check 99",
        "check --file nothing.py",
        "check --solution --file x",
        "check 1 --all",
        "hint 1 99",
        "play --seconds 0",
        "play --seconds nan",
        "play --record clip.gif",
        "init pytest.ini",
        "init new --course .",
        "grade nothing.zip --out marks",
        "grade pytest.ini --out marks",
        "grade assets --out marks",
        "grade . --out .",
        "grade . --out marks --late-penalty 101",
        "submit --out chapters/ch01_sprite_animation/exercise.py",
    ],
)
def test_a_wrong_call_gets_a_sentence_and_status_2(workspace, arguments, monkeypatch, capsys):
    monkeypatch.chdir(workspace.root)
    monkeypatch.setattr(sys, "argv", ["dojo", *arguments.split()])
    with pytest.raises(SystemExit) as ended:
        cli.main()
    assert (ended.value.code, len(capsys.readouterr().err.splitlines())) == (2, 1)


@pytest.mark.parametrize("arguments", [[], ["hint"]])
def test_the_quick_commands_do_not_import_arcade(workspace, arguments):
    done = dojo(*arguments, cwd=workspace.root, PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"arcade", "pyglet", "pytest", "PIL"}


def test_watch_follows_an_editor_that_saves_by_renaming(opengl, workspace):
    path, lines = workspace.exercise(FIRST), queue.Queue()
    arguments = command("check", "1", "--watch", "--json")
    with subprocess.Popen(
        arguments, cwd=workspace.root, env=environment(), stdout=subprocess.PIPE
    ) as watcher:
        threading.Thread(target=lambda: [*map(lines.put, watcher.stdout)], daemon=True).start()
        try:
            scores = []
            for content in (None, first_with(), b"def (", first_with(walk="pass")):
                if content:
                    path.with_suffix(".tmp").write_bytes(content)
                    path.with_suffix(".tmp").replace(path)
                scores.append(json.loads(lines.get(timeout=120))["chapters"][0]["score"])
        finally:
            watcher.terminate()
    assert scores == [0, 100, 0, 85]


@pytest.mark.slow
@pytest.mark.platform
def test_plain_pytest_runs_a_workspaces_chapters(opengl, workspace):
    for chapter in COURSE.chapters:
        workspace.exercise(chapter).write_bytes(chapter.solution.read_bytes())
    workspace.exercise(FIRST).write_bytes(first_with(frame_rect="return left, top, width, height"))
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"],
        cwd=workspace.root,
        env=environment(),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.stdout.splitlines()[-1].startswith("2 failed, ")
    assert "error" not in done.stdout.splitlines()[-1]
    assert "Task 1: Cut a frame from the sheet\nframe_rect(0, 0, 40, 40, " in done.stdout
