"""The checks for chapter 7. `dojo check 7` runs them, and so does `pytest`.

They never look inside your classes. They make one, use it as the game would, and watch what it
does. Your views are given a pretend pond, which notes down what it is asked to do.
"""

import cmath
import contextlib
import functools
import math
import random
from pathlib import Path
from types import SimpleNamespace

import arcade
import pytest
from PIL import Image, ImageChops

from arcade_dojo.checking import call, cases, expect, on_error, require

BLUE = (44, 116, 204)
LEFT_BUTTON, RIGHT_BUTTON = "MOUSE_BUTTON_LEFT", "MOUSE_BUTTON_RIGHT"


class PretendPond:
    def __init__(self, rng=None):
        self.rng = rng or random.Random(0)
        self.scoop = SimpleNamespace(x=300, y=200, paper=100, score=0, wet=False)
        self.scoop.move_to = self.move_to
        self.swimmers, self.times, self.asked = [], [], []
        self.square = None  # with none, it paints the whole screen

    def update(self, delta_time):
        self.times.append(delta_time)

    def draw(self):
        if self.square:
            arcade.draw_rect_filled(self.square, BLUE)
        else:
            arcade.get_window().clear(BLUE)

    def move_to(self, x, y):
        self.scoop.x, self.scoop.y = x, y

    def dip(self):
        if not self.scoop.wet:  # as in the real pond, a second dip changes nothing
            self.asked.append("dip")
        self.scoop.wet = True

    def lift(self):
        if self.scoop.wet:
            self.asked.append("lift")
        self.scoop.wet = False


@functools.cache
def load_font():
    """`new_game` does this for the real game, before any `label` is made."""
    arcade.load_font(":resources:fonts/ttf/Kenney/Kenney_Mini_Square.ttf")


def show(screen, exercise, name, fps=60):
    """Put one of your views in the window, and return the game that drives it, and its pond."""
    pond = PretendPond()
    load_font()

    def new_game(rng):
        view = call(getattr(exercise, name), pond, as_text=f"{name}(pond)").value
        require(isinstance(view, arcade.View), f"`{name}` is not a kind of `arcade.View`.")
        window = getattr(view, "window", None)
        mistakes = {"no_super": window is None, "pond_as_window": window is pond}
        require(window is arcade.get_window(), f"`{name}(pond)` has no window.", mistakes)
        require(
            getattr(view, "pond", None) is pond,
            f"After `view = {name}(pond)`, `view.pond` is not that pond.",
            {"not_kept": name == "PondView"},
        )
        return view

    return screen.play(SimpleNamespace(new_game=new_game), fps=fps), pond


@contextlib.contextmanager
def hooks():
    """Name the error that comes of a hook with too few parameters, or too many."""
    try:
        yield
    except TypeError as error:
        if "on_" not in str(error) or "argument" not in str(error):
            raise
        with on_error(TypeError, "parameters"):
            raise


def place(thing):
    return thing.x, thing.y


def away(origin, heading, distance):
    """The point that far from the origin, along that heading."""
    point = complex(*origin) + cmath.rect(distance, math.radians(heading))
    return point.real, point.imag


@pytest.mark.task("pond_view")
def test_time_passes_in_the_pond(exercise, screen):
    game, pond = show(screen, exercise, "PondView")
    for delta_time in (0.02, 0.05):
        game.step(delta_time)
    mistakes = {"no_update": [], "fixed_step": lambda got: len(set(got)) == 1}
    label = "After frames of 0.02 s and 0.05 s, the times given to the pond's `update`"
    expect(label, pond.times, [0.02, 0.05], mistakes)


