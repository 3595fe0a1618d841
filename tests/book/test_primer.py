"""The primer's self-checks can fail and can pass, and every link to it finds its section."""

import contextlib
import io
import re
import traceback

import pytest

from arcade_dojo.book import cells, notebooks, stored
from arcade_dojo.book.site import pages
from tests.kit import COURSE

NAME = "00_your_python_primer"
TEXTS = COURSE.root / "notebooks" / "text"
PRIMER = notebooks.from_text(TEXTS / f"{NAME}.md")
ERRORS = (TEXTS / f"{NAME}.md").read_text("utf-8").partition("## Reading an error")[2]


def printed(code, names):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(code, names)
    return output.getvalue()


def test_it_comes_after_the_welcome():
    assert [path.stem for path in COURSE.notebooks[:2]] == ["00_welcome", NAME]


def test_each_self_check_fails_as_given_and_passes_with_its_answer():
    names, tried = {"__name__": "__main__"}, 0
    for cell, following in zip(PRIMER.cells, PRIMER.cells[1:], strict=False):
        if cell.cell_type != "code" or cells.is_hidden(cell.source):
            continue
        said = printed(cell.source, names)
        if answer := re.match(r"(?s)<details>.*?```py\n(.*?)```", following.source):
            call = cell.source.split("\n\n\n")[-1]
            if call.startswith("# "):  # the reader switches it on, to see the error
                call = call.removeprefix("# ")
                with pytest.raises(IndexError):
                    printed(call, names)
            else:
                assert said.startswith("Not yet")
            assert printed(answer[1] + call, names) == "Right!\n"
            tried += 1
    assert tried == sum("**Try it.**" in cell.source for cell in PRIMER.cells) == 11


def test_the_traceback_is_the_one_that_python_prints(tmp_path, monkeypatch):
    program, shown = re.search(r"(?s)```py\n(.*?)```.*?```text\n(.*?)```", ERRORS).groups()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.py").write_text(program, encoding="utf-8")
    with pytest.raises(ZeroDivisionError) as caught:
        exec(compile(program, "game.py", "exec"), {})
    real = "".join(traceback.format_exception(caught.type, caught.value, caught.tb.tb_next))
    assert [line for line in real.splitlines() if line.strip(" ~^")] == shown.splitlines()


def test_each_line_to_try_raises_the_error_that_the_table_names():
    example = re.search(r"(?s)```python\n(.*?)```", ERRORS)[1]
    raised = []
    for line in re.findall(r"(?m)^# (.*)", example):
        try:
            printed(example + line, {})
        except Exception as error:
            raised.append(type(error).__name__)
    assert raised == re.findall(r"(?m)^\| `(\w+Error)`", ERRORS) != []


def test_the_page_shows_the_figure_and_not_the_code_that_asks_for_it():
    page = pages.convert(stored.read(TEXTS.parent / f"{NAME}.ipynb"), NAME)
    assert "dojo-slider" in page.body
    assert "primer_figures" not in page.body


def test_every_section_is_linked_to_in_a_way_that_jupyterlab_and_the_site_both_follow():
    headings = re.findall(r"(?m)^## (.*)", (TEXTS / f"{NAME}.md").read_text("utf-8"))
    anchors = {anchor for anchor, _ in pages.convert(PRIMER, NAME).sections}
    linked, on_the_site = set(), set()
    for path in TEXTS.glob("*.md"):
        notebook = notebooks.from_text(path)
        notebook.cells = [cell for cell in notebook.cells if f"{NAME}.ipynb#" in cell.source]
        linked |= set(re.findall(rf"{NAME}\.ipynb#([^)]*)", path.read_text("utf-8")))
        body = pages.convert(notebook, path.stem).body
        on_the_site |= set(re.findall(rf'{NAME}\.html#([^"]*)', body))
    assert linked == {heading.replace(" ", "-") for heading in headings}
    assert on_the_site == anchors
