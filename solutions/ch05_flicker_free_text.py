"""Chapter 5: flicker-free text movement. Move a P around a pocket computer's slow little screen.

Play it with `dojo play 5`, and check it with `dojo check 5`. The tasks come first in this file.

A cell of the LCD is (column, row), and (0, 0) is at the top left. Time is counted in lines of
the old machine's program, not of your Python. The player can see the LCD all the time:

    lcd.write(column, row, "P")   1 line    to erase a cell, write " " in it
    lcd.read(column, row)         free      the character last written there
    pc.read_key()                 7 lines   "8", "2", "4" or "6", or "" if no key is down
    pc.roll()                     5 lines   1, 2, 3 or 4

The computer's own display is `pc.lcd`. Writes in the wrong order make a letter blink several
times a second. If that bothers you, press T first: the machine then waits for you at each line.
"""

import random

import arcade

from arcade_dojo.chapters.ch05_flicker_free_text import tron
from arcade_dojo.chapters.ch05_flicker_free_text.computer import Computer
from arcade_dojo.chapters.ch05_flicker_free_text.desk import Desk, label
from arcade_dojo.chapters.ch05_flicker_free_text.lcd import Lcd

WIDTH, HEIGHT = 640, 480
ROLL_KEYS = {1: "8", 2: "2", 3: "4", 4: "6"}  # the enemy's dice roll: up, down, left, right

Cell = tuple[int, int]  # column, row


def move(position: Cell, key: str, columns: int = 40, rows: int = 4) -> Cell:
    """Task 1: return the (column, row) that is one step from `position`.

    As on a number pad, "8" is up, "2" is down, "4" is left and "6" is right. For any other key,
    stay in the same cell. Also stay if the step would leave the `columns` by `rows` display.
    Row 0 is the top one. A tuple is best, because a list never equals one.

    >>> move((5, 1), "2")
    (5, 2)
    >>> move((39, 1), "6")
    (39, 1)
    """
    # BEGIN SOLUTION
    steps = {"8": (0, -1), "2": (0, 1), "4": (-1, 0), "6": (1, 0)}
    across, down = steps.get(key, (0, 0))
    column, row = position[0] + across, position[1] + down
    if 0 <= column < columns and 0 <= row < rows:
        return column, row
    return position
    # END SOLUTION


def player_turn(pc: Computer, player: Cell) -> Cell:
    """Task 2: play one turn with no trail and no flicker, and return P's new cell.

    "P" is showing at `player`. Call `pc.read_key()` once, and `move` by that key. Draw and erase
    with `pc.lcd.write(column, row, text)`. When you return, the LCD must show one P, in its new
    cell. Walking or standing, P must be lit (showing) for at least 80% of the turn.

    Your code may be any length, but keep the turn quick: write 5 characters at most.
    """
    # BEGIN SOLUTION
    # Do the slow thinking first, while the old P is still there to be seen.
    new_player = move(player, pc.read_key())
    if new_player != player:
        pc.lcd.write(*player, " ")
        pc.lcd.write(*new_player, "P")
    return new_player
    # END SOLUTION


def chase_turn(pc: Computer, player: Cell, enemy: Cell) -> tuple[Cell, Cell]:
    """Task 3: play one turn for both characters, and return (P's new cell, the enemy's).

    "P" is showing at `player` and "&" at `enemy`. Call `pc.read_key()` once to move P, and
    `pc.roll()` once to move the enemy: ROLL_KEYS turns a roll into a key. When you return, the
    LCD must show each in its new cell and nothing else, even if one has stepped into the cell
    that the other left. Each must be lit for at least 80% of the turn. If they land in the same
    cell, either may cover the other.

    Keep the turn quick: write 8 characters at most.
    """
    # BEGIN SOLUTION
    new_player = move(player, pc.read_key())
    new_enemy = move(enemy, ROLL_KEYS[pc.roll()])
    # All the erasing comes before any drawing, so it cannot erase something newly drawn.
    for old in (player, enemy):
        if old not in (new_player, new_enemy):
            pc.lcd.write(*old, " ")
    pc.lcd.write(*new_player, "P")
    pc.lcd.write(*new_enemy, "&")
    return new_player, new_enemy
    # END SOLUTION


def caught(player_before: Cell, player_after: Cell, enemy_before: Cell, enemy_after: Cell) -> bool:
    """Task 4: return whether the two met during this turn.

    They met if they ended it in the same cell, or if they swapped cells and so passed through
    each other. Stepping into a cell that the other has left for somewhere else is safe.

    >>> caught((4, 1), (5, 1), (5, 1), (4, 1))
    True
    >>> caught((4, 1), (5, 1), (5, 1), (6, 1))
    False
    """
    # BEGIN SOLUTION
    same_cell = player_after == enemy_after
    swapped = player_after == enemy_before and enemy_after == player_before
    return same_cell or swapped
    # END SOLUTION


