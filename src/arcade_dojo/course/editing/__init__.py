"""Change a student's exercise: put in one task, or bring in a correction."""
