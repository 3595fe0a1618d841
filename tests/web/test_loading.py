"""The runtime's own parts, each in a page: downloads, saves and the touch buttons."""

import pytest

from arcade_dojo.course.starters import reference
from tests.kit import FIRST
from tests.web.pages import files_of

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("code", "keys"),
    [
        ("arcade.key.RETURN, arcade.key.ENTER, key.ESCAPE  # key.Q", ["ENTER", "ESCAPE"]),
        ("from arcade.key import Z, X as FIRE\nSPEED = 3", ["X", "Z"]),
        ("from arcade.key import (\n    LEFT,\n    KEY_1,\n)", ["KEY_1"]),
        ("from arcade import key as k\nk.P, k.MOD_SHIFT", ["P"]),
        ("from arcade.key import *\nif symbol == R: WIDTH = 'A game'", ["R"]),
    ],
)
def test_each_key_that_the_code_names_gets_a_button(dojo, code, keys):
    named = "async (code) => (await import('./runtime/pad.js')).keysNamedIn([code])"
    assert dojo.run(named, code) == sorted([*keys, "SPACE"])


def test_saves_survive_a_second_tab_a_full_store_and_a_newer_page(dojo):
    found = dojo.run(
        """async () => {
          const { Saves } = await import("./runtime/saves.js");
          const open = () => new Saves({ identity: "tabs", title: "" }, new Map());
          const [one, two, byte] = [open(), open(), Uint8Array.of(1)];
          const names = (saves) => Object.keys(saves.over({}));
          const kept = [one.keep("a", byte), two.keep("b", byte)];
          const full = [one.keep("c", new Uint8Array(5e6)), names(one), names(open())];
          localStorage["arcade-dojo saves tabs"] = '{"format": 3}';
          const newer = [open().keep("a", byte), localStorage["arcade-dojo saves tabs"]];
          localStorage["arcade-dojo saves tabs"] = "{damaged";
          return { kept, full, newer, damaged: [open().keep("a", byte), names(open())] };
        }"""
    )
    assert found == {
        "kept": [True, True],
        "full": [False, ["a", "b", "c"], ["a", "b"]],
        "newer": [False, '{"format": 3}'],
        "damaged": [True, ["a"]],
    }


def test_the_book_fetches_resources_and_numpy(dojo):
    more = "\nimport numpy\nassert numpy.ones(3).sum() == 3\n"
    more += 'arcade.load_sound(":resources:sounds/coin1.wav")\n'
    assert dojo.check(FIRST.name, files_of(FIRST, reference(FIRST) + more))["score"] == 100
