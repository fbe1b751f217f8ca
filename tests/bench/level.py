"""The crowd among obstacles."""

import json
import random
from pathlib import Path

from measuring import (
    CROWD,
    PLAYERS,
    ROOT,
    SERVER,
    TICK_RATE,
    WARMUP_TICKS,
    Command,
    check_target,
    output_of,
    show,
    spread,
    write_game,
)

LEVEL_GUARDS = 5000
LEVEL_METRES = 200
LEVEL_OBSTACLES = 300
PATROLLER = ROOT / "tests/bench/patroller.yaml"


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
    level = {"width": LEVEL_METRES, "depth": LEVEL_METRES, "boxes": boxes}
    return write_game("level", level, "guard", guard, LEVEL_GUARDS)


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