def step_over(lcd: Lcd, scenery: list[str], old: Cell, new: Cell, symbol: str) -> None:
    """Task 5: move `symbol` from the cell `old` to the cell `new`, and do not damage the scenery.

    `scenery` has a string for each row: the picture with nobody in it. The LCD shows that
    picture, with the symbol at `old`. Write two characters at most, and do not change `scenery`.
    `new` may be the same as `old`.
    """
    # BEGIN SOLUTION
    if new != old:
        column, row = old
        lcd.write(column, row, scenery[row][column])
        lcd.write(*new, symbol)
    # END SOLUTION


def present(lcd: Lcd, frame: list[str]) -> None:
    """Task 6: make the LCD show `frame`, writing once to each cell that differs and to no other.

    `frame` is a back buffer: a finished picture, with a string for each row. It is the same size
    as the LCD, which need not be 40 by 4. `lcd.read(column, row)` says what a cell holds now.

    >>> lcd = Lcd(columns=9, rows=1)
    >>> lcd.reset(["SCORE 120"])
    >>> present(lcd, ["SCORE 130"])
    >>> [line.text for line in lcd.queue]
    ['write(7, 0, "3")']
    """
    # BEGIN SOLUTION
    for row, text in enumerate(frame):
        for column, character in enumerate(text):
            if lcd.read(column, row) != character:
                lcd.write(column, row, character)
    # END SOLUTION


class Ticker:
    """A line of real Arcade text that slides to the left, at `speed` pixels a second."""

    def __init__(self, text: arcade.Text, speed: float) -> None:
        self.text, self.speed = text, speed
        self.x: float = text.x  # the exact position of its left end, not rounded

    def update(self, delta_time: float) -> None:
        """Task 7: slide to the left for `delta_time` seconds.

        Keep the exact position in `self.x`. The words are `self.text.content_width` pixels wide:
        once they are completely past the screen's left edge, set `self.x` to WIDTH.
        Then set `self.text.x` to a whole number, less than a pixel from `self.x`.
        Move the Text that you have. Do not build another.
        """
        # BEGIN SOLUTION
        self.x -= self.speed * delta_time
        if self.x + self.text.content_width < 0:
            self.x = WIDTH
        # Round only the copy. Rounding self.x would throw away every step under half a pixel.
        self.text.x = round(self.x)
        # END SOLUTION

    def draw(self) -> None:
        self.text.draw()


def scrolled(text: str, steps: int) -> str:
    """Task 8 (optional): return the text moved `steps` cells to the left.

    What leaves on the left comes back on the right. `steps` is 0 or more, and may be far more
    than the length of the text, which is never empty.

    >>> scrolled("cloud...", 2)
    'oud...cl'
    """
    # BEGIN SOLUTION
    cut = steps % len(text)
    gone, rest = text[:cut], text[cut:]
    return rest + gone
    # END SOLUTION


# The rest is the game that uses your functions. Read it when you are curious.

WALK, CHASE, MEADOW, BUFFER = "WALK", "CHASE", "MEADOW", "BUFFER"
PROGRAMS = (WALK, CHASE, MEADOW, BUFFER)
HELP = "Arrows or 8 2 4 6: move     Space: next program     R: restart     T: TRON"
# Four keys stand for each digit. With Num Lock off, the number pad's 8 is called NUM_UP.
KEYS_FOR = {
    "8": [arcade.key.UP, arcade.key.KEY_8, arcade.key.NUM_8, arcade.key.NUM_UP],
    "2": [arcade.key.DOWN, arcade.key.KEY_2, arcade.key.NUM_2, arcade.key.NUM_DOWN],
    "4": [arcade.key.LEFT, arcade.key.KEY_4, arcade.key.NUM_4, arcade.key.NUM_LEFT],
    "6": [arcade.key.RIGHT, arcade.key.KEY_6, arcade.key.NUM_6, arcade.key.NUM_RIGHT],
}
KEYPAD = {key: digit for digit, keys in KEYS_FOR.items() for key in keys}
TURNS_A_DRIFT = 2  # the clouds move one cell in this many turns
BLANK = [" " * 40] * 4
SCENERY = [
    r"       ~~~~              ~~~~~~         ",
    r"   /\         /\              ___    ^  ",
    r"  /  \/\   * /  \      *  *  /___\  /^\ ",
    r"_/______\,_|/____\_,,__|,_|__|_#_|,__|__",
]


def compose(scenery: list[str], actors: dict[str, Cell]) -> list[str]:
    """Paint a whole frame where nobody can see it: the scenery, and then everyone on top."""
    cells = [list(text) for text in scenery]
    for symbol, (column, row) in actors.items():
        if 0 <= row < len(cells) and 0 <= column < len(cells[row]):
            cells[row][column] = symbol
    return ["".join(characters) for characters in cells]


def as_cell(pair: Cell) -> Cell:
    """A list never equals a tuple, so make a tuple of whatever a task returned."""
    column, row = pair
    return column, row


