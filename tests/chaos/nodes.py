"""A server that is stopped and started again, with a log for each of its processes."""

import os
import resource
import signal
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

from journal import Journal
from loopback import ADMIN_TOKEN, free_port
from measuring import SERVER, Command, Failure

TALLY = Path(__file__).resolve().parent / "tally"
COMMON_FLAGS: Command = [
    *("--admin-token", ADMIN_TOKEN, "--log-format", "json"),
    *("--threads", 2, "--room-idle", 2, "--record-limit", "64kB"),
]
# Log lines that show that the faults have had an effect.
EFFECTS = {b"carrying on from tick": "room resumed", b"wait in memory": "write failed"}


class Node:
    def __init__(
        self, number: int, flags: Command, folder: Path, journal: Journal, game: Path = TALLY
    ) -> None:
        self.number, self.folder, self.journal = number, folder, journal
        port = free_port()
        self.address = f"127.0.0.1:{port}"
        self.command: Command = [SERVER, "serve", game, "--port", port, *COMMON_FLAGS, *flags]
        self.starts = 0
        self.process: subprocess.Popen[bytes] | None = None
        self.reader: threading.Thread | None = None
        self.file_bytes: int | None = None  # None unless the disk is full.
        self.has_had_full_disk = False
        self.has_served = False
        self.is_disturbed = False  # It has been sent a signal, and is not yet back.

    @property
    def name(self) -> str:
        """Of its latest process."""
        return f"node{self.number}-{self.starts}"

    def start(self, *flags: str) -> None:
        self.starts += 1
        self.has_had_full_disk = self.has_served = self.is_disturbed = False
        # The log is on a pipe, which a limit on the size of files leaves alone. Python ignores
        # SIGXFSZ, and so must the server before it has set that up for itself.
        self.process = subprocess.Popen(
            [*map(str, self.command), *flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"TZ": "UTC"},  # The files' names then sort by time.
            restore_signals=False,
        )
        self.limit_files(self.file_bytes)
        self.reader = threading.Thread(target=self.copy_log, args=[self.process, self.name])
        self.reader.start()

    def copy_log(self, process: "subprocess.Popen[bytes]", name: str) -> None:
        assert process.stdout
        with process.stdout, (self.folder / f"{name}.log").open("wb", buffering=0) as log:
            for line in process.stdout:
                log.write(line)
                self.has_served = self.has_served or line.startswith(b"Serving")
                for text, effect in EFFECTS.items():
                    if text in line:
                        self.journal.note(effect, process=name)

    def is_running(self) -> bool:
        if self.process and self.process.poll() is None:
            return True
        if self.reader:
            self.reader.join()
        return False

    def send(self, number: signal.Signals) -> None:
        assert self.process
        self.is_disturbed = number != signal.SIGCONT
        self.process.send_signal(number)
        self.journal.note(number.name, process=self.name)

    def limit_files(self, size: int | None) -> None:
        self.file_bytes = size
        self.has_had_full_disk = self.has_had_full_disk or size is not None
        if self.process and self.is_running():
            hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
            with suppress(ProcessLookupError):
                limits = (hard if size is None else size, hard)
                resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, limits)

    def require_good_exit(self, sent: signal.Signals | None) -> None:
        """A full disk may keep a server from starting, or from completing its recordings."""
        assert self.process
        allowed = set()
        if self.has_had_full_disk and (sent or not self.has_served):
            allowed.add(1)
        if sent == signal.SIGTERM:
            allowed.add(0)
        if sent == signal.SIGKILL or (sent and not self.has_served):
            allowed.add(-sent)
        if self.process.returncode not in allowed:
            cause = f"after {sent.name}" if sent else "by itself"
            raise Failure(f"{self.name} ended {cause}, with status {self.process.returncode}")

    def kill(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()
