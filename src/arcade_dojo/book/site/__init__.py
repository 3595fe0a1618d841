"""Build the book as a static site."""
