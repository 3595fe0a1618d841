"""`--with`, and the list of what is not packed, for `share` and `submit`."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Annotated

import typer

from arcade_dojo.cli.terminal import say
from arcade_dojo.course.game_files.needs import LeftOut, Why

With = Annotated[
    list[Path] | None,
    typer.Option("--with", metavar="PATH", help="Pack a file or folder that would be left out."),
]

MOST_FROM_A_FOLDER = 12


def say_left_out(left_out: Iterable[LeftOut], packed: Collection[str] = ()) -> None:
    """`packed` has the files that go all the same, because another chapter uses them."""
    groups: dict[Why, list[str]] = {}
    for each in dict.fromkeys(left_out):
        if each.name not in packed:
            groups.setdefault(each.why, []).append(each.name)
    if groups:
        say("\nLeft out:", "bold")
    for why, names in groups.items():
        say(", ".join(_by_folder(names)), indent=2)
        say(why.value, "dim", indent=6)
    if groups.keys() - {Why.LINK, Why.BAD_NAME}:
        say("If the game needs one of these, give the same command with --with and its name.")


def _by_folder(names: list[str]) -> Iterable[str]:
    """A folder such as build/ may have hundreds of files, which would bury the rest."""
    tops = ["".join(re.findall(r"^(?:chapters/[^/]+/)?[^/]+/", name)) for name in names]
    counts = Counter(filter(None, tops))
    return dict.fromkeys(
        f"{counts[top]} files in {top}" if counts[top] > MOST_FROM_A_FOLDER else name
        for name, top in zip(names, tops, strict=True)
    )
