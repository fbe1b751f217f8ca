"""What must be true after any run. Each check yields a line for each thing that is wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise, zip_longest
from pathlib import Path

from disturbances import FAULTS
from evidence import (
    NO_BEGINNING,
    Arrival,
    Recording,
    Tenure,
    final_histories,
    read_arrivals,
    read_recording,
    read_tenures,
)
from journal import Journal
from measuring import show

# A run that lacks one of these has not tested all that it should.
REQUIRED = (
    *FAULTS,
    *("post answered 200", "post answered 413", "post answered 500"),
    *("write failed", "room resumed", "room closed"),
)
CHAIN_MODULUS = 1_000_003  # As in tally/counter.yaml.
SHOWN = 5  # The most lines that a check prints.


class Checks:
    def __init__(self, folder: Path) -> None:
        self.journal = Journal(folder).read()
        self.recordings = [read_recording(path) for path in (folder / "data").rglob("*.screc")]
        tenures = [tenure for log in folder.glob("node*.log") for tenure in read_tenures(log)]
        self.tenures: dict[str, list[Tenure]] = defaultdict(list)  # By room name, oldest first.
        for tenure in sorted(tenures, key=lambda tenure: tenure.opened_at):
            if tenure.ticks or tenure.ended_at:
                self.tenures[tenure.room].append(tenure)
        self.by_name = {each.path.parts[-2:]: each for each in self.recordings}
        self.place_files_without_beginning()
        self.histories = final_histories(self.recordings)
        self.events = {event for history in self.histories for event in history}
        arrivals = read_arrivals(self.journal)
        self.arrivals = [each for each in arrivals if not self.is_from_full_disk(each)]

        # A room that ends on a full disk is never resumed, and its last events are only in memory.
        self.events_held_in_memory = {
            event
            for tenure in tenures
            if tenure.is_disk_failing and tenure.ended_at
            for event in self.recording_of(tenure).events
        } - {arrival.event for arrival in arrivals if arrival.is_accepted}

        self.counts = Counter(entry["what"] for entry in self.journal)
        self.figures = {
            "faults": sum(self.counts[fault] for fault in FAULTS),
            "rooms": len(self.histories),
            "recordings": len(self.recordings),
            "ticks logged": sum(len(tenure.ticks) for tenure in tenures),
            "events in the histories": len(self.events),
            "events that depend on inputs": sum(event.presses > 0 for event in self.events),
        }
        self.exceptions = {
            "events only posted, as the disk was full": len(
                {each.key for each in arrivals} - {each.key for each in self.arrivals}
            ),
            "events lost, as a room ended on a full disk": len(self.events_held_in_memory),
            "files that lack a beginning": sum(
                bool(NO_BEGINNING.search(each.error)) for each in self.recordings
            ),
        }

    def recording_of(self, tenure: Tenure) -> Recording:
        return self.by_name.get(tenure.file.parts[-2:], Recording(tenure.file))

    def place_files_without_beginning(self) -> None:
        """Only the log says where such a file cut off the one before, which may grow later."""
        for tenures in self.tenures.values():
            for old, new in pairwise(tenures):
                recording = self.recording_of(new)
                if not old.ended_at and NO_BEGINNING.search(recording.error):
                    recording.seed = self.recording_of(old).seed
                    recording.first_tick = new.resumed_from or 0

    def is_from_full_disk(self, arrival: Arrival) -> bool:
        """A room that ends on a full disk posts the events that it could not record."""
        return arrival.event not in self.events and any(
            tenure.is_disk_failing
            and tenure.ended_at is not None
            and tenure.ended_at <= arrival.time
            and arrival.event.tick in tenure.ticks
            for tenure in self.tenures[arrival.room]
        )

    def was_frozen(self, process: str, start: float, end: float) -> bool:
        """Whether it was woken from SIGSTOP at about that time."""
        return any(
            entry["what"] == "SIGCONT" and entry["process"] == process
            for entry in self.journal
            if start <= entry["time"] <= end + 1
        )

    def the_run_tested_something(self) -> Iterator[str]:
        wanted = {name: self.counts[name] for name in REQUIRED} | self.figures
        yield from (f"it had no {name}" for name, count in wanted.items() if count == 0)

    def every_recording_verifies(self) -> Iterator[str]:
        for recording in self.recordings:
            if recording.error and not NO_BEGINNING.search(recording.error):
                yield f"{recording.path}: {recording.error}"

    def histories_have_no_gap_or_fork(self) -> Iterator[str]:
        for history in self.histories:
            chain = 0
            for number, event in enumerate(history):
                if (event.number, event.chain) != (number, chain):
                    yield f"{event} should have number {number} and chain {chain}"
                    break
                chain = (31 * chain + event.presses) % CHAIN_MODULUS

    def every_event_in_a_history_was_delivered(self) -> Iterator[str]:
        delivered = {arrival.event for arrival in self.arrivals if arrival.is_accepted}
        yield from map(str, sorted(self.events - delivered - self.events_held_in_memory))

    def every_posted_event_is_in_a_history(self) -> Iterator[str]:
        strays = {
            (each.room, each.event) for each in self.arrivals if each.event not in self.events
        }
        yield from (f"{room}: {event}" for room, event in sorted(strays))

    def no_two_posts_disagree(self) -> Iterator[str]:
        versions: dict[str, set[object]] = defaultdict(set)
        for arrival in self.arrivals:
            room, tick, world_hash, _ = arrival.key.split("-")
            versions[f"event {arrival.event.number} of room {room}"].add(arrival.event)
            versions[f"the hash of tick {tick} of room {room}"].add(world_hash)
            versions[f"the key of {arrival.event}"].add(arrival.key)
        yield from (f"{what}: {seen}" for what, seen in versions.items() if len(seen) > 1)

    def no_two_nodes_ticked_one_room(self) -> Iterator[str]:
        """By the clock that they share. A node that froze in a tick may finish that tick."""
        for room, tenures in self.tenures.items():
            for old, new in combinations((each for each in tenures if each.ticks), 2):
                start, end = min(new.ticks.values()), max(old.ticks.values())
                if end <= start:
                    continue
                late = [tick for tick, time in old.ticks.items() if time > start]
                if len(late) > 1 or not self.was_frozen(old.process, start, end):
                    yield f"{room}: {old.process} ran ticks {late} after {new.process} took over"

    def every_interrupted_room_was_resumed(self) -> Iterator[str]:
        """Unless it had recorded no event yet."""
        for room, tenures in self.tenures.items():
            for old, new in zip_longest(tenures, tenures[1:]):
                recording = self.recording_of(old)
                if old.ended_at or not (old.resumed_from or recording.events):
                    continue
                is_same = new and self.recording_of(new).seed == recording.seed
                if not is_same or (new.resumed_from or 0) < (old.resumed_from or 0):
                    yield f"{room}: nothing carried on from {old.file}, of {old.process}"

    def report(self) -> bool:
        for name, count in (dict(sorted(self.counts.items())) | self.figures).items():
            show(name, f"{count:,}")
        for name, count in self.exceptions.items():
            show(name, f"{count:,}")
        passed = True
        for check in (
            self.the_run_tested_something,
            self.every_recording_verifies,
            self.histories_have_no_gap_or_fork,
            self.every_event_in_a_history_was_delivered,
            self.every_posted_event_is_in_a_history,
            self.no_two_posts_disagree,
            self.no_two_nodes_ticked_one_room,
            self.every_interrupted_room_was_resumed,
        ):
            wrong = list(check())
            verdict = f"FAILED, with {len(wrong)} against it" if wrong else "yes"
            print(f"{check.__name__.replace('_', ' ').capitalize()}: {verdict}")
            for line in wrong[:SHOWN]:
                print(f"  {line}")
            passed = passed and not wrong
        return passed
