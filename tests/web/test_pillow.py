"""The page's stand-in gives what Pillow gives: each expression is worked out by both."""

import io
import pickle

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.kit import ROOT

pytestmark = pytest.mark.slow

OBSERVE = """
import io, pickle
from PIL import Image, ImageChops, ImageDraw, ImageEnhance, ImageOps

def changed(image, change):
    change(image)
    return image

def plain(value):
    if isinstance(value, Image.Image):
        return value.mode, value.size, value.tobytes()
    return [plain(each) for each in value] if isinstance(value, list | tuple) else value

def observe(expression, pickled):
    names = {
        name: Image.frombytes(*value["image"]) if isinstance(value, dict) else value
        for name, value in pickle.loads(bytes(pickled)).items()
    }
    try:
        return pickle.dumps(plain(eval(expression, globals() | names)), 4)
    except Exception as error:
        kind = next(each for each in type(error).__mro__ if each.__module__ == "builtins")
        return pickle.dumps((kind.__name__, str(error)), 4)
"""
MODES = ("L", "LA", "RGB", "RGBA")
levels = st.sampled_from([0, 255]) | st.integers(0, 255)
sides, places = st.integers(1, 9), st.integers(-4, 12)
sizes = st.tuples(sides, sides)


def picture(mode, size):
    count = size[0] * size[1] * len(mode)
    few = st.binary(min_size=count, max_size=count)
    data = few | few.map(lambda data: bytes((0, 0, 255, byte)[byte % 4] for byte in data))
    return data.map(lambda data: {"image": (mode, size, data)})


def color(mode):
    if mode in ("L", "LA"):
        return levels if mode == "L" else st.tuples(levels, levels)
    return st.tuples(levels, levels, levels) | st.tuples(levels, levels, levels, levels)


@pytest.fixture(scope="module")
def in_page(dojo):
    dojo.run(
        """async (source) => {
          const { startPython } = await import("./runtime/worker/python.js");
          const python = await startPython(["dojo"], {}, () => {});
          python.runPython(source);
          window.observe = (...values) => python.globals.get("observe")(...values).toJs();
          window.decodeAhead = (await import("./runtime/pictures.js")).decodeAhead;
        }""",
        OBSERVE,
    )
    return lambda expression, **values: pickle.loads(
        dojo.run("(...values) => observe(...values)", expression, pickle.dumps(values, 4))
    )


def by_pillow(expression, **values):
    names = {}
    exec(OBSERVE, names)
    return pickle.loads(names["observe"](expression, pickle.dumps(values)))


EXPRESSIONS = [
    "a.convert(mode), a.copy(), a == b, a.getbands(), a.split(), Image.merge(a.mode, a.split())",
    "a.getbbox(), a.getbbox(alpha_only=False), a.getextrema(), sorted(a.getcolors(999))",
    "[a.transpose(way) for way in Image.Transpose], ImageOps.flip(a), ImageOps.mirror(a)",
    "a.crop(box), a.crop([edge / 2 for edge in box])",
    "a.getpixel(box[:2]), a.load()[box[:2]], changed(a, lambda a: a.putpixel(box[:2], ink))",
    "a.resize((3 * size[0] + 1, size[1]), Image.Resampling.NEAREST)",
    "[a.convert(mode).reduce(size[0]) for mode in ('L', 'RGB')]",
    "a.point(lambda level: level * share), ImageEnhance.Brightness(a).enhance(share)",
    "Image.blend(a, b, share), [f(a, b) for f in (ImageChops.lighter, ImageChops.darker)]",
    "ImageChops.difference(a, b), Image.alpha_composite(a.convert('RGBA'), b.convert('RGBA'))",
    "[Image.new(a.mode, size, each) for each in (ink, '#1f62c4', 300)]",
    "changed(a, lambda a: a.paste(other, box[:2]))",
    "changed(a, lambda a: a.paste(ink, box))",
    "changed(a, lambda a: a.paste(b, box[:2], b.convert('L')))",
    "changed(a, lambda a: a.paste(ink, box[:2], other.convert('RGBA')))",
    "changed(a, lambda a: a.paste(ink, box[:2], other.convert('L')))",
    "changed(a, lambda a: a.putalpha(b.convert('L')))",
    "changed(a.copy(), lambda a: a.putdata([b.getpixel((0, 0)), ink][: a.width]))",
    "changed(a, lambda a: ImageDraw.Draw(a).rectangle(box, ink))",
    "changed(a, lambda a: ImageDraw.Draw(a).rectangle(box, None, ink, 1 + size[0] % 2))",
    "changed(Image.new(a.mode, (40, 40)), "
    "lambda a: ImageDraw.Draw(a).ellipse((*box[:2], box[0] + 4 * size[0] - 4, box[3] + 16), ink))",
    "Image.frombytes('RGB', a.size, a.convert('RGBA').tobytes(), 'raw', 'RGBX', 0, -1)",
    "Image.open(changed(io.BytesIO(), lambda file: (a.save(file, 'PNG'), file.seek(0))))",
]


