"""Two nodes round a real etcd, while clients and rooms come and go and the game's files change.

The exit status is 1 unless each node's memory and descriptors stay level, no room fails, and every
recording verifies.
"""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from loopback import start_etcd
from measuring import CLIENT, KEEP, SERVER, Command, Failure, output_of, running, show
from serving import Watch, read_address

PARTIES = 24  # Programs of bots at once.
STEP_SECONDS = 0.25
SAMPLE_SECONDS = 5
RELOAD_SECONDS = 7
# The most by which the last quarter's median may exceed the second's. The first is a warm-up.
GROWTH = {"process_resident_memory_bytes": 1.05, "process_open_fds": 1.15}

Samples = list[dict[str, float]]


def start_party(dice: random.Random, address: str) -> "subprocess.Popen[bytes]":
    room = dice.choice(["*", "*", "main", f"room-{dice.randrange(40)}"])
    difficulty = dice.choice(["easy", "normal", "hard"])
    return subprocess.Popen(
        [str(CLIENT), "bots", f"http://{address}", "--room", room]
        + [f"--room-parameter=difficulty={difficulty}", f"--count={dice.randint(1, 4)}"]
        + [f"--transport={dice.choice(['ws', 'udp'])}", f"--seconds={dice.uniform(2, 15)}"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )


def churn(nodes: list[Watch], game: Path, seconds: float) -> list[Samples]:
    dice = random.Random(1)
    guard = (game / "guard.yaml").read_text("utf-8")
    samples: list[Samples] = [[] for _ in nodes]
    parties: list["subprocess.Popen[bytes]"] = []
    endings: dict[str, int] = {}
    end = time.monotonic() + seconds
    step = 0
    try:
        while time.monotonic() < end:
            for party in [party for party in parties if party.poll() is not None]:
                parties.remove(party)
                said = party.communicate()[1].decode().partition("\n")[0].partition("bots: ")[2]
                ending = said or ("left" if party.returncode == 0 else "killed")
                endings[ending] = endings.get(ending, 0) + 1
            if parties and dice.random() < 0.05:
                dice.choice(parties).kill()
            if len(parties) < PARTIES:
                parties.append(start_party(dice, dice.choice(nodes).address))
            if step % round(RELOAD_SECONDS / STEP_SECONDS) == 0:
                edit = guard.replace("10 * might", f"{dice.uniform(5, 15):.3f} * might")
                broken = dice.random() < 0.2
                (game / "guard.yaml").write_text(edit + ("\n[" if broken else ""), "utf-8")
            if step % round(SAMPLE_SECONDS / STEP_SECONDS) == 0:
                for node, series in zip(nodes, samples):
                    series.append(node.read())
            step += 1
            time.sleep(STEP_SECONDS)
    finally:
        for party in parties:
            party.kill()
            party.communicate()
    print("How the parties of bots ended")
    for ending, count in sorted(endings.items()):
        show(str(count), ending)
    return samples


def is_level(samples: Samples) -> bool:
    size = len(samples) // 4
    quarters = [samples[start:][:size] for start in range(0, 4 * size, size)]
    passed = samples[-1]["statecast_failed_rooms_total"] == 0
    for name in ("opened_rooms", "failed_rooms", "join_requests", "tick_overruns"):
        show(name, f"{samples[-1][f'statecast_{name}_total']:.0f}")
    for name in ("statecast_rooms", "statecast_clients", *GROWTH):
        medians = [statistics.median(sample[name] for sample in part) for part in quarters]
        grew = name in GROWTH and medians[3] > GROWTH[name] * medians[1]
        show(name, " ".join(f"{median:,.0f}" for median in medians) + (": GREW" if grew else ""))
        passed = passed and not grew
    return passed


def soak(folder: Path, minutes: float) -> bool:
    game = Path(shutil.copytree(KEEP, folder / "game"))
    with ExitStack() as stack:
        node: Command = [
            *(SERVER, "serve", game, "--watch", "--port", 0, "--set=max_players=6"),
            *("--cluster", start_etcd(stack, folder), "--data", folder / "data"),
            *("--room-idle", 3, "--log-level", "error"),
        ]
        nodes = [Watch(read_address(stack.enter_context(running(node)))) for _ in range(2)]
        samples = churn(nodes, game, 60 * minutes)

    passed = []
    for number, series in enumerate(samples, 1):
        print(f"Node {number}; for what varies, the median of each quarter")
        passed.append(is_level(series))
    files = list((folder / "data").rglob("*.screc"))
    reloads = 0
    for file in files:
        output_of([SERVER, "replay", file])
        reloads += len(
            json.loads(output_of([SERVER, "replay", file, "--info", "--json"]))["reloads"]
        )
    print(f"{len(files)} recordings verify, with {reloads} reloads.")
    return all(passed) and reloads > 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run soak", description=__doc__)
    parser.add_argument("--minutes", type=float, default=20, help="(default: 20)")
    minutes = parser.parse_args().minutes
    if not minutes >= 1:
        parser.error("--minutes must be at least 1")
    try:
        with tempfile.TemporaryDirectory() as folder:
            return 0 if soak(Path(folder), minutes) else 1
    except (Failure, OSError) as error:
        print(f"soak: {error}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
