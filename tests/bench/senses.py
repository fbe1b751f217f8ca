"""What senses cost when nothing moves, against what they cost when everything does."""

import json

from measuring import ROOT, SERVER, Command, check_target, output_of, ratios, show, spread

LOOKOUTS = ROOT / "tests/bench/lookouts"
COUNT = 20_000


def microseconds_per_tick(wanders: bool) -> float:
    settings: Command = [f"--set=lookouts={COUNT}", f"--set=wanders={json.dumps(wanders)}"]
    length: Command = ["--warmup", 30, "--ticks", 330]
    output = output_of([SERVER, "simulate", LOOKOUTS, *settings, *length, "--json"])
    measured = json.loads(output)["measured"]
    return float(1e6 * measured["cpu_seconds"] / measured["ticks"])


def bench_senses(runs: int) -> bool:
    print(f"{COUNT:,} entities that sense each other; {runs} runs", flush=True)
    pairs = [(microseconds_per_tick(False), microseconds_per_tick(True)) for _ in range(runs)]
    still, wandering = zip(*pairs, strict=True)
    show("Motionless, CPU µs per tick", spread(still))
    show("Wandering", spread(wandering))
    percent = [100 * ratio for ratio in ratios(still, wandering)]
    return check_target("  Motionless as a percentage of wandering", percent, 5)
