"""All that static/dojo.js can ask of the worker that checks."""

from arcade_dojo.web.page.blocks import example
from arcade_dojo.web.page.checks import can_draw, check, prepare
from arcade_dojo.web.page.files import digest, open_work, overwrites, pack, share
from arcade_dojo.web.page.films import next_frame, start_film, stored_film, target_picture
from arcade_dojo.web.page.stepper import step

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
    "share",
    "start_film",
    "step",
    "stored_film",
    "target_picture",
]
