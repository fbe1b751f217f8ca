"""The size of a recording, and what it costs to write its keyframes, to verify and to resume."""

import json
import resource
import tempfile
from pathlib import Path
from typing import Any

from measuring import (
    CROWD,
    PLAYERS,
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
KEYFRAME_BENCH = ROOT / "build/tests/bin/keyframe_bench"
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


def keyframe_figures(runs: int, *arguments: str | int | Path) -> dict[str, list[float]]:
    """Each figure that keyframe_bench.cpp reports, by run."""
    reports: list[Any] = [json.loads(output_of([KEYFRAME_BENCH, *arguments])) for _ in range(runs)]
    return {name: [report[name] for report in reports] for name in reports[0]}


def bench_keyframe(runs: int, guards: int, most_ms: float | None) -> bool:
    print(f"A keyframe of {guards:,} guards, in CPU ms; {runs} runs", flush=True)
    figures = keyframe_figures(runs, "keyframe", CROWD, PLAYERS, 10 * TICK_RATE, f"guards={guards}")
    show("On the tick, if encoded at once", spread(figures["at_once_ms"]))
    met = True
    if most_ms is None:
        show("On the tick, copying", spread(figures["copy_ms"]))
    else:
        met = check_target("On the tick, copying", figures["copy_ms"], most_ms)
    show("  With no memory prepared", spread(figures["unprepared_copy_ms"]))
    show("Off the tick, preparing memory", spread(figures["prefault_ms"]))
    show("Off the tick, encoding", spread(figures["encode_ms"]))
    show("Size, MB", spread([size / 1e6 for size in figures["keyframe_bytes"]]))
    show("Restoring", spread(figures["resume_ms"]))
    parts = (figures[name] for name in ("resume_ms", "first_tick_ms", "work_between_ms"))
    worst = [sum(run) for run in zip(*parts, strict=True)]
    show("Resuming just before the next keyframe", spread(worst))
    return met


def bench_recording(runs: int) -> bool:
    sizes = [(10_000, 3), (100_000, None), (1_000_000, 150)]
    met = [bench_hour(runs), *(bench_keyframe(runs, guards, most) for guards, most in sizes)]
    return all(met)


def bench_hour(runs: int) -> bool:
    print(f"An hour of examples/keep with {BOTS} bots; {runs} runs", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        long = record(Path(scratch) / "hour.screc", HOUR)
        short = record(Path(scratch) / "tenth.screc", HOUR // 10)
        megabytes = long.stat().st_size / 1e6
        pairs = [(verify(long), verify(short)) for _ in range(runs)]
        resumed = keyframe_figures(runs, "resume", long)
    show("Resuming, CPU ms", spread(resumed["resume_ms"]))
    show("  Reading every block instead", spread(resumed["index_ms"]))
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
