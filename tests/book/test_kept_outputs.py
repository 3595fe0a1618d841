"""A notebook whose words have changed is rebuilt without being run."""

import nbformat
import pytest
from nbformat.v4 import new_output

from arcade_dojo.book import notebooks, stored
from arcade_dojo.course.errors import DojoError
from tests.kit import COURSE

TEXT = """# Old title

```python
lesson = open_chapter(1)
print(1 + 1)
```

```python
lesson.task("walk")
```

```python
lesson.check("walk", "Old alt")
```
"""


@pytest.fixture
def text(tmp_path):
    path = tmp_path / "text" / "01_lesson.md"
    path.parent.mkdir()
    path.write_text(TEXT, encoding="utf-8")
    notebook = notebooks.from_text(path)
    outputs = [
        new_output("stream", text="2\n"),
        new_output("display_data", {"text/html": '<p class="dojo-title">Your turn: old card'}),
        new_output(
            "display_data",
            {"image/png": "AAAA", "text/plain": "Old alt"},
            metadata={"image/png": {"alt": "Old alt"}},
        ),
    ]
    for count, (cell, output) in enumerate(zip(notebook.cells[1:], outputs, strict=True), 1):
        cell.outputs, cell.execution_count = [output], count
    nbformat.write(notebook, tmp_path / "01_lesson.ipynb")
    return path


def test_new_words_keep_the_outputs_and_renew_cards_and_alt_texts(text):
    text.write_text(TEXT.replace("Old", "New").replace("+ 1)", "+ 1)  # two"), encoding="utf-8")
    notebook = stored.read(notebooks.rebuild(COURSE, text, run=False))
    printed, card, picture = (cell.outputs[0] for cell in notebook.cells[1:])
    assert notebooks.has_same_cells(notebook, notebooks.from_text(text))
    assert stored.is_published(notebook)
    assert printed.text == "2\n"
    assert "return the new x and y" in card.data["text/plain"].lower()
    assert picture.data == {"image/png": "AAAA", "text/plain": "New alt"}
    assert picture.metadata["image/png"]["alt"] == "New alt"


@pytest.mark.parametrize(
    "changed",
    [
        TEXT.replace("1 + 1", "1 + 2"),
        TEXT.replace('check("walk"', 'check("touches"'),
        TEXT + "\n```python\nprint(3)\n```\n",
        TEXT.rpartition("```python")[0],
    ],
    ids=["edited", "another task", "added", "removed"],
)
def test_changed_code_is_refused_and_the_notebook_is_left_alone(text, changed):
    path = text.parents[1] / "01_lesson.ipynb"
    before = path.read_bytes()
    text.write_text(changed, encoding="utf-8")
    with pytest.raises(DojoError, match="has changed at this cell"):
        notebooks.rebuild(COURSE, text, run=False)
    assert path.read_bytes() == before


def test_a_notebook_that_was_never_built_has_nothing_to_keep(text):
    (text.parents[1] / "01_lesson.ipynb").unlink()
    with pytest.raises(DojoError, match="no outputs from an earlier build"):
        notebooks.rebuild(COURSE, text, run=False)


def test_notebooks_are_chosen_by_number_or_by_name():
    chosen = notebooks.chosen_texts(COURSE, ["Primer", "1", "01"])
    assert [path.stem for path in chosen] == ["00_your_python_primer", "01_sprite_animation"]
    with pytest.raises(DojoError, match="primmer"):
        notebooks.chosen_texts(COURSE, ["primmer"])


def test_a_rubric_is_renewed(text):
    text.write_text('```python\nopen_chapter(6)\n```\n\n```python\nlesson.rubric("bomb")\n```\n')
    notebook = notebooks.from_text(text)
    for cell in notebook.cells:
        cell.execution_count = 1
    nbformat.write(notebook, text.parents[1] / "01_lesson.ipynb")
    (table,) = stored.read(notebooks.rebuild(COURSE, text, run=False)).cells[1].outputs
    (bomb,) = (each for each in COURSE.chapter(6).projects if each.id == "bomb")
    assert all(row.text in table.data["text/html"] for row in bomb.rubric)
