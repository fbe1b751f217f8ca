"""A bad network between UDP clients and a server on loopback.

The server's own --latency and --loss would add the cost of imitating one to its CPU time.
"""

import random
import selectors
import socket
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

Address = tuple[str, int]

HOST = "127.0.0.1"
DATAGRAM_BYTES = 2048
BUFFER_BYTES = 4 << 20
IDLE_SECONDS = 0.05


@dataclass(frozen=True)
class Conditions:
    round_trip_seconds: float
    loss: float  # The share of datagrams lost each way.


class LossyRelay:
    """Clients send to `address`. The server sees each of them at a port of its own."""

    def __init__(self, stack: ExitStack, server_port: int, conditions: Conditions) -> None:
        self.stack = stack
        self.server = (HOST, server_port)
        self.conditions = conditions
        self.random = random.Random(1)
        self.selector = stack.enter_context(selectors.DefaultSelector())
        self.held: deque[tuple[float, socket.socket, bytes, Address]] = deque()
        self.upstream: dict[Address, socket.socket] = {}
        self.front = self.open_socket(None)
        self.address = f"{HOST}:{self.front.getsockname()[1]}"

    def open_socket(self, client: Address | None) -> socket.socket:
        opened = self.stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        opened.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, BUFFER_BYTES)
        opened.bind((HOST, 0))
        self.selector.register(opened, selectors.EVENT_READ, (opened, client))
        return opened

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            wait = self.held[0][0] - time.monotonic() if self.held else IDLE_SECONDS
            for key, _ in self.selector.select(wait):
                self.receive(*key.data)
            while self.held and self.held[0][0] <= time.monotonic():
                _, outlet, datagram, to = self.held.popleft()
                outlet.sendto(datagram, to)

    def receive(self, inlet: socket.socket, client: Address | None) -> None:
        datagram, sender = inlet.recvfrom(DATAGRAM_BYTES)
        if self.random.random() < self.conditions.loss:
            return
        due = time.monotonic() + self.conditions.round_trip_seconds / 2
        if client:
            self.held.append((due, self.front, datagram, client))
            return
        if sender not in self.upstream:
            self.upstream[sender] = self.open_socket(sender)
        self.held.append((due, self.upstream[sender], datagram, self.server))


@contextmanager
def relaying(server_port: int, conditions: Conditions) -> Iterator[str]:
    """Runs a relay on another thread, and gives its address."""
    with ExitStack() as stack:
        relay, stop = LossyRelay(stack, server_port, conditions), threading.Event()
        thread = threading.Thread(target=relay.run, args=(stop,))
        thread.start()
        try:
            yield relay.address
        finally:
            stop.set()
            thread.join()
