"""What runs inside a page of the book: the course's checks, films and hand-ins."""
