"""Chapter 5: flicker-free text movement."""
