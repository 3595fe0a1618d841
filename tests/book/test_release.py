"""`dojo release`, and a student's term in what it writes."""

import html
import json
import re
import shutil
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from PIL import Image, ImageChops

from arcade_dojo.book.handouts import release as releasing
from arcade_dojo.book.site import build
from arcade_dojo.book.stored import read
from arcade_dojo.course.edition import Course, open_course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.scaffold import fill_workspace
from arcade_dojo.course.starters import reference, region, starter, with_answers
from arcade_dojo.course.workspace import find_workspace
from arcade_dojo.workers.checker import Checker
from tests.book.test_notebooks import outputs, run_all
from tests.kit import COURSE, FIRST, ROOT, dojo

slow = pytest.mark.slow
GRAVITY = "chapters/ch07_gravity"
HIDDEN = "import pytest\n\n@pytest.mark.task('fall')\ndef test_a_secret(exercise): pass\n"
BOUNCE = '''def bounce(speed: float) -> float:
    """Task 2: return the speed after a bounce."""
    # BEGIN SOLUTION
    return abs(speed) * 0.75 + 0.25 * abs(speed)
    # END SOLUTION


class GameView'''
BOUNCE_TASK = '\n[[tasks]]\nid = "bounce"\ntitle = "Bounce"\npoints = 5\nhints = []\n'
BOUNCE_CHECK = (
    '\n@pytest.mark.task("bounce")\ndef test_up(exercise): assert exercise.bounce(-4) == 4\n'
)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new) if old else text + new, encoding="utf-8")


def answers_in(folder):
    """Search every file, as a student might, for all the lines of each solution's region."""
    texts = {}
    for name, content in contents(folder).items():
        if not name.endswith((".png", ".wav")):
            text = content.decode(errors="replace").replace("\\n", "").replace('\\"', '"')
            untagged = re.sub(r"</?(span|code|pre|div|p)\b[^>]*>", "", text)
            texts[name] = "".join(html.unescape(untagged).split())
    found = set()
    for chapter in COURSE.chapters:
        solution = reference(chapter)
        for task in chapter.tasks:
            lines = solution.split("\n")[region(solution, task)]
            code = ["".join(re.sub(r"\s#.*", "", line).split()) for line in lines]
            found |= {
                (chapter.number, task.id, n) for n, t in texts.items() if all(c in t for c in code)
            }
    return found


@pytest.fixture
def edition(tmp_path):
    """One small chapter with no notebook, and a hidden check."""
    root = tmp_path / "edition"
    shutil.copytree(ROOT / "tests/seventh", root, ignore=shutil.ignore_patterns("notebooks"))
    (root / "assets").mkdir()
    shutil.copy(ROOT / "assets/planet.png", root / "assets")
    (root / GRAVITY / "test_hidden.py").write_text(HIDDEN)
    return root


@pytest.fixture
def release(monkeypatch):
    """Release without drawing the targets, which is most of the work."""
    monkeypatch.setattr(releasing, "record_targets", lambda *arguments: None)

    def release(root, out, *numbers, **options):
        course = Course(root)
        return releasing.write_release(course, [*map(course.chapter, numbers)], out, **options)

    return release


def test_the_instructors_own_files_stay_behind(edition, release, tmp_path):
    (edition / GRAVITY / "given").mkdir()
    for name in (
        "solutions/probes/ch07_gravity.py",
        f"{GRAVITY}/notes.md",
        f"{GRAVITY}/figures.py",
    ):
        (edition / name).parent.mkdir(exist_ok=True)
        (edition / name).write_text("a_secret")
    (edition / GRAVITY / "exercise.py").write_text("a_secret")
    edit(edition / GRAVITY / "chapter.toml", "", "# a_secret\n")
    release(edition, tmp_path / "out")
    everything = b"".join(contents(tmp_path / "out").values())
    assert b"a_secret" not in everything
    assert b"speed - gravity * delta_time" not in everything
    assert str(tmp_path).encode() not in everything
    assert open_course(tmp_path / "out").edition == Course(edition).edition


