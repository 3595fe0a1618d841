import ast

import arcade
import pytest

from arcade_dojo.checking.advice.misspelt_hooks import EVERYDAY_HOOKS, HOOKS, hook_meant_by
from arcade_dojo.checking.advice.silent_slips import notes_on
from arcade_dojo.course.starters import reference
from tests.kit import COURSE


def notes(source):
    return "\n".join(notes_on(ast.parse(source)))


def view_with(name, base="arcade.View", rest=""):
    return f"class Game({base}):\n    def {name}(self):\n        self.clear()\n{rest}"


def test_every_event_of_a_window_or_view_is_known():
    names = {*arcade.Window.event_types, *dir(arcade.View)}
    assert {name for name in names if name.startswith("on_")} - {"on_action"} <= set(HOOKS)


@pytest.mark.parametrize("hook", [*EVERYDAY_HOOKS, "on_resize", "on_close"])
def test_any_one_typo_leads_back_to_the_hook(hook):
    assert hook_meant_by(hook) is None
    for n in range(3, len(hook)):
        start, letter, rest = hook[:n], hook[n], hook[n + 1 :]
        exchanged = start + rest[:1] + letter + rest[1:]
        for typo in {start + rest, start + "q" + rest, start + letter * 2 + rest, exchanged} - {
            hook
        }:
            assert hook_meant_by(typo) == hook, typo


@pytest.mark.parametrize("base", ["arcade.View", "arcade.Window", "View"])
@pytest.mark.parametrize(
    ("name", "hook"),
    [
        ("on_darw", "on_draw"),
        ("onDraw", "on_draw"),
        ("draw", "on_draw"),
        ("on_key_pressed", "on_key_press"),
        ("on_key_down", "on_key_press"),
        ("mouse_press", "on_mouse_press"),
        ("on_mouse_move", "on_mouse_motion"),
    ],
)
def test_a_misspelt_hook_is_noted(base, name, hook):
    assert f"Did you mean `{hook}`?" in notes(view_with(name, base))


@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda c: c.name)
def test_a_misspelt_hook_is_noted_in_every_class_of_every_chapter(chapter):
    source = reference(chapter)
    pieces = source.split("def on_draw(")
    for n in range(1, len(pieces)):
        typo = "def on_darw(".join(["def on_draw(".join(p) for p in (pieces[:n], pieces[n:])])
        assert "Did you mean `on_draw`?" in notes(typo)


@pytest.mark.parametrize(
    "source",
    [
        view_with("on_hit"),
        view_with("move"),
        view_with("setup"),
        view_with("draw", "arcade.Sprite"),
        view_with("update", "arcade.Sprite", "    def on_update(self): pass"),
        view_with("on_lose", rest="game.on_lose()"),
        view_with("draw", rest="    def on_draw(self): self.draw()"),
        view_with("on_click", "arcade.gui.UIFlatButton"),
        "@window.event\ndef on_draw():\n    pass",
    ],
)
def test_a_method_of_your_own_draws_no_note(source):
    assert notes(source) == ""


@pytest.mark.parametrize("indent", ["", "        "])
def test_a_hook_that_is_indented_wrongly_is_noted(indent):
    source = view_with("on_draw", rest=f"{indent}def on_update(self, delta_time): pass")
    assert "Line 4: `on_update` is not a method" in notes(source)


MOVE = "Cell = tuple[int, int]\ndef move(x) -> Cell:\n    return {}\ndef turn(old):\n    {}"


@pytest.mark.parametrize(
    "use", ["new = move(1); new != old", "move(1) == old", "{move(1)}", "old in (move(1), 2)"]
)
def test_a_list_is_noted_where_only_a_tuple_would_do(use):
    assert "`move` returns a list on line 3, and line 5 " in notes(MOVE.format("[x, x]", use))
    assert notes(MOVE.format("x, x", use)) == ""


@pytest.mark.parametrize(
    "use", ["x, y = move(1)", "tuple(move(1)) == old", "print(move(1)[0] == 2)"]
)
def test_a_list_that_does_no_harm_is_not_noted(use):
    assert notes(MOVE.format("[x, x]", use)) == ""


def test_a_tuple_is_noted_where_it_is_joined():
    source = "def six(a) -> list[int]:\n    return a, a\ndef draw(all):\n    all {} six(1)"
    assert "`six` returns a tuple on line 2, and line 4 " in notes(source.format("= all +"))
    assert notes(source.format("+=")) == ""
