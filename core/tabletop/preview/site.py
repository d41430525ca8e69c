"""The preview's little server, which answers only this computer."""

from __future__ import annotations

import json
import re
import threading
import time
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from tabletop.errors import TabletopError
from tabletop.preview.gallery import Gallery

_PAGE = Path(__file__).with_name("page")
_FILES = {
    "/": ("index.html", "text/html; charset=utf-8"),
    "/preview.js": ("preview.js", "text/javascript"),
    "/preview.css": ("preview.css", "text/css"),
}
_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
_REST = 0.04


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, gallery: Gallery, *arguments: Any) -> None:
        self._gallery = gallery
        super().__init__(*arguments)

    def do_GET(self) -> None:
        gallery = self._gallery
        if not re.fullmatch(r"(127\.0\.0\.1|localhost)(:\d+)?", self.headers.get("Host", "")):
            return self.send_error(400, "this answers only to 127.0.0.1 and localhost")
        if self.path in _FILES:
            name, kind = _FILES[self.path]
            return self._send((_PAGE / name).read_bytes(), kind)
        if asked := re.fullmatch(r"/cards\?known=(\d{1,9})&first=(\d{1,9})", self.path):
            gallery.in_sight, state = int(asked[2]), gallery.state
            news = None if state["version"] == int(asked[1]) else state
            return self._send(json.dumps(news).encode(), "application/json")
        if drawn := gallery.images.get(self.path.removeprefix("/images/")):
            return self._send(drawn.image, "image/jpeg")
        return self.send_error(404)

    def _send(self, content: bytes, kind: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Security-Policy", _POLICY)
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Site(ThreadingHTTPServer):
    def __init__(self, gallery: Gallery, port: int) -> None:
        try:
            super().__init__(("127.0.0.1", port), partial(_Handler, gallery))
        except OSError as error:
            raise TabletopError(f"cannot listen on port {port}: {error.strerror}") from None
        self.gallery, self.url = gallery, f"http://127.0.0.1:{self.server_port}/"
        self.stopped = threading.Event()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A page that is closed in mid-answer is no news."""

    def run(self) -> None:
        """Draw on this thread and answer on others, until `stopped` is set."""
        threading.Thread(target=self.serve_forever, args=(_REST,), daemon=True).start()
        try:
            while not self.stopped.is_set():
                if not self.gallery.step():
                    time.sleep(_REST)
        finally:
            self.shutdown()
            self.server_close()
