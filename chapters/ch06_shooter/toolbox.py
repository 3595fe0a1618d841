"""Chapters 1 to 5, as the shooter sees them: yours where they pass, and else the reference."""

from arcade_dojo.checking.borrowing import borrow

CHAPTERS = [
    "ch01_sprite_animation",
    "ch02_texture_atlas",
    "ch03_starfield",
    "ch04_homing_orbs",
    "ch05_flicker_free_text",
]


class Toolbox:
    """Each chapter is a module: `toolbox.orbs.aim` is the function `aim` of chapter 4."""

    def __init__(self) -> None:
        loans = [borrow("ch06_shooter", name) for name in CHAPTERS]
        self.animation, self.atlas, self.stars, self.orbs, self.lcd = (
            loan.module for loan in loans
        )
        self.yours = [loan.yours for loan in loans]
