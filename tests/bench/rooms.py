"""Many rooms of examples/keep in one process: what each costs, and what a second thread adds."""

import json
import tempfile
from pathlib import Path
from typing import Any

from measuring import (
    CLIENT,
    KEEP,
    PERIOD_MS,
    ROOMS_BENCH,
    SERVER,
    TICK_RATE,
    Command,
    Failure,
    check_alike,
    check_floor,
    output_and_peak,
    ratios,
    running,
    show,
    spread,
)
from serving import Watch, read_address

ROOMS = 500
BOTS_PER_ROOM = 4
TICKS = 900
SECONDS = 20
WARMUP_SECONDS = 15
CPU = "CPU ms per room and second"
SENT = "kB sent per client and second"


def run_rooms(rooms: int, threads: int) -> Any:
    """What rooms_bench.cpp reports, and its peak memory."""
    with tempfile.TemporaryDirectory() as folder:
        command: Command = [ROOMS_BENCH, KEEP, rooms, BOTS_PER_ROOM, threads, TICKS, folder]
        output, peak = output_and_peak(command)
    report = json.loads(output)
    if report["players"] != rooms * BOTS_PER_ROOM:
        raise Failure("some bots were not playing at the end")
    return report | {"peak": peak}


def check_threads(runs: int) -> bool:
    print(f"{ROOMS} rooms with {BOTS_PER_ROOM} bots each, and no sockets; {runs} runs", flush=True)
    one, two = zip(*((run_rooms(ROOMS, 1), run_rooms(ROOMS, 2)) for _ in range(runs)))
    if len({run["bytes"] for run in one + two}) != 1:
        raise Failure("the number of threads changed what clients were sent")
    least = run_rooms(1, 2)["peak"]
    show("Peak kB per room", spread([(run["peak"] - least) / (ROOMS - 1) / 1000 for run in two]))
    carried = []
    for name, side in (("1 thread", one), ("2 threads", two)):
        show(
            f"CPU µs per room and tick, {name}", spread([1000 * r["cpu_ms"] / ROOMS for r in side])
        )
        carried.append([ROOMS * PERIOD_MS / run["real_ms"] for run in side])
        show(f"Rooms that would fill a tick, {name}", spread(carried[-1]))
    return check_floor("2 threads over 1", ratios(carried[1], carried[0]), 1.7)


def serve_rooms(seats: int, program: Path = SERVER) -> dict[str, float]:
    """The real server, with its rooms filled by matchmaking."""
    clients = ROOMS * seats
    game: Command = [KEEP, "--port", 0, f"--set=max_players={seats}"]
    crowd: Command = ["--room", "*", "--count", clients, "--seconds", WARMUP_SECONDS + SECONDS + 5]
    with (
        tempfile.TemporaryDirectory() as data,
        running([program.absolute(), "serve", *game, "--data", data]) as server,
    ):
        watch = Watch(read_address(server))

        def read_after(seconds: int) -> dict[str, float]:
            metrics = watch.read_after(seconds)
            return metrics | {"disk": sum(f.stat().st_size for f in Path(data).rglob("*.screc"))}

        idle = watch.read()
        with running([CLIENT, "bots", f"http://{watch.address}", *crowd]):
            before, after = read_after(WARMUP_SECONDS), read_after(SECONDS)
    for moment in (before, after):
        if (moment["statecast_rooms"], moment["statecast_clients"]) != (ROOMS, clients):
            raise Failure("the rooms were not all full throughout the measurement")

    rise = {name: after[name] - before[name] for name in before}
    ticks, seconds = rise["statecast_ticks_total"], rise["seconds"]
    memory = after["process_resident_memory_bytes"] - idle["process_resident_memory_bytes"]
    return {
        CPU: 1000 * rise["process_cpu_seconds_total"] / seconds / ROOMS,
        "Real µs per tick of a room": 1e6 * rise["statecast_tick_duration_seconds_sum"] / ticks,
        "Resident kB per room": memory / ROOMS / 1000,
        SENT: rise["statecast_ws_sent_bytes_total"] / seconds / clients / 1e3,
        "MB recorded per room and hour": rise["disk"] / seconds / ROOMS * 3600 / 1e6,
        "rate": ticks / seconds / ROOMS,
    }


def check_serving(runs: int, seats: int, baseline: Path | None) -> bool:
    print(f"Serving {ROOMS} rooms to {ROOMS * seats:,} WebSockets; {runs} runs", flush=True)
    served, others = [], []
    for _ in range(runs):
        served.append(serve_rooms(seats))
        if baseline:
            others.append(serve_rooms(seats, baseline))
    rates = [run.pop("rate") for run in served]
    for name in served[0]:
        show(name, spread([run[name] for run in served]))
    keeps_up = check_alike("Ticks per room and second", rates, [TICK_RATE], 0.01)
    return (not others or compare_servers(served, others)) and keeps_up


def compare_servers(ours: list[dict[str, float]], theirs: list[dict[str, float]]) -> bool:
    """Releases differ in what they count as a tick, so traffic shows that the work was the same."""
    costs, sent = ([[run[name] for run in side] for side in (ours, theirs)] for name in (CPU, SENT))
    show(f"The baseline's {CPU}", spread(costs[1]))
    show("  Ratio of ours to it", spread(ratios(costs[0], costs[1])))
    return check_alike(f"  {SENT}", sent[0], sent[1], 0.1)


def bench_rooms(runs: int, baseline: Path | None = None) -> bool:
    return all([check_threads(runs), *(check_serving(runs, seats, baseline) for seats in (1, 2))])
