"""`dojo term`."""

from pathlib import Path
from typing import Annotated

import typer

from arcade_dojo.cli.terminal import say, say_list, short
from arcade_dojo.course.errors import DojoError


def term(
    folders: Annotated[
        list[Path], typer.Argument(metavar="DIR...", help="The --out folders of `dojo grade`.")
    ],
    out: Annotated[Path, typer.Option(metavar="CSV", help="The sheet to write.")],
    drop_lowest: Annotated[
        int, typer.Option(metavar="N", min=0, help="Leave out each student's N lowest marks.")
    ] = 0,
) -> None:
    """Join the marks of several assignments in one sheet, with each student's total."""
    from arcade_dojo.course.out_folder import single_file
    from arcade_dojo.grading.term import Term
    from arcade_dojo.grading.term_results import read_all

    if out.suffix.lower() != ".csv":
        raise DojoError(f"--out names a sheet, so it must end in .csv: not {out}.")
    joined = Term(read_all(folders), drop_lowest)
    with single_file(out, "term") as file:
        file.write(joined.to_csv())
    sections = {
        "Matched by name alone. Grade with --roster to be sure of these": joined.matched_by_name(),
        "Not marked yet, so left out of the total": joined.unmarked(),
        "Handed in nothing, so counted as 0": joined.missing(),
        "Still needs your eye, in the folder's index.html": joined.unsettled(),
    }
    for heading, lines in sections.items():
        if lines:
            say(f"{heading}:", "yellow")
            say_list(lines)
    say(f"Wrote {short(out)}. Students: {len(joined.students)}. Assignments: {len(folders)}.")
