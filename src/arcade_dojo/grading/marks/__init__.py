"""From what the checks found to a mark: lateness, overrides and flags."""
