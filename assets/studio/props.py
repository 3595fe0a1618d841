"""The furniture, pots and food that stand round the kitchen."""

from studio.canvas import Canvas, grid, part, sheet

CAT = """
    ..o......o..................
    .oRo....oRo....wwwooooo.....
    .oRoowwwwRo..wwwwwooyoooo...
    .ooooowwwww6wwwwwwwoooooo33.
    oyooowwwwwww6wwwwwwwoooo3333
    oooowwwwwwww6wwwwwwwwww33333
    wo1oo1ww1ww16wwwwwwwwww33332
    www11wwww11w6wwwwww66www3322
    wRwwwwRRwwwR6wwwww6wwwwww666
    .wwwwwwwwww6wwwww6wwwwwww666
    ..6wwwwww66www666666wwww666.
    .www6666www6633333oooooo66..
    .666....666..3222ddddddd....
"""
FISH = """
    .....nnnuuun......un
    ..nuuuuuuuuuuun..uun
    .uwu5u5u5u5uuuuuuun.
    6w16566666666665nnn.
    .6ww5wwwwwww665..55n
    ...6666666655.....55
"""
RICE_BALL = "....ww.... ...wwww... ..wwwww6.. .wwwwwww6. wwweeeww66 wwweeeww66 .66eee666."
TEAPOT = """
    ....dddddd.....
    ...d......d....
    ...c..55..c....
    ....344433.....
    ..3455443332..4
    .345654433332.3
    .44554433333233
    .3444433333222.
    .333333332222..
    ..2333322222...
    ....222222.....
"""
CUP = ".wwww. wggff6 wwww66 wuwu66 .w666."
BOWL = "..wwwwww.. .wllwwww6. urwwwww66n uuuuuuuunn .uqvuqunn. ..uuunnn.. ...nnnn..."
RADISH = "g.g.g .gfg. ..f.. .ww6. www66 www66 www66 www66 .ww6. .ww6. .w6.. ..6.."
PERSIMMON = "..ff.. .yoof. yloooo yoooor ooooor .orrr."
FLAME = "....o.....r... ...oo..o..o... ..oyo..oo.oo.. .royyooyyooyr. .oyylyyllyyyo. royllwllwllyor"
SANDAL = ".kkk. kkrkk krkrk rkkkr kkkkk .kkj. .kkj. kkkjj .jjj."


def lantern() -> Canvas:
    paper = Canvas(26, 36).ball((0, 2, 26, 32), "mrro").oval((5, 7, 16, 22), "o")
    paper.oval((7, 10, 12, 16), "y").oval((10, 13, 6, 10), "l")
    for y in range(7, 32, 4):
        paper.shade(Canvas(26, 1, "1"), 0, y)
    return paper.rect((7, 0, 12, 3), "a").rect((7, 33, 12, 3), "a").outlined()


def floor_lamp() -> Canvas:
    lamp = Canvas(26, 44).rect((0, 0, 26, 36), "y").rect((4, 12, 18, 21), "l")
    lamp.oval((8, 16, 10, 14), "w").rect((3, 2, 20, 6), "l")
    for y in (0, 8, 34):
        lamp.rect((0, y, 26, 2), "b")
    lamp.rect((0, 17, 26, 1), "d").rect((0, 26, 26, 1), "d").rect((12, 10, 1, 24), "d")
    return lamp.rect((0, 0, 3, 44), "c").rect((23, 0, 3, 44), "b").outlined()


