"""Run a chapter's checks on a student's file, and say kindly what is wrong.

The names here are what a chapter's checks and probes are written with.
"""

from arcade_dojo.checking.assertions import call, cases, expect, on_error, require
from arcade_dojo.checking.probes import glimpse
from arcade_dojo.checking.sequences import list_or_tuple

__all__ = ["call", "cases", "expect", "glimpse", "list_or_tuple", "on_error", "require"]
