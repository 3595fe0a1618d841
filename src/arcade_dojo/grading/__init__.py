"""Grade a class: a sandbox round each submission, and marks and feedback out."""
