"""How many of the example programs that Arcade 3.3 installs play unchanged in a shared page.

    python -m benchmarks.examples [NAME ...] [--pictures FOLDER]

An example counts unless its text matches a pattern in NEEDS. It plays if it runs for FRAMES frames,
through five keys, a mouse move and a click, with no error from Python or WebGL, and shows more
than one colour.
Each gets just the files and resources that `dojo share` would pack. They share one worker.

The last picture of each that plays is then compared with the desktop's, after the same events, with
the same clock and random seed. They match if at most 2% of the pixels differ by 32 levels or more.
"""

import argparse
import collections
import importlib.metadata
import io
import json
import multiprocessing
import random
import re
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops
from playwright.sync_api import sync_playwright

from arcade_dojo.course.work import Work
from arcade_dojo.projects.packing import of_file
from arcade_dojo.web.build import engine
from arcade_dojo.web.build.runtime import write_player
from arcade_dojo.web.sharing.obstacles import obstacles
from tests.browsing import launch
from tests.kit import COURSE
from tests.web.pages import PAGE, Client, serving

# Arcade's simple and platformer engines count, and so do plain vertex and fragment shaders.
NEEDS = {
    "a physics engine": r"import pymunk|PymunkPhysicsEngine",
    "a controller": r"get_(game_)?controllers|get_joysticks|Controller(Manager|Window)",
    "an advanced shader": r"(geometry|compute|tess_control|tess_evaluation)_shader|#version 4",
}
FRAMES = 12
LEVELS, SHARE = 32, 0.02  # how far a pixel may be off, and how many may be further
TARGET = 0.92
STARTER = b"""
import json
import arcade
from arcade_dojo.web.runtime.player import loop
from steady import STEP, Steady

def frame(**details):
    steady.advance()
    reply = loop.frame(**details | {"delta_time": STEP})
    reply["printed"] = json.dumps(details["events"])
    if "ending" not in reply and (error := arcade.get_window().ctx._gl.getError()):
        reply["ending"] = {"reason": "crashed", "messages": [f"WebGL error {error:#x}"]}
    return reply

def start(main, patience):
    global steady
    steady = Steady()
    # A busy machine is no fault of the example's.
    return loop.start(main, 100 * patience) | {"printed": ""}
"""
PLAY = """async (files, main, frames) => {
  const { Player } = await import("./runtime/player.js");
  window.player ??= new Player(["arcade", "resources", "dojo", "starter"], "starter");
  canvas.style.width = "320px";
  const key = (kind, code) => canvas.dispatchEvent(new KeyboardEvent(kind, { code, key: code }));
  const point = (kind, button, buttons) => {
    const { x, y, width, height } = canvas.getBoundingClientRect();
    const at = { clientX: x + 0.3 * width, clientY: y + 0.3 * height };
    canvas.dispatchEvent(new PointerEvent(kind, { ...at, pointerId: 1, button, buttons }));
  };
  const tap = (...codes) => [
    () => codes.forEach((code) => key("keydown", code)),
    () => codes.forEach((code) => key("keyup", code)),
  ];
  const steps = [
    () => point("pointermove", -1, 0),
    () => point("pointerdown", 0, 1),
    () => point("pointerup", 0, 0),
    ...tap("ArrowRight", "ArrowUp", "KeyD"),
    ...tap("Space", "KeyW"),
  ];
  let [count, drew, last] = [0, false, null];
  const events = [];
  const look = () => {
    const { width, height } = canvas;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(canvas, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
    drew ||= pixels.some((pixel) => pixel !== pixels[0]);
    return context.canvas;
  };
  const onFrame = () => {
    if (count > 0 && !drew) look();
    // The canvas still shows the frame before this one.
    if (count === frames - 1) last = look();
    steps[count]?.();
    if (++count === frames - 1) game.stop();  // which takes one more
  };
  const onPrint = (text) => events.push(text);
  const game = player.play(canvas, files, { main }, { onFrame, onPrint });
  const ending = await game.ended;
  const picture = last && new Uint8Array(await (await last.convertToBlob()).arrayBuffer());
  return { ...ending, drew, picture, events: events.slice(0, frames - 1) };
}"""


