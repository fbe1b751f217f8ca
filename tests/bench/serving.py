"""One run of the real server, which records, with real clients."""

import json
import math
import re
import subprocess
import time
from contextlib import ExitStack
from dataclasses import dataclass
from tempfile import TemporaryDirectory

from loopback import ask, free_port
from lossy_relay import Conditions, relaying
from measuring import (
    CLIENT,
    CROWD,
    ROOT,
    SERVER,
    TICK_RATE,
    WARMUP_TICKS,
    Command,
    Failure,
    output_of,
    running,
)

WARMUP_SECONDS = WARMUP_TICKS // TICK_RATE
SPARE_SECONDS = 3  # The bots outstay the measurement by this much.
POLL_SECONDS = 5  # Well within the time for which the server remembers its costliest tick.


@dataclass
class Served:
    cpu_ms_per_tick: float
    ticks_per_second: float
    clients: float
    visible_per_client: float
    bytes_per_visible_second: float
    worst_tick_ms: float = math.nan  # From the start, so with the joins.
    lost_share: float = math.nan  # Of the server's UDP packets.


class Watch:
    """Reads a server's metrics."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.worst_tick_ms = 0.0

    def read(self) -> dict[str, float]:
        """Each metric, summed over its labels."""
        text = ask(self.address, "GET /metrics")
        totals = {"seconds": time.monotonic()}
        for name, value in re.findall(r"^(\w+)(?:\{.*\})? (\S+)", text, re.MULTILINE):
            totals[name] = totals.get(name, 0) + float(value)
        costliest = 1000 * totals["statecast_costliest_tick_cpu_seconds"]
        self.worst_tick_ms = max(self.worst_tick_ms, costliest)
        return totals

    def read_after(self, seconds: int) -> dict[str, float]:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > POLL_SECONDS:
            time.sleep(POLL_SECONDS)
            self.read()
        time.sleep(max(left, 0))
        return self.read()


def read_address(server: "subprocess.Popen[str]") -> str:
    for line in server.stdout or ():
        if address := re.search(r"http://([\w.]+:\d+)", line):
            return address[1]
    raise Failure("the server ended before it listened")


def sample_in_node(**settings: int) -> dict[str, float]:
    """What web_sampling.mjs says of the crowd."""
    game: Command = [CROWD, *(f"--set={name}={value}" for name, value in settings.items())]
    with running([SERVER, "serve", *game, "--seed=1", "--port", 0, "--no-record"]) as server:
        script, url = ROOT / "tests/bench/web_sampling.mjs", f"http://{read_address(server)}"
        report: dict[str, float] = json.loads(output_of(["node", script, ROOT / "client/web", url]))
    return report


def serve(
    transport: str,
    clients: int,
    seconds: int = 10,
    conditions: Conditions | None = None,
    **settings: int,
) -> Served:
    """The crowd, for `seconds` after a warm-up. The clients all join at once.

    `conditions` apply to UDP only.
    """
    game: Command = [CROWD, *(f"--set={name}={value}" for name, value in settings.items())]
    crowd: Command = ["--transport", transport, "--count", clients, "--json"]
    stay: Command = ["--warmup", WARMUP_SECONDS, "--seconds", seconds + SPARE_SECONDS]
    with ExitStack() as stack:
        port = free_port()
        place: Command = ["--port", port, "--data", stack.enter_context(TemporaryDirectory())]
        if conditions:
            place = [*place, "--public-address", stack.enter_context(relaying(port, conditions))]
        server = stack.enter_context(running([SERVER, "serve", *game, "--seed=1", *place]))
        watch = Watch(read_address(server))
        with running([CLIENT, "bots", f"http://{watch.address}", *crowd, *stay]) as bots:
            before, after = watch.read_after(WARMUP_SECONDS), watch.read_after(seconds)
            output = bots.communicate()[0]
    if bots.returncode != 0:
        raise Failure(f"the bots failed: {output}")
    if before["statecast_clients"] != clients or after["statecast_clients"] != clients:
        raise Failure("some bots were not connected throughout the measurement")

    rise = {name: after[name] - before[name] for name in before}
    ticks, report = rise["statecast_ticks_total"], json.loads(output)
    visible, packets = report["mean_visible"], rise["statecast_udp_sent_packets_total"]
    return Served(
        cpu_ms_per_tick=1000 * rise["process_cpu_seconds_total"] / ticks,
        ticks_per_second=ticks / rise["seconds"],
        clients=report["connected"],
        visible_per_client=visible,
        bytes_per_visible_second=report["bytes_down"] / report["seconds"] / clients / visible,
        worst_tick_ms=watch.worst_tick_ms,
        lost_share=rise["statecast_udp_lost_packets_total"] / packets if packets else math.nan,
    )
