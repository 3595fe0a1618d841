"""What is met on chapter 8's road. Each faces right, and stands on its cell's bottom edge."""

from studio import hero
from studio.canvas import Canvas, grid, part, sheet

CELL, FRAMES = 40, 5
EYE = ".ww. www1 ww11 .ww."


def _cell() -> Canvas:
    return Canvas(CELL, CELL)


def _lined(figure: Canvas, colour: str = "1") -> Canvas:
    return _cell().put(figure.outlined(colour), -1, -1)


def beetle(frame: int) -> Canvas:
    legs, dip = _cell(), (0, 1, 1, 0, 0)[frame]
    for number, x in enumerate((11, 17, 23)):
        swing = (-2, -1, 1, 2, 0)[(frame + 2 * number) % FRAMES]
        legs.line([(x, 34), (x + swing, 38), (x + swing + 1, 38)], "1", 2)
    shell = _cell().ball((6, 18 + dip, 22, 24), "VpPR").rect((0, 34, CELL, 6), ".")
    shell.rect((7, 33, 20, 2), "V").put(grid(".ww ww. w.."), 11, 21 + dip)
    head = _cell().ball((23, 24 + dip, 11, 11), "2345").put(grid(EYE), 28, 27 + dip)
    head.put(grid("l..l y.ly .yy. .yd. yyd. yd.."), 30, 19 + dip)
    return legs.put(_lined(shell)).put(_lined(head))


def crow(frame: int) -> Canvas:
    bird = _cell().poly([(3, 26), (12, 28), (12, 33), (4, 32)], "3").ball((9, 24, 20, 14), "2345")
    bird.ball((21, 19, 13, 13), "2345").put(grid("lyy.. yyyyy ooo.."), 33, 25).put(
        grid(EYE), 27, 22
    )
    tip = (12, 19, 37, 33, 20)[frame]
    wing = _cell().poly([(13, 29), (22, 29), (18, (tip + 29) // 2), (13, tip), (8, tip)], "4")
    return _lined(bird, "6").put(_lined(wing.bevel("4", "5", "3", 1)))


def frog(frame: int) -> Canvas:
    puff = (0, 1, 2, 1, 0)[frame]
    body = _cell().ball((8, 22, 24, 17), "efgg").oval((19, 31, 12 + puff, 7), "l")
    body.ball((17, 17, 9, 9), "fgg").ball((24, 18, 8, 8), "fgg").line([(22, 29), (31, 28)], "e")
    body.put(grid(EYE), 20, 19).put(grid(EYE), 27, 20).put(grid("RR"), 19, 27)
    leg = _cell().ball((6, 29, 11, 9), "efgg").rect((8, 37, 11, 2), "f")
    return _lined(body.rect((25, 37, 6, 2), "f")).put(_lined(leg, "e"))


def ghost(frame: int) -> Canvas:
    top = 14 + (0, 1, 2, 1, 0)[frame]
    body = _cell().oval((9, top, 22, 22), "w")
    body.poly([(10, top + 12), (3, top + 16 + frame % 3), (10, top + 21), (22, top + 21)], "w")
    body.bevel("w", "w", "q", 3).put(
        grid("11...11 11...11 11...11 ....... ..mmm.. ..rRr.. ...R..."), 20, top + 7
    )
    return _lined(body, "n")


def coin(frame: int) -> Canvas:
    """An old coin, with a square hole."""
    width = (16, 14, 8, 4, 12)[frame]
    disc = _cell().oval((20 - width // 2, 16, width, 16), "y").bevel("y", "l", "o", 2)
    hole = width // 7 * 2
    return _lined(disc.rect((20 - hole // 2, 22, hole, 4), "b") if hole else disc, "b")


def spikes() -> Canvas:
    row = _cell()
    for x in (5, 15, 25):
        row.poly([(x, 39), (x + 4, 24), (x + 8, 39)], "6")
        row.poly([(x + 5, 39), (x + 5, 28), (x + 8, 39)], "5").line([(x + 4, 24), (x + 2, 34)], "w")
        row.rect((x + 4, 24, 1, 3), "r")
    return _lined(row)


def spring(height: int) -> Canvas:
    coil = _cell()
    turns = [(14 + 11 * (n % 2), 37 - n * (height - 6) // 4) for n in range(5)]
    coil.line(turns, "6", 2).rect((9, 37, 22, 3), "4").rect((9, 37, 22, 1), "5")
    return _lined(coil).slab((7, 40 - height, 26, 5), "1mro", 2, 1)


def lantern(is_lit: bool) -> Canvas:
    stone = _cell().rect((17, 25, 6, 12), "5").rect((12, 36, 16, 4), "5").rect((12, 23, 16, 3), "5")
    stone.rect((14, 13, 12, 10), "5").poly([(8, 12), (19, 5), (20, 5), (31, 12)], "5")
    stone.oval((18, 1, 4, 5), "5").bevel("5", "6", "4", 1).rect((14, 13, 12, 1), "3")
    stone.rect((16, 15, 8, 7), "o" if is_lit else "2")
    if is_lit:
        stone.put(grid("..yy.. .ylly. ylwwly ylwwly ylwwly .ylly."), 17, 16)
    return _lined(stone)


def sparks() -> list[Canvas]:
    star = grid("...y... ...l... ..lwl.. ylwwwly ..lwl.. ...l... ...y...")
    return [
        _cell().centre(each)
        for each in (
            Canvas(7, 7).ball((0, 0, 7, 7), "6ww"),
            star,
            part(".ro. rowo mror .mr."),
            star.swapped("yl", "qw"),
            grid("..RRw .RRRR RRRRP RRPP. PP..."),
        )
    ]


def cast() -> Canvas:
    """Return a row of five cells for each loop, and then the things and the sparks."""
    poses = hero.frames()
    cells = [_cell().put(pose, 0, 2) for pose in (*poses[:5], *poses[10:15])]
    cells += [draw(n) for draw in (beetle, crow, frog, ghost, coin) for n in range(FRAMES)]
    cells += [spikes(), spring(15), spring(26), lantern(False), lantern(True), *sparks()]
    return sheet(cells, FRAMES)


def gate() -> Canvas:
    """Return the goal: a shrine's gate."""
    half = Canvas(48, 96).rect((19, 14, 8, 82), "r").rect((8, 30, 40, 6), "r")
    half.poly([(5, 9), (47, 12), (47, 18), (8, 16)], "r")
    whole = half.mirrored().bevel("r", "o", "m", 2)
    roof = Canvas(48, 96).poly([(1, 2), (20, 6), (47, 7), (47, 12), (20, 11), (3, 8)], "3")
    whole.put(roof.rect((17, 86, 12, 10), "3").mirrored().bevel("3", "4", "2", 1))
    whole.slab((43, 17, 10, 15), "1dyl", 0, 1).put(
        grid("..b. bbbb .bb. b..b .... bbbb .b.. bbbb"), 46, 20
    )
    return Canvas(96, 96).put(whole.outlined(), -1, -1)
