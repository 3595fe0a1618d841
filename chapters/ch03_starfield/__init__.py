"""Chapter 3: starfield scroll."""
