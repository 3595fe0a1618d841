"""Chapter 1: sprite animation."""
