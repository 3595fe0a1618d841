"""Index the book's sections and tasks for its search box."""

import json
import re
import unicodedata
from dataclasses import asdict, dataclass

from bs4 import BeautifulSoup, Tag

from arcade_dojo.book.site.pages import Page

# Hints and solutions stay folded, in the results too.
NOT_SEARCHED = "details, .names, .kicker, .where, .dojo-slider, .half, .play"
OPERATOR = re.compile(r"[-+*/%=<>!&|^~@:]+")


@dataclass
class Entry:
    url: str
    page: str
    heading: str
    terms: str = ""  # what the section defines: words in bold, and operators that stand alone
    text: str = ""


def entries(page: Page) -> list[Entry]:
    url = f"{page.name}.html"
    where = f"Chapter {page.number} · {page.title}" if page.number else page.title
    soup = BeautifulSoup(page.body, "html.parser")
    for element in soup.select(NOT_SEARCHED):
        element.extract()
    section = Entry(f"{url}#main", where, page.title)
    found = [section]
    for element in soup.find_all(True, recursive=False):
        if element.name in ("h2", "h3"):
            section = Entry(f"{url}#{element['id']}", where, _words(element))
            found.append(section)
        elif element.has_attr("data-task") and element.h3:
            heading = f"Task: {_words(element.h3.extract())}"
            name = str(element["data-task"])
            found.append(Entry(f"{url}#{element['id']}", where, heading, name, _words(element)))
        else:
            section.text += f"{_words(element)} "
            signs = [c for c in element.select("code") if OPERATOR.fullmatch(c.get_text())]
            terms = [*element.select("strong"), *signs]
            section.terms += "".join(f"{_words(term)}, " for term in terms)
    return found


def index_script(pages: list[Page]) -> str:
    """A script, because a page on file:// may load one but may not fetch JSON."""
    found = [asdict(entry) for page in pages for entry in entries(page)]
    return f"self.searchIndex = {json.dumps(found)};\n"


def _words(element: Tag) -> str:
    """As the search box will have them: full-width and half-width forms become the usual ones."""
    return " ".join(unicodedata.normalize("NFKC", element.get_text()).split())
