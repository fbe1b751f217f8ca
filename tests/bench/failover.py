"""What players notice of a slow room beside theirs, and of a server that stops or dies."""

import json
import re
import signal
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from loopback import ADMIN_TOKEN, ask, free_port, start_etcd
from measuring import (
    BRAWL,
    CLIENT,
    FAULTY_SERVER,
    KEEP,
    SERVER,
    TICK_RATE,
    WORK,
    Command,
    Failure,
    check_alike,
    check_target,
    running,
    show,
    spread,
    wait_until,
)
from serving import Watch, read_address

ISOLATION_SECONDS = 10
LEASE_SECONDS = 4
SMALL_ROOMS = 100
SMALL_ROOM_SECONDS = 5
BUSY_SHARE = 1 / 3  # Of a core.
BUSY_ROOM_SECONDS = 30


def write_spinning_game() -> Path:
    folder = WORK / "spinning"
    folder.mkdir(exist_ok=True)
    game = {
        "game": "spinning",
        "parameters": {"is_slow": "bool"},
        "kinds": {"player": "player.yaml"},
        "players": {"kind": "player"},
        "room": "room.yaml",
    }
    states = {
        "Quick": {"transitions": [{"to": "Slow", "when": "is_slow", "after": "0.1s"}]},
        "Slow": {"update": {"spin": {}}},
    }
    room = {"behaviour": "spinner", "states": states}
    for name, document in {"game": game, "room": room, "player": {"behaviour": "player"}}.items():
        (folder / f"{name}.yaml").write_text(json.dumps(document), "utf-8")
    return folder


def beside_a_slow_room() -> tuple[float, float]:
    """The main room's ticks per second, and the slowest answer of /healthz in milliseconds."""
    flags: Command = ["--port", 0, "--admin-token", ADMIN_TOKEN, "--log-level", "error"]
    with (
        tempfile.TemporaryDirectory() as data,
        running([FAULTY_SERVER, "serve", write_spinning_game(), "--data", data, *flags]) as server,
    ):
        address = read_address(server)

        def tick_of(room: str) -> int:
            return int(json.loads(ask(address, f"GET /admin/rooms/{room}"))["tick"])

        ask(address, "POST /join", {"room": "slow", "room_parameters": {"is_slow": True}})
        time.sleep(1)
        first, start = tick_of("main"), time.monotonic()
        slowest = 0.0
        while (asked := time.monotonic()) < start + ISOLATION_SECONDS:
            ask(address, "GET /healthz")
            slowest = max(slowest, time.monotonic() - asked)
            time.sleep(0.02)
        rate = (tick_of("main") - first) / (time.monotonic() - start)
        if tick_of("slow") > 2 * ISOLATION_SECONDS + 5:
            raise Failure("the slow room was not slow")
    return rate, 1000 * slowest


def check_isolation(runs: int) -> bool:
    print(f"Beside a room that takes 2 s a tick; {runs} runs", flush=True)
    rates, answers = zip(*(beside_a_slow_room() for _ in range(runs)))
    keeps_up = check_alike("Another room's ticks per second", rates, [TICK_RATE], 0.01)
    return check_target("The slowest answer of /healthz, ms", answers, 100) and keeps_up


class Player:
    """A real client. It reports a gap when it shows the first frame from a room's new owner."""

    def __init__(self, stack: ExitStack, address: str, room: str, transport: str) -> None:
        self.is_playing = False
        self.gaps: list[float] = []
        command: Command = [CLIENT, "watch", f"http://{address}", "--room", room]
        client = stack.enter_context(running([*command, "--transport", transport], reads_log=True))
        reader = threading.Thread(target=self.read, args=[client])
        reader.start()
        stack.callback(reader.join)
        stack.callback(client.terminate)

    def read(self, client: "subprocess.Popen[str]") -> None:
        for line in client.stdout or ():
            self.is_playing = self.is_playing or "(you)" in line
            if re.match(r"tick \d+ +gap: the timeline starts again", line):
                self.gaps.append(time.monotonic())


