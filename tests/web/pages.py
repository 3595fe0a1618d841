"""A page that holds the runtime and nothing else, and a way to call it with Python's values."""

import base64
import contextlib
import functools
import http.server
import json
import threading

from arcade_dojo.course.work import exercise_path
from arcade_dojo.web.build.runtime import write_runtime

PAGE = """<!doctype html>
<link rel="icon" href="data:,">
<canvas></canvas> <button>Elsewhere</button>
<script>
  const revive = (_, value) =>
    value?.$bytes === undefined ? value : Uint8Array.fromBase64(value.$bytes);
  const replace = (_, value) =>
    value instanceof Uint8Array ? { $bytes: value.toBase64() } : value;
  window.relay = async (source, values) =>
    JSON.stringify(await eval(source)(...JSON.parse(values, revive)) ?? null, replace);
  window.canvas = document.querySelector("canvas");
</script>
"""
NEW_DOJO = """async (options) => {
  window.dojo?.close();
  window.dojo = new (await import("./runtime/dojo.js")).Dojo(options);
}"""


class _Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def copyfile(self, source, destination):
        self.server.sent[self.path] = len(content := source.read())
        destination.write(content)

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")  # as a CDN does
        super().end_headers()


@contextlib.contextmanager
def serving(folder):
    """Serve a folder as a plain static host would. `.sent` has the size of each file sent."""
    handler = functools.partial(_Quiet, directory=str(folder))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.sent, server.url = {}, f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def write_site(course, folder):
    runtime = write_runtime(course, folder / "runtime", lambda step: None)
    (folder / "index.html").write_text(PAGE, encoding="utf-8")
    return runtime


class Client:
    """Runs JavaScript functions in the page. `client.check(…)` calls `dojo.check(…)`."""

    def __init__(self, page, **options):
        self.page = page
        self.run(NEW_DOJO, options)

    def run(self, function, *values):
        sent = json.dumps(values, default=lambda data: {"$bytes": base64.b64encode(data).decode()})
        reply = self.page.evaluate("([source, values]) => relay(source, values)", [function, sent])
        return json.loads(reply, object_hook=_revive)

    def __getattr__(self, method):
        return functools.partial(self.run, f"(...values) => dojo.{method}(...values)")


def _revive(value):
    return base64.b64decode(value["$bytes"]) if "$bytes" in value else value


def files_of(chapter, content, **beside):
    """A student's files: their exercise, and modules beside it."""
    modules = {f"chapters/{chapter.name}/{name}.py": code for name, code in beside.items()}
    return {exercise_path(chapter.name): content, **modules}
