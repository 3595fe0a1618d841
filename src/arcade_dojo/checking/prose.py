"""A message or a hint as HTML, for the notebook, the site and the feedback pages."""

import html
import re

from markupsafe import Markup


def prose(text: str) -> Markup:
    """Escape the text, and mark its `code`, which a browser must not translate.

    Text that is laid out stays so.
    """
    if text.startswith((" ", ">>>")) or "\n " in text:
        return Markup('<pre translate="no">{}</pre>').format(text)
    marked = re.sub(r"`([^`]+)`", r'<code translate="no">\1</code>', html.escape(text))
    return Markup(f"<p>{marked}</p>")
