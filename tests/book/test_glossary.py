"""The glossary: every link lands on an entry, and a reader can find it."""

import re

import pytest
from bs4 import BeautifulSoup

from arcade_dojo.book import notebooks
from arcade_dojo.book.notebook import jupyter
from arcade_dojo.book.site import pages, search
from arcade_dojo.course.scaffold import course_files
from tests.kit import COURSE

NAME = "99_glossary"
TEXTS = {p.stem: p.read_text("utf-8") for p in sorted(COURSE.root.glob("notebooks/text/*.md"))}
TERMS = re.findall(r"(?m)^### (.*)", TEXTS[NAME])


def page_of(name):
    notebook = notebooks.from_text(COURSE.root / "notebooks" / "text" / f"{name}.md")
    notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    return pages.convert(notebook, name)


@pytest.fixture(scope="module")
def soups():
    return {name: BeautifulSoup(page_of(name).body, "html.parser") for name in TEXTS}


@pytest.mark.parametrize("name", TEXTS)
def test_every_link_lands_on_a_heading_in_jupyterlab_and_on_the_site(soups, name):
    for target, anchor in re.findall(r"\]\((?:(\w+)\.ipynb)?#([^)]*)\)", TEXTS[name]):
        headings = re.findall(r"(?m)^##+ (.*)", TEXTS[target or name])
        assert anchor in [heading.replace(" ", "-") for heading in headings]
    for link in soups[name].select("a[href*='#']:not([href^=http])"):
        target, anchor = link["href"].split("#")
        assert soups[target.removesuffix(".html") or name].find(id=anchor), link


@pytest.mark.parametrize("name", sorted(TEXTS.keys() - {NAME}))
def test_every_page_links_to_it(name):
    assert f"]({NAME}.ipynb" in TEXTS[name]


def test_each_term_stands_once_and_in_alphabetical_order():
    assert len({term.lower() for term in TERMS}) == len(TERMS)
    for part in re.split(r"(?m)^## ", TEXTS[NAME])[1:]:
        terms = re.findall(r"(?m)^### (.*)", part)
        assert terms == sorted(terms, key=str.lower)


def test_its_examples_give_what_it_says():
    examples = re.findall(r"`([^`\n]+)`\s+gives\s+`([^`\n]+)`", TEXTS[NAME])
    examples = [(code, result) for code, result in examples if code != "return"]
    assert len(examples) >= 8
    for code, result in examples:
        assert repr(eval(code)) == repr(eval(result)), code


def test_search_has_an_entry_for_each_term():
    found = {entry.heading: entry for entry in search.entries(page_of(NAME))}
    assert all(found[term].text.strip() for term in TERMS)
    assert found["Coyote time"].url == f"{NAME}.html#coyote-time"
    assert found["Coyote time"].page == "Glossary"  # and not chapter 99


def test_a_workspace_has_it_and_opens_it_by_name(workspace):
    assert f"notebooks/{NAME}.ipynb" in dict(course_files(COURSE))
    assert jupyter.opening_notebook(workspace, "Glossary") == f"{NAME}.ipynb"
    assert jupyter.opening_notebook(workspace, None) == "00_welcome.ipynb"
