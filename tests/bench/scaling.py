"""The cases that sleeping does not help, each at one size and at ten times that."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from measuring import (
    BRAWL,
    CROWD,
    PLAYERS,
    WORK,
    check_target,
    ratios,
    run_room,
    show,
    spread,
    write_game,
)

WARMUP = 300
TICKS = 300
WANDERERS = 10_000
STATES_PER_GROUP = 20


def write_machine(states: int) -> Path:
    """A game of wanderers that change state about once a second, however many states they have."""
    leaves = range(STATES_PER_GROUP - 1)
    groups = states // STATES_PER_GROUP

    def leaf(group: int, number: int) -> Any:
        onward = f"S{group}_{number + 1}" if number + 1 in leaves else f"G{(group + 1) % groups}"
        return {
            "enter": {"set": {"steps": "steps + 1"}},
            "do": {"wait": "random(0.5s, 1.5s)"},
            "transitions": [
                {"to": f"G{(group + 1 + number) % groups}", "when": "steps > 3", "after": "0.5s"},
                {"to": onward, "when": "done"},
            ],
        }

    machine = {
        "behaviour": "wanderer",
        "variables": {"steps": {"type": "int"}},
        "states": {
            f"G{group}": {
                "enter": {"set": {"steps": 0}},
                "states": {f"S{group}_{number}": leaf(group, number) for number in leaves},
            }
            for group in range(groups)
        },
    }
    file = WORK / f"wanderer-{states}.yaml"
    file.write_text(json.dumps(machine), "utf-8")
    return write_game("machine", {"width": 1000, "depth": 1000}, "wanderer", file, WANDERERS)


def fighting(fighters: int) -> Any:
    return run_room(BRAWL, PLAYERS, WARMUP, TICKS, fighters=fighters)


def gathered(players: int) -> Any:
    """Four guards make a field of 20 m, in which everyone sees everyone."""
    return run_room(CROWD, players, WARMUP, TICKS, guards=4, max_players=players)


def wandering(states: int) -> Any:
    return run_room(write_machine(states), PLAYERS, WARMUP, TICKS)


def compare(runs: int, name: str, run: Callable[[int], Any], size: int, unit: str) -> bool:
    """`unit` is the figure that the cost should follow."""
    costs = []
    pairs = [(run(size), run(10 * size)) for _ in range(runs)]
    for count, rooms in zip((size, 10 * size), zip(*pairs, strict=True), strict=True):
        costs.append([1e6 * room["room_ms"] / room[unit] for room in rooms])
        show(f"{count:,} {name}, CPU ms per tick", spread([room["room_ms"] for room in rooms]))
        show(f"  Per tick: {unit}", f"{rooms[0][unit]:,.0f}")
        show("  Nanoseconds for each", spread(costs[-1]))
    return check_target("  Ratio of those", ratios(costs[1], costs[0]), 1.5)


def bench_scaling(runs: int) -> bool:
    print(f"A room that records and writes its frames, with no sockets; {runs} runs", flush=True)
    passed = [
        compare(runs, "fighters", fighting, 10_000, "changed"),
        compare(runs, "players in one spot", gathered, 200, "bytes"),
        compare(runs, "states", wandering, 500, "transitions"),
    ]
    return all(passed)
