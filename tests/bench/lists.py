"""What it costs to change one element of a long list, against one of a short list."""

from typing import Any

from measuring import ROOT, check_target, ratios, run_room, show, spread

HOARD = ROOT / "tests/bench/hoard"
CHESTS = 100
LENGTHS = (10, 1000)
TIMES = {
    "room_ms": "Server",
    "client_ms": "Client: receiving",
    "sampling_ms": "Client: sampling",
}


def bench_lists(runs: int) -> bool:
    print(f"Changing one element of a list, in {CHESTS} entities on each tick; {runs} runs")
    sides: dict[int, list[Any]] = {length: [] for length in LENGTHS}
    for _ in range(runs):
        for length, reports in sides.items():
            reports.append(run_room(HOARD, 1, 300, 3000, length=length))

    def each_change(length: int, figure: str, scale: float = 1) -> list[float]:
        return [scale * report[figure] / CHESTS for report in sides[length]]

    short, long = LENGTHS
    met = check_target("Bytes, with the frame's own", each_change(long, "bytes"), 50)
    for figure, name in TIMES.items():
        for length in LENGTHS:
            show(f"{name}, of {length:,}", f"{spread(each_change(length, figure, 1000))} µs")
        ratio = ratios(each_change(long, figure), each_change(short, figure))
        met &= check_target("  Long to short", ratio, 1.5)
    return met
