"""Kills servers at random moments while bots trade, travel and take over each other's users.

With SQLite there is one server. With PostgreSQL there is a cluster of two, whose nodes also freeze.
The exit status is 1 if the store's total of gold or of any item ever changes, or if a kill loses
more than 5 s of a user's play. The programs are those of the build in $BUILD_DIR, or else build/.
"""

import argparse
import base64
import hmac
import json
import random
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "bench"))

from journal import Journal  # noqa: E402
from loopback import ask, start_etcd  # noqa: E402
from measuring import CLIENT, Command, Failure, wait_until  # noqa: E402
from nodes import Node  # noqa: E402
from stores import Postgresql, Sqlite, Store, read_saves  # noqa: E402

GAME = Path(__file__).resolve().parent / "market"
USERS = [f"user{number}" for number in range(12)]
FIRST_SAVE = {"format": 1, "variables": {"gold": 100, "bag": {"rope": 5, "lamp": 3, "sword": 1}}}
TICK_SECONDS, REPORT_SECONDS, MOST_LOST_SECONDS = 0.1, 0.5, 5
LEASE_SECONDS = 2
# What the logs must show, for a run to have tested anything.
EFFECTS = {
    "travels": "it travels to another room",
    "takeovers": "the user has joined elsewhere",
    "rooms resumed": "carrying on from tick",
}
OTHER_EFFECTS = {
    "resumed rooms put back to the store": "its players go back to what is stored",
    "running rooms put back to the store": "was taken over while the room did not answer",
}
ERRORS = ("cannot open the room", "failed on tick", "cannot travel", "cannot be read")


def make_token(secret: str, user: str) -> str:
    def encode(data: bytes) -> bytes:
        return base64.urlsafe_b64encode(data).rstrip(b"=")

    claims = {"sub": user, "exp": int(time.time()) + 60, "jti": secrets.token_hex(8)}
    text = encode(b'{"alg":"HS256"}') + b"." + encode(json.dumps(claims).encode())
    return (text + b"." + encode(hmac.digest(secret.encode(), text, "sha256"))).decode()


