"""Measures examples/crowd against the baselines in peers/, whose world.mjs states the rules.

The two sides take turns, and each ratio is of neighbouring runs, because CPU time on a shared
machine drifts by as much as half. The exit status is 1 if a target is missed or the sides did
different work.
"""

import argparse
import http.client
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PEERS = ROOT / "tests/bench/peers"
WORK = ROOT / "build/bench"
SERVER = ROOT / "build/bin/statecast"
CLIENT = ROOT / "build/bin/statecast-client"
CROWD = ROOT / "examples/crowd"

PLAYERS = 100
TICK_RATE = 30
WARMUP_TICKS = 900
STATES = ("Patrol", "Wait", "Chase", "Attack", "Flee")

SIMULATED_GUARDS = 100_000
FEW_GUARDS = 1000
SIMULATED_TICKS = 2400  # As in floor.cpp, the warm-up included.

SERVED_GUARDS = 10_000
SERVED_SECONDS = 10
SPARE_SECONDS = 5  # The bots outstay the measurement by this much.

LEVEL_GUARDS = 5000
LEVEL_METRES = 200
LEVEL_OBSTACLES = 300
PATROLLER = ROOT / "tests/bench/patroller.yaml"

Command = Sequence[str | int | Path]


class Failure(Exception):
    """A program did not do what the benchmark needs."""


@dataclass
class Simulated:
    ns_per_guard_tick: float
    percent_in_state: Sequence[float]


@dataclass
class Served:
    cpu_ms_per_tick: float
    ticks_per_second: float
    clients: float
    visible_per_client: float
    bytes_per_visible_second: float


def output_of(command: Command, cwd: Path = ROOT) -> str:
    words = [str(word) for word in command]
    result = subprocess.run(words, cwd=cwd, capture_output=True, text=True)
    if result.returncode != 0:
        raise Failure(f"{' '.join(words)} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


@contextmanager
def running(command: Command) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE, text=True) as p:
        try:
            yield p
        finally:
            p.terminate()


def spread(values: Sequence[float]) -> str:
    return f"{statistics.median(values):.2f} ({min(values):.2f} to {max(values):.2f})"


def show(name: str, text: str) -> None:
    print(f"  {name:<44}{text}", flush=True)


def check_target(name: str, values: Sequence[float], most: float) -> bool:
    met = statistics.median(values) <= most
    show(name, f"{spread(values)}; target at most {most:.4g}: {'met' if met else 'MISSED'}")
    return met


def check_alike(
    name: str, ours: Sequence[float], theirs: Sequence[float], share: float, slack: float = 0
) -> bool:
    """Whether our median differs from the baseline's by at most `share` of it, plus `slack`."""
    mine, other = statistics.median(ours), statistics.median(theirs)
    alike = abs(mine - other) <= share * other + slack
    show(name, f"{mine:.2f} against {other:.2f}{'' if alike else ': DIFFERENT WORK'}")
    return alike


def build_handwritten() -> Path:
    program = WORK / "floor"
    output_of(["g++", "-std=c++20", "-O3", PEERS / "handwritten/floor.cpp", "-o", program])
    return program


def run_handwritten(program: Path) -> Simulated:
    loops = map(json.loads, output_of([program, SIMULATED_GUARDS, PLAYERS]).splitlines())
    plain = next(loop for loop in loops if loop["loop"] == "plain")
    return Simulated(plain["nsPerGuardTick"], plain["pctPatrolWaitChaseAttackFlee"])


def simulate(guards: int) -> tuple[Any, int]:
    """The report of `statecast simulate`, and its peak memory in bytes."""
    # A direct child would count this script's own memory as its peak.
    with tempfile.NamedTemporaryFile("r") as peak:
        timed: Command = ["/usr/bin/time", "--format=%M", f"--output={peak.name}"]
        game: Command = [CROWD, "--set", f"guards={guards}", "--bots", PLAYERS]
        length: Command = ["--warmup", WARMUP_TICKS, "--ticks", SIMULATED_TICKS]
        report = output_of([*timed, SERVER, "simulate", *game, *length, "--json"])
        return json.loads(report), int(peak.read()) * 1024


