"""The book: what a notebook is written with, and the site that is built from the notebooks."""

import sys

# nbformat's validator would load this, which takes a second, for a format that no notebook uses.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

from arcade_dojo.book.notebook.drawing import COLORS, canvas, chart, paste
from arcade_dojo.book.notebook.opening import open_chapter
from arcade_dojo.book.notebook.outputs import animation, slider, still, table

__all__ = [
    "COLORS",
    "animation",
    "canvas",
    "chart",
    "open_chapter",
    "paste",
    "slider",
    "still",
    "table",
]