class GameView(arcade.View):
    def __init__(self, rng: random.Random) -> None:
        super().__init__()
        self.desk = Desk(PROGRAMS)
        self.ticker = Ticker(label(HELP, x=32, y=12), speed=24)
        self.pc = Computer(self.take_key, lambda: rng.randint(1, 4))
        self.held: list[int] = []  # the newest last
        self.tapped = ""  # a quick tap is kept until the program asks for a key
        self.tracing = False
        self.start(WALK)

    def start(self, program: str) -> None:
        self.program, self.turns, self.tapped = program, 0, ""
        self.met = self.over = False  # the game is over once the LCD has shown them meet
        self.player: Cell = (0, 0)
        self.enemy: Cell = (20, 2)  # the middle of the LCD
        self.this_turn: list[tron.Moment] = []
        self.last_turn: list[tron.Moment] = []
        self.desk.choose(PROGRAMS.index(program))
        self.pc.lcd.reset(self.frame())

    def frame(self) -> list[str]:
        """What the LCD should show."""
        actors = {"P": self.player}
        if self.program in (CHASE, BUFFER):
            actors["&"] = self.enemy
        if self.program in (WALK, CHASE):
            return compose(BLANK, actors)
        sky = SCENERY[0]
        if self.program == BUFFER:
            sky = scrolled(sky, self.turns // TURNS_A_DRIFT)
        return compose([sky, *SCENERY[1:]], actors)

    def play_turn(self) -> None:
        pc, player, enemy = self.pc, self.player, self.enemy
        self.turns += 1
        if self.program == WALK:
            self.player = player_turn(pc, player)
        elif self.program == CHASE:
            self.player, self.enemy = chase_turn(pc, player, enemy)
        elif self.program == MEADOW:
            self.player = move(player, pc.read_key())
            step_over(pc.lcd, SCENERY, player, self.player, "P")
        else:
            self.player = move(player, pc.read_key())
            self.enemy = move(enemy, ROLL_KEYS[pc.roll()])
            present(pc.lcd, self.frame())
        if self.program in (CHASE, BUFFER):
            self.met = caught(
                as_cell(player), as_cell(self.player), as_cell(enemy), as_cell(self.enemy)
            )

    def run_line(self) -> None:
        """Run one line of the program, starting a new turn if the last one is finished."""
        lcd = self.pc.lcd
        if not lcd.queue and not self.over:
            self.this_turn = []
            self.play_turn()
        if lcd.queue:
            self.this_turn.append(tron.step(lcd))
            if not lcd.queue and not self.over:
                self.finish_turn()

    def finish_turn(self) -> None:
        self.last_turn = list(self.this_turn)
        if self.met:
            self.over = True
            self.desk.beep()
            row = 0 if self.player[1] > 1 else 3  # away from the place where they met
            notice = " CAUGHT! R TO RESTART "
            self.pc.lcd.write((self.pc.lcd.columns - len(notice)) // 2, row, notice)

    def held_key(self) -> str:
        return KEYPAD[self.held[-1]] if self.held else ""

    def take_key(self) -> str:
        key = self.tapped or self.held_key()  # `or` gives the first that is not empty
        self.tapped = ""
        return key

    def on_fixed_update(self, delta_time: float) -> None:
        if not self.tracing:
            self.run_line()
        self.pc.lcd.glass.fade(delta_time)

    def on_update(self, delta_time: float) -> None:
        self.ticker.update(delta_time)

    def on_draw(self) -> None:
        self.clear()
        self.desk.draw(self.held_key())
        self.pc.lcd.draw()
        if self.tracing:
            self.desk.draw_trace(self.this_turn, waiting=len(self.pc.lcd.queue))
        else:
            self.desk.draw_meter(self.last_turn)
        self.ticker.draw()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol in KEYPAD:
            self.held.append(symbol)
            self.tapped = KEYPAD[symbol]
        elif symbol == arcade.key.SPACE:
            following = (PROGRAMS.index(self.program) + 1) % len(PROGRAMS)
            self.start(PROGRAMS[following])
        elif symbol == arcade.key.R:
            self.start(self.program)
        elif symbol == arcade.key.T:
            self.tracing = not self.tracing
        elif symbol in (arcade.key.ENTER, arcade.key.NUM_ENTER) and self.tracing:
            self.run_line()
        elif symbol == arcade.key.ESCAPE:
            self.window.close()

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.held = [each for each in self.held if each != symbol]


def new_game(rng: random.Random) -> arcade.View:
    """Return the first screen. The checks and the notebook start the game here too."""
    return GameView(rng)


def main() -> None:
    title = "Arcade Dojo 5: Flicker-free text movement"
    window = arcade.Window(WIDTH, HEIGHT, title, antialiasing=False)
    window.show_view(new_game(random.Random()))
    arcade.run()


if __name__ == "__main__":
    main()