@pytest.mark.task("pond_view")
def test_the_pond_is_drawn_on_a_clean_screen(exercise, screen):
    game, pond = show(screen, exercise, "PondView")
    drawn, draw = [], pond.draw
    pond.draw = lambda: drawn.append(draw())
    pond.square = arcade.LBWH(100, 200, 80, 80)
    require(
        game.picture().getpixel((140, 240)) == BLUE,
        "The pretend pond draws a blue square, and it is not on the screen.",
        {"cleared_last": drawn, "no_draw": True},
    )
    pond.square = arcade.LBWH(400, 200, 80, 80)
    require(
        game.picture().getpixel((140, 240)) != BLUE,
        "The pretend pond's blue square has moved, and it still shows in its old place too.",
        {"no_clear": True},
    )
    require(not pond.times, "Drawing the view called the pond's `update`.")


def new_fish(exercise, x, y, heading):
    made = call(exercise.Fish, x, y, heading)
    require(
        hasattr(made.value, "x") and hasattr(made.value, "y"),
        f"`{made.text}` has no `x`, or no `y`.",
        {"not_kept": True},
    )
    expect(f"The x and y of a new {made.text}", place(made.value), (x, y))
    return made.value, made.text


def swim(fish, seconds, fps=60):
    """Return where it is after each frame."""
    path = []
    for _ in range(round(seconds * fps)):
        call(fish.swim, 1 / fps, as_text=f"fish.swim(1 / {fps})")
        path.append(place(fish))
    return path


@pytest.mark.task("fish")
def test_a_fish_swims_along_its_heading(exercise):
    others = cases(lambda rng: (rng.randint(-180, 360), rng.randint(1, 9) / 20), 12)
    for heading, seconds in [(0, 0.1), (90, 0.1), *others]:
        fish, text = new_fish(exercise, 300, 200, heading)
        call(fish.swim, seconds, as_text=f"{text}.swim({seconds})")
        start, far = (300, 200), 60 * seconds
        mistakes = {
            "still": start,
            "per_frame": away(start, heading, 60),
            "degrees": away(start, math.degrees(heading), far),
            "sine_across": away(start, 90 - heading, far),
            "starts_darting": away(start, heading, 200 * seconds),
        }
        label = f"The x and y of {text} after swim({seconds})"
        expect(label, place(fish), away(start, heading, far), mistakes, tolerance=0.01)


@pytest.mark.task("fish")
def test_each_fish_has_a_life_of_its_own(exercise):
    first, text = new_fish(exercise, 100, 100, 0)
    second = exercise.Fish(400, 300, 90)
    call(second.scare, 400, 290)
    swim(first, 0.25)
    require(
        math.dist(place(first), (115, 100)) < 0.01,
        f"A second fish was made and scared, and then {text} did not swim as it does alone.",
        {"shared": True},
    )


def folded(value, low, high):
    """Where a ball ends up, that would have reached `value` if there had been no walls."""
    return 2 * low - value if value < low else 2 * high - value if value > high else value


def check_bounce(fish, story, start, heading, speed, seconds):
    path = swim(fish, seconds)
    beyond = [(x, y) for x, y in path if not (39.999 < x < 600.001 and 39.999 < y < 380.001)]
    x, y = away(start, heading, speed * seconds)
    wanted = folded(x, 40, 600), folded(y, 40, 380)
    slack = 2.5 * speed / 60  # it may stop at the wall for a frame, or turn a frame early
    last = path[-1]
    if beyond:
        comes_back = last not in beyond
        where = f"({beyond[0][0]:.1f}, {beyond[0][1]:.1f})"
        mistakes = {"overlaps": comes_back, "no_wall": True}
        require(False, f"{story} swam to {where}, which is beyond a wall.", mistakes)
    going = math.degrees(math.atan2(last[1] - path[-2][1], last[0] - path[-2][0]))
    mistakes = {
        "sticks": lambda got: min(got[0] - 40, 600 - got[0], got[1] - 40, 380 - got[1]) < slack,
        "goes_back": lambda got: abs(math.remainder(going - heading - 180, 360)) < 1,
    }
    expect(f"{story}, {seconds} s later, is at", last, wanted, mistakes, tolerance=slack)


