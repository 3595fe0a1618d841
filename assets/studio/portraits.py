"""Chapter 2's four tiles, and the wall they hang on.

Each tile is one flat colour along all four edges, so a neighbour bleeding in shows. Each carries
its index in the top left corner, so a flip shows.
"""

from studio.canvas import Canvas, grid
from studio.font import write

SIZE = 64
EYE = ".111. 1ww11 1ww11 11111 11141 .111."


def _layer() -> Canvas:
    return Canvas(SIZE, SIZE)


def _inked(*layers: Canvas) -> Canvas:
    """Stack the layers, each with its own outline."""
    figure = _layer()
    for layer in layers:
        figure.put(layer.outlined(), -1, -1)
    return figure


def _panda() -> Canvas:
    ears = _layer().ball((11, 10, 13, 13), "2334").ball((36, 8, 13, 13), "2334")
    body = _layer().ball((12, 35, 38, 25), "2334").ball((21, 42, 21, 18), "6www")
    head = _layer().oval((11, 13, 39, 31), "w").bevel("w", "w", "6", 3)
    head.ball((17, 23, 10, 12), "344").ball((34, 22, 10, 12), "344")
    for x, y in ((20, 26), (36, 25)):
        head.put(grid(".111. 1ww11 1ww11 11151 .111."), x, y)
    head.put(grid(".1411.. ..11... 1.11..1 .1mm11. ..rR..."), 28, 33)
    head.rect((16, 36, 4, 2), "R").rect((41, 35, 4, 2), "R")
    cane = _layer().line([(48, 58), (55, 18)], "g", 4).bevel("g", "l", "f", 1)
    for x, y in ((52, 26), (50, 36)):
        cane.rect((x, y, 4, 1), "e")
    cane.poly([(55, 18), (54, 10), (59, 4), (59, 12)], "g").line([(55, 18), (57, 10)], "f")
    paws = _layer().ball((43, 42, 12, 10), "2334")
    for x in (9, 35):
        paws.ball((x, 50, 13, 11), "2334").put(grid("R.R.R ..... .RRR. .RRR."), x + 4, 53)
    return _inked(ears, body, head, cane, paws)


def _frog() -> Canvas:
    stalk = _layer().line([(49, 56), (53, 36), (51, 22), (45, 12)], "f", 2)
    leaf = _layer().ball((26, 3, 34, 14), "effg")
    for end in ((30, 11), (38, 15), (48, 15), (56, 11)):
        leaf.line([(43, 6), end], "e")
    legs = _layer().ball((6, 45, 16, 14), "fgg").ball((34, 45, 16, 14), "fgg")
    body = _layer().ball((14, 38, 28, 22), "fgg").ball((20, 44, 16, 16), "klll")
    head = _layer().oval((8, 26, 39, 21), "g").oval((10, 19, 14, 15), "g")
    head.oval((30, 19, 14, 15), "g").bevel("g", "l", "f", 3)
    for x in (12, 32):
        head.oval((x, 22, 10, 10), "w").put(grid(EYE), x + 4, 24)
    head.poly([(19, 36), (36, 36), (32, 42), (23, 42)], "m").oval((24, 39, 8, 4), "R")
    head.line([(16, 34), (19, 36), (36, 36), (39, 34)], "1").dot(25, 32, "e").dot(29, 32, "e")
    head.rect((11, 36, 4, 2), "R").rect((40, 36, 4, 2), "R")
    toes = grid("..ggg.. .ggggf. gfggfgf")
    hands = _layer().ball((47, 42, 8, 6), "fgg").put(toes, 15, 58).put(toes, 34, 58)
    return _inked(stalk, leaf, legs, body, head, hands)


