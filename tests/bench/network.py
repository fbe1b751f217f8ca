"""The crowd served to real clients, against Colyseus."""

import json
import shutil
from pathlib import Path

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
TRANSPORTS = {"ws": "WebSocket", "udp": "UDP"}
TRAFFIC_LABEL = "  Bytes per visible entity and second"
CPU_TARGETS = {"segments": 1 / 5, "tuned": 1 / 15}  # Our share of each Colyseus server's time.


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
    sides: dict[str, list[Served]] = {side: [] for side in (*TRANSPORTS, *CPU_TARGETS)}
    for _ in range(runs):
        for transport, mode in zip(TRANSPORTS, CPU_TARGETS, strict=True):
            sides[transport].append(serve(transport, PLAYERS, SECONDS, guards=GUARDS))
            sides[mode].append(run_colyseus(folder, mode))

    def of(side: str, field: str = "cpu_ms_per_tick") -> list[float]:
        return [getattr(run, field) for run in sides[side]]

    traffic = "bytes_per_visible_second"
    for mode in CPU_TARGETS:
        show(f"Colyseus {mode}, CPU ms per tick", spread(of(mode)))
        show("  Ticks per second", spread(of(mode, "ticks_per_second")))
        show(TRAFFIC_LABEL, spread(of(mode, traffic)))
    passed = []
    for transport, name in TRANSPORTS.items():
        show(f"Statecast over {name}, CPU ms per tick", spread(of(transport)))
        for mode, most in CPU_TARGETS.items():
            passed.append(check_target(f"  Ratio to {mode}", ratios(of(transport), of(mode)), most))
        if transport == "ws":
            passed.append(check_target(TRAFFIC_LABEL, of(transport, traffic), 50))
        else:
            show(TRAFFIC_LABEL, spread(of(transport, traffic)))
        for field, share in (
            ("clients", 0.0),
            ("ticks_per_second", 0.05),
            ("visible_per_client", 0.1),
        ):
            label = "  " + field.replace("_", " ").capitalize()
            passed.append(check_alike(label, of(transport, field), of("segments", field), share))
    exact = serve("ws", PLAYERS, SECONDS, guards=GUARDS, yaw_tolerance=2)
    show("Bytes over WebSocket, with yaw within 2°", f"{exact.bytes_per_visible_second:.2f}")
    return all(passed)