@pytest.mark.parametrize("expression", EXPRESSIONS)
@settings(max_examples=25, phases=[Phase.generate])  # each is a call into the browser
@given(data=st.data(), mode=st.sampled_from(MODES), size=sizes)
def test_it_agrees_with_pillow(in_page, expression, data, mode, size):
    other_mode = data.draw(st.sampled_from(MODES))
    values = {
        "a": data.draw(picture(mode, size)),
        "b": data.draw(picture(mode, size)),
        "other": data.draw(picture(other_mode, data.draw(sizes))),
        "mode": other_mode,
        "size": data.draw(sizes),
        "box": data.draw(st.tuples(places, places, places, places)),
        "ink": data.draw(color(mode)),
        "share": data.draw(st.floats(0, 1.5)),
    }
    assert in_page(expression, **values) == by_pillow(expression, **values)


@pytest.mark.parametrize(
    "expression",
    [
        "a.crop((0, 0, 5))",
        "a.getpixel((2, 0))",
        "a.putdata([(0, 0, 0, 0)] * 5)",
        "a.putdata([None])",
        "a.putdata([[0, 0, 0, 0]])",
        "a.putdata(pixel for pixel in [(0, 0, 0, 0)])",
        "a.putpixel((0, 0), (1, 2))",
        "a.putpixel((0, 0), [1, 2, 3, 4])",
        "a.putpixel((0, 0), (0.5, 0, 0, 0))",
        "a.paste(a, (0, 0, 1, 1))",
        "Image.open(io.BytesIO(b'not a picture'))",
        "Image.open('missing.png')",
    ],
)
def test_a_slip_raises_the_same_kind_of_error(in_page, expression):
    a = {"image": ("RGBA", (2, 2), bytes(16))}
    assert in_page(expression, a=a)[0] == by_pillow(expression, a=a)[0]


def test_every_picture_of_the_course_is_read_exactly(in_page):
    for path in sorted((ROOT / "assets").glob("*.png")):
        expression = "__import__('zlib').crc32(Image.open(io.BytesIO(file)).tobytes())"
        assert in_page(expression, file=path.read_bytes()) == by_pillow(
            expression, file=path.read_bytes()
        )


def turned():
    note = Image.Exif()
    note[0x0112] = 6  # a photograph taken on its side
    return note


@pytest.mark.parametrize(
    ("name", "mode", "options", "tolerance"),
    [
        ("palette.png", "P", {}, 0),
        ("few colours.png", "P", {"bits": 4, "transparency": 0}, 0),
        ("keyed.png", "RGB", {"transparency": (0, 0, 0)}, 0),
        ("clear.gif", "P", {"transparency": 0}, 0),
        ("photo.JPG", "RGB", {"quality": 90, "exif": turned()}, 3),
    ],
)
def test_a_students_own_picture_opens(dojo, in_page, name, mode, options, tolerance):
    source = Image.open(ROOT / "assets" / "kitchen.png").crop((0, 0, 90, 60))
    source.paste((0, 0, 0), (0, 0, 9, 9))
    file = io.BytesIO()
    file.name = name
    (source.quantize(16) if mode == "P" else source).save(file, **options)
    dojo.run("(...values) => decodeAhead(...values)", name, file.getvalue())
    # Over white, because a browser forgets the colour of a clear pixel.
    expression = (
        "Image.alpha_composite(Image.new('RGBA', (90, 60), '#ffffff'), "
        "Image.open(io.BytesIO(file)).convert('RGBA'))"
    )
    ours, theirs = (run(expression, file=file.getvalue()) for run in (in_page, by_pillow))
    assert ours[:2] == theirs[:2] == ("RGBA", (90, 60))
    assert max(abs(a - b) for a, b in zip(ours[2], theirs[2], strict=True)) <= tolerance


@pytest.mark.parametrize(
    ("expression", "named"),
    [
        ("Image.new('RGB', (2, 2)).rotate(9)", "`Image.rotate`"),
        ("Image.new('RGB', (2, 2)).resize((4, 4))", "NEAREST"),
        ("Image.new('CMYK', (2, 2))", "CMYK"),
        ("ImageDraw.Draw(Image.new('RGB', (2, 2))).text", "`ImageDraw.text`"),
        ("__import__('PIL.ImageFilter').ImageFilter.BLUR", "`ImageFilter.BLUR`"),
    ],
)
def test_what_it_lacks_is_said_plainly(in_page, expression, named):
    _, message = in_page(expression)
    assert named in message
    assert "not available in a web page" in message
