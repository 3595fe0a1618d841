"""Find answers that are too alike for chance."""
