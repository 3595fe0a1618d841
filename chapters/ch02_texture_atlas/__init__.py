"""Chapter 2: texture atlases."""
