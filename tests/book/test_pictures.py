import io

import pytest
from PIL import Image

from arcade_dojo.book.notebook import outputs
from arcade_dojo.book.site.pictures import halves
from arcade_dojo.stage import clips


@pytest.mark.parametrize("size", [(640, 480), (500, 130), (200, 40), (161, 100), (251, 100)])
def test_the_halves_of_a_pair_are_its_two_pictures_and_no_more(size):
    colours = {"Before task 1": (255, 0, 0), "After": (0, 0, 255)}
    pictures = {label: Image.new("RGB", size, colour) for label, colour in colours.items()}
    png = clips.encode([clips.side_by_side(pictures)])
    pair = Image.open(io.BytesIO(png)).convert("RGB")
    for box, colour in zip(halves(png), colours.values(), strict=True):
        half = pair.crop((box.left, box.top, box.left + box.width, box.top + box.height))
        assert half.getcolors() == [each for each in pair.getcolors(10**6) if each[1] == colour]


def test_a_picture_that_is_no_pair_is_left_whole():
    assert halves(clips.encode([Image.linear_gradient("L")])) is None


def test_a_sliders_layer_covers_a_margin_so_that_no_outline_shows_when_it_is_shrunk():
    base, frame = Image.new("P", (20, 20)), Image.new("P", (20, 20))
    base.putpixel((10, 10), 1)
    layer = Image.open(io.BytesIO(outputs._changes(frame, base))).convert("RGBA")
    assert layer.getchannel("A").getbbox() == (7, 7, 14, 14)
