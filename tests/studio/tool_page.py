"""A bare page that holds one of the studio's tools. It needs no Pyodide."""

import mimetypes
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote

import arcade_dojo
from arcade_dojo.studio import gallery
from arcade_dojo.web.build import resources
from tests.kit import COURSE

PACKAGE = Path(arcade_dojo.__file__).parent
HTML = b"""<!doctype html><html lang="en"><meta charset="utf-8"><title>Tool</title>
<link rel="stylesheet" href="book.css"><link rel="stylesheet" href="editors.css">
<script type="importmap">{"imports": {"book/": "./"}}</script>
<main style="height: 100vh"></main>
<script type="module">
  import { loadCatalog } from "./catalog.js";
  window.catalog = await loadCatalog("gallery.json");
</script>"""
MOUNT = """async ([module, name, options]) => {
  await window.tool?.close();
  window.changes = [];
  const record = (change) => changes.push(change);
  const bytes = Uint8Array.from(options.bytes ?? []);
  const { platformerTiles } = await import("./levels.js");
  const tiles = options.text && await platformerTiles(catalog);
  const calls = { onChange: record, onChoose: record, onInsert: record };
  const all = { ...options, ...calls, bytes, catalog, tiles, palette: catalog.palette };
  window.tool = await (await import(module))[name](document.querySelector("main"), all);
}"""


def site_with(arcades_files, folder, course=COURSE):
    """The site's files, if these were all of Arcade's resources."""
    top = f"{resources.TOP}assets/"
    laid_out = resources.laid_out({top + name: data for name, data in arcades_files.items()})
    (folder / "on-demand").mkdir(exist_ok=True)
    for name, content in laid_out.items():
        (folder / name).write_bytes(content)
    files = {f"runtime/{name}": content for name, content in laid_out.items()}
    return files | gallery.site_files(course, folder, "runtime/")


def serve(files, fetched):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            fetched.append(name := unquote(self.path[1:]))
            kind = "text/javascript" if name.endswith(".js") else mimetypes.guess_type(name)[0]
            self.send_response_only(200 if name in files else 404)
            self.send_header("Content-Type", kind)
            self.end_headers()
            self.wfile.write(files.get(name, b""))

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


class ToolPage:
    def __init__(self, browser, files, **options):
        static = [*(PACKAGE / "studio/static/editors").iterdir(), *PACKAGE.rglob("book.css")]
        static.append(PACKAGE / "book/static/live/dom.js")
        self.files = files | {path.name: path.read_bytes() for path in static} | {"a.html": HTML}
        self.fetched, self.errors = [], []
        self.page = browser.new_page(viewport={"width": 683, "height": 560}, **options)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.server = serve(self.files, self.fetched)
        self.page.goto(f"http://127.0.0.1:{self.server.server_port}/a.html")
        self.page.wait_for_function("window.catalog")

    def stop(self):
        self.page.close()
        self.server.shutdown()
        self.server.server_close()

    def mount(self, module, content=b"", **options):
        function = "mount" + module.title().replace("-", "")
        self.page.evaluate(MOUNT, [f"./{module}.js", function, {**options, "bytes": [*content]}])

    def call(self, module, expression, value=None):
        script = (
            f"async (value) => {{ const m = await import('./{module}.js'); return {expression} }}"
        )
        return self.page.evaluate(script, value)

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()

    def press(self, keys):
        self.page.get_by_role("application").focus()
        for key in keys.split():
            self.page.keyboard.press(key)

    def centre(self, x, y):
        paper = self.page.locator(".tool-paper")
        cell = paper.evaluate("(paper) => parseInt(paper.style.getPropertyValue('--cell'))")
        box = paper.bounding_box()
        return box["x"] + (x + 0.5) * cell, box["y"] + (y + 0.5) * cell

    def drag(self, start, end, button="left"):
        self.page.mouse.move(*self.centre(*start))
        self.page.mouse.down(button=button)
        self.page.mouse.move(*self.centre(*end))
        self.page.mouse.up(button=button)

    def close(self):
        """Close the tool, and return the last thing that it gave, if any."""
        last = self.page.evaluate("""async () => {
            await tool.close();
            const last = changes.at(-1);
            return last instanceof Uint8Array ? [...last] : last;
        }""")
        return bytes(last) if isinstance(last, list) else last
