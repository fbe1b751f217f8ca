"""What the benchmarks have in common: running programs, and judging figures."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PEERS = ROOT / "tests/bench/peers"
BUILD = Path(os.environ.get("BUILD_DIR", ROOT / "build")).absolute()
WORK = BUILD / "bench"
SERVER = BUILD / "bin/statecast"
CLIENT = BUILD / "bin/statecast-client"
FAULTY_SERVER = BUILD / "tests/bin/faulty_server"
ROOM_BENCH = BUILD / "tests/bin/room_bench"
ROOMS_BENCH = BUILD / "tests/bin/rooms_bench"
KEEP = ROOT / "examples/keep"
CROWD = ROOT / "examples/crowd"
BRAWL = ROOT / "tests/bench/brawl"

PLAYERS = 100
TICK_RATE = 30
WARMUP_TICKS = 900
PERIOD_MS = 1000 / TICK_RATE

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


def write_game(name: str, level: Any, kind: str, behaviour: Path, count: int) -> Path:
    """The folder of a game in which the crowd's players meet `count` of another kind."""
    game = {
        "game": name,
        "level": level,
        "inputs": {"move": "stick", "run": "button", "jump": "button"},
        "events": {"hurt": {"amount": "int"}},
        "kinds": {"player": str(CROWD / "player.yaml"), kind: str(behaviour)},
        "players": {"kind": "player", "at": "anywhere"},
        "spawn": {"kind": kind, "at": "anywhere", "count": count},
    }
    folder = WORK / f"{name}-{behaviour.stem}"
    folder.mkdir(exist_ok=True)
    (folder / "game.yaml").write_text(json.dumps(game), "utf-8")
    return folder


def run_room(
    game: Path,
    players: int,
    warmup: int,
    ticks: int,
    program: Path = ROOM_BENCH,
    /,
    **settings: int,
) -> Any:
    """What room_bench.cpp reports."""
    overrides = [f"{name}={value}" for name, value in settings.items()]
    return json.loads(output_of([program, game, players, warmup, ticks, *overrides]))


@contextmanager
def running(command: Command, reads_log: bool = False) -> Iterator["subprocess.Popen[str]"]:
    """With `reads_log`, standard error shares the pipe of standard output."""
    words, log = [str(word) for word in command], subprocess.STDOUT if reads_log else None
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=log, text=True) as p:
        try:
            yield p
        finally:
            p.terminate()


def wait_until(is_done: Callable[[], object], what: str, seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not is_done():
        if time.monotonic() > deadline:
            raise Failure(f"waited {seconds} s for {what}")
        time.sleep(0.1)


def spread(values: Sequence[float]) -> str:
    median = statistics.median(values)
    digits = 3 if median < 1 else 2
    return f"{median:.{digits}f} ({min(values):.{digits}f} to {max(values):.{digits}f})"


def show(name: str, text: str) -> None:
    print(f"  {name:<44}{text}", flush=True)


def ratios(ours: Sequence[float], theirs: Sequence[float]) -> list[float]:
    return [a / b for a, b in zip(ours, theirs, strict=True)]


def check_target(name: str, values: Sequence[float], most: float) -> bool:
    met = statistics.median(values) <= most
    show(name, f"{spread(values)}; target at most {most:.4g}: {'met' if met else 'MISSED'}")
    return met


def check_floor(name: str, values: Sequence[float], least: float) -> bool:
    met = statistics.median(values) >= least
    show(name, f"{spread(values)}; target at least {least:.4g}: {'met' if met else 'MISSED'}")
    return met


def check_alike(
    name: str, ours: Sequence[float], theirs: Sequence[float], share: float, slack: float = 0
) -> bool:
    """Whether our median differs from the baseline's by at most `share` of it, plus `slack`."""
    mine, other = statistics.median(ours), statistics.median(theirs)
    alike = abs(mine - other) <= share * other + slack
    show(name, f"{mine:.2f} against {other:.2f}{'' if alike else ': DIFFERENT WORK'}")
    return alike
