"""The code that draws the course's pictures and synthesises its sounds."""