def _fox() -> Canvas:
    tail = _layer().oval((38, 34, 22, 26), "o").poly([(45, 38), (56, 19), (59, 30), (59, 46)], "o")
    tail.bevel("o", "y", "r", 3)
    tail.poly([(48, 33), (56, 19), (59, 30), (59, 37), (56, 33), (54, 37), (52, 32)], "w")
    body = _layer().oval((15, 37, 27, 24), "o").bevel("o", "y", "r", 3)
    body.poly([(20, 42), (35, 42), (33, 51), (28, 56), (22, 51)], "w").bevel("w", "w", "6")
    body.rect((20, 56, 6, 5), "b", 1).rect((31, 56, 6, 5), "b", 1)
    half = Canvas(21, 40).oval((4, 11, 34, 25), "o").poly([(5, 20), (6, 1), (17, 12)], "o")
    half.poly([(5, 21), (0, 28), (10, 33)], "o").poly([(8, 14), (8, 7), (13, 12)], "t")
    half.poly([(6, 5), (6, 1), (10, 5)], "b")
    half.poly([(0, 28), (8, 26), (15, 28), (20, 31), (20, 38), (11, 35)], "w")
    head = _layer().put(half.mirrored().bevel("o", "y", "o").bevel("w", "w", "6"), 7, 7)
    head.put(grid(EYE), 18, 27).put(grid("..111. .1...1 1....."), 32, 29)
    head.put(grid("..1411.. ...11... .1.11.1. ..1..1.."), 24, 38)
    head.rect((14, 36, 4, 2), "R").rect((38, 36, 4, 2), "R")
    return _inked(tail, body, head)


def _lucky_cat() -> Canvas:
    body = _layer().oval((12, 35, 34, 26), "w").line([(42, 47), (53, 40), (54, 30)], "w", 8)
    body.oval((49, 23, 11, 12), "w").bevel("w", "w", "6", 3).oval((14, 47, 7, 8), "o")
    body.put(grid("R.R.R ..... .RRR. .RRR."), 52, 26)
    collar = _layer().oval((16, 36, 26, 10), "r").bevel("r", "r", "m")
    head = _layer().oval((9, 15, 38, 27), "w").poly([(11, 25), (13, 10), (24, 17)], "w")
    head.poly([(32, 16), (43, 8), (45, 25)], "w").bevel("w", "w", "6", 3)
    head.poly([(31, 16), (43, 8), (44, 23), (36, 22)], "o").oval((22, 15, 6, 6), "4")
    head.poly([(14, 19), (15, 14), (19, 17)], "R").poly([(37, 16), (41, 12), (42, 19)], "m")
    head.put(grid(EYE), 17, 25).put(grid(EYE), 34, 25)
    head.put(grid("...PP... 1..11..1 .11..11."), 24, 31)
    for y in (31, 34):
        head.rect((11, y, 4, 1), "5").rect((41, y, 4, 1), "5")
    coin = _layer().ball((24, 44, 14, 17), "dyyl")
    for y in (48, 51, 54):
        coin.rect((28, y, 6, 1), "d")
    return _inked(body, collar, head, coin, _layer().ball((17, 47, 10, 8), "6www"))


def tiles() -> list[Canvas]:
    """Return the panda on red, the frog on gold, the fox on green and the cat on blue."""
    result = []
    for index, (figure, ground) in enumerate(
        ((_panda(), "r"), (_frog(), "y"), (_fox(), "f"), (_lucky_cat(), "u"))
    ):
        tile = Canvas(SIZE, SIZE, ground).put(figure)
        result.append(tile.put(write(str(index), "w").outlined(), 2, 2))
    return result


def gallery() -> Canvas:
    """Return a dark wall, papered with the traditional pattern of overlapping waves."""
    wall = Canvas(640, 480, "1")
    wave = Canvas(80, 80)
    for inset in (0, 10, 20, 30):
        wave.oval((inset, inset, 80 - 2 * inset, 80 - 2 * inset), "2")
        wave.oval((inset + 2, inset + 2, 76 - 2 * inset, 76 - 2 * inset), "1")
    for row in range(-2, 24):
        for column in range(-1, 8):
            wall.put(wave, column * 80 + row % 2 * 40, row * 20)
    return wall
