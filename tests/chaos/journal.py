"""What the run has done and seen, counted and written to a file of JSON lines."""

import json
import threading
import time
from collections import Counter
from pathlib import Path
from typing import Any


class Journal:
    """Any thread may use it."""

    def __init__(self, folder: Path) -> None:
        self.counts: Counter[str] = Counter()
        self.file = folder / "journal.jsonl"
        self.lock = threading.Lock()

    def note(self, what: str, **details: Any) -> None:
        with self.lock, self.file.open("a", encoding="utf-8") as file:
            self.counts[what] += 1
            print(json.dumps({"time": time.time(), "what": what, **details}), file=file)

    def read(self) -> list[Any]:
        return [json.loads(line) for line in self.file.read_text("utf-8").splitlines()]
