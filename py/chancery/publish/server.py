"""A small static server: compressed, and readable from sandboxed frames."""

import gzip
import mimetypes
from functools import cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from chancery.publish.folder import Site, digest

# Python's own table, without the system's, which on Windows may call a script plain text.
TYPES = mimetypes.MimeTypes()
TYPES.add_type("font/woff2", ".woff2")
PACKED_ALREADY = (".pack", ".png", ".woff2")
NAMED_BY_CONTENT = ("/app/", "/runtime/")

_compressed = cache(gzip.compress)
_digest = cache(digest)


class SiteServer(ThreadingHTTPServer):
    """Serves from memory, so no address can reach a file outside the site."""

    request_queue_size = 64

    def __init__(self, site: Site, host: str, port: int) -> None:
        self.site = site
        super().__init__((host, port), SiteHandler)


class SiteHandler(BaseHTTPRequestHandler):
    server: SiteServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        name = path.removeprefix("/") + ("index.html" if path.endswith("/") else "")
        content = self.server.site.get(name)
        if content is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        headers = {
            "Content-Type": TYPES.guess_type(name)[0] or "application/octet-stream",
            # A sandboxed frame has no origin, so even the site's own files are foreign to it.
            "Access-Control-Allow-Origin": "*",
            "Cache-Control": "no-cache",
            "ETag": f'W/"{_digest(content)}"',
            "Vary": "Accept-Encoding",
        }
        if any(folder in path for folder in NAMED_BY_CONTENT):
            headers["Cache-Control"] = "max-age=31536000, immutable"
        if self.headers["If-None-Match"] == headers["ETag"]:
            self.answer(HTTPStatus.NOT_MODIFIED, headers, b"")
            return
        if "gzip" in self.headers.get("Accept-Encoding", "") and not name.endswith(PACKED_ALREADY):
            headers["Content-Encoding"] = "gzip"
            content = _compressed(content, 6)
        self.answer(HTTPStatus.OK, headers | {"Content-Length": str(len(content))}, content)

    do_HEAD = do_GET

    def answer(self, status: HTTPStatus, headers: dict[str, str], content: bytes) -> None:
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    def handle(self) -> None:
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True  # A tab was closed mid-download.

    def log_message(self, format: str, *args: object) -> None:
        """Keep the address and the QR code on the screen."""
