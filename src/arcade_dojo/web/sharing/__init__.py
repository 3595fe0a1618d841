"""A game's own page, and whether it is ready. This runs on the desktop and in the book."""
