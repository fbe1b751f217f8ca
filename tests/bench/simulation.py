"""The crowd with no network, against hand-written loops."""

import json
import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from measuring import (
    CROWD,
    PEERS,
    PLAYERS,
    SERVER,
    WARMUP_TICKS,
    WORK,
    Command,
    check_alike,
    check_target,
    output_and_peak,
    output_of,
    ratios,
    show,
    spread,
)

STATES = ("Patrol", "Wait", "Chase", "Attack", "Flee")

SIMULATED_GUARDS = 100_000
MANY_GUARDS = 1_000_000
FEW_GUARDS = 1000
RULES_TRANSITIONS = 1  # Per guard in 100 ticks. floor.cpp does not count them.
SIMULATED_TICKS = 2400  # As in floor.cpp, the warm-up included.


@dataclass
class Simulated:
    ns_per_guard_tick: float
    percent_in_state: Sequence[float]
    transitions_in_100_ticks: float = math.nan
    peak_bytes: int = 0


def build_handwritten() -> Path:
    program = WORK / "floor"
    output_of(["g++", "-std=c++20", "-O3", PEERS / "handwritten/floor.cpp", "-o", program])
    return program


def run_handwritten(program: Path) -> dict[str, Simulated]:
    loops = map(json.loads, output_of([program, SIMULATED_GUARDS, PLAYERS]).splitlines())
    return {
        loop["loop"]: Simulated(loop["nsPerGuardTick"], loop["pctPatrolWaitChaseAttackFlee"])
        for loop in loops
    }


def simulate(guards: int) -> Simulated:
    game: Command = [CROWD, "--set", f"guards={guards}", "--bots", PLAYERS]
    length: Command = ["--warmup", WARMUP_TICKS, "--ticks", SIMULATED_TICKS]
    output, peak = output_and_peak([SERVER, "simulate", *game, *length, "--json"])
    report = json.loads(output)
    measured, states = report["measured"], report["states"]["guard"]
    guard_ticks = guards * measured["ticks"]
    return Simulated(
        1e9 * measured["cpu_seconds"] / guard_ticks,
        [100 * states.get(state, 0) / guards for state in STATES],
        100 * measured["transitions"] / guard_ticks,
        peak,
    )


def costs(runs: Sequence[Simulated]) -> list[float]:
    return [run.ns_per_guard_tick for run in runs]


def check_work(ours: Sequence[Simulated], theirs: Sequence[Simulated]) -> bool:
    changes = [run.transitions_in_100_ticks for run in ours]
    passed = [
        check_alike(
            "Transitions in 100 ticks, against the rules", changes, [RULES_TRANSITIONS], 0.2
        )
    ]
    for i, state in enumerate(STATES):
        mine, other = ([r.percent_in_state[i] for r in side] for side in (ours, theirs))
        # The states near players hold few guards, so chance moves them further.
        share = 0.1 if statistics.median(other) > 5 else 0.4
        rounding = 0.05  # floor.cpp prints one decimal.
        passed.append(check_alike(f"Guards in {state}, %", mine, other, share, rounding))
    return all(passed)


def bench_simulation(runs: int) -> bool:
    print(f"Simulation of {SIMULATED_GUARDS:,} guards and {PLAYERS} bots; {runs} runs", flush=True)
    program = build_handwritten()
    loops, ours, many = [], [], []
    for _ in range(runs):
        loops.append(run_handwritten(program))
        ours.append(simulate(SIMULATED_GUARDS))
        many.append(simulate(MANY_GUARDS))
    plain, tuned = ([run[name] for run in loops] for name in ("plain", "tuned"))
    fixed_bytes = simulate(FEW_GUARDS).peak_bytes
    memory = [(run.peak_bytes - fixed_bytes) / (MANY_GUARDS - FEW_GUARDS) for run in many]

    show("Statecast, CPU ns per guard and tick", spread(costs(ours)))
    show("The plain C++ loop", spread(costs(plain)))
    passed = [check_target("  Ratio", ratios(costs(ours), costs(plain)), 0.75)]
    show("The tuned C++ loop", spread(costs(tuned)))
    show("  Ratio", spread(ratios(costs(ours), costs(tuned))))
    show(f"Statecast with {MANY_GUARDS:,} guards", spread(costs(many)))
    passed.append(check_target("  Ratio to 100,000", ratios(costs(many), costs(ours)), 1.5))
    passed.append(check_target("  Bytes per guard", memory, 400))
    return check_work(ours, plain) and all(passed)
