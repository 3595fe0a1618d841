"""Grade a class: submissions in, a sandbox round each, and marks and feedback out."""