def test_hints_can_be_left_out_and_a_whole_answer_always_is(edition, release, tmp_path):
    hint = "Subtract `gravity * delta_time`."
    edit(edition / GRAVITY / "chapter.toml", hint, "return speed-gravity*delta_time")
    assert "whole answer" in release(edition, tmp_path / "out").notes[0]
    assert len(open_course(tmp_path / "out").chapter(7).task(1).hints) == 2
    assert release(edition, tmp_path / "out", hints=False).notes == []
    assert b"half a second" not in b"".join(contents(tmp_path / "out").values())
    assert "no hints for task 1" in dojo("hint", cwd=tmp_path / "out").stdout


def test_hints_that_show_code_stay_behind_unless_asked_for(edition, release, tmp_path):
    made = release(edition, out := tmp_path / "out")
    assert made.hints_with_code == 1
    assert b"gravity * delta_time" not in b"".join(contents(out).values())
    assert len(open_course(out).chapter(7).task(1).hints) == 2
    release(edition, out, all_hints=True)
    assert len(open_course(out).chapter(7).task(1).hints) == 3


def test_a_helper_that_only_the_solution_uses_stops_it(edition, release, tmp_path):
    solution = edition / "solutions/ch07_gravity.py"
    edit(solution, "return speed - gravity * delta_time", "return _fold(speed, delta_time)")
    edit(solution, "", "def _fold(a, b):\n    return _step(a, b)\n")
    edit(solution, "", "def _step(a, b):\n    return _fold(a - 1, b - 1) if b > 1 else a\n")
    with pytest.raises(DojoError, match=r"only the solution to task 1 \(fall\) uses `_fold`"):
        release(edition, tmp_path / "out")
    edit(solution, "Task 1:", "Task 1, with the help of `_fold`:")
    assert release(edition, tmp_path / "out").notes == []


