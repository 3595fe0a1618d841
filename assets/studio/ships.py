"""The player's ship: white with a red band, like the apprentice."""

from studio.canvas import Canvas, grid, part

LEFT_HALF = """
    ...............w
    ...............w
    ..............ww
    ..............ww
    .............6ww
    .............rro
    .............rrr
    ............6www
    ............6w3n
    ............63uq
    ...........56nvq
    ...........56nvq
    ...........56nvv
    .v.........56nuv
    .6.......4456nuu
    .6......4w656wnn
    .6......ww656www
    5w5....www656www
    rw5...wwww656wwr
    rw5..rwwww656wrr
    rw5.rrwww6646wrr
    rw5orrww66w45wwr
    rwworrw6ww6456ww
    rwworrw6ww6456w6
    rww6rm65ww6445w6
    mw66mm5566534565
    m65....45543.454
    .5.....3yy3...43
"""
SIDE = """
    ..orr.................................
    ..wrrr................................
    ...wwww...............................
    ...6wwww.........nuvvvu...............
    ....6wwww......nuvqqwqvvu.............
    ....56wwww6..6nuvvvvvvvvuu............
    .44.6wwwwwwwwww3nuuuuuuuunww..........
    4556wwwwwwwwwwwww33333333wwwworww.....
    y456wwrrwwwwwwwwwwwwwwwwwwwwwrrwwwww..
    y45666rr6555555555556wwwwwwwwrrwwwwwww
    y345666654wwwwwwwww6566666666mm66666..
    344455554wwwwwwww664555555555mm55.....
    .33.4444orrrrrrrm44444444444..........
    .......orrrrrmm3333...................
    ......wwwww66.........................
    ....5666666666666v....................
    .....44444444.........................
"""


def _flame(length: int, width: int) -> Canvas:
    """Return a jet of exhaust pointing down."""
    flame = Canvas(width, length)
    for inset, reach, colour in ((0, 1.0, "u"), (0, 0.75, "v"), (1, 0.55, "q"), (2, 0.35, "w")):
        tip = round(length * reach)
        flame.oval((inset, -tip, width - 2 * inset, tip * 2), colour)
    return flame


def from_above(frame: int) -> Canvas:
    half = grid(LEFT_HALF)
    hull = half.mirrored().put(half.flipped().swapped("6oq", "5rv"), half.width)
    cell = Canvas(48, 48)
    jet = _flame((7, 10, 6, 9)[frame], 6)
    return cell.put(jet, 14, 36).put(jet, 28, 36).put(hull.outlined(), 7, 7)


def from_the_side(frame: int) -> Canvas:
    jet = _flame((5, 7)[frame], (5, 7)[frame]).turned().flipped()
    return Canvas(48, 32).put(jet, 8 - jet.width, 16 - jet.height // 2).put(part(SIDE), 7, 6)
