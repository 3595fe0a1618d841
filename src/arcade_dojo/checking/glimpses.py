"""Let a probe look at what an answer draws. It reads few pixels, since it looks thirty times."""

from collections.abc import Callable

Color = tuple[int, int, int]


def glimpse(
    draw: Callable[[], object], size: tuple[int, int], *, background: Color = (0, 0, 0)
) -> Callable[[float, float], Color]:
    """Call `draw`, and return a function that gives the (red, green, blue) at an x and a y.

    It knows a corner of this `size`, at the bottom left of the screen. As in Arcade, y counts up.
    """
    from arcade_dojo.stage.screen import open_screen  # checks are imported before Arcade is set up

    screen, corner = open_screen(), (0, 0, *size)
    screen.reset()
    screen.ctx.screen.clear(color=(*background, 255))  # to clear a part, Mesa compiles a shader
    draw()
    pixels = bytes(screen.ctx.screen.read(viewport=corner, components=4))

    def color_at(x: float, y: float) -> Color:
        if not (0 <= x < size[0] and 0 <= y < size[1]):
            raise IndexError(f"({x}, {y}) is outside the glimpse, whose size is {size}")
        start = 4 * (int(y) * size[0] + int(x))
        return pixels[start], pixels[start + 1], pixels[start + 2]

    return color_at
