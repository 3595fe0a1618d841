"""A worker's part in `dojo quiz`: run a student's function on small inputs, and see what to ask."""
