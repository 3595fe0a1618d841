"""The one palette. Each colour has a one-character name, so sprites can be written as text.

Every ramp drifts towards violet in its shadows and towards yellow in its highlights.
"""

from itertools import pairwise

Colour = tuple[int, int, int]

KEY: Colour = (255, 0, 255)  # The colour key. It is not in the palette, so no figure can use it.

PALETTE: dict[str, Colour] = {
    "0": (11, 9, 24),  # void
    "1": (22, 17, 40),  # ink
    "2": (35, 28, 62),  # night
    "3": (54, 46, 90),  # dusk
    "4": (84, 80, 126),  # slate
    "5": (130, 132, 170),  # steel
    "6": (190, 194, 218),  # mist
    "w": (252, 250, 244),  # white
    "a": (52, 28, 40),  # cocoa
    "b": (88, 46, 44),  # bark
    "c": (134, 74, 50),  # wood
    "d": (186, 114, 62),  # amber
    "s": (238, 164, 118),  # peach
    "t": (255, 216, 172),  # skin
    "m": (134, 28, 62),  # wine
    "r": (216, 48, 60),  # red
    "o": (246, 122, 52),  # orange
    "y": (255, 190, 66),  # gold
    "l": (255, 240, 164),  # cream
    "e": (30, 66, 64),  # pine
    "f": (56, 122, 78),  # leaf
    "g": (126, 188, 90),  # lime
    "h": (124, 124, 78),  # moss
    "i": (156, 148, 86),  # reed
    "j": (176, 162, 94),  # straw
    "k": (196, 178, 106),  # hay
    "z": (164, 180, 152),  # shaded glass
    "x": (186, 200, 170),  # glass
    "N": (20, 32, 70),  # deep sea
    "n": (32, 54, 124),  # navy
    "u": (44, 116, 204),  # blue
    "v": (72, 204, 236),  # cyan
    "q": (184, 246, 248),  # ice
    "V": (58, 30, 84),  # violet
    "p": (102, 44, 124),  # plum
    "P": (255, 78, 160),  # hot pink
    "R": (255, 170, 200),  # rose
}

# Ramps run from dark to light. A colour in several ramps takes its shadow from the last.
RAMPS = ("2pPR", "2nuvq", "hzx", "efg", "bhijk", "amroyl", "1abcdst", "0123456w")
DARKER = {light: dark for ramp in RAMPS for dark, light in pairwise(ramp)}
