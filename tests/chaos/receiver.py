"""The game's webhook, which can be made to fail."""

import json
import math
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from journal import Journal
from loopback import free_port


class Receiver:
    """It notes every post in the journal, even one that it fails."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        self.status = 200
        self.most_bytes = math.inf
        self.server: ThreadingHTTPServer | None = None

    def listen(self) -> None:
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def handle(self) -> None:
                with suppress(ConnectionError):  # The poster was killed.
                    super().handle()

            def do_POST(self) -> None:
                size = int(self.headers["Content-Length"] or 0)
                body = self.rfile.read(size)
                if 0 < size == len(body):
                    self.send_response_only(receiver.take(body))
                    self.send_header("Content-Length", "0")
                    self.end_headers()

        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        threading.Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()

    def close(self) -> None:
        if self.server:
            self.server.shutdown()
            self.server.server_close()
        self.server = None

    def take(self, body: bytes) -> int:
        status = 413 if len(body) > self.most_bytes else self.status
        self.journal.note(f"post answered {status}", events=json.loads(body)["events"])
        return status
