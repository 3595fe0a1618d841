"""Chapter 8: a platformer."""
