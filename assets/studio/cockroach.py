"""The kitchen's cockroach, seen from above."""

from studio.canvas import Canvas, part

BODY = """
    ....cddddc....
    .www.cddc.www.
    wwwwwcddcwwwww
    ww11wcdccw11ww
    6w11wccccw11w6
    .666bccccb666.
    ...abbbbbba...
    ..cdsddddccb..
    .cdstsdddcccb.
    .bccddccccbba.
    .cabbbbbbbbab.
    cdssdcacddccbb
    cstsdcadsdccbb
    cswsdcadsdccbb
    cstddcaddcccbb
    cdsdccaddcccba
    cdddccacccccba
    bcsdccaccccbba
    .cdcccaccccbb.
    .bcccbabccbba.
    ..bcbbabbbba..
    ...bbadcaba...
    .....bcba.....
"""
# One side's three legs and antenna. The sides take turns, as a real insect's do.
POSES = (
    (
        [(10, 15), (6, 13), (5, 9), (3, 8)],
        [(9, 19), (5, 20), (2, 23)],
        [(10, 24), (6, 24), (3, 27), (1, 27)],
        [(14, 7), (13, 3), (11, 1), (8, 0), (5, 1), (4, 3)],
    ),
    (
        [(10, 16), (5, 16), (3, 14), (1, 14)],
        [(9, 21), (5, 19), (1, 19)],
        [(10, 25), (7, 27), (7, 30), (5, 31)],
        [(14, 7), (12, 5), (9, 4), (5, 4), (2, 6), (1, 8)],
    ),
)


def _side(pose: int) -> Canvas:
    side = Canvas(32, 32)
    *legs, antenna = POSES[pose]
    for leg in legs:
        side.line([(x, y - 1) for x, y in leg[:-1]], "b").line(leg, "1")
    return side.line(antenna, "1")


def frames() -> list[Canvas]:
    """Return the two 32 x 32 cells."""
    return [_side(pose).put(_side(1 - pose).flipped()).put(part(BODY), 8, 6) for pose in (0, 1)]
