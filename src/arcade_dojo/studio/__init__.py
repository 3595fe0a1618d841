"""The studio: a page in which a student makes a game of their own, with its art and sound."""
