"""Run a chapter's checks on a student's file, and say kindly what is wrong.

The names here are what a chapter's `test_exercise.py` is written with.
"""

from arcade_dojo.checking.judging import call, cases, expect, on_error, require

__all__ = ["call", "cases", "expect", "on_error", "require"]
