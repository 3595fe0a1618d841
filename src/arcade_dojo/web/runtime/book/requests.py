"""All that static/dojo.js can ask of the worker that checks."""

from typing import Any

from arcade_dojo.web.runtime.book.checks import can_draw, check, prepare
from arcade_dojo.web.runtime.book.files import digest, open_work, overwrites, pack
from arcade_dojo.web.runtime.book.films import next_frame, start_film, stored_film, target_picture
from arcade_dojo.web.runtime.book.run_example import example
from arcade_dojo.web.runtime.book.stepper import step
from arcade_dojo.web.runtime.book.suspects import suspect

__all__ = [
    "can_draw",
    "check",
    "digest",
    "example",
    "next_frame",
    "open_work",
    "overwrites",
    "pack",
    "prepare",
    "project",
    "share",
    "start_film",
    "step",
    "stored_film",
    "suspect",
    "target_picture",
    "try_game",
]


# These import late, since the first verdict should not wait for what only sharing needs.
def try_game(**details: Any) -> str:
    from arcade_dojo.web.runtime.book import share as sharing

    return sharing.try_game(**details)


def share(**details: Any) -> dict[str, object]:
    from arcade_dojo.web.runtime.book import share as sharing

    return sharing.share(**details)


def project(**details: Any) -> dict[str, bytes]:
    from arcade_dojo.web.runtime.book import share as sharing

    return sharing.project(**details)
