"""Local servers that treat an upload as itch.io and GitHub Pages do.

with GitHubPages(tmp_path) as host:
    host.publish("pong", folder_or_zip)  # again, for an update
    frame = host.visit(page, "pong")
"""

import functools
import http.server
import io
import itertools
import shutil
import threading
import zipfile
from pathlib import Path

GZIP = b"\x1f\x8b\x08"
NO_STORAGE = """if (window !== top) Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied for this document.", "SecurityError"); },
});"""


class _Handler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def send_head(self):
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        if not path.is_file():
            return self.send_error(404)
        content = path.read_bytes()
        self.server.sent[self.path] = len(content)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(content)))
        for name, value in self.server.headers_for(content).items():
            self.send_header(name, value)
        self.end_headers()
        return io.BytesIO(content)


class _Server(http.server.ThreadingHTTPServer):
    """`.sent` has the size of each file that was sent, by its path."""

    request_queue_size = 128

    def __init__(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        super().__init__(("127.0.0.1", 0), functools.partial(_Handler, directory=str(folder)))
        self.folder, self.sent, self.url = folder, {}, f"http://127.0.0.1:{self.server_port}/"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def headers_for(self, content):
        return {}

    def handle_error(self, request, client_address):
        pass  # a page was closed in the middle of a download


class GitHubPages(_Server):
    """An update takes the place of the old files, which a browser may keep for ten minutes."""

    def __init__(self, scratch):
        super().__init__(scratch / "github-pages")

    def headers_for(self, content):
        return {"Cache-Control": "max-age=600"}

    def publish(self, name, upload):
        shutil.rmtree(self.folder / name, ignore_errors=True)
        _unpack(upload, self.folder / name)
        for path in [*(self.folder / name).rglob("[._]*")][::-1]:  # Jekyll leaves these out
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    def visit(self, page, name):
        """Follow a link to it. `page.route` would turn the browser's cache off."""
        page.goto("about:blank")
        page.goto(f"{self.url}{name}/")
        return page.main_frame


class Itch(_Server):
    """Each upload has a new path, in a frame, on one origin that all games share.

    A gzip file is sent as `Content-Encoding: gzip` whatever its name, so the browser unzips it.
    """

    MOST_FILES = 1000

    def __init__(self, scratch):
        super().__init__(scratch / "itch")
        self._numbers = itertools.count(1001)
        self._projects = _Server(self.folder)

    def __enter__(self):
        self._projects.__enter__()
        return super().__enter__()

    def __exit__(self, *error):
        self._projects.__exit__(*error)
        super().__exit__(*error)

    def headers_for(self, content):
        encoding = {"Content-Encoding": "gzip"} if content.startswith(GZIP) else {}
        return {"Cache-Control": "max-age=86400"} | encoding

    def publish(self, name, upload):
        path = f"html/{next(self._numbers)}"
        _unpack(upload, self.folder / path)
        assert sum(p.is_file() for p in (self.folder / path).rglob("*")) <= self.MOST_FILES
        (self.folder / f"{name}.html").write_text(
            '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">'
            f'<iframe src="{self.url}{path}/index.html" allow="autoplay; fullscreen"'
            ' style="border: 0; width: 100vw; height: 98vh"></iframe>',
            encoding="utf-8",
        )

    def visit(self, page, name, *, with_storage=True):
        """Open the project's page, on another origin, and return the frame in it.

        A browser that blocks third-party cookies denies storage to a frame from another site.
        Builds of Chromium differ in that, so the denial is scripted too.
        """
        if not with_storage:
            page.add_init_script(NO_STORAGE)
        site = "127.0.0.1" if with_storage else "localhost"
        page.goto(f"http://{site}:{self._projects.server_port}/{name}.html?{next(self._numbers)}")
        return page.locator("iframe").element_handle().content_frame()


def _unpack(upload, folder):
    if upload.is_dir():
        shutil.copytree(upload, folder)
    else:
        with zipfile.ZipFile(upload) as archive:
            archive.extractall(folder)
