"""A game in a link: the format, what goes in, the studio's button, and a friend's page."""

import base64
import io
import json
import random
import zlib
from importlib.util import find_spec
from pathlib import Path

import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from PIL import Image

from arcade_dojo.book.site import build, live, pages
from arcade_dojo.course.starters import reference
from arcade_dojo.course.storage import digest
from arcade_dojo.course.work import Work, unpack
from arcade_dojo.projects import new, portable
from arcade_dojo.studio import link_page
from arcade_dojo.web.build import packages
from tests.browsing import serious_barriers, spills_sideways
from tests.hosts import GitHubPages, Itch
from tests.kit import COURSE, FIRST, lacking
from tests.web.pages import PAGE, Client

slow = pytest.mark.slow
# Links as they were really written, with the digest of each file. Add to them; never rewrite one.
SENT = json.loads(Path(__file__).with_name("sent_links.json").read_bytes())
WRITE = """async (title, all) => {
  const { files } = (await import("studio/links/link-contents.js")).filesForLink(all);
  return (await import("studio/links/link.js")).writeLink({ title, files }).catch((e) => e.problem);
}"""
READ = (
    "async (link) => (await import('studio/links/link.js')).readLink(link).catch((e) => e.problem)"
)
GAME = """import arcade
class Game(arcade.Window):
    def on_key_press(self, symbol, modifiers):
        import js
        raise ValueError(f"<b>{symbol == arcade.key.SPACE} in {js.origin}</b>")
Game(320, 240)
arcade.load_sound(":resources:sounds/coin1.wav")
arcade.run()
"""
TITLE = "<img src=x onerror=alert(1)> 星"


def test_every_file_that_a_link_may_name_is_still_here():
    lost = link_page.promised().keys() - link_page.named_files().keys()
    assert not lost, f"Links need the old {lost}. See {link_page.GALLERY.name}."


