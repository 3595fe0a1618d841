"""Look for one small edit that makes a failed task pass, and tell only its line."""
