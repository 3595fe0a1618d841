"""When a game is called ready, and when its maps stop it."""

import json

import pytest

from arcade_dojo.checking.trial import Trial
from arcade_dojo.projects.game import Game
from arcade_dojo.web.sharing.readiness import review


def with_map(picture, name="maps/a.tmj", code=b"load('maps/a.tmj'), load('maps/a.tmx')"):
    level = json.dumps({"tilewidth": 8, "tilesets": [{"image": picture}], "export": "x.lua"})
    if name.endswith(".tmx"):
        level = f'<?xml version="1.0"?><map tilewidth="8"><image source="{picture}"/></map>'
    return Game("", {"main.py": code, name: level.encode(), "tiles/草.png": b"", "b.png": b""})


@pytest.mark.parametrize("name", ["maps/a.tmj", "maps/a.tmx"])
@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        ("../tiles/rock.png", "not among"),
        ("../../Downloads/rock.png", "outside"),
        ("C:/Users/me/rock.png", "outside"),
        ("../Tiles/草.png", "is called tiles/草.png"),
    ],
)
def test_a_map_without_its_picture_is_a_stop_that_names_both(name, picture, cause):
    (stop,) = review(with_map(picture, name), Trial()).stops
    assert all(part in stop for part in (name, picture, cause))


def test_a_whole_map_or_an_unused_one_stops_nothing():
    for picture in ("../tiles/草.png", "b.png", ":resources:images/a.png"):
        assert review(with_map(picture), Trial()).stops == ()
    assert review(with_map("gone.png", code=b""), Trial()).ready


def test_only_a_game_that_ran_with_nothing_amiss_is_called_ready():
    game = Game("", {"main.py": b""})
    assert "is ready" in review(game, Trial()).headline
    for doubtful in (
        review(game, Trial(not_run="There is no OpenGL.")),
        review(game, Trial(), unfinished=1),
        review(Game("", {"main.py": b"import tkinter"}), Trial()),
    ):
        assert (doubtful.ready, "ready" in doubtful.headline) == (False, False)
