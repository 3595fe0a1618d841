"""The space insects: a drone, a moth, a stag beetle and their mothership. All face down."""

from studio.canvas import Canvas, grid, part

DRONE = """
    ..y.......
    ...d......
    ....d.yyyy
    ....yyllyy
    ...ylllyyo
    ..oylyyooo
    ..oyyooooo
    .ooyoo1111
    .oooo1wwww
    rooo1wwwww
    rooo1wwwww
    rroo1wwwww
    .rro16wwww
    .mrro16666
    ..mrrr1111
    ...mmrrrrr
    ....wmmmmm
    ....w..333
"""
DRONE_CLAW = ".56. 5645 454. 45.. 56.. .6w."

MOTH_BODY = """
    ....l
    ...yy
    ..ylo
    ..aaa
    .yllo
    .yyoo
    .aaaa
    .yllo
    ..yoo
    .ttww
    twwww
    stwtw
    .stst
    1mmrr
    ll1rr
    wll1r
    yl11r
    .yyrr
    ..mrm
    ..w.1
    .sw..
    s....
"""
MOTH_WING = """
    yy...........
    yoyyy........
    yooooyy......
    ooollooyy....
    oolwwl1ooy...
    rolw11loooy..
    .oll11looooy.
    .roollooroooy
    ..roooooorooo
    ..rroooooorro
    ...rrrrooooor
    .....mmrrrrrr
    ....yyoooooor
    ...yooooooor.
    ...oollooor..
    ...oolooor...
    ...rooorr....
    ...orrr......
    ..or.........
"""
BEETLE = """
    ...........4554.
    .........ooorr45
    .......oolyorr1y
    ......oyllorrr1y
    .....oyllorrrr1d
    ....ooyyorrrrm1y
    ..6.oooorrrrrm1y
    ..56oorrrryrrm1d
    ...5rrrrrylyrm1y
    ...mrrrrrrdrrm1y
    .6.mrrrrrrrrmm1d
    .56mrrrrrrrmmm1y
    ..5mmrrrrmmmmm1y
    ...ammmmmmmmma1d
    ..yylyyyyyyyyyyy
    ..ddddddddddddyl
    .566653445566ddy
    56w66534566w666d
    566654345566666r
    45555434555555rR
    44444334115555rr
    .3333.34ll11455m
    .454..34ylwl1145
    .565..344yyyy445
    .343...344444444
    ..P.....33w3w3w3
    .........3333333
"""
BEETLE_JAW = """
    .yld....
    ylyd....
    lyd.....
    lydyl...
    lyyd....
    ylyd....
    .ylyd...
    ..ylyyl.
    ...ddd..
"""


def drone(frame: int) -> Canvas:
    half = Canvas(14, 26).put(part(DRONE_CLAW), (0, 0, 1, 0)[frame], (12, 14, 15, 13)[frame])
    figure = half.mirrored().put(grid(DRONE).mirrored().outlined(), 3, 2)
    figure.put(grid(".rr. rw1r r11r .mm."), 12 + (0, -2, 0, 2)[frame], 12)
    return Canvas(48, 48).centre(figure)


def moth(frame: int) -> Canvas:
    wing = Canvas(14, 28)
    for x, y, colour in grid(MOTH_WING).pixels():
        # Shearing the wing about its root makes it beat.
        wing.dot(x, y + 3 + round((12 - x) * (-0.2, 0.1, 0.45, 0.1)[frame]), colour)
    figure = Canvas(18, 32).put(wing.outlined(), frame == 2, 0).mirrored()
    figure.put(grid(MOTH_BODY).mirrored().outlined(), 12, 5 + (1, 1, 0, 0)[frame])
    return Canvas(48, 48).centre(figure)


def beetle(frame: int) -> Canvas:
    half = Canvas(22, 42).put(part(BEETLE_JAW), 10 + (0, 1, 2, 1)[frame], 28)
    for index, y in enumerate((7, 14, 21)):
        step = (-1, 0, 1, 0)[(frame + 2 * index) % 4]
        leg = Canvas(12, 10).line([(11, 4), (3, 2 + step), (0, 6 + step)], "5", 2)
        half.put(leg.bevel("5", "6", "4", 1).outlined(), 0, y - 4)
    shell = grid(BEETLE).mirrored().swapped("P", "PRwR"[frame]).outlined()
    return Canvas(48, 48).centre(half.mirrored().put(shell, 5, 2))


def mothership(frame: int) -> Canvas:
    half = Canvas(64, 96)

    def add(layer: Canvas) -> None:
        half.put(layer.outlined(), -1, -1)

    def layer() -> Canvas:
        return Canvas(65, 96)

    for x, y in ((40, 10), (51, 7)):
        half.ball((x + 1, y - 6 - frame, 7, 14), "royl")
        add(layer().slab((x, y, 9, 12), "3456"))
    for index, (hip, knee, foot) in enumerate(
        (
            ((38, 26), (18, 10), (6, 22)),
            ((36, 38), (14, 32), (5, 48)),
            ((40, 50), (20, 53), (14, 70)),
        )
    ):
        step = 2 if (index + frame) % 2 else -2
        x, y = knee[0], knee[1] + step
        leg = layer().line([hip, (x, y)], "4", 6)
        leg.poly([(x - 4, y - 2), (x + 3, y + 2), (foot[0] - 2, foot[1] + step)], "4")
        add(leg.bevel("4", "6", "3"))
        add(layer().ball((x - 4, y - 4, 9, 9), "mroy"))
    add(layer().ball((48, 8, 32, 44), "mroyl"))
    for y in range(13, 44, 5):
        half.rect((57, y, 7, 1), "a")
    wing = layer().ball((29, 10, 33, 52), "abccdds")
    wing.line([(37, 24), (40, 18), (44, 15)], "t", 2).dot(36, 28, "w")
    wing.line([(52, 14), (54, 28), (53, 46)], "b").line([(30, 37), (42, 41), (61, 39)], "a")
    for index, (x, y) in enumerate(((33, 31), (40, 34), (47, 34))):
        wing.put(part("lyy yyo" if (index + frame) % 2 else "rrm rmm"), x, y)
    add(wing)
    add(layer().slab((29, 56, 5, 19), "3456").slab((28, 73, 7, 4), "mP" + "RPwR"[frame::2]))
    add(layer().ball((24, 44, 17, 19), "23456"))
    add(layer().ball((35, 43, 58, 26), "abcdds").line([(44, 50), (50, 47), (57, 46)], "t", 2))
    sway = 3 * frame
    feeler = [(54, 76), (46, 86), (36, 91), (24, 91 - sway), (13, 86 - sway), (8, 79)]
    add(layer().line(feeler, "d", 2).ball((5, 76, 6, 6), "PPRw"))
    add(layer().put(grid(BEETLE_JAW).swapped("lyd", "w65"), 53 + frame * 2, 83))
    add(layer().ball((44, 60, 40, 25), "abccd"))
    eye = layer().ball((45, 65, 15, 14), "oyllw" if frame else "oyyll").oval((53, 71, 4, 6), "1")
    add(eye.poly([(44, 62), (62, 62), (62, 73), (44, 64)], "."))
    half.line([(44, 63), (60, 71)], "a", 2).put(grid("111111 1w1w1w .11111"), 58, 79)
    ship = half.mirrored()
    return ship.put(Canvas(12, 12).ball((0, 0, 12, 12), "mPPRw").outlined(), 57, 47)
