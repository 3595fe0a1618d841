"""What the course is made of: chapters, tasks, starters, and the student's workspace."""
