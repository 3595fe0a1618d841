"""The page that plays a shared game, and its zip. This runs in the live book too."""

import html
import json
import re
import string
from collections.abc import Mapping
from pathlib import Path

from arcade_dojo.course.storage import digest
from arcade_dojo.course.zips import writing
from arcade_dojo.projects.game import MAIN, Game

TEMPLATE = Path(__file__).with_name("shared.html")
MOST_FILES = 1000  # in a zip that itch.io takes
FLICKERS = "This game has flashing pictures."


def page_files(game: Game, player: Mapping[str, bytes], identity: str) -> dict[str, bytes]:
    """All that a host needs. `player` is from `runtime.player_for`. Saves go under `identity`."""
    # The page plays from one file, since GitHub Pages would not serve an `__init__.py`. Code comes
    # first in it, since itch.io would unzip a file that began as a gzip file does.
    names = sorted(game.files, key=lambda name: (name != MAIN, name))
    content = b"".join(game.files[name] for name in names)
    # All but index.html is named for its contents, so that no browser plays an old copy.
    address = f"player/game-{digest(content)[:12]}.bin"
    marks = [(name, digest(player[name])) for name in sorted(player)]
    folder = f"player/{digest(repr(marks).encode())[:12]}"
    facts = {
        "identity": identity,
        "title": game.title,
        "address": address,
        "files": [[name, len(game.files[name]), digest(game.files[name])[:16]] for name in names],
        "entry": game.entry,
        "player": folder,
    }
    caution = FLICKERS if game.flickers else ""
    start = served(f"{folder}/shared.js")
    page = cover(game.title, facts, start, folder, controls=game.controls, caution=caution)
    return {
        "index.html": page,
        address: content,
        **{f"{folder}/{name}": data for name, data in player.items()},
        **{f"source/{name}": data for name, data in game.files.items()},
    }


def cover(
    title: str, facts: object, start: str, player: str, *, controls: str = "", caution: str = ""
) -> bytes:
    """The page that static/game-page.js works. `start` is the HTML that loads its scripts."""
    page = string.Template(TEMPLATE.read_text(encoding="utf-8")).substitute(
        title=html.escape(title),
        controls=html.escape(controls),
        caution=html.escape(caution),
        licences=f"{player}/LICENCES.txt",
        facts=json.dumps(facts).replace("<", "\\u003c"),
        start=start,
    )
    return page.encode(errors="replace")


def served(script: str) -> str:
    """The `start` of a page on a web server. The page's facts must change when its files do."""
    return TEMPLATE.with_name("served.html").read_text(encoding="utf-8").replace("$script", script)


def zip_name(game: Game) -> str:
    words = re.findall(r"\w+", game.title.lower().replace("'", ""))
    return "-".join([*words, "page"])[-60:].lstrip("-") + ".zip"


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The page as one file. If it has too many for itch.io, `source/` is a zip inside it."""
    if len(files) <= MOST_FILES:
        return writing.zipped(sorted(files.items()))
    source = sorted(each for each in files.items() if each[0].startswith("source/"))
    return writing.zipped([*sorted(files.items() - source), ("source.zip", writing.zipped(source))])
