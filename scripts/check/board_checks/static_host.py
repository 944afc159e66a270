"""A static host that behaves like GitHub Pages, and that a check can make fail."""

import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Literal, Self

# "drop" closes the connection without a reply. "cut" closes it halfway, and "hold" waits there for `release`.
Fault = Literal["drop", "refuse", "cut", "hold", "garble"]

PREFIX = "/sowflip/"


class StaticHost:
    """Serves a folder below the root, uncompressed, and lets browsers keep each file for ten minutes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # A fault applies to each path that contains its key.
        self.faults: dict[str, Fault] = {}
        self.release = threading.Event()
        self.requested: list[str] = []
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), lambda *arguments: Handler(self, *arguments))
        self.address = f"http://127.0.0.1:{self.server.server_port}{PREFIX}"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release.set()
        self.server.shutdown()
        self.server.server_close()


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, host: StaticHost, *arguments: Any) -> None:
        self.host = host
        # A page may close in the middle of a download.
        with suppress(ConnectionError):
            super().__init__(*arguments, directory=host.folder)

    def do_GET(self) -> None:
        self.path = "/" + self.path.removeprefix(PREFIX) if self.path.startswith(PREFIX) else "/outside"
        self.host.requested.append(self.path)
        fault = next((fault for part, fault in self.host.faults.items() if part in self.path), None)
        if fault == "refuse":
            return self.send_error(HTTPStatus.SERVICE_UNAVAILABLE)
        # Two builds can have the same dates.
        del self.headers["If-Modified-Since"]
        if fault == "drop" or not (file := self.send_head()):
            return
        with file:
            body = file.read()
        half = len(body) // 2
        self.wfile.write(body[:half])
        if fault == "hold":
            self.host.release.wait()
        if fault != "cut":
            self.wfile.write(body[half:][::-1] if fault == "garble" else body[half:])

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        if code == HTTPStatus.OK:
            self.send_header("Cache-Control", "max-age=600")

    def log_message(self, format: str, *arguments: object) -> None:
        pass
