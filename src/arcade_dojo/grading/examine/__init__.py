"""Run a submission in the sandbox, and confirm what it reports."""
