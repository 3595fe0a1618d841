"""What a shared page is given, and under which names."""

import gzip
import io
import json
import tarfile
import zipfile

import pytest
from PIL import Image

from arcade_dojo.course.errors import DamagedFileError
from arcade_dojo.projects.game import Game
from arcade_dojo.web.build import resources
from arcade_dojo.web.sharing import game_page, identity
from arcade_dojo.web.sharing.contents import RESOURCE_FOLDERS, extras_for
from arcade_dojo.web.sharing.identity import identity_of


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("import arcade  # import numpy\nload('resources/images/a.png')", set()),
        ("import math, numpy as np", {"numpy"}),
        ("def f():\r\n    from numpy.linalg import det", {"numpy"}),
        ("load(f':resources:{\"sounds\"}/{name}.wav')", {"sounds"}),
        ("load(':resources:tiled_maps/map.json')", {"tiled_maps", "images"}),
        ("from arcade import (\n  key,\n  resources)\nresources.image_coin_gold", {"images"}),
        ("arcade.resources.load_liberation_fonts()", {"fonts"}),
        ("from arcade.examples.light_demo import X", {"examples", *RESOURCE_FOLDERS}),
    ],
)
def test_a_game_gets_only_what_its_code_can_call_for(code, wanted):
    assert extras_for({"main.py": code.encode(), "a.png": b"\0:resources:music"}) == wanted


def test_a_map_can_call_for_resources():
    assert extras_for({"main.py": b"", "a.tmj": b'":resources:images\\/a.png"'}) == {"images"}


def test_joined_resources_come_apart_again_with_their_pixels():
    palette, saved = Image.new("P", (2, 1)), io.BytesIO()
    palette.putpalette([1, 2, 3])
    palette.save(saved, "PNG", transparency=0)
    top = "arcade/resources/assets/"
    sounds = {f"{top}sounds/{n}.wav": bytes([n]) * 150_000 for n in range(5)}
    files = resources.laid_out(sounds | {f"{top}images/a.png": saved.getvalue()})
    with tarfile.open(fileobj=io.BytesIO(files.pop("resources.pack"))) as tar:
        index = json.load(tar.extractfile(f"library/{resources.INDEX}"))
    streams = {name: io.BytesIO(content) for name, content in files.items()}
    found = {path: streams[name].read(size) for name in index for path, size in index[name]}
    picture = Image.open(io.BytesIO(found.pop(f"{top}images/a.png")))
    assert (picture.mode, picture.getpixel((0, 0))) == ("RGBA", (1, 2, 3, 0))
    assert (found, len(files)) == (sounds, 4)


def test_a_changed_file_of_a_page_has_a_new_name():
    def page(code, script):
        return game_page.page_files(Game("A", {"main.py": code}), {"shared.js": script}, "one")

    old = page(b"1", b"1")
    for new in (page(b"2", b"1"), page(b"1", b"2")):
        changed = {name for name in old.keys() & new if old[name] != new[name]}
        assert changed - {"source/main.py"} == {"index.html"}


def test_no_host_takes_a_games_files_for_a_gzip_file():
    page = game_page.page_files(Game("A", {"a.gz": gzip.compress(b""), "main.py": b"1"}), {}, "one")
    assert [page[name][:1] for name in page if name.endswith(".bin")] == [b"1"]


def test_a_game_of_a_thousand_files_still_fits_itch_io():
    files = {f"{n}.png": b"" for n in range(1000)} | {"main.py": b""}
    page = game_page.page_files(Game("A", files), {}, "one")
    with zipfile.ZipFile(io.BytesIO(game_page.zipped(page))) as archive:
        assert len(archive.namelist()) == 3
        assert len(zipfile.ZipFile(archive.open("source.zip")).namelist()) == len(files)


def test_an_identity_moves_with_its_game_and_is_no_other_games(tmp_path):
    for name in ("a", "b"):
        (tmp_path / name).mkdir()
    first = [identity_of(tmp_path / name) for name in ("a/main.py", "a/pong.py", "b/main.py")]
    assert len(set(first)) == 3
    assert identity_of((tmp_path / "a").rename(tmp_path / "c") / "main.py") == first[0]
    (tmp_path / "b" / identity.RECORD).write_text('{"format": 1, "games": []}')
    with pytest.raises(DamagedFileError):
        identity_of(tmp_path / "b/main.py")
