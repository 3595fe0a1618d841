"""The dojo's apprentice: a head, a jacket, four limbs and two ribbons, posed frame by frame."""

from studio.canvas import Canvas, grid, part

CELL = 40
FRAMES = 5

HEAD_FRONT = """
    ..........443.......
    ........44332.......
    .........yyd........
    .....3344443333.....
    ...33445544333332...
    ..3344433333333322..
    .333333333333333222.
    .rooooorrrrrrrrrrrm.
    rrrrrrrrrrrrrrrrrrmm
    2333s333ss332ss32222
    233stt3sttt2sttts222
    23tttttttttttttttt22
    t3tttttttttttttttt2s
    tstttttttttttttttsss
    .stttttttttttttttss.
    ..tRRtttsttsttRRs..
    ..sttttttmmttttsss..
    ....sstttttttsss....
"""
HEAD_SIDE = """
    ...........443......
    ............4432....
    ...........yyd......
    .....334444333......
    ...33445544333332...
    ..3344433333333322..
    .333333333333333222.
    .rooooorrrrrrrrrrrm.
    .rrrrrrrrrrrrrrrrrmm
    3333s333s33333333222
    .3stt3stts3333333222
    .tttttttttt333333222
    .tttttttttt3tts33222
    tttttttttttstds3222.
    ttttttttttttsss2222.
    .ttttttRRtttss2222..
    ..tmmttttttsss22....
    ...ssttttssss.......
"""
HEAD_BACK = """
    .......443..........
    .......44332........
    .........yyd........
    .....3344443333.....
    ...33445544333332...
    ..3344433333333322..
    .333333333333333222.
    .rooooorrrrrrrrrrrm.
    rrrrrrrrmoormrrrrrmm
    33333333mrrrm3332222
    334334333mmm33333222
    33433433333333233222
    t333333333333323222s
    ts3333233332332222ss
    .s2332233322322222s.
    ..2222222222222222..
    ...22s222s222s222...
    ......ssssssss......
"""
EYES = {"open": "111 w11 1b1 1c1", "shut": "... ... 1.1 .1."}

JACKET_FRONT = """
    .ww5sstt5w6.
    wwww5st5ww66
    wwwww55www66
    wwwww5wwww66
    6www5wwww666
    333344333222
    222233222222
    www3ww3www66
    6ww2662ww666
"""
JACKET_BACK = """
    .ww666666w6.
    wwwwwwwwww66
    wwwwwrrwww66
    wwwwwrrwww66
    6wwwwwwww666
    333344333222
    222222222222
    wwwwwwwwww66
    6wwww66ww666
"""
JACKET_SIDE = """
    ..s5wwww6.
    .w5wwwww66
    w5wwwwww66
    wwwwwwww66
    wwwwwww666
    4333333222
    3222222222
    3wwwwwww66
    2wwwww6666
"""
ARM = "..ww .www www6 ww66 666. tts. tss."
LEG = "www66 www66 www66 www66 66665 .tts. ttts."

# The headband's two tails, blown to the right, through one flutter.
TAILS = (
    "....... ..orr.. rrr.rrm rm..... .rr.... ..rrm.. ....m..",
    ".....rm ...orr. rrrr... rm..... .rrr... ...rrm. .......",
    "....... .or..rm rrrrrr. rm..... .r..rm. .rrrr.. .......",
    "....... ....... ror.... rmrr.rm .r.rrr. .rr.... ..rrm..",
    "....... ....... rorr... rm.rrr. .r...rm .rr.... ..rm...",
)

BOB = (1, 0, 1, 1, 0)  # The body dips as each foot lands.
STRIDE = (2, 1, -1, -2, 0)  # How far forward the leading limb is, seen from the front.
# Seen from the side: the near and far ankles, and the near hand.
SIDE_POSES = (
    ((14, 34), (25, 33), (24, 27)),
    ((19, 34), (22, 31), (21, 28)),
    ((23, 34), (15, 33), (15, 27)),
    ((25, 32), (16, 34), (13, 25)),
    ((17, 32), (21, 34), (19, 28)),
)


