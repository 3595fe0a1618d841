"""Serve a built book to this computer alone."""

import functools
import sys
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

# Windows takes these from its registry, where they are often wrong, and browsers then refuse them.
TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


class QuietHandler(SimpleHTTPRequestHandler):
    extensions_map = SimpleHTTPRequestHandler.extensions_map | TYPES

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # a rebuilt book is seen at the next reload
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class BookServer(ThreadingHTTPServer):
    request_queue_size = 128  # a page asks for its modules all at once
    allow_reuse_address = sys.platform != "win32"  # there it would let two servers share a port

    def __init__(self, folder: Path, port: int) -> None:
        super().__init__(("127.0.0.1", port), functools.partial(QuietHandler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exc_info()[1], ConnectionError):  # a reader left mid-download
            super().handle_error(request, client_address)
