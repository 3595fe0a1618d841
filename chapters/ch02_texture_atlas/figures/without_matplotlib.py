"""The figures of chapter 2 that the live book can redraw from a reader's edits."""

from collections.abc import Callable
from types import ModuleType

from arcade_dojo.book import still
from arcade_dojo.chapters.ch02_texture_atlas.decor import picture
from arcade_dojo.chapters.ch02_texture_atlas.gpu import Atlas, Vertex
from arcade_dojo.stage.screen import drawn, open_screen


def three_at_a_time(game: ModuleType, draw: Callable[[Atlas, list[list[Vertex]]], None]) -> None:
    open_screen()
    grid = Atlas(picture("atlas_grid.png"), 2, 2)
    quads = [game.quad(place, game.cell_uv(n, 2, 2)) for n, place in enumerate(game.PLACES)]
    still(
        drawn(lambda: draw(grid, quads)).crop((40, 30, 600, 420)),
        "The gallery in shreds: half a panda, and long splinters that stretch from one picture's "
        "corner to the next, smeared with the colours of several animals.",
    )
