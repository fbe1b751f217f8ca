"""What a client costs the server while it does not read its manifest."""

import http.client
import json
import math
import re
import socket
import struct
import time
from array import array
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from measuring import SERVER, WORK, Command, Failure, output_of, running
from serving import Watch, read_address

LEVEL_METRES = 100
JOINING_SECONDS = 10  # Within the time for which the server bears with a silent client.
# Or a large copy could hide in memory that the loading of the level has freed.
EXACT_ALLOCATOR: Command = ["env", "MALLOC_MMAP_THRESHOLD_=131072", "MALLOC_ARENA_MAX=1"]
UPGRADE = (
    b"GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def floor_glb(triangles: int) -> bytes:
    """A flat, square grid of about that many."""
    cells = math.isqrt(triangles // 2)
    steps = [LEVEL_METRES * (i / cells - 0.5) for i in range(cells + 1)]
    points = array("f", (part for z in steps for x in steps for part in (x, 0, z))).tobytes()
    row = cells + 1
    firsts = (z * row + x for z in range(cells) for x in range(cells))
    corners = array("I", (i + to for i in firsts for to in (0, row, 1, 1, row, row + 1))).tobytes()
    bounds = {"min": [steps[0], 0, steps[0]], "max": [steps[-1], 0, steps[-1]]}
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": row * row, **bounds},
            {"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": 6 * cells * cells},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": len(points)},
            {"buffer": 0, "byteOffset": len(points), "byteLength": len(corners)},
        ],
        "buffers": [{"byteLength": len(points) + len(corners)}],
    }
    text = json.dumps(document).encode()
    parts = ((b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", points + corners))
    chunks = b"".join(struct.pack("<I4s", len(data), kind) + data for kind, data in parts)
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def write_floor_game(triangles: int, players: int) -> Path:
    folder = WORK / f"floor-{triangles}"
    folder.mkdir(parents=True, exist_ok=True)
    game = {
        "game": "floor",
        "settings": {"max_players": players},
        "level": {"mesh": "floor.glb"},
        "kinds": {"player": "player.yaml"},
        "players": {"kind": "player"},
    }
    (folder / "game.yaml").write_text(json.dumps(game), "utf-8")
    (folder / "player.yaml").write_text("behaviour: player\n", "utf-8")
    (folder / "floor.glb").write_bytes(floor_glb(triangles))
    return folder


def hello(protocol: int, ticket: bytes) -> bytes:
    """A ClientMessage. A table starts with the distance back to its vtable."""
    root = struct.pack("<I", 12)
    message = struct.pack("<3H2x", 6, 8, 4) + struct.pack("<iI", 8, 16)
    greeting = struct.pack("<5H2x", 10, 12, 4, 0, 8) + struct.pack("<iH2xI", 12, protocol, 4)
    return root + message + greeting + struct.pack("<I", len(ticket)) + ticket + b"\0"


def protocol_of(program: Path) -> int:
    return int(re.findall(r"protocol (\d+)", output_of([program, "--version"]))[0])


def join_without_reading(address: str, protocol: int, wish: Any = None) -> socket.socket:
    asking = http.client.HTTPConnection(address, timeout=30)
    asking.request("POST", "/join", json.dumps(wish or {}), {"Content-Type": "application/json"})
    message = hello(protocol, json.load(asking.getresponse())["ticket"].encode())
    asking.close()

    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.connect((asking.host, asking.port))
    client.sendall(UPGRADE)
    client.recv(4096)
    # One binary frame, whose mask of zero leaves it as it is.
    client.sendall(struct.pack("BB4x", 0x82, 0x80 | len(message)) + message)
    return client


def memory_with(watch: Watch, clients: int) -> float:
    """Resident bytes, once that many have joined and a tick has given each its first frame."""
    deadline = time.monotonic() + JOINING_SECONDS
    joined_at = math.inf
    while time.monotonic() < deadline:
        metrics = watch.read()
        if metrics["statecast_clients"] == clients:
            # The count is of all rooms' ticks, and each room has its own clock.
            if metrics["statecast_ticks_total"] >= joined_at + 2 * metrics["statecast_rooms"]:
                return metrics["process_resident_memory_bytes"]
            joined_at = min(joined_at, metrics["statecast_ticks_total"])
    raise Failure(f"{clients} slow clients were never connected at once")


def bytes_per_slow_client(triangles: int, clients: int, program: Path = SERVER) -> float:
    """The resident memory that each of `clients` WebSockets adds, beyond a first one.

    The level has about `triangles`. With fewer than 20,000, the kernel takes the whole manifest.
    A client's few kilobytes can fit in memory that loading a large level has freed, and read as 0.
    """
    protocol = protocol_of(program)
    game = write_floor_game(triangles, clients + 1)
    with (
        running([*EXACT_ALLOCATOR, program, "serve", game, "--port", 0, "--no-record"]) as server,
        ExitStack() as sockets,
    ):
        watch = Watch(read_address(server))
        sockets.enter_context(join_without_reading(watch.address, protocol))
        before = memory_with(watch, 1)
        for _ in range(clients):
            sockets.enter_context(join_without_reading(watch.address, protocol))
        after = memory_with(watch, clients + 1)
    return (after - before) / clients
