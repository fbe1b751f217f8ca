"""The crowd served to real clients, against Colyseus."""

import http.client
import json
import re
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from measuring import (
    CLIENT,
    CROWD,
    PEERS,
    PLAYERS,
    SERVER,
    TICK_RATE,
    WARMUP_TICKS,
    WORK,
    Command,
    Failure,
    check_alike,
    check_target,
    output_of,
    running,
    show,
    spread,
)

SERVED_GUARDS = 10_000
SERVED_SECONDS = 10
SPARE_SECONDS = 5  # The bots outstay the measurement by this much.


@dataclass
class Served:
    cpu_ms_per_tick: float
    ticks_per_second: float
    clients: float
    visible_per_client: float
    bytes_per_visible_second: float


def install_colyseus() -> Path:
    folder = WORK / "colyseus"
    shutil.copytree(PEERS / "colyseus", folder, dirs_exist_ok=True)
    output_of(["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"], folder)
    return folder


def run_colyseus(folder: Path) -> Served:
    command: Command = ["node", "run.mjs", SERVED_GUARDS, PLAYERS, SERVED_SECONDS, "segments"]
    report = json.loads(output_of(command, folder))
    keys = ("cpuMsPerTick", "tickHz", "clients", "visiblePerClient", "bytesPerVisiblePerSec")
    return Served(*(report[key] for key in keys))


def read_address(server: "subprocess.Popen[str]") -> str:
    for line in server.stdout or ():
        if address := re.search(r"http://([\w.]+:\d+)", line):
            return address[1]
    raise Failure("the server ended before it listened")


def read_metrics(address: str) -> dict[str, float]:
    """Each metric, summed over its labels."""
    connection = http.client.HTTPConnection(address, timeout=10)
    connection.request("GET", "/metrics")
    text = connection.getresponse().read().decode()
    connection.close()
    totals: dict[str, float] = {}
    for name, value in re.findall(r"^(\w+)(?:\{.*\})? (\S+)", text, re.MULTILINE):
        totals[name] = totals.get(name, 0) + float(value)
    return totals


def measure_server(address: str, bots: "subprocess.Popen[str]") -> tuple[float, float]:
    """CPU milliseconds per tick and ticks per second, once the world has warmed up."""
    while (before := read_metrics(address))["statecast_ticks_total"] < WARMUP_TICKS:
        if bots.poll() is not None:
            raise Failure("the bots left before the warm-up was over")
        time.sleep(0.5)
    start = time.monotonic()
    time.sleep(SERVED_SECONDS)
    after = read_metrics(address)
    seconds = time.monotonic() - start
    if before["statecast_clients"] != PLAYERS or after["statecast_clients"] != PLAYERS:
        raise Failure("some bots were not connected throughout the measurement")
    ticks = after["statecast_ticks_total"] - before["statecast_ticks_total"]
    cpu_seconds = after["process_cpu_seconds_total"] - before["process_cpu_seconds_total"]
    return 1000 * cpu_seconds / ticks, ticks / seconds


def run_server(recording: Path) -> Served:
    game: Command = [CROWD, "--set", f"guards={SERVED_GUARDS}"]
    stay = WARMUP_TICKS // TICK_RATE + SERVED_SECONDS + SPARE_SECONDS
    crowd: Command = ["--count", PLAYERS, "--seconds", stay, "--json"]
    with running([SERVER, "serve", *game, "--port", 0, "--record", recording]) as server:
        address = read_address(server)
        with running([CLIENT, "bots", f"http://{address}", *crowd]) as bots:
            cpu_ms, tick_rate = measure_server(address, bots)
            output = bots.communicate()[0]
    if bots.returncode != 0:
        raise Failure(f"the bots failed: {output}")
    report = json.loads(output)
    clients, visible = report["connected"], report["mean_visible"]
    traffic = report["bytes_down"] / report["seconds"] / clients / visible
    return Served(cpu_ms, tick_rate, clients, visible, traffic)


def bench_network(runs: int) -> bool:
    print(f"Serving {SERVED_GUARDS:,} guards to {PLAYERS} clients; {runs} runs", flush=True)
    folder = install_colyseus()
    ours: list[Served] = []
    theirs: list[Served] = []
    for _ in range(runs):
        theirs.append(run_colyseus(folder))
        with tempfile.TemporaryDirectory() as scratch:
            ours.append(run_server(Path(scratch) / "crowd.rec"))

    def both(field: str) -> tuple[list[float], list[float]]:
        return [getattr(r, field) for r in ours], [getattr(r, field) for r in theirs]

    cpu, traffic = both("cpu_ms_per_tick"), both("bytes_per_visible_second")
    show("Statecast, recording, CPU ms per tick", spread(cpu[0]))
    show("Colyseus segments", spread(cpu[1]))
    passed = [
        check_target("Ratio", [a / b for a, b in zip(*cpu)], 1 / 3),
        check_alike("Clients", *both("clients"), 0),
        check_alike("Ticks per second", *both("ticks_per_second"), 0.05),
        check_alike("Entities in view per client", *both("visible_per_client"), 0.1),
    ]
    show("Bytes per visible entity and second", " against ".join(map(spread, traffic)))
    return all(passed)
