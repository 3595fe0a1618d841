"""Run a game on a scripted clock and keys, off screen, and film it."""