@pytest.mark.task("fish")
def test_a_fish_bounces_off_every_wall(exercise):
    walls = [(590, 200, 30), (52, 200, 160), (300, 370, 60), (300, 53, -110)]
    for x, y, heading in [*walls, (590, 372, 40), (45, 45, 225)]:  # and two corners
        fish, text = new_fish(exercise, x, y, heading)
        check_bounce(fish, text, (x, y), heading, 60, 1)


def scared(exercise, splash, start=(300, 200)):
    fish, text = new_fish(exercise, *start, 90)
    story = f"{text}, after scare{splash}"
    with on_error(ZeroDivisionError, "on_top"):
        call(fish.scare, *splash, as_text=f"{text}.scare{splash}")
    return fish, story


@pytest.mark.task("fish")
def test_a_near_splash_sends_it_darting_away(exercise):
    for splash in [(270, 200), (330, 240), (310, 160), (240, 250), (379.5, 200)]:
        fish, story = scared(exercise, splash)
        swim(fish, 0.1)
        heading = math.degrees(math.atan2(200 - splash[1], 300 - splash[0]))
        mistakes = {
            "calm": (300, 206),
            "toward": away((300, 200), heading, -20),
            "no_hurry": away((300, 200), heading, 6),
            "too_fast": lambda got: math.dist(got, (300, 200)) > 40,
        }
        wanted = away((300, 200), heading, 20)
        expect(f"{story} and 0.1 s, is at", place(fish), wanted, mistakes, tolerance=0.01)
    fish, story = scared(exercise, (300, 200))
    far = math.dist(swim(fish, 0.1)[-1], (300, 200))
    expect(f"The distance that {story}, swims in 0.1 s", far, 20, tolerance=0.01)


@pytest.mark.task("fish")
def test_a_far_splash_changes_nothing(exercise):
    for splash in [(100, 200), (219.5, 200), (360, 260)]:
        fish, story = scared(exercise, splash)
        swim(fish, 0.1)
        mistakes = {"timid": lambda got: abs(math.dist(got, (300, 200)) - 20) < 0.1}
        expect(f"{story} and 0.1 s, is at", place(fish), (300, 206), mistakes, tolerance=0.01)


def watch_dart(fish, story, fps):
    """It has just been scared from the left. Return if it did well, a message, its last speed."""
    x, (*_, before, after) = fish.x, swim(fish, 1, fps)
    message = (
        f"{story}, should dart 100 pixels to the right and then swim 30 more, in one second. At "
        f"{fps} frames a second, it went {after[0] - x:.0f} right and {after[1] - 200:.0f} up."
    )
    return math.dist(after, (x + 130, 200)) <= 150 / fps, message, math.dist(before, after) * fps


@pytest.mark.task("fish")
def test_a_dart_lasts_half_a_second_at_any_frame_rate(exercise):
    fish, story = scared(exercise, (90, 200), start=(100, 200))
    is_right, message, speed = watch_dart(fish, story, 60)
    never_calms = speed > 199 and math.dist(*swim(fish, 1.5)[-2:]) * 60 > 199
    require(is_right, message, {"never_calms": never_calms, "turns_back": fish.y > 210})
    for fps in (20, 140):
        fish, story = scared(exercise, (90, 200), start=(100, 200))
        is_right, message, _ = watch_dart(fish, story, fps)
        require(is_right, message, {"counts_frames": True})


@pytest.mark.task("fish")
def test_a_darting_fish_still_hears_splashes_and_meets_walls(exercise):
    fish, _ = scared(exercise, (90, 200), start=(100, 200))
    swim(fish, 0.2)
    call(fish.scare, fish.x - 10, fish.y)
    require(*watch_dart(fish, "A fish that is scared again, 0.2 s into a dart", 60)[:2])
    fish, story = scared(exercise, (90, 200), start=(100, 200))
    call(fish.scare, 600, 40)
    require(*watch_dart(fish, f"{story} and a far scare(600, 40)", 60)[:2])
    fish, story = scared(exercise, (530, 170), start=(570, 200))
    check_bounce(fish, f"{story},", (570, 200), math.degrees(math.atan2(3, 4)), 200, 0.4)


