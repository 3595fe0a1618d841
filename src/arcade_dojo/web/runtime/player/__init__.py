"""What runs inside a page to play any Arcade program. It knows nothing of chapters or checks."""
