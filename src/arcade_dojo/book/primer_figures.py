"""The primer's figures. They belong to no chapter, because every release has the primer."""

import math

from matplotlib.axes import Axes
from matplotlib.patches import Circle

from arcade_dojo.book.notebook.drawing import COLORS, canvas
from arcade_dojo.book.notebook.outputs import slider

A = (200, 150)
# (across, up) from A to B. Each distance is a whole number, so a reader can check it.
STEPS = [(120, 50), (120, 90), (60, 80), (-50, 120), (-120, 90), (-80, -60), (90, -120)]


def distance() -> None:
    slider(
        "Point B",
        [_triangle(across, up) for across, up in STEPS],
        "Two points, A and B, at the ends of the long side of a right-angled triangle. "
        "B is 120 across and 90 up from A, and the distance between them is 150.",
        start=1,
    )


def _triangle(across: int, up: int) -> tuple[str, Axes]:
    axes, (x, y) = canvas(640, 310, y_up=True), A
    corner, b = (x + across, y), (x + across, y + up)
    length = f"{math.dist(A, b):g}"
    right, above = math.copysign(1, across), math.copysign(1, up)
    for start, end, color in [
        (A, corner, COLORS.blue),
        (corner, b, COLORS.red),
        (A, b, COLORS.green),
    ]:
        axes.plot(*zip(start, end, strict=True), color=color, lw=3)
    square = [(-12 * right, 0), (-12 * right, 12 * above), (0, 12 * above)]
    axes.plot([corner[0] + dx for dx, _ in square], [y + dy for _, dy in square], COLORS.grey, lw=1)
    for name, point in [("A", A), ("B", b)]:
        axes.add_patch(Circle(point, 12, color=COLORS.ink, zorder=3))
        axes.text(*point, name, color=COLORS.paper, size=15, ha="center", va="center_baseline")
    for words, place, color in [
        (str(across), (x + across / 2, y - 18 * above), COLORS.blue),
        (str(up), (corner[0] + 26 * right, y + up / 2), COLORS.red),
        (length, (x + across / 2 - 24 * right, y + up / 2 + 16 * above), COLORS.green),
    ]:
        axes.text(*place, words, color=color, size=17, ha="center", va="center")
    squares = across**2 + up**2
    for row, (words, color) in enumerate(
        [
            (f"across² = {across**2}", COLORS.blue),
            (f"up² = {up**2}", COLORS.red),
            (f"their sum = {squares}", COLORS.ink),
            (f"its square root = {length}", COLORS.green),
        ]
    ):
        axes.text(410, 210 - 38 * row, words, color=color, size=17)
    return f"B is {across} across and {up} up from A. The distance is {length}.", axes
