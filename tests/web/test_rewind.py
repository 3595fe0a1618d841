"""Pausing, rewinding and replaying a game in a page."""

import pytest

from tests.kit import COURSE
from tests.web.recording import Recording

pytestmark = pytest.mark.slow
KEYS = [("ENTER", 1, 2), ("SPACE", 3, 12), ("RIGHT", 4, 22), ("Z", 6, 18), ("UP", 14, 20)]
GAME = """
import datetime, pathlib, random, time
import arcade

SPEED = 2

class Game(arcade.Window):
    def __init__(self):
        super().__init__(200, 100)
        self.hero = arcade.SpriteSolidColor(10, 10, 20, 50)
        self.hero.lives = 3
        self.shade = 0
        self.prepare()
    def prepare(self): pass
    def tick(self): pass
    def paint(self): pass
    def on_key_press(self, key, modifiers):
        self.hero.change_x = SPEED
    def on_key_release(self, key, modifiers):
        self.hero.change_x = 0
    def on_update(self, delta_time):
        self.hero.update()
        self.tick()
    def on_draw(self):
        self.paint()
        self.clear((self.shade % 256, self.shade // 256 % 256, self.shade // 65536 % 256))
        arcade.draw_sprite(self.hero)
{}
Game()
arcade.run()
"""
BEGINNERS_HABITS = """
    def prepare(self):
        self.best, self.dice, self.rings = pathlib.Path("best.txt"), random.Random(), 0
        self.shade = int(self.best.read_text()) if self.best.exists() else 0
        self.beep = arcade.load_sound(":resources:sounds/coin1.wav")
        arcade.schedule(self.ring, 0.05)
    def ring(self, delta_time):
        self.rings += 1
        self.beep.play()
    def tick(self):
        self.shade += random.randrange(99999) + self.dice.randrange(99999) + 999 * self.rings
        self.shade += int(time.time() * 1000) + int(time.monotonic() * 1000)
        self.best.write_text(str(self.shade))
"""
COUNT_SOUNDS = """() => {
  window.sounds = 0;
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...values) {
    sounds++;
    start.apply(this, values);
  };
}"""


@pytest.fixture(scope="module")
def recording(dojo):
    return Recording(dojo)


def hero(state):
    return dict(next(thing for thing in state["things"] if thing["name"] == "hero")["values"])


@pytest.mark.parametrize("chapter", [chapter.name for chapter in COURSE.chapters])
def test_a_replay_of_a_chapters_game_gives_the_same_picture(recording, chapter):
    played = recording.of_chapter(chapter, 30, KEYS)
    earlier = recording.do("seek", 2)
    again = recording.do("seek", 30)
    assert earlier["picture"] != played["picture"] == again["picture"]
    assert again["fidelity"] == "same"


def test_chance_clocks_and_a_best_score_are_replayed_with_no_sound_and_no_save(recording, page):
    page.click("button")  # a page that nobody has touched is silent anyway
    recording.run(COUNT_SOUNDS)
    played = recording.of_program(GAME.format(BEGINNERS_HABITS), 20)
    saves = recording.do("seek", 5)["saves"]
    sounds = recording.run("() => sounds")
    assert recording.do("seek", 4)["picture"] != played["picture"]
    again = recording.do("seek", 20)
    assert (again["picture"], again["fidelity"]) == (played["picture"], "same")
    assert again["saves"] == saves != []
    assert recording.run("() => sounds") == sounds > 0
    # The page now has the saved file, which is no change to the game.
    files = {"main.py": GAME.format(BEGINNERS_HABITS), "best.txt": saves[-1][1]}
    assert recording.do("change", files)["picture"] == played["picture"]


def test_a_game_that_changes_as_it_draws_is_replayed_with_every_frame_drawn(recording):
    played = recording.of_program(GAME.format("    def paint(self): self.shade += 9"), 20)
    recording.do("seek", 19)
    again = recording.do("seek", 20)
    assert (again["picture"], again["fidelity"]) == (played["picture"], "draws")


def test_a_game_that_cannot_be_replayed_is_noticed(recording):
    tick = "    def tick(self): self.shade = hash(str(datetime.datetime.now()))"
    recording.of_program(GAME.format(tick), 10)
    assert recording.do("seek", 9)["fidelity"] == "differs"


def test_a_step_is_one_frame_and_playing_on_lets_go_of_the_keys_of_that_moment(recording):
    played = recording.of_program(GAME.format(""), 20, [("RIGHT", 2, 15)])
    assert hero(played) | {"center_x": "46.0", "lives": "3"} == hero(played)
    assert hero(recording.do("seek", 7))["center_x"] == "30.0"
    assert hero(recording.do("step", 1))["center_x"] == "32.0"
    recording.run("() => (game.press = () => {}, null)")
    assert hero(recording.play_on(5))["center_x"] == "32.0"


def test_changed_code_is_replayed_to_the_same_moment_with_both_paths(recording):
    code = GAME.format("")
    recording.of_program(code, 30, [("RIGHT", 2, 99)])
    broken = recording.do("change", {"main.py": code.replace("SPEED = 2", "SPEED = ")})
    assert broken["failure"]["ending"]["line"] == 5
    faster = recording.do("change", {"main.py": code.replace("SPEED = 2", "SPEED = 5")})
    assert (faster["frame"], hero(faster)["center_x"]) == (30, "160.0")
    ends = [[path["points"][-1] for path in faster["trails"][run]] for run in ("before", "after")]
    assert ends == [[[76, 50]], [[160, 50]]]
    # The key is still down, and the run is now the faster game's.
    later = recording.play_on(2)
    assert float(hero(later)["center_x"]) == 160 + 5 * (later["frame"] - 30)
    assert hero(recording.do("seek", 10))["center_x"] == "60.0"
