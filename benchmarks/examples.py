"""How many of the example programs that Arcade 3.3 installs play unchanged in a shared page.

    python -m benchmarks.examples [NAME ...]

An example counts unless its text matches a pattern in NEEDS. It plays if it runs for FRAMES frames,
through five keys, a mouse move and a click, with no error from Python or WebGL, and shows more
than one colour.
Each gets just the files and resources that `dojo share` would pack. They share one worker.
"""

import argparse
import collections
import importlib.metadata
import random
import re
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from arcade_dojo.course.work import Work
from arcade_dojo.projects.packing import of_file
from arcade_dojo.web import engine
from arcade_dojo.web.obstacles import obstacles
from arcade_dojo.web.runtime import write_player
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
STARTER = b"""
import arcade
from arcade_dojo.web.player import loop

def frame(**details):
    reply = loop.frame(**details)
    if "ending" not in reply and (error := arcade.get_window().ctx._gl.getError()):
        reply["ending"] = {"reason": "crashed", "messages": [f"WebGL error {error:#x}"]}
    return reply

def start(main, patience):
    return loop.start(main, 100 * patience)  # a busy machine is no fault of the example's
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
  let [count, drew] = [0, false];
  const look = () => {
    const { width, height } = canvas;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(canvas, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
    drew ||= pixels.some((pixel) => pixel !== pixels[0]);
  };
  const onFrame = () => {
    if (count > 0 && !drew) look();
    steps[count]?.();
    if (++count === frames - 1) game.stop();  // which takes one more
  };
  const game = player.play(canvas, files, { main }, { onFrame });
  return { ...(await game.ended), drew };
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


def fault_of(path: Path, client: Client) -> str | None:
    game = of_file(path, Work("", {}), COURSE)
    ending = client.run(PLAY, game.files, "main.py", FRAMES)
    if ending["reason"] == "stopped" and ending["drew"]:
        return None
    said = " ".join(" ".join(ending["messages"]).split())[:400]
    fault = "drew nothing" if ending["reason"] == "stopped" else f"{ending['reason']}: {said}"
    return f"{fault} ({'warned' if obstacles(game) else 'not warned'} beforehand)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only these, such as gui/0_basic_setup")
    found = examples()
    needs = {name: need_of(path) for name, path in found.items()}
    print(len(found), "examples need:", dict(collections.Counter(needs.values())), flush=True)
    counted = [name for name in found if not needs[name]]
    # Shuffled, so that a run that is cut short is a fair sample.
    names = parser.parse_args().names or random.Random(0).sample(counted, len(counted))
    played = 0
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        starter = engine.pack("library", {"starter.py": STARTER})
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
                fault = fault_of(found[name], client)
                played += fault is None
                print(f"{name}: {fault or 'plays'}", flush=True)
    print(f"{played} of {len(names)} play ({played / len(names):.0%})")


if __name__ == "__main__":
    main()
