"""The list that the studio's gallery and pixel editor read."""

import io
import json
import runpy

from PIL import Image

from arcade_dojo.studio import gallery
from tests.kit import ROOT
from tests.studio.tool_page import site_with


def test_the_palette_is_the_one_that_the_courses_art_is_made_with():
    source = runpy.run_path(str(ROOT / "assets/studio/palette.py"))["PALETTE"]
    colours = gallery.palette()
    assert [tuple(bytes.fromhex(each["hex"][1:])) for each in colours] == [*source.values()]
    assert len({each["name"] for each in colours}) == len(colours)


def test_each_item_says_where_its_bytes_are(tmp_path):
    picture = io.BytesIO()
    Image.new("RGBA", (3, 2)).save(picture, "PNG")
    theirs = {"images/a.txt": b"notes", "images/b.png": picture.getvalue(), "sounds/c.wav": b"RIFF"}
    files = site_with(theirs, tmp_path)
    items = {item["name"]: item for item in json.loads(files["gallery.json"])["items"]}
    found = {name: files[i["file"]][i["at"] :][: i["size"]] for name, i in items.items()}
    assert found[":resources:images/b.png"] == picture.getvalue()
    assert found[":resources:sounds/c.wav"] == b"RIFF"
    assert found["hit.wav"] == (ROOT / "assets/hit.wav").read_bytes()
    assert items[":resources:images/b.png"]["pixels"] == [3, 2]
    assert not [name for name in items if name.endswith((".txt", ".py", ".md"))]
