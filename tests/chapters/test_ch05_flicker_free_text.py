import arcade
import pytest

from arcade_dojo.chapters.ch05_flicker_free_text.computer import scripted
from arcade_dojo.chapters.ch05_flicker_free_text.glass import BLOCK, INK, UNLIT
from arcade_dojo.chapters.ch05_flicker_free_text.lcd import Lcd
from arcade_dojo.chapters.ch05_flicker_free_text.tron import lines_lit, share_lit, trace
from arcade_dojo.checking.program import Program
from arcade_dojo.course.starters import starter, with_answers
from arcade_dojo.stage.game import Game
from arcade_dojo.stage.screen import drawn
from tests import kit

CHAPTER = kit.COURSE.chapter(5)
DRAW_THEN_ERASE = """
player = move(player, pc.read_key())
pc.lcd.write(*player, "P")
pc.lcd.write(*player, " ")
return player
"""
SAVED_POSITION = """
new = move(player, pc.read_key())
pc.lcd.write(*player, " ")
pc.lcd.write(*new, "P")
return new
"""


@pytest.fixture(scope="module")
def ch5():
    return kit.solution(5)


def with_turn(code):
    return Program(with_answers(CHAPTER, {"player_turn": code})).load()


@pytest.mark.parametrize("name", ["lcd_walk.csv", "lcd_caught.csv"])
def test_the_chase_follows_the_original(ch5, name):
    rows = kit.trace(name)
    player, enemy = (0, 0), (20, 2)
    pc = scripted(
        {"P": player, "&": enemy}, [row["key"] for row in rows], [int(row["roll"]) for row in rows]
    )
    for row in rows:
        before = player, enemy
        player, enemy = ch5.chase_turn(pc, player, enemy)
        assert player == (int(row["player_x"]), int(row["player_y"]))
        assert enemy == (int(row["enemy_x"]), int(row["enemy_y"]))
        assert trace(pc.lcd)[-1].find("&") == [enemy]
        assert (player == enemy) == (row["same_cell"] == "1")
        assert ch5.caught(before[0], player, before[1], enemy) == (player == enemy)


@pytest.mark.parametrize(("code", "lit"), [(DRAW_THEN_ERASE, 1), (SAVED_POSITION, 8)])
def test_the_order_of_the_writes_decides_how_many_lines_in_9_are_lit(code, lit):
    pc = scripted({})
    turn = with_turn(code).player_turn
    turn(pc, (3, 1))
    trace(pc.lcd)
    turn(pc, (3, 1))
    moments = trace(pc.lcd)
    assert (lines_lit(moments), len(moments)) == (lit, 9)


def test_an_enemy_makes_it_1_in_16_and_a_pause_helps_only_one_of_them():
    def turn(pause):
        pc = scripted({})
        pc.read_key()
        pc.roll()
        pc.lcd.write(0, 0, "P")
        pc.lcd.wait(pause)
        pc.lcd.write(0, 0, " ")
        pc.lcd.write(20, 2, "&")
        pc.lcd.write(20, 2, " ")
        return trace(pc.lcd)

    assert share_lit(turn(0)) == 1 / 16
    assert share_lit(turn(64)) > 0.8
    assert share_lit(turn(64), "&") == 1 / 80


def darkness_of_p(program):
    """How dark the top-left dot of a standing P looks, from 0 to 1, on each frame of a second."""
    game = Game(program)
    game.run(0.5)
    levels = []
    for _ in range(30):
        game.step(1 / 60)
        levels.append((UNLIT[0] - game.picture().getpixel((80, 106))[0]) / (UNLIT[0] - INK[0]))
    return levels, game.view.desk.reading.text


def test_the_wrong_order_flickers_on_the_screen_and_on_the_meter(opengl):
    levels, reading = darkness_of_p(with_turn(DRAW_THEN_ERASE))
    assert min(levels) < 0.15
    assert max(levels) > 0.5
    assert reading == "P is lit 11% of the time"


def test_the_crystal_hides_a_single_dark_line(opengl):
    levels, reading = darkness_of_p(with_turn(SAVED_POSITION))
    assert min(levels) > 0.8
    assert reading == "P is lit 89% of the time"


def test_neither_the_solution_nor_the_starter_flickers(opengl, ch5):
    for program in (ch5, Program(starter(CHAPTER)).load()):
        levels, reading = darkness_of_p(program)
        assert (set(levels), reading) == ({1}, "P is lit 100% of the time")


