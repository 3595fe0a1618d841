"""The committed notebooks. A student's clone may have changed them, so these are CI's to run."""

import re

import nbformat
import pytest
from nbconvert.preprocessors import ExecutePreprocessor

from arcade_dojo.book import notebooks
from arcade_dojo.book.notebook.outputs import SLIDER_TYPE
from arcade_dojo.book.stored import read
from arcade_dojo.course.starters import reference, region, starter
from tests.kit import COURSE, FIRST, first_with

pytestmark = pytest.mark.slow
FOLDER = COURSE.root / "notebooks"
TEXTS = sorted(FOLDER.glob("text/*.md"))
WITH_CODE = [text for text in TEXTS if "```python" in text.read_text("utf-8")]
every_chapter = pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda c: c.name)


# Filming is half of a notebook's time. After a rehearsal, no film has to compile the shaders.
# Figures are drawn at the size that is shown, which is a quarter of the pixels.
QUICKER_FILMS = """
lesson.checker.rehearse_film(lesson.chapter, lesson.chapter.demo)
for script in [lesson.chapter.demo, *(task.picture for task in lesson.chapter.tasks)]:
    vars(script)["fps"] = 1
import arcade_dojo.book.notebook.drawing
arcade_dojo.book.notebook.drawing.DENSITY = 1
"""


def with_quicker_films(notebook):
    for cell in notebook.cells:
        if cell.cell_type == "code" and (
            line := re.search(r"lesson = open_chapter.*", cell.source)
        ):
            before, after = cell.source[: line.end()], cell.source[line.end() :]
            cell.source = before + QUICKER_FILMS + re.sub(r"\bfps=\d+", "fps=1", after)
    return notebook


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def run_all(notebook, workspace):
    """Run it as a student's kernel would. Any error raises."""
    resources = {"metadata": {"path": workspace.root / "notebooks"}}
    ExecutePreprocessor(timeout=600).preprocess(notebook, resources)
    return "\n".join(output.get("data", {}).get("text/plain", "") for output in outputs(notebook))


@pytest.mark.parametrize("text", TEXTS, ids=lambda path: path.stem)
def test_a_notebook_is_its_text_with_outputs(text):
    path = FOLDER / f"{text.stem}.ipynb"
    stored, written = read(path), notebooks.from_text(text)
    assert [(c.id, c.source) for c in stored.cells] == [(c.id, c.source) for c in written.cells]
    assert all(cell.execution_count for cell in stored.cells if cell.cell_type == "code")
    assert [
        o for o in outputs(stored) if o.output_type == "error" or o.get("name") == "stderr"
    ] == []
    assert path.stat().st_size < 2_000_000


@every_chapter
def test_a_chapter_is_a_full_lesson(chapter):
    notebook = read(FOLDER / chapter.notebook_name)
    prose = " ".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    code = "".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    figures = [output for output in outputs(notebook) if "image/png" in output.get("data", {})]
    assert 1500 <= len(re.findall(r"[\w']+", re.sub(r"\]\([^)]*\)", "", prose))) <= 3200
    assert len(figures) >= 8 + len(chapter.tasks)
    assert all(len(figure.metadata["image/png"]["alt"]) > 25 for figure in figures)
    assert sum(SLIDER_TYPE in figure.data for figure in figures) >= 2
    assert re.findall(r'lesson\.check\(\s*"(\w+)"', code) == [task.id for task in chapter.tasks]
    assert "lesson.play()" in code


@every_chapter
def test_no_answer_stands_outside_a_fold(chapter):
    notebook = read(FOLDER / chapter.notebook_name)
    shown = [cell.source for cell in notebook.cells]
    shown += [output.get("data", {}).get("text/plain", "") for output in outputs(notebook)]
    for task in chapter.tasks:
        answer = reference(chapter).split("\n")[region(reference(chapter), task)]
        lines = {line.strip() for line in answer if not line.strip().startswith("#")}
        lines -= {line.strip() for line in task.placeholder.split("\n")}
        assert not any(all(line in text for line in lines) for text in shown), task.id


@pytest.mark.parametrize("text", WITH_CODE, ids=lambda path: path.stem)
def test_run_all_finishes_on_half_done_work_and_leaves_it_alone(opengl, workspace, text):
    chapter = COURSE.chapter(max(1, int(text.name[:2])))
    work = starter(chapter, [task.id for task in chapter.tasks[:3]]).encode()
    workspace.exercise(chapter).write_bytes(work)
    said = run_all(with_quicker_films(notebooks.from_text(text)), workspace)
    assert workspace.read_exercise(chapter) == work
    assert "The game stopped" not in said
    assert ("Task 3: passed" in said and "Task 4: todo" in said) or text.name.startswith("00")


def test_check_cells_see_each_save_with_no_restart(opengl, workspace):
    path = workspace.exercise(FIRST)
    states = [starter(FIRST).encode(), first_with(), first_with(frame_rect="1 / 0"), b"def ("]
    sources = ["from arcade_dojo.book import open_chapter\nlesson = open_chapter(1)"]
    for content in states:
        sources.append(f"open({str(path)!r}, 'wb').write({content!r})\nlesson.check('1', 'Alt')")
    sources += ["%%task frame_rect\ndef frame_rect(): pass", "%task nothing"]
    said = run_all(
        nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)]), workspace
    )
    assert re.findall(r"Task 1: (\w+)", said) == ["todo", "passed", "failed", "failed"]
    assert said.count("Your game, beside the target") == 2
    assert "exercise.py has a mistake that you must fix first" in said
