"""Explain errors and slips to a beginner."""
