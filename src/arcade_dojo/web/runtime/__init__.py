"""The Python that runs only inside a page's worker."""
