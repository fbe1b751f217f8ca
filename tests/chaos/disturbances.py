"""The faults and the players' comings and goings, as scripts that run side by side.

A script is a generator that yields the seconds until its next step. Each has its own dice, so a
seed fixes what each does and in what order, though not how the server's threads interleave.
"""

import errno
import math
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import TypeVar

from journal import Journal
from loopback import ask
from measuring import CLIENT, Failure
from nodes import Node
from receiver import Receiver

LEASE_SECONDS = 2
STOP_SECONDS = 60
ROOMS = ("main", "red", "green", "blue", "gold")
PARTIES = 4  # Programs of bots at once.
SIGNALS = (signal.SIGKILL, signal.SIGTERM, signal.SIGSTOP)
WEBHOOK_FAULTS = ("webhook down", "webhook failing", "webhook limited")
FAULTS = (*(each.name for each in SIGNALS), *WEBHOOK_FAULTS, "disk full")
NO_FILE_LIMIT = 1 << 40

Script = Iterator[float]
Card = TypeVar("Card")


def run_scripts(scripts: Sequence[Script]) -> None:
    due = dict.fromkeys(scripts, time.monotonic())
    while due:
        script = min(due, key=due.__getitem__)
        time.sleep(max(due.pop(script) - time.monotonic(), 0))
        with suppress(StopIteration):
            due[script] = next(script) + time.monotonic()


def fill_disk(ballast: Path) -> None:
    with ballast.open("ab", buffering=0) as file:
        try:
            while file.write(bytes(1 << 16)):
                pass
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise


@dataclass
class Disturbances:
    nodes: list[Node]
    receiver: Receiver
    journal: Journal
    ballast: Path | None  # The file that fills a real disk.
    is_on: bool = True
    parties: list["subprocess.Popen[bytes]"] = field(default_factory=list)

    def scripts(self, seed: int) -> list[Script]:
        def dice(name: str) -> Random:
            return Random(f"{seed} {name}")

        return [
            *(self.signal_node(node, dice(f"node {node.number}")) for node in self.nodes),
            *(self.supervise(node) for node in self.nodes),
            *(self.play(dice(f"party {number}")) for number in range(PARTIES)),
            self.break_webhook(dice("webhook")),
            self.break_disk(dice("disk")),
            self.close_rooms(dice("admin")),
        ]

    def deal(self, dice: Random, cards: Sequence[Card]) -> Iterator[Card]:
        """Deals a shuffled pack again and again, so that even a short run has every card."""
        while True:
            for card in dice.sample(cards, len(cards)):
                if not self.is_on:
                    return
                yield card

    def pause(self, seconds: float) -> Script:
        """Ends early if the run does."""
        end = time.monotonic() + seconds
        while self.is_on and time.monotonic() < end:
            yield 0.05

    def start(self, node: Node, leaves_open: bool = True) -> None:
        node.start(*(["--leave-open"] if leaves_open and len(self.nodes) == 1 else []))

    def supervise(self, node: Node) -> Script:
        """Starts a node again if a full disk kept it from starting."""
        while self.is_on:
            self.revive(node)
            yield 0.5

    def revive(self, node: Node) -> None:
        if not node.is_disturbed and not node.is_running():
            node.require_good_exit(None)
            self.start(node)

    def signal_node(self, node: Node, dice: Random) -> Script:
        for sent in self.deal(dice, SIGNALS):
            yield from self.pause(dice.uniform(0.2, 3 + 2 * len(self.nodes)))
            seconds, leaves_open = dice.uniform(0, 1.5), dice.random() < 0.7
            if not self.is_on:
                return
            self.revive(node)
            node.send(sent)
            if sent == signal.SIGSTOP:
                yield LEASE_SECONDS + 0.5 + seconds
                node.send(signal.SIGCONT)
                continue
            deadline = time.monotonic() + STOP_SECONDS
            while node.is_running():
                if time.monotonic() > deadline:
                    raise Failure(f"{node.name} has not stopped {STOP_SECONDS} s after {sent.name}")
                yield 0.05
            node.require_good_exit(sent)
            yield seconds
            self.start(node, leaves_open)

    def break_webhook(self, dice: Random) -> Script:
        for fault in self.deal(dice, WEBHOOK_FAULTS):
            yield from self.pause(dice.uniform(0.5, 3))
            self.journal.note(fault)
            if fault == "webhook down":
                self.receiver.close()
            elif fault == "webhook failing":
                self.receiver.status = 500
            else:
                # An event takes about 200 bytes. The first limit refuses every one.
                self.receiver.most_bytes = dice.choice([100, 100, 300, 1000])
            yield from self.pause(dice.uniform(1, 3))
            self.receiver.status, self.receiver.most_bytes = 200, math.inf
            if not self.receiver.server:
                self.receiver.listen()

    def break_disk(self, dice: Random) -> Script:
        while self.is_on:
            yield from self.pause(dice.uniform(1, 6))
            if self.ballast:
                fill_disk(self.ballast)
                victims, size = self.nodes, NO_FILE_LIMIT
            else:
                victims = dice.sample(self.nodes, dice.randint(1, len(self.nodes)))
                # With some space left, a write stops partway and only the larger files fail.
                size = dice.choice([0, dice.randrange(5000)])
            for node in victims:
                node.limit_files(size)
            self.journal.note("disk full", processes=[node.name for node in victims], bytes=size)
            yield from self.pause(dice.uniform(0.5, 3))
            if self.ballast:
                self.ballast.unlink()
            for node in victims:
                node.limit_files(None)
            self.journal.note("disk freed")

    def close_rooms(self, dice: Random) -> Script:
        for room in self.deal(dice, ROOMS):
            yield from self.pause(dice.uniform(1, 5))
            self.close_room(room)

    def close_room(self, room: str) -> None:
        """Asks every node, since only the room's owner can close it."""
        for node in self.nodes:
            if not node.is_disturbed:
                with suppress(OSError):
                    ask(node.address, f"POST /admin/rooms/{room}/close", seconds=1)
                    self.journal.note("room closed", room=room)

    def play(self, dice: Random) -> Script:
        for room in self.deal(dice, [*ROOMS, "*"]):
            command = [
                *(CLIENT, "bots", f"http://{dice.choice(self.nodes).address}", "--room", room),
                *("--count", dice.randint(2, 4), "--transport", dice.choice(["ws", "udp"])),
                *("--seconds", dice.randint(3, 15), "--seed", dice.randrange(1 << 32)),
            ]
            party = subprocess.Popen(
                [str(word) for word in command],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            self.parties.append(party)
            while self.is_on and party.poll() is None:
                yield 0.3
            party.terminate()
            while party.poll() is None:
                yield 0.05
            self.parties.remove(party)

    def kill_all(self) -> None:
        for party in self.parties:
            party.kill()
            party.wait()
        for node in self.nodes:
            node.kill()
        if self.ballast:
            self.ballast.unlink(missing_ok=True)
