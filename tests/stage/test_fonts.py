import sys

import arcade
import pytest

from arcade_dojo.stage import fonts
from arcade_dojo.stage.screen import drawn, open_screen
from tests.kit import lacking


def picture(letter, size):
    return drawn(lambda: arcade.Text(letter, 20, 20, font_size=size).draw()).tobytes()


def test_ordinary_text_draws_japanese_letters_and_not_boxes():
    if not fonts.can_draw(fonts.JAPANESE):
        lacking("a Japanese font")
    assert len({picture(letter, 31) for letter in "あ日本 "}) == 4


@pytest.mark.skipif(sys.platform != "linux", reason="other systems choose a font themselves")
def test_a_letter_that_no_font_has_is_told_once_with_the_font_to_add(monkeypatch, capsys):
    assert fonts.can_draw("a")
    assert not fonts.can_draw("\U0003fffd")
    monkeypatch.setattr(fonts, "family_with", lambda letter: None)
    monkeypatch.setattr(fonts, "missing", [])
    picture("a日本", 33)
    assert fonts.missing == ["日", "本"]
    assert capsys.readouterr().err.count("fonts-noto-cjk") == 1


def test_a_game_gets_its_font_although_an_earlier_one_named_it_without_loading_it(opengl):
    def name_in_use():
        return arcade.Text("A", 0, 0, font_name="Kenney Rocket").font_name

    open_screen().reset()
    assert name_in_use() != "Kenney Rocket"
    open_screen().reset()
    arcade.load_font(":resources:fonts/ttf/Kenney/Kenney_Rocket.ttf")
    assert name_in_use() == "Kenney Rocket"
