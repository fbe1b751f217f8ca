"""What the benchmarks have in common: running programs, and judging figures."""

import statistics
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PEERS = ROOT / "tests/bench/peers"
WORK = ROOT / "build/bench"
SERVER = ROOT / "build/bin/statecast"
CLIENT = ROOT / "build/bin/statecast-client"
CROWD = ROOT / "examples/crowd"

PLAYERS = 100
TICK_RATE = 30
WARMUP_TICKS = 900

Command = Sequence[str | int | Path]


class Failure(Exception):
    """A program did not do what the benchmark needs."""


def output_of(command: Command, cwd: Path = ROOT) -> str:
    words = [str(word) for word in command]
    result = subprocess.run(words, cwd=cwd, capture_output=True, text=True)
    if result.returncode != 0:
        raise Failure(f"{' '.join(words)} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def output_and_peak(command: Command) -> tuple[str, int]:
    """With its peak memory in bytes."""
    # A direct child would count this script's own memory as its peak.
    with tempfile.NamedTemporaryFile("r") as peak:
        output = output_of(["/usr/bin/time", "--format=%M", f"--output={peak.name}", *command])
        return output, int(peak.read()) * 1024


@contextmanager
def running(command: Command) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE, text=True) as p:
        try:
            yield p
        finally:
            p.terminate()


def spread(values: Sequence[float]) -> str:
    return f"{statistics.median(values):.2f} ({min(values):.2f} to {max(values):.2f})"


def show(name: str, text: str) -> None:
    print(f"  {name:<44}{text}", flush=True)


def check_target(name: str, values: Sequence[float], most: float) -> bool:
    met = statistics.median(values) <= most
    show(name, f"{spread(values)}; target at most {most:.4g}: {'met' if met else 'MISSED'}")
    return met


def check_alike(
    name: str, ours: Sequence[float], theirs: Sequence[float], share: float, slack: float = 0
) -> bool:
    """Whether our median differs from the baseline's by at most `share` of it, plus `slack`."""
    mine, other = statistics.median(ours), statistics.median(theirs)
    alike = abs(mine - other) <= share * other + slack
    show(name, f"{mine:.2f} against {other:.2f}{'' if alike else ': DIFFERENT WORK'}")
    return alike