@dataclass
class Load:
    name: str
    game: Command
    rooms: list[str]  # Each player's.
    seconds: int  # For which the rooms run before the signal.


def cores_used(watch: Watch, seconds: int) -> float:
    before, after = watch.read(), watch.read_after(seconds)
    cpu = "process_cpu_seconds_total"
    return (after[cpu] - before[cpu]) / (after["seconds"] - before["seconds"])


def busy_room() -> Load:
    """Sizes the room for this machine."""
    fighters = 2000
    for _ in range(2):
        command: Command = [SERVER, "serve", BRAWL, f"--set=fighters={fighters}", "--no-record"]
        with running([*command, "--port", 0]) as server:
            watch = Watch(read_address(server))
            watch.read_after(2)
            fighters = round(fighters * BUSY_SHARE / cores_used(watch, 3))
    game: Command = [BRAWL, f"--set=fighters={fighters}"]
    return Load(f"A room of {fighters:,} fighters", game, ["main"] * 2, BUSY_ROOM_SECONDS)


def small_rooms() -> Load:
    rooms = ["main", *(f"room-{number}" for number in range(1, SMALL_ROOMS))]
    return Load(f"{SMALL_ROOMS} small rooms", [KEEP], rooms, SMALL_ROOM_SECONDS)


def fail_over(load: Load, is_cluster: bool, ending: signal.Signals) -> tuple[float, float]:
    """The seconds from the signal until the last player is back, and the cores used before it."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack, ExitStack() as clients:
        data = Path(folder) / "data"
        command: Command = [SERVER, "serve", *load.game, "--log-level", "error"]
        if is_cluster:
            command = [*command, "--cluster", start_etcd(stack, Path(folder)), "--data", data]
            command = [*command, "--cluster-lease", LEASE_SECONDS, "--port", 0]
        else:
            command = [*command, "--resume", data, "--port", free_port()]

        first = stack.enter_context(running(command))
        watch = Watch(read_address(first))
        players = [
            Player(clients, watch.address, room, ("ws", "udp")[number % 2])
            for number, room in enumerate(load.rooms)
        ]
        wait_until(lambda: all(player.is_playing for player in players), "the players to join")
        if is_cluster:
            # Rooms do not move to a node that joins, so the first node has them all.
            read_address(stack.enter_context(running(command)))
        cores = cores_used(watch, load.seconds)
        if any(player.gaps for player in players):
            raise Failure("a player lost its room before the signal")

        signalled = time.monotonic()
        first.send_signal(ending)
        if not is_cluster:
            first.wait()
            stack.enter_context(running(command))
        wait_until(lambda: all(player.gaps for player in players), "the players to resume", 30)
    return max(player.gaps[0] for player in players) - signalled, cores


def check_failover(runs: int, load: Load, is_cluster: bool) -> bool:
    where = f"in a cluster with a lease of {LEASE_SECONDS} s" if is_cluster else "with --resume DIR"
    print(f"{load.name}, {where}: seconds until all play again; {runs} runs", flush=True)
    passed = []
    for ending, most in ((signal.SIGTERM, 1), (signal.SIGKILL, LEASE_SECONDS + 3)):
        seconds, cores = zip(*(fail_over(load, is_cluster, ending) for _ in range(runs)))
        if is_cluster or ending == signal.SIGTERM:
            passed.append(check_target(f"After {ending.name}", seconds, most))
        else:  # There is no lease to measure it against.
            show(f"After {ending.name}", spread(seconds))
        show("  Cores that the server was using", spread(cores))
    return all(passed)


def bench_failover(runs: int) -> bool:
    passed = [check_isolation(runs)]
    for load in (busy_room(), small_rooms()):
        passed += [check_failover(runs, load, is_cluster) for is_cluster in (True, False)]
    return all(passed)