def test_an_editions_own_picture_does_not_take_a_links_name():
    hit, logo = (link_page.named_files()[name] for name in ("hit.wav", "logo.png"))
    studio = {"gallery/hit.wav": hit, "gallery/logo.png": b"another logo"}
    files = studio | link_page.gallery_files(studio)
    places = json.loads(files["link-gallery.json"])
    assert (places["hit.wav"][0], files[places["logo.png"][0]]) == ("gallery/hit.wav", logo)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A book of one short page, and a bare page that can import its scripts."""
    if not packages.has_npm():
        lacking("npm")
    scripts, folder = live.prepare(COURSE, lambda step: None), tmp_path_factory.mktemp("site")
    imports = f'<script type="importmap">{json.dumps({"imports": scripts.imports})}</script>'
    welcome = pages.convert(
        new_notebook(cells=[new_markdown_cell("# Hello\n\nHello.")]),
        FIRST.notebook_name[:-6],
        FIRST,
    )
    unpack(build._files([welcome], scripts) | {"bare.html": (PAGE + imports).encode()}, folder)
    return folder


@pytest.fixture(scope="module")
def home(site, tmp_path_factory):
    with GitHubPages(tmp_path_factory.mktemp("host")) as host:
        host.publish("book", site)
        host.url += "book/"
        yield host


@pytest.fixture(scope="module")
def run(browser, home):
    client = Client.__new__(Client)  # with no Dojo in it
    client.page = browser.new_page()
    client.page.goto(home.url + "bare.html")
    yield client.run
    client.page.close()


@pytest.fixture(scope="module")
def forge(run):
    """Write a link as docs/links.md describes it, whatever is in it."""
    words = run("async () => (await import('studio/links/link-dictionary.js')).DICTIONARY")

    def forge(entries, content=b"", title="T"):
        packer = zlib.compressobj(9, wbits=-15, zdict=words)
        packed = packer.compress(json.dumps([title, entries]).encode() + b"\n" + content)
        data, check = base64.urlsafe_b64encode(packed + packer.flush()).rstrip(b"="), 0x811C9DC5
        for byte in data:
            check = (check ^ byte) * 0x01000193 % 2**32
        return f"1.{len(data)}.{data.decode()}.{check:08x}"

    forge.dictionary = words
    return forge


def drawing(seed):
    """16 by 16, symmetric, and busier than most."""
    dice, picture = random.Random(seed), Image.new("RGBA", (16, 16))
    colours = [(0, 0, 0, 0), *((*dice.randbytes(3), 255) for _ in range(4))]
    for x, y in ((x, y) for x in range(8) for y in range(16)):
        picture.putpixel((x, y), colour := dice.choice(colours))
        picture.putpixel((15 - x, y), colour)
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@slow
def test_links_that_were_sent_still_open_whole(run, forge):
    assert digest(forge.dictionary) == SENT["dictionary"]
    for sent in SENT["links"]:
        game = run(READ, sent["fragment"])
        found = {name: digest(content)[:16] for name, content in game["files"].items()}
        assert (game["title"], found) == (sent["title"], sent["files"])


@slow
def test_200_lines_and_two_drawings_fit_in_4000_characters(run):
    first = new.first_game(Work("", {}), COURSE).files
    grown = first["main.py"] + reference(COURSE.chapter(4)).encode()
    example = Path(find_spec("arcade").origin).parent / "examples" / "asteroid_smasher.py"
    for code in (grown, example.read_bytes()):
        lines = code.splitlines()[:200]
        assert len(lines) == 200
        files = first | {"main.py": b"\n".join(lines), "a.png": drawing(1), "b.png": drawing(2)}
        link = "https://someone.example/arcade-dojo/play.html#" + run(WRITE, "Mine", files)
        assert 2000 < len(link) <= 4000


@slow
@pytest.mark.parametrize("number", [7, 8])
def test_a_chapters_game_arrives_whole(run, number):
    chapter = COURSE.chapter(number)
    files = portable.portable(Work.of(chapter, reference(chapter).encode()), COURSE)
    assert run(READ, run(WRITE, "Mine", files))["files"] == files


@slow
def test_a_link_takes_what_the_game_uses_and_no_more(run):
    used = {
        "main.py": b'"""import spare"""\nfrom parts import hero\nopen(f"level{n}.txt") # notes.md',
        "parts/__init__.py": b"",
        "parts/hero.py": b"def jump():\r\n    from . import \xe6\x98\x9f\r\n",
        "parts/星.py": b"\xef\xbb\xbfopen('world.json')",
        "world.json": b'{"next": "cave.csv"}',
        "cave.csv": b"",
        "level1.txt": b"\xff\x00",
        "assets/hero.png": drawing(1),
    }
    unused = dict.fromkeys(["spare.py", "notes.md", "secrets.json", "other/__init__.py"], b"x")
    assert run(READ, run(WRITE, TITLE, used | unused)) == {"title": TITLE, "files": used}


@slow
def test_a_game_that_is_too_large_gets_no_link(run):
    noise = random.Random(1).randbytes(25_000)
    assert run(WRITE, "", {"main.py": "", "a.png": noise}) == "large"
    assert run(WRITE, "", {"main.py": ""} | {f"{n}.png": "" for n in range(200)}) == "large"


@slow
def test_a_spoilt_link_is_told_by_its_cause(run, forge):
    link = forge([["main.py", 8]], b"print(1)")
    each = f"(links) => Promise.all(links.map({READ}))"
    assert set(run(each, [link[:n] for n in range(1, len(link))])) == {"cut"}
    changed = [f"{link[:n]}{'AB'[link[n] == 'A']}{link[n + 1 :]}" for n in range(5, len(link) - 9)]
    assert set(run(each, [*changed, link[:9] + link[12:], "top"])) == {"damaged"}
    assert run(each, ["#", "2" + link[1:], "10.anything"]) == ["empty", "newer", "newer"]
    mailed = [f"#{link}).", f"{link[:9]}%0D%0A{link[9:]} "]
    assert run(each, mailed) == [{"title": "T", "files": {"main.py": b"print(1)"}}] * 2


@slow
def test_a_forged_link_is_refused(run, forge):
    main, sound = ["main.py", 0], [1, 0, 50, 0, 0, 0, 100, 50, 50]
    names = ["../a", "/a", "a\\b", "C:a", ".dojo-game.json", "__proto__", "main.py", "main.py/a", 7]
    for entry in [*([name, 0] for name in names), ["a", -1], ["a", 9], ["a", [1]], None]:
        assert run(READ, forge([main, entry])) == "damaged", entry
    assert run(READ, forge([])) == run(READ, forge([main], title={})) == "damaged"
    for name in ("../index.html", "constructor"):
        assert run(READ, forge([main, ["a", name]])) == "gallery"
    assert run(READ, forge([["main.py", 20_000_000]], bytes(20_000_000))) == "large"
    assert run(READ, forge([main, *([f"{n}.wav", sound] for n in range(99))])) == "large"


@slow
def test_a_link_to_this_computer_or_network_is_known(run):
    hosts = ["localhost", "127.0.0.1", "[::1]", "192.168.1.9", "mac.local", "10.example.org"]
    reach = "async (hosts) => hosts.map((await import('studio/links/link-controls.js')).reachOf)"
    said = [words.partition(",")[0].rpartition(" ")[2] for words in run(reach, hosts)]
    assert said == [*["computer"] * 3, "network", "network", ""]


@slow
def test_the_first_game_goes_from_the_studio_to_a_friend_and_back(browser, home):
    page = browser.new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(home.url + "studio.html")
    page.get_by_role("textbox", name="Title").fill(TITLE)
    page.get_by_role("button", name="Copy link").click()
    page.get_by_text("The link is copied").wait_for()
    link = page.get_by_role("textbox", name="Link").input_value()
    assert link == page.evaluate("navigator.clipboard.readText()")
    assert page.get_by_role("img", name="QR code").is_visible()
    assert page.get_by_text("works only on this computer").is_visible()
    assert serious_barriers(page) == []
    page.close()

    home.sent.clear()
    friend = browser.new_page()
    friend.goto(link)
    friend.get_by_role("heading", name=TITLE).wait_for()
    assert serious_barriers(friend) == []
    friend.get_by_role("button", name="Remix").click()
    friend.get_by_role("textbox", name="Code").get_by_text("import random").wait_for()
    assert friend.get_by_role("textbox", name="Title").input_value() == TITLE
    assert [path for path in home.sent if path.endswith(".pack")] == []  # nothing has run
    friend.goto(link[:-20])
    friend.get_by_text("This link is cut short").wait_for()
    assert friend.get_by_role("button", name="Play").count() == 0
    friend.close()


@slow
def test_a_friend_plays_by_touch_in_a_frame_on_itch(browser, site, run, tmp_path):
    fragment = run(WRITE, TITLE, {"main.py": GAME})
    page = browser.new_page(viewport={"width": 375, "height": 667}, has_touch=True, is_mobile=True)
    page.set_default_timeout(120_000)
    with Itch(tmp_path) as host:
        host.publish("book", site)
        frame = host.visit(page, "book", with_storage=False)
        page.evaluate(
            "document.head.innerHTML += '<meta name=viewport content=width=device-width>'"
        )
        frame.wait_for_url("**/index.html")
        frame.goto(frame.url.replace("index.html", f"play.html#{fragment}"))
        frame.get_by_role("button", name="Play").wait_for()
        frame.get_by_role("button", name="Play").tap()
        frame.get_by_role("button", name="Space").wait_for()
        assert not spills_sideways(frame)
        frame.get_by_role("button", name="Space").tap()
        frame.get_by_text("ValueError: <b>True in null</b>").wait_for()
        page.close()


@slow
def test_a_link_plays_by_keyboard_with_no_connection(browser, site, run, tmp_path):
    fragment = run(WRITE, TITLE, {"main.py": GAME.replace("arcade.load_sound", "print")})
    page = browser.new_page()
    page.set_default_timeout(120_000)
    with GitHubPages(tmp_path) as host:
        host.headers_for = lambda content: {"Cache-Control": "no-store"}
        host.publish("book", site)
        page.goto(f"{host.url}book/bare.html")
        kept = page.evaluate("""async () => {
          await navigator.serviceWorker.register("offline-worker.js");
          (await navigator.serviceWorker.ready).active.postMessage({ wanted: "everything" });
          return new Promise((done) => (navigator.serviceWorker.onmessage = (e) => done(e.data)));
        }""")
    assert kept == "everything"
    page.goto(f"{host.url}book/play.html#{fragment}")
    page.get_by_role("button", name="Play").wait_for()
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Stop").wait_for()
    page.keyboard.press("Space")
    page.get_by_text("ValueError: <b>True in null</b>").wait_for()
    page.close()