@pytest.mark.task("mouse_view")
def test_the_scoop_follows_the_mouse(exercise, screen):
    game, pond = show(screen, exercise, "MouseView")
    for (x, y), step in [((100, 150), (100, 150)), ((420, 90), (320, -60))]:
        with hooks():
            game.move_mouse(x, y)
            game.run(0.05)
        mistakes = {"deaf": (300, 200), "step": step, "upside_down": (x, 480 - y)}
        label = f"After the mouse has moved to {x, y}, the scoop is at"
        expect(label, place(pond.scoop), (x, y), mistakes)
    with hooks():
        game.press(LEFT_BUTTON)
        game.move_mouse(50, 60)
        game.run(0.05)
    label = "After the mouse has moved to (50, 60) with its button held, the scoop is at"
    expect(label, place(pond.scoop), (50, 60))


def check_dips(game, pond, key, name):
    for _ in range(2):
        pond.asked.clear()
        with hooks():
            game.press(key)
            game.run(0.05)
        expect(f"When {name} went down, the pond was told to", pond.asked, ["dip"], {"no_dip": []})
        with hooks():
            game.release(key)
            game.run(0.05)
        label = f"When {name} went down and came up, the pond was told to"
        expect(label, pond.asked, ["dip", "lift"], {"no_lift": ["dip"]})


@pytest.mark.task("mouse_view")
def test_the_left_button_dips_and_lifts(exercise, screen):
    game, pond = show(screen, exercise, "MouseView")
    check_dips(game, pond, LEFT_BUTTON, "the left button")
    for other in (RIGHT_BUTTON, "MOUSE_BUTTON_MIDDLE"):
        pond.asked.clear()
        game.hold(other, 0.05)
        require(not pond.asked, "Another button dipped the scoop.", {"any_button": True})
        game.press(LEFT_BUTTON)
        game.run(0.05)
        game.hold(other, 0.05)
        game.run(0.05)
        require(pond.scoop.wet, "Another button lifted the scoop.", {"any_button": True})
        game.release(LEFT_BUTTON)
        game.run(0.05)


def new_scoop(exercise, x=100, y=100):
    made = call(exercise.Scoop, x, y)
    for name, wanted in {"x": x, "y": y, "score": 0, "paper": 100, "wet": False}.items():
        require(hasattr(made.value, name), f"`{made.text}` has no `{name}`.", {"not_kept": True})
        expect(f"The `{name}` of a new {made.text}", getattr(made.value, name), wanted)
    return made.value


class Trial:
    """Does things to a new scoop, and remembers them for the message."""

    def __init__(self, exercise, x=100, y=100):
        self.scoop, self.steps = new_scoop(exercise, x, y), [f"scoop = Scoop({x}, {y})"]

    @property
    def story(self):
        return "\n  ".join(["The check took these steps:", *self.steps])

    def do(self, method, *arguments):
        self.steps.append(f"scoop.{method}({', '.join(map(str, arguments))})")
        call(getattr(self.scoop, method), *arguments, as_text=self.story)
        return self

    def has(self, name, wanted, mistakes=None):
        expect(f"{self.story}\nThen `scoop.{name}`:", getattr(self.scoop, name), wanted, mistakes)
        return self

    def catches(self, places, wanted, mistakes=None):
        """Lift it, among fish at these places. It should catch those at the wanted ones."""
        fishes = [PretendFish(x, y) for x, y in places]
        given = list(fishes)
        self.steps.append(f"scoop.lift({fishes})")
        story = self.story
        result = call(self.scoop.lift, given, as_text=story)
        is_list = isinstance(result.value, list | tuple)
        if not is_list or not all(isinstance(each, PretendFish) for each in result.value):
            result.is_not("a list of fish", {"a_number": lambda got: type(got) is int})
        require(given == fishes, f"{story}\nThat changed the list of fish.", {"changes_list": True})
        caught = sorted(map(place, result.value))
        expect(
            f"{story}\nThe places of the fish that this last lift caught:",
            caught,
            sorted(wanted),
            mistakes,
        )
        return self


