"""The page that plays a shared game, and its zip. This runs in the live book too."""

import html
import io
import json
import re
import string
import zipfile
from collections.abc import Mapping
from pathlib import Path

from arcade_dojo.course.storage import digest
from arcade_dojo.projects.game import Game

TEMPLATE = Path(__file__).with_name("shared.html")
FLICKERS = "This game has flashing pictures."


def page_files(game: Game, player: Mapping[str, bytes], identity: str = "") -> dict[str, bytes]:
    """All that a host needs. `player` is what `runtime.player_for` gives."""
    # The page plays from one file, since GitHub Pages would not serve an `__init__.py`.
    names = sorted(game.files)
    content = b"".join(game.files[name] for name in names)
    address = f"player/game-{digest(content)[:12]}.bin"  # so no browser plays an old copy
    facts = {
        "address": address,
        "sizes": [[name, len(game.files[name])] for name in names],
        "entry": game.entry,
    }
    page = string.Template(TEMPLATE.read_text(encoding="utf-8")).substitute(
        title=html.escape(game.title),
        controls=html.escape(game.controls),
        caution=FLICKERS if game.flickers else "",
        facts=json.dumps(facts).replace("<", "\\u003c"),
    )
    return {
        "index.html": page.encode(errors="replace"),
        address: content,
        **{f"player/{name}": data for name, data in player.items()},
        **{f"source/{name}": data for name, data in game.files.items()},
    }


def zip_name(game: Game) -> str:
    words = re.findall(r"\w+", game.title.lower().replace("'", ""))
    return "-".join([*words, "page"])[-60:].lstrip("-") + ".zip"


def zipped(files: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in sorted(files.items()):
            member = zipfile.ZipInfo(name)  # with no date, so the same game gives the same zip
            member.create_system, member.external_attr = 3, 0o100644 << 16  # anyone may read it
            is_packed = name.endswith(".pack")
            archive.writestr(
                member, data, zipfile.ZIP_STORED if is_packed else zipfile.ZIP_DEFLATED
            )
    return content.getvalue()
