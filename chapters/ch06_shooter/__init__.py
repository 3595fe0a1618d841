"""Chapter 6: the shooter."""
