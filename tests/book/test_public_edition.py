"""`dojo site` keeps an instructor's own answers, and their files, out of harm's way."""

import re
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from arcade_dojo.book.handouts import public_edition
from arcade_dojo.book.site import build, live
from arcade_dojo.course import stock
from arcade_dojo.course.edition import Course
from arcade_dojo.course.errors import DojoError
from arcade_dojo.web.build import runtime
from tests.book.test_release import GRAVITY, contents, edit
from tests.kit import COURSE, FIRST, ROOT

ANSWER = "return speed - gravity * delta_time"


@pytest.fixture
def edition(tmp_path):
    """The stock first chapter, and one of the instructor's own whose notebook shows its answer."""
    root = tmp_path / "edition"
    shutil.copytree(ROOT / "tests/seventh", root)
    shutil.copytree(FIRST.folder, root / "chapters" / FIRST.name)
    shutil.copy(FIRST.solution, root / "solutions")
    (root / GRAVITY / "figures").mkdir()
    (root / GRAVITY / "figures/without_matplotlib.py").write_text(f"def plot():\n    {ANSWER}")
    printed = [new_output("stream", text=ANSWER)]
    gravity = [
        new_markdown_cell(f"# Gravity\n\n```py\n{ANSWER}\n```"),
        new_code_cell("lesson = open_chapter(7)\ngame = lesson.reference"),
        new_code_cell('lesson.task("fall")'),
        new_code_cell(f"def mine(speed, gravity, delta_time):\n    {ANSWER}"),
        new_code_cell("print(inspect.getsource(game.fall))", outputs=printed),
    ]
    first = [new_markdown_cell("# Sprites"), new_code_cell('lesson.task("frame_rect")')]
    for name, cells in (("07_gravity.ipynb", gravity), (FIRST.notebook_name, first)):
        nbformat.write(new_notebook(cells=cells), root / "notebooks" / name)
    return root


@pytest.fixture
def packed(monkeypatch):
    """What a live book would pack of the course, with nothing fetched or drawn."""
    files = {}

    def prepare(course, on_step):
        files.clear()
        files.update(runtime.course_files(course))

    monkeypatch.setattr(live, "prepare", prepare)
    monkeypatch.setattr(public_edition, "_draw_targets", lambda *_: [])
    return files


def publish(root, out, **options):
    return build.publish(Course(root), out, execute=False, **options)


def leaking(files):
    def words(content):
        return "".join(re.sub(r"</?span[^>]*>", "", content.decode(errors="replace")).split())

    return {name for name, content in files.items() if "gravity*delta_time" in words(content)}


def test_the_stock_course_is_listed_as_public():
    assert [chapter.name for chapter in COURSE.chapters if stock.is_private(chapter)] == [], (
        "If these solutions are your own, that is as it should be. Only if you mean to publish "
        "them as part of Arcade Dojo: python -m arcade_dojo.course.stock ."
    )


def test_own_answers_are_withheld_even_over_a_book_that_had_them(edition, packed, tmp_path):
    publish(edition, out := tmp_path / "out", with_solutions=True)
    assert {"07_gravity.html", "solutions/ch07_gravity.py"} <= leaking(contents(out) | packed)
    book = publish(edition, out)
    assert [chapter.number for chapter in book.private] == [7]
    assert leaking(contents(out) | packed) == set()
    assert {"starters/ch07_gravity.py", f"solutions/{FIRST.name}.py"} <= set(packed)
    page = (out / "07_gravity.html").read_text("utf-8")
    assert ('data-task="fall"' in page, "Hint 2" in page, "Hint 3" in page) == (True, True, False)
    assert "A solution" in next(out.glob("01_*.html")).read_text("utf-8")


def test_a_stock_task_with_a_new_answer_is_private_but_not_one_with_a_new_comment(edition):
    solution = edition / "solutions" / FIRST.solution.name
    edit(solution, "# BEGIN SOLUTION\n", "# BEGIN SOLUTION\n# A note.\n")
    assert not stock.is_private(Course(edition).chapter(1))
    edit(solution, "left + frame * width", "frame * width + left")
    assert [task.id for task in stock.private_tasks(Course(edition).chapter(1))] == ["frame_rect"]


