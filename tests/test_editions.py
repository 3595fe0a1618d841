"""The course away from its clone: an instructor's own edition, a wheel, and a git URL."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile

import pytest

from tests.kit import FIRST, ROOT, dojo, environment, first_with, need_sandbox

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("opengl")]


def run(*arguments, cwd=None):
    # A venv that borrows this one's libraries needs nbconvert's templates from it too.
    settings = environment(JUPYTER_PATH=f"{sys.prefix}/share/jupyter")
    done = subprocess.run(
        [*map(str, arguments)], cwd=cwd, env=settings, capture_output=True, check=False
    )
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
    return done.stdout.decode()


def test_a_seventh_chapter_needs_no_change_to_the_tools(tmp_path):
    edition = tmp_path / "edition"
    for folder in ("chapters", "solutions", "assets"):
        shutil.copytree(ROOT / folder, edition / folder)
    shutil.copytree(ROOT / "tests/seventh", edition, dirs_exist_ok=True)
    run(sys.executable, "-m", "arcade_dojo.course.starters", edition, 7)
    run(sys.executable, "-m", "arcade_dojo.book.notebooks", edition, 7)

    student = tmp_path / "class/sample"
    assert dojo("init", student, "--course", edition, cwd=tmp_path).returncode == 0
    exercise = student / "chapters/ch07_gravity/exercise.py"
    starter = exercise.read_text()
    exercise.write_text(starter.replace("return speed", "return speed + gravity * delta_time"))
    assert "The planet falls upwards" in dojo("check", "gravity", cwd=student).stdout
    exercise.write_text(starter.replace("return speed", "return speed - delta_time * gravity"))
    assert dojo("check", "7", cwd=student).returncode == 0

    graded = dojo("grade", "class", "--out", "marks", "--course", edition, cwd=tmp_path)
    assert "chapter 7 (ch07_gravity)" in graded.stdout
    (mark,) = json.loads((tmp_path / "marks/results.json").read_bytes())["students"]
    assert (mark["id"], mark["score"], mark["max_score"]) == ("sample", 12.5, 12.5)

    assert dojo("site", "--plain", "--course", edition, cwd=tmp_path).returncode == 0
    assert "Drop a planet" in (tmp_path / "site/index.html").read_text(encoding="utf-8")
    assert "Your turn: task 1" in (tmp_path / "site/07_gravity.html").read_text(encoding="utf-8")


def install(package, home):
    """Return the `dojo` command of a new environment, and its folder of packages."""
    if sys.platform == "win32":
        pytest.skip("written for a venv's POSIX layout")
    venv.create(home, symlinks=True)
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        home / "bin/python",
        "install",
        "--no-deps",
        "--no-compile",
        package,
    )
    # The libraries are borrowed from this environment. Its link to the clone is not.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return home / "bin/dojo", packages


def test_the_course_installs_from_a_git_url(tmp_path):
    installed, _ = install(f"git+{ROOT.as_uri()}", tmp_path / "venv")
    run(installed, "init", "mine", cwd=tmp_path)
    assert (tmp_path / "mine/notebooks" / FIRST.notebook_name).is_file()
    run(installed, "check", "1", "--solution", cwd=tmp_path / "mine")


def test_an_installed_wheel_works_with_no_clone(tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)  # by way of the sdist
    (package,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(package) as wheel:
        assert {name.split("-")[0].split("/")[0] for name in wheel.namelist()} == {"arcade_dojo"}
    installed, packages = install(package, tmp_path / "venv")

    run(installed, "init", "class/a", cwd=tmp_path)
    workspace = tmp_path / "class/a"
    run(installed, "check", "--all", "--solution", cwd=workspace)
    run(installed, "play", "6", "--seconds", "1", cwd=workspace)
    run(installed, "site", "--no-execute", "--out", tmp_path / "site", cwd=workspace)
    run(installed, "gradescope", "--out", tmp_path / "bundle.zip", cwd=workspace)
    solution = packages / "arcade_dojo/_course/solutions" / FIRST.solution.name
    assert solution.exists()
    peeking = first_with(walk=f"open({str(solution)!r})")
    (workspace / "chapters" / FIRST.name / "exercise.py").write_bytes(peeking)
    run(installed, "grade", "class", "--out", "marks", "--no-clips", cwd=tmp_path)
    results = json.loads((tmp_path / "marks/results.json").read_bytes())
    (mark,) = results["students"]
    assert mark["score"] == 85
    told = mark["chapters"][0]["tasks"][2]["messages"][1]
    need_sandbox()
    assert "PermissionError" in told
