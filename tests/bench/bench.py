"""Measures examples/crowd against the baselines in peers/, whose world.mjs states the rules.

The two sides take turns, and each ratio is of neighbouring runs, because CPU time on a shared
machine drifts by as much as half. The exit status is 1 if a target is missed or the sides did
different work.
"""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path

from capacity import bench_capacity, bench_client, bench_stalls
from failover import bench_failover
from growth import bench_growth
from level import bench_level
from lists import bench_lists
from measuring import WORK, Failure
from network import bench_network
from recording import bench_recording
from release import bench_release
from rooms import bench_rooms
from scaling import bench_scaling
from senses import bench_senses
from simulation import bench_simulation
from tiles import bench_tiles


def main() -> int:
    parts: dict[str, Callable[[int], bool]] = {
        "simulate": bench_simulation,
        "senses": bench_senses,
        "release": bench_release,
        "network": bench_network,
        "capacity": bench_capacity,
        "stalls": bench_stalls,
        "client": bench_client,
        "lists": bench_lists,
        "scaling": bench_scaling,
        "growth": bench_growth,
        "level": bench_level,
        "tiles": bench_tiles,
        "recording": bench_recording,
        "rooms": lambda runs: bench_rooms(runs, options.baseline),
        "failover": bench_failover,
    }
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, help="run only this part")
    parser.add_argument("--runs", type=int, default=3, help="of each side (default: 3)")
    parser.add_argument(
        "--baseline",
        type=Path,
        metavar="PROGRAM",
        help="another statecast, such as an earlier release, for `rooms` to compare CPU time with",
    )
    options: argparse.Namespace = parser.parse_args()
    if options.baseline and not options.baseline.is_file():
        parser.error(f"--baseline: there is no file {options.baseline}")
    if options.runs < 1:
        parser.error("--runs must be at least 1")

    os.environ["STATECAST_LOG_LEVEL"] = "warning"
    WORK.mkdir(parents=True, exist_ok=True)
    print("Figures are medians, with the least and the greatest in brackets.")
    try:
        passed = [
            part(options.runs) for name, part in parts.items() if options.part in (None, name)
        ]
    except (Failure, OSError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 1
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