def face(eyes: str = "open") -> Canvas:
    """Return the head from the front, outlined."""
    eye = grid(EYES[eyes])
    return grid(HEAD_FRONT).put(eye, 4, 11).put(eye, 13, 11).outlined()


def _body(jacket: str, dip: int, stride: int) -> Canvas:
    cell = Canvas(CELL, CELL)
    cell.put(part(LEG), 13, 29 - max(0, -stride) - (stride < 0))
    cell.put(part(LEG).flipped().swapped("5", "6"), 20, 29 - max(0, stride) - (stride > 0))
    cell.put(part(ARM), 9 + (stride > 1), 21 + dip - max(-1, stride))
    cell.put(part(ARM).flipped(), 25 - (stride < -1), 21 + dip - max(-1, -stride))
    return cell.put(part(jacket), 13, 21 + dip)


def _standing(frame: int) -> Canvas:
    dip = (0, 0, 1, 1, 1)[frame]
    cell = _body(JACKET_FRONT, (0, 0, 0, 1, 1)[frame], 0)
    cell.put(part(TAILS[frame]), 27, 7 + dip)
    return cell.put(face("shut" if frame == 3 else "open"), 9, 2 + dip)


def _walking_down(frame: int) -> Canvas:
    cell = _body(JACKET_FRONT, BOB[frame], STRIDE[frame])
    cell.put(part(TAILS[frame]).turned(), 24, 3 + BOB[frame])
    return cell.put(face(), 9, 2 + BOB[frame])


def _walking_up(frame: int) -> Canvas:
    cell = _body(JACKET_BACK, BOB[frame], -STRIDE[frame])
    cell.put(part(HEAD_BACK), 9, 2 + BOB[frame])
    tails = grid(TAILS[frame]).flipped().turned()
    return cell.put(tails, 17, 13 + BOB[frame])


def _walking_left(frame: int) -> Canvas:
    near, far, hand = SIDE_POSES[frame]
    dip = BOB[frame]

    def leg(x: int, y: int) -> Canvas:
        limb = Canvas(CELL, CELL).poly([(18, 28), (22, 28), (x + 2, y), (x - 2, y)], "w")
        return limb.bevel("w", "w", "6", 1).put(grid(".ttts tttss"), x - 3, y + 1).outlined()

    def arm(x: int, y: int) -> Canvas:
        limb = Canvas(CELL, CELL).line([(20, 23 + dip), (x, y - 1)], "w", 4)
        return limb.bevel("w", "w", "6", 1).put(grid("ttt tts tss"), x - 1, y - 1)

    cell = Canvas(CELL, CELL)
    cell.put(arm(39 - hand[0], hand[1]).swapped("w6t", "65s").outlined(), -1, -1)
    cell.put(leg(*far).swapped("w6t", "65s"), -1, -1).put(leg(*near), -1, -1)
    cell.put(part(JACKET_SIDE), 14, 20 + dip).put(arm(*hand).outlined("3"), -1, -1)
    cell.put(part(TAILS[frame]), 27, 7 + dip)
    return cell.put(grid(HEAD_SIDE).put(grid(EYES["open"]), 3, 11).outlined(), 8, 2 + dip)


def frames() -> list[Canvas]:
    """Return the 25 cells: stop, left, right, up and down."""
    left = [_walking_left(frame) for frame in range(FRAMES)]
    return [
        *map(_standing, range(FRAMES)),
        *left,
        *(cell.flipped() for cell in left),
        *map(_walking_up, range(FRAMES)),
        *map(_walking_down, range(FRAMES)),
    ]


def mark() -> Canvas:
    """Return the course's emblem: the apprentice's face on a golden sun."""
    emblem = Canvas(32, 32).oval((0, 0, 32, 32), "1").ball((1, 1, 30, 30), "oyyl")
    emblem.put(part(TAILS[0]), 23, 9).put(part(".ww5sstt5w6. wwww5st5ww66 .wwww55www6."), 9, 23)
    return emblem.put(face(), 5, 4)
