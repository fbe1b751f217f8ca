"""The size of a recording, and what it costs to verify."""

import json
import resource
import tempfile
from pathlib import Path

from measuring import (
    ROOT,
    SERVER,
    TICK_RATE,
    Command,
    Failure,
    check_target,
    output_and_peak,
    output_of,
    show,
    spread,
)

KEEP = ROOT / "examples/keep"
BOTS = 8
HOUR = 3600


def record(file: Path, seconds: int) -> Path:
    length: Command = ["--ticks", seconds * TICK_RATE]
    output_of([SERVER, "simulate", KEEP, "--bots", BOTS, *length, "--record", file])
    return file


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def verify(file: Path) -> tuple[float, int]:
    """CPU seconds, and peak memory in bytes."""
    before = children_cpu_seconds()
    report, peak = output_and_peak([SERVER, "replay", file, "--json"])
    if json.loads(report)["truncated"]:
        raise Failure(f"{file} is cut short")
    return children_cpu_seconds() - before, peak


def bench_recording(runs: int) -> bool:
    print(f"An hour of examples/keep with {BOTS} bots; {runs} runs", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        long = record(Path(scratch) / "hour.screc", HOUR)
        short = record(Path(scratch) / "tenth.screc", HOUR // 10)
        megabytes = long.stat().st_size / 1e6
        pairs = [(verify(long), verify(short)) for _ in range(runs)]
    shares = [cpu / HOUR for (cpu, _), _ in pairs]
    show("Verifying, times real time", spread([1 / share for share in shares]))
    show("  Peak memory, MB", spread([peak / 1e6 for (_, peak), _ in pairs]))
    return all(
        [
            check_target("  CPU ms for each second of the game", [1000 * s for s in shares], 2),
            check_target(
                "  Its memory over that for six minutes", [a[1] / b[1] for a, b in pairs], 1.1
            ),
            check_target("Size, MB", [megabytes], 10),
        ]
    )
