"""Arcade Dojo: a hands-on course in classic 2D game techniques."""

__version__ = "1.0.0"
