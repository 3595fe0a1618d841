"""What a page has of Python's library, and what it fetches only for a game that wants it.

This runs in the live book too.
"""

import json
import re
from collections.abc import Callable, Mapping

# For processes, servers and mail, none of which a worker has.
STDLIB_LEFT_OUT = re.compile(
    r"(multiprocessing|xmlrpc|wsgiref|pydoc_data|compression/zstd)/|http/(server|cookie)"
    r"|xml/(dom|sax)/|_pyrepl/(?!__init__|utils|types|trace)"  # pdb needs those four
    r"|encodings/(mac_(?!roman)|cp(037|273|424|500|875|1026|1140)\.)"  # of old Macs and mainframes
    r"|(pydoc|mailbox|imaplib|smtplib|ftplib|poplib|pickletools|optparse|_pyio|_pydatetime)\.py"
)
ON_DEMAND = "on-demand/"
# Each library, and the line of code that calls for it. The page uses these patterns too.
LIBRARIES = {
    "numpy": r"^[^#\n]*\b(import|from)\b[^#\n]*\bnumpy\b",
    "examples": r"^[^#\n]*\b(arcade\.examples|from arcade import[^#\n]*\bexamples)\b",
}
# Each folder of Arcade's resources, and a word without which no code can name a file in it.
RESOURCE_FOLDERS = {
    "images": "image|map",  # Arcade's maps are made of its images
    "input_prompt": "input_prompt",
    "music": "music",
    "onscreen_controls": "onscreen_controls",
    "sounds": "sound",
    "tiled_maps": "map",
    "video": "video",
    "fonts": "liberation",  # the Kenney fonts are always there
}
NAMES_A_RESOURCE = re.compile(
    r":(resources|system|assets):|arcade\.resources|from arcade import (\([^)]*|.*)(resources|\*)"
)


def extras_for(game: Mapping[str, bytes]) -> set[str]:
    """The libraries and folders of resources that these files may call for."""
    texts = {name: content.decode(errors="replace") for name, content in game.items()}
    code = "\n".join(text for name, text in texts.items() if name.endswith(".py"))
    wanted = {name for name, line in LIBRARIES.items() if re.search(line, code, re.MULTILINE)}
    if "examples" in wanted or "list_built_in_assets" in code:
        return wanted | RESOURCE_FOLDERS.keys()
    # A map or a file of settings can name a resource too. A picture or a sound cannot.
    text = "\n".join(text for text in texts.values() if "\0" not in text)
    if NAMES_A_RESOURCE.search(text):
        wanted |= {name for name, word in RESOURCE_FOLDERS.items() if re.search(word, text.lower())}
    return wanted


def player_files(game: Mapping[str, bytes], read: Callable[[str], bytes]) -> dict[str, bytes]:
    """All that a shared page loads to play these files. `read` gives a file of a runtime."""
    groups = json.loads(read("player.json"))
    files = {name: read(name) for group in {"always", *extras_for(game)} for name in groups[group]}
    manifest = json.loads(read("manifest.json"))
    manifest["sizes"] = {name: size for name, size in manifest["sizes"].items() if name in files}
    return files | {"manifest.json": json.dumps(manifest).encode()}
