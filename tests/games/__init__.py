"""Five games as beginners make them, in folders as untidy as theirs.

The code is here, and is not tidied. `lay_out` adds the art, the sound and the clutter.
Each game has a menu on MENU, and is played on FIELD.
"""

import io
import json
import shutil
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageDraw

from arcade_dojo.course.work import unpack

HERE = Path(__file__).parent
MENU, FIELD = (20, 20, 60), (30, 110, 60)
SILENT_MP3 = (b"\xff\xfb\x10\xc0" + bytes(100)) * 80  # empty frames: two seconds, in mono

# No game may take any of these along.
CLUTTER = {
    "secrets.json": b'{"token": "not for friends"}',
    "id_rsa": b"not for friends",
    "grades.xlsx": b"not for friends",
    "todo.txt": b"make it fun",
    "main - Copy.py": b"print('the old one')",
    "build/main/warn-main.txt": b"",
    "build/main/hero.png": b"",
    "env/pyvenv.cfg": b"",
    "env/lib/six.py": b"",
    ".vscode/settings.json": b"{}",
    ".DS_Store": b"",
    "game v2.zip": b"",
}


@dataclass(frozen=True)
class Sample:
    start: str | tuple[int, int]  # the key that passes the menu, or where to click, from top left
    files: dict[str, bytes]  # all that it needs, apart from its code


def _picture(color, size=48, inset=4, shape="ellipse"):
    image = Image.new("RGBA", (size, size))
    box = (inset, inset, size - 1 - inset, size - 1 - inset)
    getattr(ImageDraw.Draw(image), shape)(box, fill=color, outline="black", width=2)
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _map(ledge):
    rows = [
        [int(y > 12 or (y == 9 and ledge <= x < ledge + 5)) for x in range(20)] for y in range(15)
    ]
    tile, place = {"tilewidth": 32, "tileheight": 32}, {"width": 20, "height": 15}
    layer = {"type": "tilelayer", "name": "Ground", "id": 1, "x": 0, "y": 0, "opacity": 1}
    layer |= {"visible": True, "data": [cell for row in rows for cell in row], **place}
    tiles = {"firstgid": 1, "name": "rock", "image": "../tiles/岩.png", "columns": 1, **tile}
    tiles |= {"imagewidth": 32, "imageheight": 32, "margin": 0, "spacing": 0, "tilecount": 1}
    level = {"type": "map", "version": "1.10", "tiledversion": "1.11.0", "infinite": False}
    level |= {"orientation": "orthogonal", "renderorder": "right-down", **tile, **place}
    level |= {"nextlayerid": 2, "nextobjectid": 1, "layers": [layer], "tilesets": [tiles]}
    return json.dumps(level).replace("/", "\\/").encode()  # as Tiled writes a slash


GAMES = {
    "button_quest": Sample(
        (320, 240),
        {
            "data/colours.json": json.dumps({"menu": MENU, "grass": FIELD}).encode(),
            "assets/hero.png": _picture("orange"),
            "assets/env/tree.png": _picture("darkgreen", 80),
        },
    ),
    "cave_map": Sample(
        "ENTER",
        {
            "maps/level1.tmj": _map(6),
            "maps/level2.tmj": _map(11),
            "tiles/岩.png": _picture("gray", 32, 0, "rectangle"),
            "my pictures/Miner.png": _picture("gold", 40),
        },
    ),
    "fruit_scores": Sample(
        (320, 240), {f"fruit/{name}.png": _picture(name) for name in ("orange", "plum", "tomato")}
    ),
    "robot_walk": Sample(
        "SPACE",
        {
            **{
                f"Frames/walk_{n:04d}.png": _picture("silver", 48, n, "rectangle")
                for n in range(1, 7)
            },
            **{f"spark/{n:04d}.png": _picture("yellow", 32, 3 * n) for n in range(4)},
            "say hello.txt": b"Hello!",  # only a trial run shows that these two are used
            "say more.txt": b"Beep boop.",
        },
    ),
    "night_drive": Sample(
        "SPACE",
        {
            "music/Theme Song (final).mp3": SILENT_MP3,
            "music/horn.wav": (HERE.parents[1] / "assets/beep.wav").read_bytes(),
            "car.PNG": _picture("red", 40, 2, "rectangle"),
        },
    ),
}


def needs(name):
    """Every file of that game, and none of the clutter."""
    code = {path.relative_to(HERE / name).as_posix() for path in (HERE / name).rglob("*.py")}
    return code | GAMES[name].files.keys()


def lay_out(name, folder):
    """Make the game's folder inside this one, and return it."""
    shutil.copytree(HERE / name, folder / name)
    unpack(CLUTTER | GAMES[name].files, folder / name)
    return folder / name