def examples() -> dict[str, Path]:
    arcade = importlib.metadata.distribution("arcade")
    if not arcade.version.startswith("3.3."):
        raise SystemExit(f"This measures Arcade 3.3's examples, and {arcade.version} is installed.")
    top = Path(str(arcade.locate_file("arcade/examples")))
    paths = sorted(path for path in top.rglob("*.py") if not path.name.startswith("__"))
    return {path.relative_to(top).with_suffix("").as_posix(): path for path in paths}


def need_of(path: Path) -> str | None:
    text = path.read_text(encoding="utf-8")
    return next((need for need, pattern in NEEDS.items() if re.search(pattern, text)), None)


def play(path: Path, client: Client) -> tuple[str | None, dict[str, Any]]:
    """Why the example does not play, if it does not, and what the page saw."""
    game = of_file(path, Work("", {}), COURSE)
    ending = client.run(PLAY, game.files, "main.py", FRAMES)
    if ending["reason"] == "stopped" and ending["drew"]:
        return None, ending
    said = " ".join(" ".join(ending["messages"]).split())[:400]
    fault = "drew nothing" if ending["reason"] == "stopped" else f"{ending['reason']}: {said}"
    return f"{fault} ({'warned' if obstacles(game) else 'not warned'} beforehand)", ending


def on_the_desktop(path: Path, events: list[str]) -> Image.Image:
    from benchmarks.desktop_picture import picture

    return picture(path, [json.loads(frame) for frame in events])


def share_that_differs(first: Image.Image, second: Image.Image) -> float:
    if first.size != second.size:
        return 1
    red, green, blue = ImageChops.difference(first, second).split()
    furthest = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    return sum(furthest.histogram()[LEVELS:]) / (first.width * first.height)


def compare(path: Path, seen: dict[str, Any], keep: Path | None) -> tuple[bool, str]:
    """Whether the page's picture matches the desktop's, and that in words."""
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload(["__main__", "benchmarks.desktop_picture"])
    try:
        with processes.Pool(1) as pool:
            desktop = pool.apply_async(on_the_desktop, (path, seen["events"])).get(timeout=300)
    except Exception as error:  # the example's own, which may be of any kind
        return False, f"but the desktop gave no picture: {error!r}"
    page = Image.open(io.BytesIO(seen["picture"])).convert("RGB")
    if keep:
        keep.parent.mkdir(parents=True, exist_ok=True)
        page.save(f"{keep}.page.png")
        desktop.save(f"{keep}.desktop.png")
    share = share_that_differs(page, desktop)
    return share <= SHARE, f"and {'matches' if share <= SHARE else 'differs'} ({share:.2%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only these, such as gui/0_basic_setup")
    parser.add_argument("--pictures", type=Path, help="keep both pictures of each in this folder")
    asked = parser.parse_args()
    found = examples()
    needs = {name: need_of(path) for name, path in found.items()}
    print(len(found), "examples need:", dict(collections.Counter(needs.values())), flush=True)
    counted = [name for name in found if not needs[name]]
    # Shuffled, so that a run that is cut short is a fair sample.
    names = asked.names or random.Random(0).sample(counted, len(counted))
    played = matched = 0
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        steady = Path(__file__).with_name("steady.py").read_bytes()
        starter = engine.pack("library", {"starter.py": STARTER, "steady.py": steady})
        write_player(Path(scratch, "runtime"), {"starter.pack": starter}, print)
        Path(scratch, "index.html").write_text(PAGE, encoding="utf-8")
        with serving(scratch) as server:
            page = launch(playwright).new_page(viewport={"width": 400, "height": 400})
            page.on(
                "console", lambda line: "GL" in line.text[:30] and print("   ", line.text[:200])
            )
            page.goto(server.url, timeout=0)
            client = Client(page)
            for name in names:
                fault, seen = play(found[name], client)
                if fault:
                    print(f"{name}: {fault}", flush=True)
                    continue
                matches, words = compare(
                    found[name], seen, asked.pictures and asked.pictures / name
                )
                played, matched = played + 1, matched + matches
                print(f"{name}: plays, {words}", flush=True)
    print(f"{played} of {len(names)} play ({played / len(names):.0%})")
    print(f"{matched} of {len(names)} match the desktop ({matched / len(names):.0%})")
    if not asked.names and played < TARGET * len(names):
        raise SystemExit(f"The target is that {TARGET:.0%} play.")


if __name__ == "__main__":
    main()