class PretendFish:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def __repr__(self):
        return f"fish at {self.x, self.y}"


@pytest.mark.task("scoop")
def test_a_dry_scoop_moves_for_nothing(exercise):
    trial = Trial(exercise, 30, 50).do("move_to", 200, 300).has("x", 200).has("y", 300)
    dry = {"wears_dry": lambda got: got < 100}
    trial.has("paper", 100, dry).do("update", 2).has("paper", 100, dry)
    trial.do("dip").has("wet", True).catches([], []).has("wet", False, {"stays_wet": True})
    trial.do("move_to", 10, 10).do("update", 2).has("paper", 100, dry)


@pytest.mark.task("scoop")
def test_a_wet_scoop_wears_out(exercise):
    mistakes = {"per_frame": 98, "no_soak": 100}
    trial = Trial(exercise).do("dip").do("update", 0.25).has("paper", 99.5, mistakes)
    trial.do("update", 1.5).has("paper", 96.5)
    mistakes = {"moved_first": 100, "round_the_corner": 94.4}
    trial = Trial(exercise).do("dip").do("move_to", 130, 60).has("paper", 96, mistakes)
    trial.has("x", 130).has("y", 60).do("move_to", 30, 60).has("paper", 88)
    below = {"below_zero": lambda got: got < 0}
    Trial(exercise).do("dip").do("update", 49).do("update", 3).has("paper", 0, below)
    Trial(exercise).do("dip").do("update", 49).do("move_to", 200, 100).has("paper", 0, below)


@pytest.mark.task("scoop")
def test_a_lift_catches_the_fish_over_the_paper(exercise):
    near, far = [(110, 100), (100, 60.5), (75, 125)], [(300, 100), (59.5, 100)]
    trial = Trial(exercise).do("dip").do("update", 1)
    trial.catches([near[0], far[0]], near[:1]).has("score", 1, {"not_squared": 2})
    trial = Trial(exercise).do("dip").do("update", 1)
    trial.catches([*far, *near], near).has("score", 9, {"not_squared": lambda got: got in (3, 6)})
    trial.do("dip").do("update", 1).catches(near[:2], near[:2], {"remembers": lambda g: len(g) > 2})
    trial.has("score", 13, {"replaces_score": 4})
    trial = Trial(exercise).do("dip").do("update", 1)
    trial.catches([(132, 132)], [], {"square": [(132, 132)]}).has("score", 0)
    trial = Trial(exercise).do("move_to", 400, 250).do("dip").do("update", 1)
    trial.catches([(100, 100), (400, 240)], [(400, 240)])


@pytest.mark.task("scoop")
def test_only_a_sunken_scoop_with_paper_catches(exercise):
    here = [(100, 100)]
    trial = Trial(exercise).do("dip").do("update", 0.35)
    trial.catches(here, [], {"too_soon": here}).has("score", 0)
    trial.has("wet", False, {"stays_wet": True})
    trial = Trial(exercise).do("dip").do("update", 0.25).do("update", 0.2)
    trial.catches(here, here, {"last_frame": []})
    trial.catches(here, [], {"old_time": here})
    trial.do("dip").do("update", 0.1).catches(here, [], {"old_time": here})
    Trial(exercise).do("update", 1).do("dip").catches(here, [], {"old_time": here})
    trial = Trial(exercise).do("dip").do("update", 1).do("dip")
    trial.catches(here, here, {"second_dip": []})
    Trial(exercise).do("dip").do("update", 49.75).catches(here, here)
    trial = Trial(exercise).do("dip").do("update", 51)
    trial.catches(here, [], {"no_paper": here}).has("score", 0)


