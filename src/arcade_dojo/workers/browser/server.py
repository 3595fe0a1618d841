"""Serve the grader's page to its own browser: on loopback only, and under a secret for this run."""

import secrets
import socketserver
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from typing import Any

from arcade_dojo.web.build.grader import Site

LOOPBACK = "127.0.0.1"
TYPES = {"": "text/html", ".js": "text/javascript", ".mjs": "text/javascript"}
# `sandbox` leaves the page with no storage. Its workers inherit the rest.
POLICY = (
    "sandbox allow-scripts; default-src 'none'; script-src {url} 'unsafe-eval'; "
    "worker-src data: {url}; connect-src {url}"
)


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, site: Site) -> None:
        super().__init__((LOOPBACK, 0), _Handler)
        self.secret, self.site = secrets.token_urlsafe(24), {"": lambda: b"<!doctype html>", **site}
        self.address = f"{LOOPBACK}:{self.server_address[1]}"
        self.url = f"http://{self.address}/{self.secret}/"
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A worker may be ended half-way through a download."""


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        secret, _, name = self.path[1:].partition("/")
        is_ours = secrets.compare_digest(secret.encode(), self.server.secret.encode())
        if not (is_ours and name in self.server.site):
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        content = self.server.site[name]()
        self.send_response(HTTPStatus.OK)
        for header, value in {
            "Content-Type": TYPES.get(PurePosixPath(name).suffix, "application/octet-stream"),
            "Content-Length": str(len(content)),
            "Content-Security-Policy": POLICY.format(url=self.server.url),
            "Access-Control-Allow-Origin": "*",  # the page has no origin that could be named
            "Cache-Control": "no-store",  # or one submission could leave a sign for the next
        }.items():
            self.send_header(header, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        pass