def bench_simulation(runs: int) -> bool:
    print(f"Simulation of {SIMULATED_GUARDS:,} guards and {PLAYERS} bots; {runs} runs", flush=True)
    program = build_handwritten()
    ours, theirs, memory, changes = [], [], [], []
    for _ in range(runs):
        theirs.append(run_handwritten(program))
        report, peak = simulate(SIMULATED_GUARDS)
        measured, states = report["measured"], report["states"]["guard"]
        guard_ticks = SIMULATED_GUARDS * measured["ticks"]
        percents = [100 * states.get(state, 0) / SIMULATED_GUARDS for state in STATES]
        ours.append(Simulated(1e9 * measured["cpu_seconds"] / guard_ticks, percents))
        changes.append(100 * measured["transitions"] / guard_ticks)
        memory.append((peak - simulate(FEW_GUARDS)[1]) / (SIMULATED_GUARDS - FEW_GUARDS))

    show("Statecast, CPU ns per guard and tick", spread([r.ns_per_guard_tick for r in ours]))
    show("The plain C++ loop", spread([r.ns_per_guard_tick for r in theirs]))
    ratios = [a.ns_per_guard_tick / b.ns_per_guard_tick for a, b in zip(ours, theirs)]
    passed = [check_target("Ratio", ratios, 3), check_target("Bytes per guard", memory, 1000)]
    show("Transitions per guard in 100 ticks", f"{spread(changes)}; the rules give about 1")
    for i, state in enumerate(STATES):
        mine, other = ([r.percent_in_state[i] for r in side] for side in (ours, theirs))
        # The states near players hold few guards, so chance moves them further.
        share = 0.1 if statistics.median(other) > 5 else 0.4
        rounding = 0.05  # floor.cpp prints one decimal.
        passed.append(check_alike(f"Guards in {state}, %", mine, other, share, rounding))
    return all(passed)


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


def write_level(guard: Path) -> Path:
    """A game of the crowd's players among boxes that are strewn by a fixed seed."""
    draw = random.Random(1).uniform
    reach = LEVEL_METRES / 2 - 4
    boxes = [
        {
            "at": [round(draw(-reach, reach), 1), 0, round(draw(-reach, reach), 1)],
            "size": [round(draw(1, 6), 1), 3, round(draw(1, 6), 1)],
            "yaw": round(draw(0, 90)),
        }
        for _ in range(LEVEL_OBSTACLES)
    ]
    game = {
        "game": "level",
        "level": {"width": LEVEL_METRES, "depth": LEVEL_METRES, "boxes": boxes},
        "inputs": {"move": "stick", "run": "button", "jump": "button"},
        "events": {"hurt": {"amount": "int"}},
        "kinds": {"player": str(CROWD / "player.yaml"), "guard": str(guard)},
        "players": {"kind": "player", "at": "anywhere"},
        "spawn": {"kind": "guard", "at": "anywhere", "count": LEVEL_GUARDS},
    }
    folder = WORK / f"level-{guard.stem}"
    folder.mkdir(exist_ok=True)
    (folder / "game.yaml").write_text(json.dumps(game), "utf-8")
    return folder


def bench_level(runs: int) -> bool:
    print(f"{LEVEL_GUARDS:,} guards, {LEVEL_OBSTACLES} obstacles, {PLAYERS} bots; {runs} runs")
    length: Command = ["--warmup", WARMUP_TICKS, "--ticks", 2 * WARMUP_TICKS]

    def measure(name: str, guard: Path) -> list[float]:
        command: Command = [SERVER, "simulate", write_level(guard), "--bots", PLAYERS, *length]
        reports = [json.loads(output_of([*command, "--json"])) for _ in range(runs)]
        measured = [report["measured"] for report in reports]
        means = [m["cpu_seconds"] / m["ticks"] for m in measured]
        show(f"{name}: CPU ms per tick", spread([1000 * mean for mean in means]))
        show("  99th percentile", spread([1000 * m["p99_tick_seconds"] for m in measured]))
        show("  Guards by state", json.dumps(reports[0]["states"]["guard"]))
        return [100 * mean * TICK_RATE for mean in means]

    met = check_target("  Share of the tick, %", measure("Patrolling", PATROLLER), 10)
    show("  Share of the tick, %", spread(measure("Chasing too", CROWD / "guard.yaml")))
    return met


def main() -> int:
    parts = {"simulate": bench_simulation, "network": bench_network, "level": bench_level}
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, help="run only this part")
    parser.add_argument("--runs", type=int, default=3, help="of each side (default: 3)")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")

    os.environ["SPDLOG_LEVEL"] = "warn"
    WORK.mkdir(parents=True, exist_ok=True)
    print("Figures are medians, with the least and the greatest in brackets.")
    try:
        passed = [
            part(options.runs) for name, part in parts.items() if options.part in (None, name)
        ]
    except (Failure, OSError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 1
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
