"""The crowd served to real clients, against Colyseus."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path

from lossy_relay import Conditions
from measuring import (
    PEERS,
    PLAYERS,
    WORK,
    Command,
    check_alike,
    check_target,
    output_of,
    ratios,
    show,
    spread,
)
from serving import Served, serve

GUARDS = 10_000
SECONDS = 10
MOST_BYTES = {"ws": 28, "udp": 42}  # Per visible entity and second.
MOST_CPU = 0.2  # Our share of the time of Colyseus `segments`.
LOSSY = Conditions(round_trip_seconds=0.1, loss=0.02)
TRAFFIC_LABEL = "  Bytes per visible entity and second"


def install_colyseus() -> Path:
    folder = WORK / "colyseus"
    shutil.copytree(PEERS / "colyseus", folder, dirs_exist_ok=True)
    output_of(["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"], folder)
    return folder


def run_colyseus(folder: Path, mode: str) -> Served:
    command: Command = ["node", "run.mjs", GUARDS, PLAYERS, SECONDS, mode]
    report = json.loads(output_of(command, folder))
    keys = ("cpuMsPerTick", "tickHz", "clients", "visiblePerClient", "bytesPerVisiblePerSec")
    return Served(*(report[key] for key in keys))


def bench_network(runs: int) -> bool:
    print(f"Serving {GUARDS:,} guards to {PLAYERS} clients; {runs} runs", flush=True)
    folder = install_colyseus()
    servers: dict[str, Callable[[], Served]] = {
        "ws": lambda: serve("ws", PLAYERS, SECONDS, guards=GUARDS),
        "segments": lambda: run_colyseus(folder, "segments"),
        "udp": lambda: serve("udp", PLAYERS, SECONDS, guards=GUARDS),
        "lossy": lambda: serve("udp", PLAYERS, SECONDS, LOSSY, guards=GUARDS),
        "tuned": lambda: run_colyseus(folder, "tuned"),
    }
    rounds = [{side: run() for side, run in servers.items()} for _ in range(runs)]

    def of(side: str, field: str = "cpu_ms_per_tick") -> list[float]:
        return [getattr(served[side], field) for served in rounds]

    def did_same_work(side: str) -> bool:
        alike = []
        for field, share in (
            ("clients", 0.0),
            ("ticks_per_second", 0.05),
            ("visible_per_client", 0.1),
        ):
            label = "  " + field.replace("_", " ").capitalize()
            alike.append(check_alike(label, of(side, field), of("segments", field), share))
        return all(alike)

    traffic = "bytes_per_visible_second"
    for mode in ("segments", "tuned"):
        show(f"Colyseus {mode}, CPU ms per tick", spread(of(mode)))
        show("  Ticks per second", spread(of(mode, "ticks_per_second")))
        show(TRAFFIC_LABEL, spread(of(mode, traffic)))
    passed = []
    for side, name in (("ws", "WebSocket"), ("udp", "UDP")):
        show(f"Statecast over {name}, CPU ms per tick", spread(of(side)))
        to_segments = ratios(of(side), of("segments"))
        passed.append(check_target("  Ratio to segments", to_segments, MOST_CPU))
        show("  Ratio to tuned", spread(ratios(of(side), of("tuned"))))
        passed.append(check_target(TRAFFIC_LABEL, of(side, traffic), MOST_BYTES[side]))
        passed.append(did_same_work(side))

    lossy = f"{LOSSY.loss:.0%} loss, {1000 * LOSSY.round_trip_seconds:.0f} ms"
    show(f"UDP, {lossy}: CPU ms per tick", spread(of("lossy")))
    show("  Ratio to segments", spread(ratios(of("lossy"), of("segments"))))
    show("  Ratio to UDP with no loss", spread(ratios(of("lossy"), of("udp"))))
    show("  Share of packets that the server lost", spread(of("lossy", "lost_share")))
    show(TRAFFIC_LABEL, spread(of("lossy", traffic)))
    passed.append(did_same_work("lossy"))
    return all(passed)
