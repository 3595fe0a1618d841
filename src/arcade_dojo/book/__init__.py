"""The book: what a notebook is written with, and the site that is built from the notebooks."""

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
