"""The page that a game's link opens, and the files that a link may give by name."""

import json
from collections.abc import Mapping
from pathlib import Path

from arcade_dojo.course.edition import installed_course
from arcade_dojo.course.storage import digest
from arcade_dojo.projects.portable import TEMPLATES
from arcade_dojo.web.sharing import game_page

NAME = "play.html"  # every link that was sent has this name in it
GALLERY = Path(__file__).with_name("link_gallery.txt")
RETIRED = Path(__file__).with_name("retired")


def page(folder: str, imports: Mapping[str, str]) -> bytes:
    """`folder` holds the site's `runtime` and `studio`."""
    import_map = f'<script type="importmap">{json.dumps({"imports": imports})}</script>\n'
    start = import_map + game_page.served(f"{folder}/studio/links/link-page.js")
    return game_page.cover("A game", {"folder": folder}, start, f"{folder}/runtime")


def promised() -> dict[str, str]:
    """The start of the digest of the bytes that each name stands for."""
    lines = GALLERY.read_text(encoding="utf-8").splitlines()
    return dict(line.split() for line in lines if not line.startswith("#"))


def named_files() -> dict[str, bytes]:
    """They are found by their contents, so that a name never comes to mean another picture."""
    everything = [*installed_course().game_files.values(), *TEMPLATES.glob("*"), *RETIRED.glob("*")]
    paths = (path for path in everything if path.suffix in (".png", ".wav"))
    found = {digest(content)[:16]: content for content in map(Path.read_bytes, paths)}
    return {name: found[mark] for name, mark in promised().items() if mark in found}


def gallery_files(studio: Mapping[str, bytes]) -> dict[str, bytes]:
    """What link-gallery.js reads, beside the studio's files and sharing what they have."""
    files, places = {}, {}
    for name, content in named_files().items():
        path = f"gallery/{name}"
        if studio.get(path) != content:
            path = f"link-gallery/{name}"
            files[path] = content
        places[name] = path, len(content)
    return files | {"link-gallery.json": json.dumps(places).encode()}
