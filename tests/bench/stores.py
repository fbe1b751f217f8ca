"""The two stores of saves, as read from outside the server."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, Protocol

from loopback import free_port
from measuring import Command, Failure, output_of, wait_until

# One statement, so it sees one moment of the store.
ALL_SAVES = "SELECT user_id || ' ' || save FROM statecast_saves"


class Store(Protocol):
    flags: Command

    def run(self, statement: str) -> list[str]:
        """Returns the first column of each row."""


class Sqlite:
    def __init__(self, data: Path) -> None:
        self.flags: Command = []
        self.file = data / "saves.sqlite3"

    def run(self, statement: str) -> list[str]:
        with closing(sqlite3.connect(self.file, isolation_level=None)) as connection:
            return [row[0] for row in connection.execute(statement)]


class Postgresql:
    """A server of its own, on loopback."""

    def __init__(self, stack: ExitStack) -> None:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="statecast-pg-")))
        # Debian keeps the programs off the path, and they refuse to run as root.
        path = os.pathsep.join(map(str, Path("/usr/lib/postgresql").glob("*/bin")))
        initdb = shutil.which("initdb") or shutil.which("initdb", path=path)
        if not initdb:
            raise Failure("PostgreSQL is not installed")
        self.programs = Path(initdb).resolve().parent
        as_user: Command = []
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
            as_user = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"]
        output_of([*as_user, initdb, "-D", "data", "-U", "game", "-E", "UTF8", "-N"], folder)

        port = free_port()
        self.url = f"postgresql://game@127.0.0.1:{port}/postgres"
        self.flags: Command = ["--store", self.url]
        command = [*as_user, self.programs / "postgres", "-D", "data", "-k", ""]
        command += ["-h", "127.0.0.1", "-p", port]
        log = stack.enter_context((folder / "log").open("w"))
        server = subprocess.Popen([*map(str, command)], cwd=folder, stderr=log)
        stack.callback(server.wait)
        stack.callback(server.send_signal, signal.SIGINT)
        wait_until(lambda: "ready to accept" in (folder / "log").read_text(), "PostgreSQL to start")

    def run(self, statement: str) -> list[str]:
        return output_of([self.programs / "psql", "-XAtc", statement, self.url]).splitlines()


def read_saves(store: Store) -> dict[str, Any]:
    """Each user's variables."""
    rows = (row.split(" ", 1) for row in store.run(ALL_SAVES))
    return {user: json.loads(save)["variables"] for user, save in rows}
