"""The HTML fragments that JupyterLab and the site both show."""

import html
import re
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

STATIC = Path(__file__).with_name("static")


def prose(text: str) -> Markup:
    """Escape a message or a hint, and mark its `code`. Text that is laid out stays so."""
    if text.startswith((" ", ">>>")) or "\n " in text:
        return Markup("<pre>{}</pre>").format(text)
    marked = re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text))
    return Markup(f"<p>{marked}</p>")


def python(code: str) -> Markup:
    return Markup(highlight(code, PythonLexer(), HtmlFormatter()))


templates = jinja2.Environment(
    loader=jinja2.PackageLoader("arcade_dojo.book"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters.update(prose=prose, python=python)


def fragment(macro: str, **values: Any) -> str:
    return str(getattr(templates.get_template("fragments.html").module, macro)(**values))
