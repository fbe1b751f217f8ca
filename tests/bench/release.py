"""A room of today's build against one of release 0.1, which is built from its commit."""

import os
from pathlib import Path

from measuring import (
    PLAYERS,
    ROOM_BENCH,
    WORK,
    Failure,
    check_alike,
    check_target,
    output_of,
    ratios,
    run_room,
    show,
    spread,
)

RELEASE = "0.1"
COMMIT = "70fc3e3"
SOURCE = WORK / f"release-{RELEASE}"


def build_release() -> Path:
    """Its room_bench. The build takes minutes, and is kept for the next time."""
    if not (SOURCE / "CMakePresets.json").is_file():
        archive = WORK / f"release-{RELEASE}.tar"
        try:
            output_of(["git", "archive", "--output", archive, COMMIT])
        except Failure as error:
            raise Failure(f"this needs a clone with the history back to {COMMIT}: {error}")
        SOURCE.mkdir(exist_ok=True)
        output_of(["tar", "--extract", "--file", archive], SOURCE)
        archive.unlink()
    print(f"Building release {RELEASE} in {SOURCE}", flush=True)
    output_of(["cmake", "--preset", "bench"], SOURCE)
    jobs = os.cpu_count() or 1
    output_of(["cmake", "--build", "build", "--target", "room_bench", "--parallel", jobs], SOURCE)
    return SOURCE / "build/tests/bin/room_bench"


def compare(runs: int, old: Path, game: str, players: int, ticks: int, most: float) -> bool:
    """Both programs run the release's own files."""
    print(f"{game} with {players} bots, recorded, with no sockets; {runs} runs", flush=True)
    pairs = [
        [run_room(SOURCE / game, players, 300, ticks, program) for program in (ROOM_BENCH, old)]
        for _ in range(runs)
    ]

    def figures(name: str, scale: float = 1) -> list[list[float]]:
        return [[scale * pair[side][name] for pair in pairs] for side in (0, 1)]

    ours, theirs = figures("room_ms", 1000)
    show("Today, CPU µs per tick", spread(ours))
    show(f"Release {RELEASE}", spread(theirs))
    passed = [check_target("  Ratio", ratios(ours, theirs), most)]
    ours, theirs = figures("visible")
    passed.append(check_alike("Entities in view of a client", ours, theirs, 0.2))
    ours, theirs = figures("transitions", 100)
    passed.append(check_alike("Transitions in 100 ticks", ours, theirs, 0.2))
    return all(passed)


def bench_release(runs: int) -> bool:
    old = build_release()
    passed = [
        compare(runs, old, "tests/bench/brawl", PLAYERS, 300, 0.5),
        compare(runs, old, "examples/keep", 4, 100_000, 0.7),
    ]
    return all(passed)
