"""Open an LMS's download, and find each student's answers in it."""