class Market:
    def __init__(self, folder: Path, stack: ExitStack, store_name: str, seed: int) -> None:
        self.folder, self.dice = folder, random.Random(seed)
        self.secret = secrets.token_hex(32)
        (folder / "secret").write_text(self.secret)
        flags: Command = ["--data", folder / "data", "--secret-file", folder / "secret"]
        is_cluster = store_name == "postgresql"
        self.store: Store = Sqlite(folder / "data")
        if is_cluster:
            self.store = Postgresql(stack)
            etcd = start_etcd(stack, folder)
            flags = [*flags, "--cluster", etcd, "--cluster-lease", LEASE_SECONDS]
        self.nodes = [
            Node(number + 1, [*flags, *self.store.flags], folder, Journal(folder), GAME)
            for number in range(2 if is_cluster else 1)
        ]
        self.parties: list["subprocess.Popen[bytes]"] = []
        stack.callback(self.kill_all)
        self.totals: Counter[str] | None = None
        self.checks = 0
        self.losses: list[float] = []

    def kill_all(self) -> None:
        for node in self.nodes:
            node.kill()
        for party in self.parties:
            party.kill()
            party.wait()

    def start(self) -> None:
        for node in self.nodes:
            node.start()
            wait_until(lambda: node.has_served, "a node to start")
        for user in USERS:
            ask(self.nodes[0].address, f"PUT /admin/saves/{user}", FIRST_SAVE)
        self.check_totals()
        self.add_party(USERS)

    def add_party(self, users: list[str]) -> None:
        """Its users may be playing already, anywhere."""
        tokens = self.folder / f"tokens-{len(self.parties)}"
        tokens.write_text("\n".join(make_token(self.secret, user) for user in users))
        address = self.dice.choice(self.nodes).address
        command = [CLIENT, "bots", f"http://{address}", "--tokens", tokens, "--count", len(users)]
        command += ["--room", self.dice.choice(["main", "inn"]), "--seed", len(self.parties)]
        command += ["--seconds", self.dice.randint(3, 15)]
        quiet = subprocess.DEVNULL
        self.parties.append(subprocess.Popen([*map(str, command)], stdout=quiet, stderr=quiet))

    def check_totals(self) -> None:
        totals: Counter[str] = Counter()
        for variables in read_saves(self.store).values():
            totals.update({"gold": variables["gold"], **variables["bag"]})
        self.totals = self.totals or totals
        self.checks += 1
        if totals != self.totals:
            raise Failure(f"the totals were {dict(self.totals)}, and are now {dict(totals)}")

    def play(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            if self.dice.random() < 0.3:
                self.add_party(self.dice.sample(USERS, 4))
            self.check_totals()
            time.sleep(min(left, 0.25))

    def kill_one(self) -> None:
        node = self.dice.choice(self.nodes)
        if not node.is_running():
            node.require_good_exit(None)
        node.send(signal.SIGKILL)
        wait_until(lambda: not node.is_running(), "a node to die")
        self.check_totals()
        self.check_loss(node)
        self.play(self.dice.uniform(0, 1))
        node.start()

    def check_loss(self, node: Node) -> None:
        """Compares the store with what the node last told its host of each user."""
        reported: dict[str, int] = {}
        for line in (self.folder / f"{node.name}.log").read_text("utf-8").splitlines(keepends=True):
            if '"event":"progress"' in line and line.endswith("}}\n"):
                values = json.loads(line)["values"]
                reported[values["user"]] = values["ticks"]
        saves = read_saves(self.store)
        unstored = [ticks - saves[user].get("ticks", 0) for user, ticks in reported.items()]
        if not unstored:
            return
        # The user may have played on until just before its next report.
        self.losses.append(max(0, max(unstored) * TICK_SECONDS + REPORT_SECONDS))
        if self.losses[-1] > MOST_LOST_SECONDS:
            raise Failure(f"the kill of {node.name} lost up to {self.losses[-1]:.1f} s")

    def freeze_one(self) -> None:
        node = self.dice.choice(self.nodes)
        node.send(signal.SIGSTOP)
        self.play(self.dice.uniform(1, LEASE_SECONDS + 4))
        node.send(signal.SIGCONT)

    def stop(self) -> None:
        wait_until(lambda: all(node.has_served for node in self.nodes), "the nodes to start")
        self.play(1)
        for node in self.nodes:
            node.send(signal.SIGTERM)
            wait_until(lambda: not node.is_running(), "a node to stop")
            node.require_good_exit(signal.SIGTERM)
        self.check_totals()

    def report(self) -> None:
        logs = "".join(log.read_text("utf-8") for log in self.folder.glob("node*.log"))
        counts = {name: logs.count(text) for name, text in (EFFECTS | OTHER_EFFECTS).items()}
        counts["trades stored"] = sum(s.get("trades", 0) for s in read_saves(self.store).values())
        counts["kills of a node with players"] = len(self.losses)
        print(f"  The totals were {dict(self.totals or {})} in all {self.checks} checks.")
        print(f"  The worst kill lost at most {max(self.losses, default=0):.1f} s.")
        for name, count in counts.items():
            print(f"  {name}: {count}")
        for name, count in counts.items():
            if count == 0 and name not in OTHER_EFFECTS:
                raise Failure(f"there were no {name}")
        for error in ERRORS:
            if error in logs:
                raise Failure(f'a log says "{error}"')


def run(folder: Path, options: argparse.Namespace) -> None:
    with ExitStack() as stack:
        market = Market(folder, stack, options.store, options.seed)
        market.start()
        market.play(4)
        for kill in range(options.kills):
            if len(market.nodes) > 1 and kill % 5 == 2:
                market.freeze_one()
            # Some kills come while the last one's rooms are still being resumed.
            market.play(market.dice.uniform(0, 2 + 2 * len(market.nodes)))
            market.kill_one()
        market.stop()
        market.report()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--store", choices=["sqlite", "postgresql"], default="sqlite", help="(default: sqlite)")
    add("--kills", type=int, default=100, help="(default: 100)")
    add("--seed", type=int, default=random.randrange(1 << 32), help="(default: a random one)")
    options = parser.parse_args()

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that no server is left behind.
    folder = Path(tempfile.mkdtemp(prefix="statecast-trading-"))
    title = f"--store {options.store} --kills {options.kills} --seed {options.seed}"
    print(f"Trading with {title}, in {folder}", flush=True)
    try:
        run(folder, options)
    except (Failure, OSError) as error:
        print(f"trading: {error}\nFAILED with {title}. The logs are kept in {folder}")
        return 1
    shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
