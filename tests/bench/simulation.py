"""The crowd with no network, against hand-written loops."""

import json
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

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
    show,
    spread,
)

STATES = ("Patrol", "Wait", "Chase", "Attack", "Flee")

SIMULATED_GUARDS = 100_000
FEW_GUARDS = 1000
SIMULATED_TICKS = 2400  # As in floor.cpp, the warm-up included.


@dataclass
class Simulated:
    ns_per_guard_tick: float
    percent_in_state: Sequence[float]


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
    game: Command = [CROWD, "--set", f"guards={guards}", "--bots", PLAYERS]
    length: Command = ["--warmup", WARMUP_TICKS, "--ticks", SIMULATED_TICKS]
    report, peak = output_and_peak([SERVER, "simulate", *game, *length, "--json"])
    return json.loads(report), peak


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
