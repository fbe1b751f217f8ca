"""Serves a game to bots through kills, stops, freezes, a failing webhook and a full disk.

The exit status is 1 unless the webhook got exactly the events that the recordings hold, no two
nodes ticked one room at once, and every recording verifies. The programs are those of the build in
$BUILD_DIR, or else in build/.
"""

import argparse
import json
import random
import shutil
import signal
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "bench"))

from checks import REQUIRED, Checks  # noqa: E402
from disturbances import LEASE_SECONDS, Disturbances, Script, run_scripts  # noqa: E402
from journal import Journal  # noqa: E402
from loopback import ask, start_etcd  # noqa: E402
from measuring import SERVER, Command, Failure, output_of, wait_until  # noqa: E402
from nodes import Node  # noqa: E402
from receiver import Receiver  # noqa: E402
from serving import Watch  # noqa: E402

OVERTIME_SECONDS = 90
MOST_DISK_BYTES = 1 << 30


def keep_time(chaos: Disturbances, seconds: float) -> Script:
    """A run goes on past its time until it has had every fault, and each has had an effect."""
    yield seconds
    deadline = time.monotonic() + OVERTIME_SECONDS
    while not all(chaos.journal.counts[name] for name in REQUIRED) and time.monotonic() < deadline:
        yield 0.2
    chaos.is_on = False


def drain(chaos: Disturbances, data: Path) -> None:
    """Closes the rooms as they are resumed, and waits for the webhook to get all that is queued."""
    quiet_since = time.monotonic()
    # The rooms of a node that has just died are in no list until its lease has expired.
    quiet_seconds = LEASE_SECONDS + 1 if len(chaos.nodes) > 1 else 0.5

    def is_busy(node: Node) -> bool:
        chaos.revive(node)
        try:
            ask(node.address, "GET /readyz")
            rooms = json.loads(ask(node.address, "GET /admin/rooms"))["rooms"]
            metrics = Watch(node.address).read()
        except OSError:
            return True
        for room in rooms:
            chaos.close_room(room["name"])
        gauges = ("rooms", "webhook_waiting_events", "recording_waiting_bytes")
        return bool(rooms) or any(metrics[f"statecast_{gauge}"] for gauge in gauges)

    def is_drained() -> bool:
        nonlocal quiet_since
        files = [*data.glob("state/*/events/*.jsonl"), *data.glob("state/*/rooms/*.json")]
        if any([is_busy(node) for node in chaos.nodes]) or files:
            quiet_since = time.monotonic()
        return time.monotonic() > quiet_since + quiet_seconds

    wait_until(is_drained, "the rooms to close and their events to be delivered", 90)


def run(folder: Path, options: argparse.Namespace) -> None:
    data, journal = folder / "data", Journal(folder)
    with ExitStack() as stack:
        receiver = Receiver(journal)
        receiver.listen()
        stack.callback(receiver.close)
        flags: Command = ["--data", data, "--webhook", receiver.url]
        if options.nodes > 1:
            etcd = start_etcd(stack, folder)
            flags = [*flags, "--cluster", etcd, "--cluster-lease", LEASE_SECONDS]
        nodes = [Node(number + 1, flags, folder, journal) for number in range(options.nodes)]
        ballast = data.resolve().with_suffix(".ballast") if options.disk else None
        chaos = Disturbances(nodes, receiver, journal, ballast)
        stack.callback(chaos.kill_all)

        for node in nodes:
            chaos.start(node)
        wait_until(lambda: all(node.has_served for node in nodes), "the nodes to start")
        run_scripts([*chaos.scripts(options.seed), keep_time(chaos, 60 * options.minutes)])
        drain(chaos, data)
        for node in nodes:
            assert node.process
            node.process.terminate()
        wait_until(lambda: not any(node.is_running() for node in nodes), "the nodes to stop")
        for node in nodes:
            node.require_good_exit(signal.SIGTERM)
        if (refused := data / "undelivered-events.jsonl").exists():
            output_of([SERVER, "repost", refused, "--webhook", receiver.url])


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--minutes", type=float, default=20, help="(default: 20)")
    add("--seed", type=int, default=random.randrange(1 << 32), help="(default: a random one)")
    add("--nodes", type=int, default=3, help="more than 1 make a cluster (default: 3)")
    add("--disk", type=Path, metavar="DIR", help="keep the data on this small disk, and fill it")
    add("--keep", action="store_true", help="keep the run's folder even if it passes")
    add("--check", type=Path, metavar="FOLDER", help="only check a folder that was kept")
    options = parser.parse_args()
    if not options.minutes > 0 or options.nodes < 1:
        parser.error("--minutes and --nodes must be more than 0")
    if options.disk and not (
        options.disk.is_dir() and shutil.disk_usage(options.disk).total <= MOST_DISK_BYTES
    ):
        parser.error("--disk must be a folder on a file system of at most 1 GiB, such as a tmpfs")
    return options


def main() -> int:
    options = read_options()
    if options.check:
        return 0 if Checks(options.check.absolute()).report() else 1

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that no server is left behind.
    folder = Path(tempfile.mkdtemp(prefix="statecast-chaos-"))
    if options.disk:
        (folder / "data").symlink_to(tempfile.mkdtemp(dir=options.disk.resolve()))
    title = f"--nodes {options.nodes} --seed {options.seed} --minutes {options.minutes:g}"
    print(f"Chaos with {title}, in {folder}", flush=True)
    try:
        run(folder, options)
        passed = Checks(folder).report()
    except (Failure, OSError) as error:
        print(f"chaos: {error}")
        passed = False
    if not passed:
        print(f"FAILED with {title}. The logs, the journal and the data are kept in {folder}")
    elif not options.keep:
        shutil.rmtree((folder / "data").resolve())
        shutil.rmtree(folder)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
