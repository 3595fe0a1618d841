"""A worker's part in hidden checks: find them, write down their calls, and make those calls."""
