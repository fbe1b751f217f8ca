"""Ports, HTTP requests and an etcd, all on this machine."""

import http.client
import json
import random
import socket
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from measuring import Failure, running, wait_until

ADMIN_TOKEN = "for-tests-on-loopback-only"
# Below the ports that the kernel hands out, so that a port stays free while its server restarts.
UNTRIED_PORTS = random.sample(range(20_000, 32_000), 12_000)


def free_port() -> int:
    while UNTRIED_PORTS:
        port = UNTRIED_PORTS.pop()
        with socket.socket() as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
            with suppress(OSError):
                tcp.bind(("127.0.0.1", port))
                udp.bind(("127.0.0.1", port))
                return port
    raise Failure("no port is free")


def ask(address: str, request: str, body: Any = None, seconds: float = 30) -> str:
    """`request` is a method and a path. Raises OSError unless the status is 200."""
    method, path = request.split()
    headers = {"Authorization": f"Bearer {ADMIN_TOKEN}"} if path.startswith("/admin") else {}
    with closing(http.client.HTTPConnection(address, timeout=seconds)) as connection:
        try:
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            response = connection.getresponse()
            text = response.read().decode()
        except http.client.HTTPException as error:
            raise OSError(f"{request}: {error!r}") from error
    if response.status != 200:
        raise OSError(f"{request}: status {response.status}: {text}")
    return text


def start_etcd(stack: ExitStack, folder: Path) -> str:
    """Returns its URL."""
    url, peer = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    log = folder / "etcd.log"
    command = [f"--{flag}={url}" for flag in ("listen-client-urls", "advertise-client-urls")]
    command += [f"--{flag}={peer}" for flag in ("listen-peer-urls", "initial-advertise-peer-urls")]
    command += [f"--initial-cluster=default={peer}", f"--data-dir={folder / 'etcd'}"]
    stack.enter_context(running(["etcd", *command, "--logger=zap", f"--log-outputs={log}"]))

    def is_healthy() -> bool:
        with suppress(OSError):
            return bool(ask(url.removeprefix("http://"), "GET /health"))
        return False

    wait_until(is_healthy, "etcd to start")
    return url
