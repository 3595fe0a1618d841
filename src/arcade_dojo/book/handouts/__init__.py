"""Copies of the course without its answers: a release, and the source of a public book."""