def check_glide(game, pond, story, across, upward, mistakes=None):
    """Let a quarter of a second pass. At KEY_SPEED, that is 60 pixels."""
    x, y = place(pond.scoop)
    with hooks():
        game.run(0.25)
    moved = pond.scoop.x - x, pond.scoop.y - y
    label = f"{story}, for 0.25 s at {game.fps} frames a second, the scoop moved across and up by"
    slack = 4.5 if across or upward else 0.01  # `on_fixed_update` may be a tick behind
    expect(label, moved, (60 * across, 60 * upward), mistakes, tolerance=slack)


@pytest.mark.task("key_view")
def test_an_arrow_moves_the_scoop_while_it_is_held(exercise, screen):
    for fps in (60, 120):
        game, pond = show(screen, exercise, "KeyView", fps)
        check_glide(game, pond, "With no key held", 0, 0)
        for key, x, y in [("RIGHT", 1, 0), ("UP", 0, 1), ("LEFT", -1, 0), ("DOWN", 0, -1)]:
            before = place(pond.scoop)
            with hooks():
                game.press(key)
            mistakes = {
                "one_step" if place(pond.scoop) != before else "still": (0, 0),
                "per_frame": lambda got: math.hypot(*got) > 100,
                "upside_down": (60 * x, -60 * y),
            }
            check_glide(game, pond, f"With {key} held", x, y, mistakes)
            with hooks():
                game.release(key)
            check_glide(game, pond, f"After {key} came up", 0, 0, {"never_stops": any})


@pytest.mark.task("key_view")
def test_every_held_arrow_counts(exercise, screen):
    game, pond = show(screen, exercise, "KeyView")
    game.press("RIGHT")
    game.press("UP")
    one_key = {"one_key": lambda got: 0 in got}
    check_glide(game, pond, "With RIGHT and UP held", 1, 1, one_key)
    game.release("UP")
    forgets = {"forgets": lambda got: not any(got)}
    check_glide(game, pond, "With RIGHT still held, after UP came up", 1, 0, forgets)
    for first, second, x, y in [("RIGHT", "LEFT", -1, 0), ("UP", "DOWN", 0, -1)]:
        game, pond = show(screen, exercise, "KeyView")
        game.press(first)
        game.press(second)
        check_glide(game, pond, f"With {first} and {second} held", 0, 0, {"one_key": any})
        game.release(first)
        check_glide(game, pond, f"With {second} still held, after {first} came up", x, y, forgets)


@pytest.mark.task("key_view")
def test_space_dips_and_other_keys_do_no_harm(exercise, screen):
    game, pond = show(screen, exercise, "KeyView")
    check_dips(game, pond, "SPACE", "Space")
    pond.asked.clear()
    game.hold("LEFT", 0.05)
    game.hold("J", 0.05)
    require(not pond.asked, "A key that is not Space dipped the scoop.")
    game.press("SPACE")
    game.hold("LEFT", 0.05)
    require(pond.scoop.wet, "A key that is not Space lifted the scoop.")
    game, pond = show(screen, exercise, "KeyView")
    with on_error((KeyError, ValueError), "never_down"):
        game.release("ENTER")
        game.release("UP")
    story = "After UP came up without having gone down"
    check_glide(game, pond, story, 0, 0, {"never_down": any})


@pytest.mark.task("key_view")
def test_the_fish_and_the_mouse_go_on_working(exercise, screen):
    game, pond = show(screen, exercise, "KeyView")
    game.run(0.25)
    game.hold("RIGHT", 0.25)
    label = "In half a second, the time given to the pond's `update` came to"
    expect(label, sum(pond.times), 0.5, {"frozen": 0})
    game.move_mouse(100, 120)
    game.hold("UP", 0.25)
    label = "After the mouse went to (100, 120), and UP was held for 0.25 s, the scoop is at"
    mistakes = {"own_place": (360, 260)}
    expect(label, place(pond.scoop), (100, 180), mistakes, tolerance=4.5)


