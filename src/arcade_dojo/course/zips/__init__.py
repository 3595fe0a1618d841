"""Read other people's zips and tars within limits, and write zips."""
