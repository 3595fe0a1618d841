"""The primer's self-checks can fail and can pass, and every link to it finds its section."""

import contextlib
import io
import re

from arcade_dojo.book import notebooks
from arcade_dojo.book.site import pages
from tests.kit import COURSE

NAME = "00_your_python_primer"
TEXTS = COURSE.root / "notebooks" / "text"
PRIMER = notebooks.from_text(TEXTS / f"{NAME}.md")


def printed(code, names):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(code, names)
    return output.getvalue()


def test_it_comes_after_the_welcome():
    assert [path.stem for path in COURSE.notebooks[:2]] == ["00_welcome", NAME]


def test_each_self_check_fails_as_given_and_passes_with_its_answer():
    names, tried = {"__name__": "__main__"}, 0
    for cell, following in zip(PRIMER.cells, PRIMER.cells[1:], strict=False):
        if cell.cell_type != "code":
            continue
        said = printed(cell.source, names)
        if answer := re.match(r"(?s)<details>.*?```py\n(.*?)```", following.source):
            assert said.startswith("Not yet")
            assert printed(answer[1] + cell.source.split("\n\n\n")[-1], names) == "Right!\n"
            tried += 1
    assert tried == sum("**Try it.**" in cell.source for cell in PRIMER.cells) == 8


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
