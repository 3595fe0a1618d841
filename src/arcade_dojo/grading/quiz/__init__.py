"""`dojo quiz`: three questions for each student, about their own passing code."""
