"""Times the admin routes of saves, on both stores, with 100,000 saves of three numbers each."""

import json
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from loopback import ADMIN_TOKEN, ask, free_port
from measuring import ROOT, SERVER, Command, running, show, spread
from stores import Postgresql, Sqlite, Store

SAVE = {"format": 1, "variables": {"gold": 1, "ticks": 1, "trades": 1}}
USERS = "WITH RECURSIVE users (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM users WHERE n < 100000)"
FILL = [
    f"{USERS} INSERT INTO statecast_saves "
    f"SELECT 'market', 'u' || n, '{json.dumps(SAVE)}' FROM users",
    *(
        f"{USERS} INSERT INTO statecast_scores "
        f"SELECT 'market', 'u' || n, '{name}', n * 7919 % 10007 FROM users"
        for name in ("gold", "ticks", "trades")
    ),
    "ANALYZE",
]


def milliseconds(address: str, request: str, body: Any = None) -> float:
    time.sleep(0.02)
    start = time.perf_counter()
    ask(address, request, body)
    return 1000 * (time.perf_counter() - start)


def measure(store: Store, data: Path) -> None:
    port = free_port()
    address = f"127.0.0.1:{port}"
    command: Command = [SERVER, "serve", ROOT / "tests/chaos/market", "--port", port, *store.flags]
    command = [*command, "--data", data, "--admin-token", ADMIN_TOKEN, "--log-level", "error"]
    with running(command) as server:
        assert server.stdout
        server.stdout.readline()
        ask(address, "PUT /admin/saves/ada", SAVE)
        for statement in FILL:
            store.run(statement)
        print(f"{type(store).__name__}, in ms")
        for request, body in [
            ("GET /admin/saves?top=gold&limit=10", None),
            ("GET /admin/saves?top=gold&limit=1000", None),
            ("GET /admin/saves/u50000", None),
            ("PUT /admin/saves/u50000", SAVE),
        ]:
            show(request, spread([milliseconds(address, request, body) for _ in range(50)]))


if __name__ == "__main__":
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        measure(Sqlite(folder), folder)
        measure(Postgresql(stack), folder)
