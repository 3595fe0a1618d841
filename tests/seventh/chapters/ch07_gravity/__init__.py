"""Chapter 7: gravity."""
