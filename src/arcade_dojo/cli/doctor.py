"""`dojo doctor`."""

import typer

from arcade_dojo.cli.terminal import say

MARKS = {True: ("✓", "green"), False: ("✗", "red"), None: ("·", "")}


def doctor() -> None:
    """Try the checks on this machine and in your workspace, and say how to mend what is wrong."""
    from arcade_dojo.workers.doctor import Finding, findings

    seen: set[Finding] = set()
    for well, message in findings():
        if (well, message) not in seen:
            mark, style = MARKS[well]
            say(f"{mark} {message}", style)
        seen.add((well, message))
    healthy = all(well is not False for well, _ in seen)
    say("\nAll is well." if healthy else "\nMend what is marked, then run `dojo doctor` again.")
    raise typer.Exit(0 if healthy else 1)