def test_a_clone_edited_in_place_lends_no_private_answer(edition, monkeypatch):
    edit(
        edition / "solutions" / FIRST.solution.name, "left + frame * width", "frame * width + left"
    )
    monkeypatch.setattr(public_edition, "installed_course", lambda: Course(edition))
    chapter = Course(edition).chapter(1)
    lent = public_edition._public_solution(chapter, stock.private_tasks(chapter))
    assert (b"frame * width + left" in lent, lent.count(b"# TODO")) == (False, 1)


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        (f"{GRAVITY}/test_exercise.py", "", f"def f():\n    {ANSWER}", "test_exercise.py holds"),
        ("notebooks/07_gravity.ipynb", "# Gravity", f"Type {ANSWER}", "07_gravity.ipynb holds"),
        ("solutions/ch07_gravity.py", "", "# BEGIN SOLUTION\nX = 1\n# END SOLUTION", "no task"),
    ],
)
def test_an_answer_that_cannot_be_removed_stops_it(edition, packed, tmp_path, name, old, new, said):
    edit(edition / name, old, new)
    with pytest.raises(DojoError, match=said):
        publish(edition, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_users_files_in_the_folder_are_kept_or_refused(edition, tmp_path):
    theirs = {"01_syllabus.html": b"Arcade Dojo", "figures/02_diagram.png": b"mine"}
    (tmp_path / "out/figures").mkdir(parents=True)
    for name, content in {**theirs, "book.js": b"mine"}.items():
        (tmp_path / "out" / name).write_bytes(content)
    with pytest.raises(DojoError, match=r"book\.js was not written"):
        publish(edition, tmp_path / "out", plain=True)
    (tmp_path / "out/book.js").unlink()
    for _ in range(2):
        publish(edition, tmp_path / "out", plain=True)
    assert theirs.items() <= contents(tmp_path / "out").items()


def test_a_book_by_886071e_is_replaced_and_a_users_files_in_it_stay(edition, tmp_path):
    shutil.unpack_archive(ROOT / "tests/released/886071e/out/site.zip", out := tmp_path / "out")
    assert leaking(contents(out))
    theirs = ["01_syllabus.html", "figures/02_diagram.png"]
    for name in theirs:
        (out / name).write_text("Arcade Dojo")
    shutil.copy(out / "07_gravity.html", out / "07_copy.html")
    with pytest.raises(DojoError, match=r"07_copy\.html was not written"):
        publish(edition, out, plain=True)
    (out / "07_copy.html").unlink()
    publish(edition, out, plain=True)
    assert leaking(contents(out)) == set()
    assert [name for name in contents(out) if "figures/" in name or "syll" in name] in (
        theirs,
        theirs[::-1],
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lent", "said"), [("stock", ""), ("stand-ins", "lacks"), ("nothing", "left out")]
)
def test_the_shooter_runs_on_stock_answers_or_is_left_out(
    opengl, packed, tmp_path, monkeypatch, lent, said
):
    root = tmp_path / "edition"
    for name in ("chapters", "solutions", "assets"):
        shutil.copytree(ROOT / name, root / name)
    (root / "notebooks").mkdir()
    for name in (FIRST.notebook_name, "06_shooter.ipynb"):
        notebook = new_notebook(cells=[new_markdown_cell("# A page")])
        nbformat.write(notebook, root / "notebooks" / name)
    for path in root.glob("solutions/ch03*.py"):
        path.write_text(
            re.sub(r"( +)# END SOLUTION", r"\1a_secret = 1\n\g<0>", path.read_text("utf-8")),
            "utf-8",
        )
    if lent != "stock":
        monkeypatch.setattr(public_edition, "installed_course", lambda: Course(root))
    if lent == "nothing":
        monkeypatch.setattr(public_edition, "_public_solution", lambda *_: b"")
    book = publish(root, tmp_path / "out")
    assert b"a_secret" not in b"".join(packed.values())
    assert (tmp_path / "out/06_shooter.html").exists() == (lent != "nothing")
    assert [said in note for note in book.notes] == [True] * bool(said)
