"""Chapter 5's machine, the DOJO PC-40, on a dark desk."""

from studio.canvas import Canvas, grid
from studio.font import write

GLASS = (70, 96, 500, 84)  # left, top, width, height
ARROW = "...w... ..www.. .wwwww. wwwwwww ..www.. ..www.. ..www.."
QUARTER_TURNS = {"8": 0, "4": 1, "2": 2, "6": 3}

LETTER_ROWS = ("QWERTYUIOP", "ASDFGHJKL;", "ZXCVBNM,.=")
SHIFTED = "!\"#$%&'()@"
DARK, PALE, RED, BLUE, ORANGE = "1234", "156w", "1mro", "1nuv", "1dyl"


def _key(width: int, height: int, ramp: str, label: Canvas) -> Canvas:
    key = Canvas(width, height).slab((1, 1, width - 2, height - 2), ramp, 3, 4)
    return key.put(label, (width - label.width) // 2, (height - 3 - label.height) // 2)


def _case(desk: Canvas) -> None:
    desk.rect((28, 58, 596, 340), "0", 14).slab((20, 48, 600, 344), "0456", 12, 9)
    desk.rect((24, 52, 592, 327), "6", 9).rect((34, 52, 572, 1), "w")
    desk.slab((32, 58, 576, 146), "1234", 7, 1).rect((34, 60, 573, 142), "2", 6)
    desk.put(write("DOJO", "w").scaled(2), 66, 68).put(write("DOJO", "w").scaled(2), 67, 68)
    desk.put(write("PC-40", "y").scaled(2), 126, 68).put(write("POCKET COMPUTER", "5"), 198, 75)
    for row, colour in enumerate("yor"):
        for drop in range(row * 5, row * 5 + 3):
            desk.rect((316 - drop, 68 + drop, 185, 1), colour)
    desk.put(write("POWER", "5"), 526, 72).ball((562, 71, 9, 9), "mrol")
    left, top, width, height = GLASS
    desk.rect((left - 6, top - 6, width + 12, height + 12), "4", 4)
    desk.rect((left - 6, top - 6, width + 11, height + 11), "0", 4)
    desk.rect((left - 2, top - 2, width + 4, height + 4), "e").rect(GLASS, "z")
    desk.rect((left + 3, top + 3, width - 3, height - 3), "x")
    for column in range(0, 40, 5):
        desk.rect((85 + column * 12, 188, 1, 3), "5")
        label = write(str(column), "5")
        desk.put(label, 86 + column * 12 - label.width // 2, 193)
    for row in range(4):
        desk.put(write(str(row), "5"), 52, 110 + row * 16)
    for y in range(104, 174, 6):
        desk.rect((585, y, 15, 2), "0").rect((585, y + 2, 15, 1), "3")


def _keyboard(desk: Canvas) -> None:
    for place, name in enumerate(("RUN", "LIST", "TRON", "PRINT", "INPUT", "GOTO", "CLS", "BREAK")):
        ramp = RED if name == "BREAK" else "1345"
        desk.stand(_key(43, 20, ramp, write(name, "w")), 36 + place * 47, 212)
    for row, letters in enumerate(LETTER_ROWS):
        left, top = 36 + row * 5, 247 + row * 32
        for place, letter in enumerate(letters):
            desk.stand(_key(32, 27, DARK, write(letter, "w").scaled(2)), left + place * 37, top)
    for place, symbol in enumerate(SHIFTED):
        desk.put(write(symbol, "m"), 49 + place * 37, 238)
    for name, x, width, ramp in (
        ("SHIFT", 36, 56, RED),
        ("CAPS", 97, 42, "1345"),
        ("SPACE", 144, 172, DARK),
        ("ENTER", 321, 88, BLUE),
    ):
        desk.stand(_key(width, 27, ramp, write(name, "w")), x, 343)


def _keypad(desk: Canvas) -> None:
    desk.rect((420, 210, 187, 164), "w", 5).rect((420, 210, 186, 163), "4", 5)
    for row, names in enumerate(("789/", "456*", "123-", "0.=+")):
        for column, name in enumerate(names):
            label = write(name, "w" if column == 3 else "1").scaled(2)
            ramp = DARK if column == 3 else PALE
            if name in QUARTER_TURNS:
                arrow = grid(ARROW).swapped("w", "m").scaled(2)
                for _ in range(QUARTER_TURNS[name]):
                    arrow = arrow.turned()
                label, ramp = Canvas(28, 14).put(label).put(arrow, 14), ORANGE
            desk.stand(_key(41, 34, ramp, label), 425 + column * 45, 215 + row * 39)


def picture() -> Canvas:
    desk = Canvas(640, 480, "1")
    _case(desk)
    _keyboard(desk)
    _keypad(desk)
    return desk
