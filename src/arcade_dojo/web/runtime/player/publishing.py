"""The trial run, the review and the page, as `dojo share` makes them, for any game in a page."""

import contextlib
import json
import tempfile
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

import dojo_host

from arcade_dojo.checking.advice.explain import Explanation, explain_timeout
from arcade_dojo.checking.program import Program
from arcade_dojo.checking.trial import Trial, run_trial
from arcade_dojo.projects.game import Game
from arcade_dojo.projects.packing import own_game
from arcade_dojo.web.runtime.player import bridge
from arcade_dojo.web.runtime.player.downloads import download
from arcade_dojo.web.runtime.player.loop import LOADING_SECONDS, WORK
from arcade_dojo.web.sharing import contents, game_page, readiness


def try_folder(patience: float) -> dict[str, str]:
    """For the studio, whose game is the work folder."""
    return {"trial": try_out(own_game(WORK), patience)}


def share_folder(title: str, trial: str, identity: str) -> dict[str, object]:
    """This only reads the game's code, and never runs it."""
    return page_of(replace(own_game(WORK), title=title), trial, identity)


def try_out(game: Game, patience: float) -> str:
    """Return the trial as JSON, for `page_of`. Python must be rewound in between."""
    if not dojo_host.hasWebGL():
        return _to_json(Trial(not_run="This browser has no WebGL 2."))
    seconds = LOADING_SECONDS + patience
    late: list[Explanation] = []
    bridge.tell(_to_json(Trial(stopped=explain_timeout(seconds))))  # in case it cannot be stopped

    @contextlib.contextmanager
    def watch(program: Program) -> Iterator[None]:
        def time_is_up(stack: bridge.Stack) -> None:
            late.append(explain_timeout(seconds, program.places(stack)))

        with bridge.deadline(seconds, time_is_up):
            yield

    def renew() -> None:  # a slow computer is not an endless loop
        dojo_host.setAlarm(seconds)
        dojo_host.post("deadline", seconds)

    trial = run_trial(game, Path(tempfile.mkdtemp(dir="/tmp")), watch=watch, each_step=renew)
    if dojo_host.graphicsWereLost():
        return _to_json(Trial(not_run=bridge.GRAPHICS_LOST))
    return _to_json(Trial(trial.opened, late[0]) if late else trial)


def page_of(
    game: Game, trial: str, identity: str, unfinished: int | None = None
) -> dict[str, object]:
    """What static/types.js calls `Shared`."""
    tried = _from_json(trial)
    game = game.using(tried.opened)
    review = readiness.review(game, tried, unfinished)
    content = None
    if not review.stops:
        player = contents.player_files(game.files, download)
        content = game_page.zipped(game_page.page_files(game, player, identity))
    return {
        "headline": review.headline,
        "messages": [*review.stops, *review.warnings, *review.notes],
        "leftOut": list(review.left_out),
        "name": game_page.zip_name(game),
        "content": content,
    }


def _to_json(trial: Trial) -> str:
    return json.dumps(asdict(trial))


def _from_json(text: str) -> Trial:
    fields = json.loads(text)
    stopped = fields["stopped"] and Explanation.from_json(fields["stopped"])
    return Trial(tuple(fields["opened"]), stopped, fields["not_run"], tuple(fields["notes"]))
