"""Reads what a run has left in its folder: the recordings, the logs and the webhook's posts."""

import json
import math
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from measuring import SERVER, output_of

# A kill or a full disk can leave a file that lacks its beginning, and so holds no tick.
NO_BEGINNING = re.compile(r"the file is empty|the file ends before (the game|its first keyframe)")
ENDINGS = ("the room was empty", "an admin has closed the room", "the server is shutting down")


class Event(NamedTuple):
    tag: int
    number: int
    tick: int
    presses: int
    chain: int


def event_of(line: Any) -> Event:
    """From a posted event, or from the transition that emitted it."""
    return Event(tick=line["tick"], **{name: int(value) for name, value in line["values"].items()})


@dataclass
class Recording:
    path: Path
    error: str = ""
    seed: int | None = None  # It tells which room this is. None if that is unknown.
    first_tick: int = 0
    events: list[Event] = field(default_factory=list)

    def order(self) -> tuple[list[int], int]:
        """Among its room's files: by the date or revision in its name, and then by its part."""
        session, _, part = self.path.stem.partition(".")
        return [int(number) for number in re.findall(r"\d+", session)], int(part or 1)


def read_recording(path: Path) -> Recording:
    verified = subprocess.run([SERVER, "replay", path, "--json"], capture_output=True, text=True)
    if verified.returncode != 0:
        return Recording(path, verified.stderr.strip() or f"status {verified.returncode}")
    info = json.loads(output_of([SERVER, "replay", path, "--info", "--json"]))
    lines = output_of([SERVER, "replay", path, "--transitions", "--entity", "room"]).splitlines()
    events = [event_of(line) for line in map(json.loads, lines) if line["from"] == "Counting"]
    return Recording(path, "", info["seed"], info["first_tick"], events)


def final_histories(recordings: list[Recording]) -> list[list[Event]]:
    """Each room's events. A file counts only up to the tick from which a later file carries on."""
    rooms = defaultdict(list)
    for recording in recordings:
        if recording.seed is not None:
            rooms[recording.seed].append(recording)
    histories = []
    for files in rooms.values():
        history: list[Event] = []
        last_tick = math.inf
        for file in sorted(files, key=Recording.order, reverse=True):
            history[:0] = [event for event in file.events if event.tick <= last_tick]
            last_tick = min(last_tick, file.first_tick)
        histories.append(history)
    return histories


@dataclass
class Tenure:
    """The time for which one process ran one room, as its log tells it."""

    process: str
    room: str
    file: Path  # Its first recording.
    opened_at: float
    resumed_from: int | None  # A tick.
    ticks: dict[int, float] = field(default_factory=dict)  # The time of each.
    ended_at: float | None = None  # None unless the room ended here, for good.
    is_disk_failing: bool = False


def read_tenures(log: Path) -> Iterator[Tenure]:
    latest: dict[str, Tenure] = {}
    resuming: dict[str, int] = {}
    for text in log.read_text("utf-8").splitlines(keepends=True):
        line = json.loads(text) if text.startswith("{") and text.endswith("\n") else {}
        if "room" not in line:
            continue
        room, message = line["room"], line["message"]
        time = datetime.fromisoformat(line["time"]).timestamp()
        if tick := re.match(r"carrying on from tick (\d+)", message):
            resuming[room] = int(tick[1])
        elif file := re.fullmatch(r"recording to (.*)", message):
            latest[room] = Tenure(log.stem, room, Path(file[1]), time, resuming.pop(room, None))
            yield latest[room]
        elif room not in latest:
            continue
        elif tick := re.match(r"tick (\d+): .* could not spawn", message):
            latest[room].ticks[int(tick[1])] = time
        elif message.startswith("stopped on tick") and message.endswith(ENDINGS):
            latest[room].ended_at = time
        elif "wait in memory" in message or "being written again" in message:
            latest[room].is_disk_failing = "wait in memory" in message


@dataclass
class Arrival:
    """An event in a post."""

    event: Event
    room: str
    key: str
    time: float
    is_accepted: bool


def read_arrivals(journal: list[Any]) -> list[Arrival]:
    return [
        Arrival(event_of(line), line["room"], line["key"], post["time"], "200" in post["what"])
        for post in journal
        for line in post.get("events", ())
    ]