def test_a_release_by_886071e_is_replaced_unless_it_was_worked_in(edition, release, tmp_path):
    for name in ("out", "begun"):
        shutil.unpack_archive(ROOT / "tests/released/886071e/out/release.zip", tmp_path / name)
    release(edition, tmp_path / "out")
    assert b"gravity * delta_time" not in b"".join(contents(tmp_path / "out").values())
    edit(tmp_path / "begun" / GRAVITY / "exercise.py", "", "# mine")
    with pytest.raises(DojoError, match="somebody's work"):
        release(edition, tmp_path / "begun")


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        (
            f"{GRAVITY}/test_exercise.py",
            "def f():\n  return speed - gravity * delta_time",
            "task 1",
        ),
        ("solutions/ch07_gravity.py", "# BEGIN SOLUTION\nX = 1\n# END SOLUTION\n", "no task"),
    ],
)
def test_a_file_with_an_answer_goes_out_only_when_asked(
    edition, release, tmp_path, name, text, said
):
    edit(edition / name, "", text)
    with pytest.raises(DojoError, match=said):
        release(edition, tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["edition"]
    assert said in release(edition, tmp_path / "out", give_away=True).notes[0]


def test_the_shooter_says_what_it_would_give_away(release, tmp_path):
    count = sum(len(chapter.tasks) for chapter in COURSE.chapters[:5])
    with pytest.raises(DojoError, match=f"chapters 1, 2, 3, 4 and 5 solved.* {count} answers"):
        release(ROOT, tmp_path / "out", 6)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", [f"{GRAVITY}/exercise.py", "mine.txt", ".dojo/backups/a/b.py"])
def test_a_folder_with_work_in_it_is_not_harmed(edition, release, tmp_path, name):
    release(edition, out := tmp_path / "out")
    (out / name).parent.mkdir(parents=True, exist_ok=True)
    (out / name).write_text("mine")
    before = contents(out)
    with pytest.raises(DojoError, match="somebody's work"):
        release(edition, out)
    assert contents(out) == before


@pytest.mark.parametrize("name", ["", "edition", "edition/assets/new", "edition/assets/planet.png"])
def test_nor_is_any_other_folder(edition, release, tmp_path, name):
    before = contents(tmp_path)
    with pytest.raises(DojoError, match="--out"):
        release(edition, tmp_path / name)
    assert contents(tmp_path) == before


def test_releasing_again_leaves_nothing_of_the_last_time_but_git(edition, release, tmp_path):
    (edition / "assets/old.txt").write_text("old")
    release(edition, out := tmp_path / "out")
    (edition / "assets/old.txt").unlink()
    (out / ".git").mkdir()
    (out / ".git/HEAD").write_text("ref")
    (out / ".dojo/progress.json").write_text("{}")
    release(edition, out)
    assert [n for n in contents(out) if re.search("old|HEAD|progress", n)] == [".git/HEAD"]


@pytest.mark.parametrize("lost", [".dojo", ".dojo/course", ".dojo/course/starters"])
def test_a_damaged_release_never_falls_back_on_the_installed_course(
    edition, release, tmp_path, lost
):
    release(edition, out := tmp_path / "out")
    shutil.copytree(out, mine := tmp_path / "mine")
    shutil.rmtree(mine / lost)
    for find in (find_workspace, open_course):
        with pytest.raises(DojoError, match="dojo update --course"):
            find(mine)
    fill_workspace(mine, open_course(out), update=True)
    assert find_workspace(mine).course.root == mine / ".dojo/course"


def test_releases_add_up_in_any_order(edition, release, tmp_path):
    shutil.copytree(edition / GRAVITY, edition / "chapters/ch08_again")
    shutil.copy(edition / "solutions/ch07_gravity.py", edition / "solutions/ch08_again.py")
    release(edition, tmp_path / "first", 7)
    release(edition, tmp_path / "second", 8)
    edit(edition / GRAVITY / "chapter.toml", "12.5", "20")
    release(edition, tmp_path / "third", 7)
    for name in ("second", "third", "first"):
        changes = fill_workspace(tmp_path / "mine", open_course(tmp_path / name), update=True)
    assert [chapter.number for chapter in changes.already_later] == [7]
    chapters = find_workspace(tmp_path / "mine").course.chapters
    assert [chapter.task(1).points for chapter in chapters] == [20, 12.5]


def test_a_task_that_its_lesson_never_shows_is_pointed_out(edition, release, tmp_path):
    def notes_with(line):
        cell = nbformat.v4.new_code_cell(f"lesson = open_chapter(7)\n{line}", execution_count=1)
        nbformat.write(new_notebook(cells=[cell]), edition / "notebooks/07_gravity.ipynb")
        return [note for note in release(edition, tmp_path / "out").notes if "never shows" in note]

    (edition / "notebooks").mkdir()
    assert 'Add lesson.task("fall")' in notes_with("")[0]
    assert notes_with("lesson.task('fall')") == notes_with("lesson.task(1)") == []


def test_an_update_keeps_the_drafts_in_a_notebook_that_it_does_not_change(
    edition, release, tmp_path
):
    (edition / "notebooks").mkdir()
    lesson = new_notebook(cells=[new_markdown_cell("# Gravity")])
    nbformat.write(lesson, edition / "notebooks/07_gravity.ipynb")
    release(edition, out := tmp_path / "out")
    shutil.copytree(out, mine := tmp_path / "mine")
    edit(mine / "notebooks/07_gravity.ipynb", "# Gravity", "# My notes")
    release(edition, out)
    assert fill_workspace(mine, open_course(out), update=True).updated == []
    assert read(mine / "notebooks/07_gravity.ipynb").cells[0].source == "# My notes"


@slow
def test_no_answer_is_in_any_file_or_page_and_every_notebook_runs(opengl, release, tmp_path):
    made = release(ROOT, out := tmp_path / "out")
    assert [chapter.number for chapter in made.chapters] == [1, 2, 3, 4, 5, 7, 8]
    build.publish(open_course(out), tmp_path / "site", plain=True)
    assert answers_in(tmp_path) == set()
    assert not [name for name in contents(out) if re.search("figures|hidden|solutions", name)]
    # The search does find them where they are.
    assert len({found[:2] for found in answers_in(ROOT / "notebooks")}) >= 50

    for path in sorted(out.glob("notebooks/*.ipynb")):
        notebook = read(path)
        notebook.cells = [cell for cell in notebook.cells if "lesson.check" not in cell.source]
        figures = sum("image/png" in output.get("data", {}) for output in outputs(notebook))
        assert "Your copy of the course" not in run_all(notebook, find_workspace(out))
        assert sum("image/png" in str(output) for output in outputs(notebook)) == figures


@slow
def test_the_shooter_takes_the_earlier_solutions_and_not_its_own(opengl, release, tmp_path):
    release(ROOT, out := tmp_path / "out", 6, give_away=True)
    assert {found[0] for found in answers_in(out)} == {1, 2, 3, 4, 5}
    assert dojo("play", "6", "--record", "a.png", "--seconds", "0.2", cwd=out).returncode == 0


@slow
def test_targets_are_those_that_the_solution_would_draw(checker, tmp_path):
    assert dojo("release", "--chapter", "1", "--out", "out", cwd=tmp_path).returncode == 0
    workspace = find_workspace((tmp_path / "out").rename(tmp_path / "elsewhere"))
    chapter = workspace.course.chapter(1)
    wrong = with_answers(FIRST, {"draw_cast": "for each in cast: each.draw_shadow()"}).encode()
    workspace.exercise(chapter).write_bytes(wrong)
    with Checker(workspace.course, timeout=60) as released:
        result = released.check_workspace(workspace, chapter)
    assert result.score == checker.check(FIRST, wrong, tmp_path / "pictures").score
    (ours,), (theirs,) = workspace.private.glob("pictures/*"), tmp_path.glob("pictures/*")
    with Image.open(ours) as one, Image.open(theirs) as other:
        assert (one.size, ImageChops.difference(one, other).getbbox()) == (other.size, None)

    notebook = read(workspace.root / "notebooks" / chapter.notebook_name)
    kept = ("open_chapter", 'check("draw_cast"')
    notebook.cells = [c for c in notebook.cells if any(each in c.source for each in kept)]
    assert "Your game, beside the target" in run_all(notebook, workspace)


@slow
def test_a_student_keeps_their_work_through_a_corrected_release(opengl, edition, tmp_path):
    def publish():
        done = dojo("release", "--course", edition, "--out", "out", cwd=tmp_path)
        assert "Released chapter 7" in done.stdout, done.stderr

    publish()
    assert dojo("init", "mine", "--course", "out", cwd=tmp_path).returncode == 0
    mine, exercise = tmp_path / "mine", tmp_path / "mine" / GRAVITY / "exercise.py"
    assert "Gravity takes" in dojo("hint", cwd=mine).stdout
    edit(exercise, "return speed", "return speed - delta_time * gravity")
    assert dojo("check", cwd=mine).returncode == 0
    for command in ("check", "play"):
        refused = dojo(command, "--solution", cwd=mine)
        assert (refused.returncode, "handed out without" in refused.stderr) == (2, True)

    edit(edition / "solutions/ch07_gravity.py", "class GameView", BOUNCE)
    edit(edition / GRAVITY / "chapter.toml", "", BOUNCE_TASK + 'placeholder = "return speed"\n')
    edit(edition / GRAVITY / "test_exercise.py", "", BOUNCE_CHECK)
    publish()
    assert "has a new task" in dojo("update", "--course", "../out", cwd=mine).stdout
    new_starter = starter(Course(edition).chapter(7))
    for folder in (edition, tmp_path / "out"):
        shutil.rmtree(folder)

    assert "Hint 2 of 2" in dojo("hint", "7", "1", cwd=mine).stdout
    (chapter,) = json.loads(dojo("check", "--json", cwd=mine).stdout)["chapters"]
    assert [task["status"] for task in chapter["tasks"]] == ["passed", "todo"]
    assert dojo("submit", cwd=mine).returncode == 0
    with zipfile.ZipFile(mine / "dojo-submission.zip") as handed_in:
        assert handed_in.read(f"{GRAVITY}/exercise.py") == exercise.read_bytes()
    graded = dojo("grade", "dojo-submission.zip", "--out", "../marks", "--no-clips", cwd=mine)
    assert (graded.returncode, "Grade with your edition" in " ".join(graded.stdout.split())) == (
        0,
        True,
    )
    assert dojo("reset", "7", cwd=mine).returncode == 0
    assert exercise.read_text(encoding="utf-8") == new_starter
