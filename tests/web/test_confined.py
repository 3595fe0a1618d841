"""A confined game plays as any other, and reaches neither the site's storage nor a server."""

import json
import socket
import threading

import pytest

from tests.web.pages import Client

pytestmark = pytest.mark.slow

PLAY = """async (files, frames, isConfined) => {
  const { confinedPlayer } = await import("./runtime/confined.js");
  const { Player } = await import("./runtime/player.js");
  const bundles = ["arcade", "resources", "dojo"];
  const player = isConfined ? (window.confined ??= confinedPlayer()) : new Player(bundles);
  const seen = { printed: "", saved: [], frames: 0, cursors: [] };
  const game = player.play(canvas, files, { main: "main.py" }, {
    timeout: 60,
    onPrint: (text) => (seen.printed += text),
    onSave: (path) => seen.saved.push(path),
    onFrame: () => {
      seen.cursors.push(canvas.style.cursor);
      if (++seen.frames === frames) game.stop();
    },
  });
  const ending = await game.ended;
  if (!isConfined) player.close();
  return { ...seen, ...ending };
}"""
GAME = """import arcade, js
from pyodide.code import run_js

class Game(arcade.Window):
    def on_update(self, delta_time):
        {update}

    def on_draw(self):
        self.clear(arcade.color.RED)

window = Game(64, 64)
{start}
arcade.run()
"""
# Each resolves if it got through. The server hangs up, so it alone knows which requests came.
ATTEMPTS = """{
  indexedDB: () => new Promise((resolve, reject) =>
    Object.assign(indexedDB.open("work"), { onsuccess: resolve, onerror: reject })),
  caches: () => caches.keys(),
  files: () => navigator.storage.getDirectory(),
  fetch: () => fetch(`${server}fetch`, { mode: "no-cors" }),
  request: () => {
    const request = new XMLHttpRequest();
    request.open("GET", `${server}request`, false);
    request.send();
  },
  import: () => import(`${server}import`),
  font: () => new FontFace("x", `url(${server}font)`).load(),
  socket: () => new Promise((_, reject) =>
    (new WebSocket(`${server.replace("http", "ws")}socket`).onerror = reject)),
  events: () => new Promise((_, reject) => (new EventSource(`${server}events`).onerror = reject)),
  worker: () => new Promise((_, reject) => {
    const script = `fetch("${server}worker", { mode: "no-cors" }).catch(() => postMessage(0))`;
    new Worker(URL.createObjectURL(new Blob([script]))).onmessage = reject;
  }),
}"""
STORES = {"indexedDB", "caches", "files"}
REQUESTS = {"fetch", "request", "import", "font", "socket", "events", "worker"}


@pytest.fixture(scope="module")
def client(browser, server):
    page = browser.new_page()
    page.goto(server.url)
    yield Client(page)
    page.close()


@pytest.fixture
def elsewhere():
    """A second server on this computer: its address, and the paths that it was asked for."""
    asked = set()

    def listen():
        while True:
            try:
                connection, _ = listener.accept()
                with connection:
                    asked.update(connection.recv(200).decode().replace("/", "").split()[1:2])
            except OSError:
                return

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=listen, daemon=True).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/", asked


def play(client, start="", update="pass", frames=3, *, confined=True):
    return client.run(PLAY, {"main.py": GAME.format(start=start, update=update)}, frames, confined)


def stores_reached(client, address, *, confined):
    script = f"""{{
      const server = {json.dumps(address)};
      const tried = Object.entries({ATTEMPTS}).map(async ([name, run]) => (await run(), name));
      self.reached = "";
      Promise.allSettled(tried).then((all) => (reached = all.map((one) => one.value).join(" ")));
    }}"""
    update = "js.reached and (print(js.reached), arcade.exit())"
    seen = play(client, f"run_js({script!r})", update, frames=-1, confined=confined)
    assert seen["reason"] == "closed", seen
    return set(seen["printed"].split())


def test_a_game_draws_prints_and_saves(client):
    seen = play(client, "print('hello'); open('best.txt', 'w').write('3')")
    assert (seen["reason"], seen["printed"], seen["saved"]) == ("stopped", "hello\n", ["best.txt"])
    colour = """() => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(canvas, 0, 0);
      return [...context.getImageData(0, 0, 1, 1).data];
    }"""
    assert client.run(colour) == [255, 0, 0, 255]


def test_resources_come_whether_or_not_the_code_spells_their_names(client, server):
    server.sent.clear()
    start = "arcade.load_sound(''.join(reversed('vaw.1nioc/sdnuos:secruoser:'))); print('once')"
    update = "arcade.load_texture(f':resources:images/items/gem{\"Blue\"}.png')"
    seen = play(client, start, update)
    assert (seen["reason"], seen["printed"]) == ("stopped", "once\n")
    assert len(server.sent) == 2


def test_a_resource_that_comes_too_late_is_there_the_next_time(client):
    update = "arcade.load_sound(''.join(reversed('vaw.5edargpu/sdnuos:secruoser:')))"
    first, second = play(client, update=update), play(client, update=update)
    assert (first["reason"], second["reason"]) == ("unavailable", "stopped")
    assert "play again" in first["messages"][0]


def test_storage_and_servers_are_out_of_reach_only_when_confined(client, elsewhere):
    address, asked = elsewhere
    assert (stores_reached(client, address, confined=True), asked) == (set(), set())
    assert (stores_reached(client, address, confined=False), asked) == (STORES, REQUESTS)


def test_the_page_fetches_nothing_that_a_game_names(client, server, elsewhere):
    address, asked = elsewhere
    server.sent.clear()
    cursor = f"window.canvas.style.cursor = 'url({address}cursor), auto'"
    assert set(play(client, cursor)["cursors"]) == {""}
    for name in (f"{address}name", "course.pack", "../index.html", "arcade.pack"):
        seen = play(client, f"import dojo_host; dojo_host.download({name!r})")
        assert "may not have" in seen["messages"][0]
    assert (asked, server.sent) == (set(), {})


def test_forged_messages_are_made_harmless(client):
    found = client.run(
        """async () => {
          const { checkedMessage } = await import("./runtime/confined-replies.js");
          const reply = (value) => checkedMessage({ kind: "reply", value });
          const byte = Uint8Array.of(1);
          const saved = { "../up": byte, "/top": byte, "C:\\\\x": byte, text: "x", "a/ok": byte };
          return {
            unknown: [null, { kind: "constructor" }].map((each) => checkedMessage(each) ?? null),
            saved: Object.keys(reply({ saved }).value.saved),
            large: reply({ saved: { a: new Uint8Array(3e7).subarray(0, 1) } }).kind,
            empty: reply(null).kind,
            ending: reply({ result: { ending: { reason: "x", line: {} } } }).value.result.ending,
          };
        }"""
    )
    assert found == {
        "unknown": [None, None],
        "saved": ["a/ok"],
        "large": "crashed",
        "empty": "crashed",
        "ending": {"reason": "crashed", "messages": [], "file": None, "line": None},
    }


def test_closing_ends_a_worker_that_never_answers(client):
    page = client.page
    play(client)
    (worker,) = page.workers
    files = {"main.py": "from pyodide.code import run_js\nrun_js('for (;;);')"}
    client.run("(files) => void confined.play(canvas, files, { main: 'main.py' })", files)
    page.wait_for_timeout(500)
    with worker.expect_event("close"):
        client.run("() => confined.close()")
    assert page.locator("iframe").count() == 0