@contextlib.contextmanager
def listening():
    """Note the files that are opened, and the sounds that are played, without making a noise."""
    heard = SimpleNamespace(opened=[], played=[])
    open_image, open_sound = Image.open, arcade.Sound.__init__

    def image(file, *arguments, **options):
        heard.opened.append(file)
        return open_image(file, *arguments, **options)

    def sound(self, file_name, *arguments, **options):
        heard.opened.append(file_name)
        open_sound(self, file_name, *arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Image, "open", image)
        patch.setattr(arcade.Sound, "__init__", sound)
        patch.setattr(arcade.Sound, "play", lambda self, *_, **__: heard.played.append(self))
        yield heard


def comes_along(file, exercise):
    """Whether it is a file that the game would still find on someone else's computer."""
    if not isinstance(file, str | Path) or str(file).startswith(":"):  # one of Arcade's own
        return True
    path = Path(file).resolve()
    beside = (each.resolve() for each in Path(exercise.__file__).parent.rglob("*"))
    return path in beside or bool({"assets", "resources"} & set(path.parts))


@pytest.mark.task("cheer")
def test_the_files_are_found_from_any_folder(exercise, screen):
    with listening() as heard:
        call(exercise.Cheer)
        for file in heard.opened:
            message = f"`Cheer()` loads {file}, which would not be handed in with your game."
            require(comes_along(file, exercise), message, {"elsewhere": True})
    with listening(), pytest.MonkeyPatch.context() as patch:
        patch.chdir(Path(arcade.__file__).parent)
        with on_error(FileNotFoundError, "plain_path"):
            call(exercise.Cheer, as_text="Cheer(), with the game started from another folder")


@pytest.mark.task("cheer")
def test_the_sound_plays_once_for_each_catch(exercise, screen):
    with listening() as heard:
        cheer = call(exercise.Cheer).value
        heard.opened.clear()
        for catches, when in enumerate(["Before any", "After one", "After a second"]):
            if catches:
                call(cheer.start, 200, 200)
            for _ in range(2):
                call(cheer.update, 0.1)
                cheer.draw()
            mistakes = {"silent": 0, "repeats": lambda got, wanted=catches: got > wanted}
            label = f"{when} `start`, the number of sounds played so far"
            expect(label, len(heard.played), catches, mistakes)
    require(not heard.opened, "A file was loaded after `Cheer()` had ended.", {"loads_late": True})


def painted(screen, cheer):
    """The box round whatever it draws, with y counting up, or None."""
    water = Image.new("RGB", (640, 480), BLUE)

    def draw():
        arcade.get_window().clear(BLUE)
        cheer.draw()

    box = ImageChops.difference(screen.draw(draw), water).getbbox()
    return box and (box[0], 480 - box[3], box[2], 480 - box[1])


def check_cheer(screen, cheer, x, y, mistake, before=""):
    call(cheer.start, x, y)
    call(cheer.update, 0.45)
    call(cheer.update, 0.45)
    box, story = painted(screen, cheer), f"{before}0.9 s after `start({x}, {y})`"
    require(box, f"{story}, `draw()` draws nothing.", {mistake: True})
    left, bottom, right, top = box
    require(
        max(x - left, right - x, y - bottom, top - y) <= 34,
        f"{story}, the picture reaches from ({left}, {bottom}) to ({right}, {top}).",
        {"too_big": max(right - left, top - bottom) > 68, "misplaced": True},
    )


@pytest.mark.task("cheer")
def test_the_picture_shows_at_the_catch_for_a_second(exercise, screen):
    with listening():
        cheer = call(exercise.Cheer).value
        require(not painted(screen, cheer), "A new Cheer shows before any catch.", {"always": True})
        check_cheer(screen, cheer, 200, 150, "not_drawn")
        call(cheer.update, 0.2)
        message = "1.1 s after `start(200, 150)`, the picture still shows."
        require(not painted(screen, cheer), message, {"stays": True})
        call(cheer.start, 100, 100)  # this one still shows when the next begins
        call(cheer.update, 0.5)
        check_cheer(screen, cheer, 450, 300, "only_once")
        call(cheer.update, 3)  # a while with no catch
        check_cheer(screen, cheer, 200, 150, "only_once", "After 3 s with no catch, and ")


