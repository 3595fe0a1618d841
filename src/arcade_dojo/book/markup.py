"""The HTML fragments that JupyterLab and the site both show."""

from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from arcade_dojo.checking.prose import prose
from arcade_dojo.checking.statuses import STATUSES

STATIC = Path(__file__).with_name("static")


def python(code: str) -> Markup:
    return Markup(highlight(code, PythonLexer(), HtmlFormatter()))


templates = jinja2.Environment(
    loader=jinja2.PackageLoader("arcade_dojo.book"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals.update(STATUSES=STATUSES)
templates.filters.update(prose=prose, python=python)


def fragment(macro: str, **values: Any) -> str:
    return str(getattr(templates.get_template("fragments.html").module, macro)(**values))