def jar(size: int, ramp: str) -> Canvas:
    pot = Canvas(size, size + 2).ball((0, 2, size, size), ramp)
    pot.oval((size // 5, 0, size - size // 5 * 2, size // 3 + 1), ramp[-2])
    return pot.oval((size // 5 + 2, 1, size - size // 5 * 2 - 4, size // 3 - 1), "1").outlined()


def barrel(filling: str) -> Canvas:
    tub = Canvas(34, 40).rect((0, 7, 34, 26), "d").oval((0, 25, 34, 15), "d")
    for x in (5, 12, 20, 27, 30, 31, 32, 33):
        tub.shade(Canvas(1, 40, "1"), x, 0)
    for y in (9, 21):
        tub.put(Canvas(34, 16).oval((0, 2, 34, 14), "3").oval((-1, -1, 36, 14), "."), 0, y)
    tub.oval((0, 0, 34, 16), "s").oval((2, 2, 30, 12), "b")
    return tub.ball((3, 4, 28, 10), filling).outlined()


def rice_bale() -> Canvas:
    bale = Canvas(44, 24).rect((0, 0, 44, 24), "k", 8).bevel("k", "l", "i", 5)
    for y in (5, 9, 13, 17):
        bale.rect((4, y, 36, 1), "j")
    for x in (9, 21, 33):
        bale.rect((x, 0, 2, 24), "c").rect((x, 1, 1, 12), "d")
    return bale.outlined("a")


def stove() -> Canvas:
    clay = Canvas(116, 66).slab((1, 14, 114, 51), "1456", 4, 27)
    for row, y in enumerate(range(44, 65, 7)):
        clay.rect((2, y, 112, 1), "3")
        for x in range(8 + row % 2 * 8, 112, 16):
            clay.rect((x, y - 6, 1, 6), "3")
    for x in (16, 70):
        clay.rect((x, 43, 30, 21), "1", 8).rect((x + 2, 46, 26, 18), "m", 7)
        clay.put(grid(FLAME), x + 3, 56).put(grid(FLAME), x + 13, 56).put(grid(FLAME), x + 8, 52)
        clay.rect((x + 1, 62, 28, 2), "a").oval((x - 7, 18, 44, 18), "4")
    rice = Canvas(38, 32).ball((0, 6, 38, 26), "2234").oval((2, 5, 34, 16), "c")
    rice.oval((2, 3, 34, 15), "d").slab((8, 4, 22, 4), "bcss").slab((8, 10, 22, 4), "bcss")
    soup = Canvas(38, 32).ball((0, 6, 38, 26), "2234").oval((1, 4, 36, 17), "5")
    soup.ball((4, 6, 30, 13), "ddoy").put(grid("ww..g....ww ww....g..66 ...gf.ww..."), 12, 10)
    soup.line([(26, 12), (36, 1)], "s", 2)
    return clay.put(rice.outlined(), 11, 0).put(soup.outlined(), 65, 0)


def counter() -> Canvas:
    bench = Canvas(136, 54).slab((1, 1, 134, 52), "1bds", 0, 24)
    for x in (5, 48, 91):
        bench.slab((x, 33, 40, 16), "abcd", 0, 1).rect((x + 16, 39, 8, 2), "y")
    bench.slab((10, 7, 46, 18), "bstt", 2).put(part(FISH), 21, 10)
    bench.put(part("666666666ybbbb .wwwwwwww"), 60, 19).put(part(RADISH).turned(), 62, 6)
    bench.oval((88, 7, 38, 19), "b").oval((89, 7, 36, 17), "k").oval((92, 9, 30, 12), "h")
    for x, y in ((97, 5), (105, 4), (111, 8), (94, 11), (103, 11)):
        bench.put(part(PERSIMMON), x, y)
    return bench


def tea_table() -> Canvas:
    table = Canvas(76, 56).rect((12, 36, 6, 20), "a").rect((58, 36, 6, 20), "a")
    table.oval((0, 4, 76, 46), "b").oval((0, 0, 76, 46), "d").oval((2, 2, 73, 43), "c")
    table.stand(part(TEAPOT), 16, 6).put(part(CUP), 40, 7).put(part(CUP), 53, 14)
    table.oval((20, 27, 34, 13), "a").oval((20, 26, 34, 12), "r")
    return table.put(part(RICE_BALL), 25, 25).put(part(RICE_BALL), 37, 26).outlined()


def cushion(ramp: str) -> Canvas:
    pad = Canvas(40, 30).slab((2, 2, 36, 26), ramp, 5, 4)
    for x, y in ((1, 1), (37, 1), (1, 26), (37, 26)):
        pad.rect((x, y, 2, 2), "y")
    return pad.put(grid("y.y .y. y.y"), 19, 12)


def bonsai() -> Canvas:
    tree = Canvas(48, 52).slab((9, 40, 30, 10), "nnuv", 2, 6).rect((12, 41, 24, 2), "e")
    tree.line([(24, 41), (19, 33), (27, 24), (23, 12)], "b", 5)
    tree.line([(22, 41), (17, 33), (25, 24)], "d").line([(26, 26), (38, 23)], "b", 2)
    for left, top in ((0, 16), (25, 13), (11, 1)):
        for x, y in ((0, 4), (10, 4), (5, 0)):
            tree.ball((left + x, top + y, 13, 9), "effg")
    return tree.outlined()


def shelf() -> Canvas:
    board = Canvas(136, 24).slab((1, 19, 134, 4), "1cds")
    board.put(jar(14, "nuvq"), 6, 1).put(jar(12, "mros"), 25, 3).put(jar(14, "efgl"), 114, 1)
    return board.put(sheet([part(BOWL)] * 4, 4), 46, 10).put(part(CUP), 100, 12)