@pytest.mark.parametrize("fps", [30, 60, 144])
def test_the_game_keeps_its_speed_at_any_frame_rate(opengl, ch5, fps):
    game = Game(ch5, fps=fps)
    game.hold("RIGHT", 2.5)
    assert game.view.player == (17, 0)  # 150 lines, and a turn starts on every ninth
    assert game.view.ticker.x == pytest.approx(32 - 60)


@pytest.mark.parametrize("keys", ["RIGHT DOWN", "KEY_6 KEY_2", "NUM_6 NUM_2", "NUM_RIGHT NUM_DOWN"])
def test_a_quick_tap_is_one_step_and_no_more(opengl, ch5, keys):
    game = Game(ch5)
    for key in keys.split():
        game.tap(key)
        game.run(1)
    assert game.view.player == (1, 1)


def test_tron_waits_and_enter_runs_one_line(opengl, ch5):
    game = Game(ch5)
    game.tap("T")
    game.hold("RIGHT", 1)
    assert game.view.turns == 0
    for _ in range(8):
        game.tap("ENTER")
    game.draw()
    assert game.view.desk.reading.text == 'TRON  line 8 of 9   write(0, 0, " ")'
    assert game.view.pc.lcd.showing()[0].strip() == ""
    game.tap("T")
    game.run(0.1)
    assert game.view.pc.lcd.showing()[0].startswith(" P ")


def test_the_meadow_is_whole_after_a_walk_through_it(opengl, ch5):
    game = Game(ch5)
    game.tap("SPACE")
    game.tap("SPACE")
    for key, seconds in [("DOWN", 1), ("RIGHT", 7), ("UP", 1)]:
        game.hold(key, seconds)
    assert game.view.pc.lcd.showing() == [ch5.SCENERY[0][:-1] + "P", *ch5.SCENERY[1:]]


def meet(game):
    game.tap("SPACE")
    game.view.player, game.view.enemy = (0, 0), (1, 0)
    game.view.pc.roll = lambda: 3
    game.run(2)


def test_meeting_beeps_once_and_ends_the_game_until_r(opengl, ch5, monkeypatch):
    beeps = []
    monkeypatch.setattr(arcade.Sound, "play", lambda sound: beeps.append(sound))
    game = Game(ch5)
    meet(game)
    assert (len(beeps), game.view.turns) == (1, 1)
    assert "CAUGHT!" in game.view.pc.lcd.showing()[3]
    game.tap("R")
    assert (game.view.over, game.view.enemy) == (False, (20, 2))


@pytest.mark.parametrize("broken", ["__init__", "play"])
def test_with_no_sound_device_the_game_is_silent(opengl, ch5, monkeypatch, broken):
    def fail(*arguments, **options):
        raise RuntimeError("no sound device")

    monkeypatch.setattr(arcade.Sound, broken, fail)
    game = Game(ch5)
    meet(game)
    assert game.view.over


def test_an_lcd_of_another_size_draws_where_it_is_told(opengl):
    lcd, twin = (Lcd(columns=3, rows=2, left=left, top=400, dot=3) for left in (10, 200))
    lcd.write(2, 1, BLOCK + "lost off the edge")
    for _ in range(2):  # the second drawing has to bring the texture up to date
        picture = drawn(lambda: (lcd.draw(), twin.draw()))
        lcd.update(1)
    assert picture.crop((0, 0, 100, 480)).getbbox() == (10, 80, 64, 128)
    assert picture.crop((46, 104, 61, 125)).getcolors() == [(15 * 21, INK)]
    assert picture.getpixel((236, 104)) == UNLIT


@pytest.mark.parametrize("fps", [30, 60, 144])
def test_an_lcd_writes_at_its_own_pace_however_long_it_was_idle(fps):
    lcd = Lcd(line_time=0.09)
    lcd.update(9.001)
    lcd.write(0, 0, "ABCDEFGH")
    for _ in range(fps // 2):
        lcd.update(1 / fps)
    assert (lcd.showing()[0].strip(), lcd.read(7, 0)) == ("ABCDE", "H")


def test_a_write_with_the_wrong_arguments_says_what_it_takes():
    with pytest.raises(TypeError, match="two whole numbers and a string"):
        Lcd().write(1.5, 0, "P")
