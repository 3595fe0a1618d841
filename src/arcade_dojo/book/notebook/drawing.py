"""Matplotlib in the book's own style, for diagrams and charts."""

from dataclasses import dataclass
from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

DENSITY = 2  # pixels drawn for each one shown, so that a figure is sharp on any screen
DPI = 72  # which makes a point of text one shown pixel


@dataclass(frozen=True)
class Colors:
    """All but `paper` and `faint` are dark enough for text."""

    paper: str = "#fbf7ee"
    faint: str = "#e3dccb"
    ink: str = "#231c3e"
    grey: str = "#6b6580"
    blue: str = "#1f62c4"
    red: str = "#c8283c"
    green: str = "#1e7a4c"
    gold: str = "#a66300"


COLORS = Colors()
STYLE: dict[Any, Any] = {
    "font.size": 13,
    "text.color": COLORS.ink,
    "axes.facecolor": COLORS.paper,
    "axes.edgecolor": COLORS.grey,
    "axes.labelcolor": COLORS.ink,
    "axes.prop_cycle": cycler(color=[COLORS.blue, COLORS.red, COLORS.green, COLORS.gold]),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 14,
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "grid.color": COLORS.faint,
    "legend.frameon": False,
    "lines.linewidth": 2.2,
    "xtick.color": COLORS.grey,
    "ytick.color": COLORS.grey,
}


def _figure(width: int, height: int, **options: Any) -> Figure:
    matplotlib.rcParams.update(STYLE)
    return Figure((width / DPI, height / DPI), DPI * DENSITY, facecolor=COLORS.paper, **options)


def canvas(width: int = 640, height: int = 300, *, y_up: bool = False) -> Axes:
    """Return blank axes for a diagram, measured in pixels from the top left (or bottom left)."""
    axes = _figure(width, height).add_axes((0, 0, 1, 1))
    axes.set(xlim=(0, width), ylim=(0, height) if y_up else (height, 0), autoscale_on=False)
    axes.set_axis_off()
    return axes


def chart(width: int = 640, height: int = 280, **settings: Any) -> Axes:
    """Return axes for a chart. The settings are Matplotlib's: `xlabel=`, `ylim=` and so on."""
    figure = _figure(width, height, layout="constrained")
    figure.get_layout_engine().set(w_pad=0.18, h_pad=0.15)  # type: ignore[union-attr, call-arg]
    axes: Axes = figure.add_subplot(**settings)
    return axes


def paste(axes: Axes, image: Image.Image, left: float, top: float, scale: float = 1) -> None:
    """Put pixel art on a canvas with its pixels kept square."""
    down = 1 if axes.yaxis_inverted() else -1
    extent = (left, left + image.width * scale, top + down * image.height * scale, top)
    axes.imshow(image.convert("RGBA"), extent=extent, interpolation="nearest", aspect="auto")


def rendered(picture: Axes | Image.Image) -> tuple[Image.Image, int]:
    """Return the picture in RGB, and the width at which to show it."""
    if isinstance(picture, Image.Image):
        paper = Image.new("RGBA", picture.size, COLORS.paper)
        return Image.alpha_composite(paper, picture.convert("RGBA")).convert("RGB"), picture.width
    assert isinstance(picture.figure, Figure)
    pixels, size = FigureCanvasAgg(picture.figure).print_to_buffer()
    return Image.frombytes("RGBA", size, pixels).convert("RGB"), size[0] // DENSITY