def game_with(screen, exercise, score=0, paper=100):
    """A game in which the scoop has come to this, some time after the start."""
    exercise.Pond = PretendPond
    game, pond = show(screen, exercise, "GameView")
    with hooks():
        game.step(0.02)
        game.draw()
        pond.scoop.score = score
        game.step(0.02)
        pond.scoop.paper = paper
        game.step(0.02)
    return game, pond


@pytest.mark.task("game_view")
def test_the_score_and_the_ending_show(exercise, screen):
    @functools.cache
    def look(score, paper, seconds):
        game, _ = game_with(screen, exercise, score, paper)
        game.step(seconds)
        return game.picture()

    def differ(one, other):
        """It looks more than once, in case something on the screen blinks."""
        return any(look(*one, seconds) != look(*other, seconds) for seconds in (0.1, 0.4, 0.7))

    colours = {colour: count for count, colour in look(4, 100, 0.1).getcolors(640 * 480)}
    require(colours.get(BLUE, 0) > 200_000, "The pond is not on the screen.", {"no_pond": True})
    require(len(colours) > 1, "There is nothing on top of the pond.", {"no_score": True})
    message = "The screen looks the same with a score of 57 as with a score of 4."
    require(differ((4, 100), (57, 100)), message, {"stale_score": True})
    message = "With no paper left, the screen looks just as it does with plenty."
    require(differ((4, 100), (4, 0)), message, {"no_ending": True})
    message = "Once the game is over, the screen looks the same for scores of 4 and 57."
    require(differ((4, 0), (57, 0)), message, {"score_hidden": True})
    message = "With 0.5 of paper left, the screen already says that the game is over."
    require(differ((4, 0), (4, 0.5)), message)


def pond_of(game):
    return getattr(game.view, "pond", None)


@pytest.mark.task("game_view")
def test_enter_starts_again_but_only_at_the_end(exercise, screen):
    game, pond = game_with(screen, exercise, 4, paper=0.5)
    with hooks():
        game.hold("ENTER", 0.05)
    require(pond_of(game) is pond, "Enter ended a game that was not over.", {"any_time": True})
    playing = game.picture()
    for is_first in (True, False):
        pond.scoop.paper = 0
        game.run(0.1)
        ended, view = game.picture() if is_first else playing, game.view
        game.hold("SPACE", 0.05)
        require(pond_of(game) in (pond, None), "Space started a new game.", {"any_key": True})
        game.hold("ENTER", 0.05)
        old, pond = pond, pond_of(game)
        require(
            isinstance(pond, PretendPond) and pond is not old,
            "The paper was gone and Enter was pressed, but the view in the window has no new pond.",
            {"old_pond": game.view is not view and pond is old, "no_restart": game.view is view},
        )
        require(pond.rng is old.rng, "The new Pond was not given the old one's `rng`.")
        pond.scoop.score = 4
        message = "In the new game, the screen still says that the game is over."
        game.run(0.1)
        require(ended == playing or game.picture() != ended, message, {"still_over": True})
        check_controls(game, pond, "In the new game")


def check_controls(game, pond, when):
    pond.times.clear()
    game.move_mouse(200, 210)
    game.move_mouse(100, 120)
    game.hold("UP", 0.25)
    game.run(0.25)
    label = f"{when}, the mouse went to (100, 120) and UP was held for 0.25 s. The scoop is at"
    expect(label, place(pond.scoop), (100, 180), {"deaf": (100, 120)}, tolerance=4.5)
    expect(f"{when}, half a second in the pond came to", sum(pond.times), 0.5)
    game.hold("SPACE", 0.05)
    expect(f"{when}, Space told the pond to", pond.asked[-2:], ["dip", "lift"], {"deaf": []})


@pytest.mark.task("game_view")
def test_the_first_game_has_its_controls(exercise, screen):
    check_controls(*game_with(screen, exercise), "In the first game")
