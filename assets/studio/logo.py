"""The shooter's title: ORB RUNNER, with an orb for its O."""

from studio.canvas import Canvas, grid
from studio.sky import STARS

LETTERS = {
    "R": "######. ####### ##...## ##...## ######. ######. ##..### ##...## ##...##",
    "B": "######. ####### ##...## ######. ######. ##...## ##...## ####### ######.",
    "U": "##...## ##...## ##...## ##...## ##...## ##...## ##...## ####### .#####.",
    "N": "##...## ##...## ###..## ####.## ##.#### ##..### ##...## ##...## ##...##",
    "E": ".###### ####### ##..... ######. ######. ##..... ##..... ####### .######",
}


def _letter(name: str) -> Canvas:
    """Return the letter three times its size, with its stair steps filled in diagonally."""
    coarse = grid(LETTERS[name].replace("#", "w"))
    letter = coarse.scaled(3)
    for y in range(coarse.height):
        for x in range(coarse.width):
            for dx, dy in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
                inner_corner = coarse.at(x + dx, y) == coarse.at(x, y + dy) == "w"
                if inner_corner and "." in (coarse.at(x - dx, y + dy), coarse.at(x + dx, y - dy)):
                    middle_x, middle_y = x * 3 + 1, y * 3 + 1
                    letter.dot(middle_x + dx, middle_y + dy, "w")
                    letter.dot(middle_x + dx, middle_y, "w").dot(middle_x, middle_y + dy, "w")
    return letter


def _word(text: str, bands: str, light: str, side: str) -> Canvas:
    """Return slanted, extruded lettering. `bands` gives the colour of each of its rows."""
    face = Canvas(len(text) * 24 + 6, 27)
    for place, name in enumerate(text):
        for x, y, _ in _letter(name).pixels():
            face.dot(place * 24 + x + (26 - y) // 4, y, bands[y])
    word = Canvas(face.width, face.height + 3)
    for depth in (3, 2, 1):
        word.put(face.silhouette(side), depth // 2, depth)
    for x, y, colour in face.pixels():
        word.dot(x, y, light if face.at(x, y - 1) == "." else colour)
    return word.outlined()


def picture() -> Canvas:
    logo = Canvas(210, 60)
    for y, length in ((7, 22), (13, 44), (19, 32)):
        for left, right in ((60 - length, 60), (149, 149 + length)):
            logo.rect((left, y, right - left, 2), "u").rect((left, y, right - left, 1), "v")
    for y, length in ((35, 14), (41, 26), (47, 19)):
        for left in (28 - length - y // 8 + 5, 186 - y // 8):
            logo.rect((left, y, length, 2), "r").rect((left, y, length, 1), "y")
    orb = Canvas(28, 28).oval((0, 0, 28, 28), "q").ball((1, 1, 26, 26), "nuuvvq")
    orb.oval((6, 5, 7, 6), "w").line([(15, 24), (20, 22), (23, 18)], "v")
    logo.put(orb.outlined(), 62, 0)
    logo.put(_word("RB", "qqqqqqqvqvvvvwuuuuuuvuvvvvq", "w", "n"), 91, 0)
    logo.put(_word("RUNNER", "lllllllylyyyywrroooooyoyyyl", "w", "m"), 29, 28)
    return logo.put(grid(STARS[2]), 172, 25).scaled(2)
