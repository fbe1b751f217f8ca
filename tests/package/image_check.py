"""Tests the container image. `./run image` runs this as root, with a network and mounts of its own.

No container engine is needed: the image's files, user, environment and command are started as an
engine starts them, as PID 1, with the settings of the first `docker run` line in the manual.
"""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
import unittest
import urllib.request
from collections.abc import Sequence
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
URL = "http://127.0.0.1:7777"
# Clients of a published port do not come from loopback. This address exists only in our network.
OUTSIDE_ADDRESS = "192.0.2.1"
OUTSIDE_URL = f"http://{OUTSIDE_ADDRESS}:7777"
TIMEOUT_SECONDS = 30


def call(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def documented_settings() -> list[str]:
    manual = (PROJECT / "docs/container.md").read_text("utf-8")
    command = manual.partition("\ndocker run")[2].partition("```")[0]
    return re.findall(r"-e (\w+=\S+)", command)


def get(url: str, headers: dict[str, str]) -> str:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(urllib.request.Request(url, headers=headers), timeout=TIMEOUT_SECONDS) as page:
        return str(page.read(), "utf-8")


class ImageTest(unittest.TestCase):
    image: str

    def setUp(self) -> None:
        self.config = json.loads(call("buildah", "inspect", self.image))["OCIv1"]["config"]
        container = call("buildah", "from", "--pull-never", self.image)
        self.addCleanup(call, "buildah", "rm", container)
        self.files = Path(call("buildah", "mount", container))

        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.game, self.volume, self.log = (Path(folder.name, n) for n in ("game", "data", "log"))
        call("cp", "-r", PROJECT / "examples/keep", self.game)
        call("chmod", "-R", "a+rX", self.game)
        self.mount(self.game, "game", "ro")
        # A new volume gets the owner and the mode of the image's folder.
        self.assertEqual(list(self.config["Volumes"]), ["/data"])
        call("cp", "-a", self.files / "data", self.volume)
        self.mount(self.volume, "data", "rw")

    def mount(self, source: Path, target: str, mode: str) -> None:
        call("mount", "-o", f"bind,{mode}", source, self.files / target)
        self.addCleanup(call, "umount", self.files / target)

    def in_container(self, command: Sequence[str], settings: Sequence[str] = ()) -> list[str]:
        user, group = self.config["User"].split(":")
        return [
            *("env", "--ignore-environment", *self.config["Env"], *settings),
            *("unshare", "--pid", "--kill-child", "--mount-proc", f"--root={self.files}"),
            *(f"--wd={self.config['WorkingDir']}", f"--setuid={user}", f"--setgid={group}"),
            *command,
        ]

    def start(self, settings: Sequence[str]) -> None:
        command = self.in_container(self.config["Entrypoint"] + self.config["Cmd"], settings)
        with self.log.open("w") as log:
            self.container = subprocess.Popen(command, stdout=log, stderr=log)
        self.addCleanup(self.kill)

    def kill(self) -> None:
        if self.container.poll() is None:
            with contextlib.suppress(ValueError, OSError):
                os.kill(self.server_pid(), signal.SIGKILL)
        self.container.wait(TIMEOUT_SECONDS)

    def server_pid(self) -> int:
        pid = self.container.pid
        return int(Path(f"/proc/{pid}/task/{pid}/children").read_text())

    def wait_for_log(self, pattern: str) -> str:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (found := re.search(pattern, self.log.read_text("utf-8"))):
            if time.monotonic() > deadline:
                self.fail(f'the log has no "{pattern}":\n{self.log.read_text("utf-8")}')
            time.sleep(0.1)
        return found[0]

    def serve(self, settings: Sequence[str]) -> None:
        self.start(settings)
        self.wait_for_log("Inspect it")

    def join(self, *flags: str, status: int = 0) -> str:
        command = ["statecast-client", "watch", OUTSIDE_URL, "--seconds", "1", *flags]
        result = subprocess.run(
            self.in_container(command), capture_output=True, text=True, timeout=TIMEOUT_SECONDS
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stdout + result.stderr

    def test_does_not_serve_until_told_who_may_join(self) -> None:
        self.start([])
        self.assertNotEqual(self.container.wait(TIMEOUT_SECONDS), 0)
        self.wait_for_log("--allow-anyone")

    def test_a_secret_lets_in_only_clients_with_tokens(self) -> None:
        secret = [f"STATECAST_SECRET={os.urandom(32).hex()}"]
        self.serve(secret)
        self.assertIn("token", self.join(status=1))
        token = call(*self.in_container(["statecast", "token", "ada"], secret))
        self.assertIn("(you)", self.join("--token", token))

    def test_the_server_is_pid_1_and_not_root(self) -> None:
        self.serve(documented_settings())
        status = Path(f"/proc/{self.server_pid()}/status").read_text()
        self.assertRegex(status, r"Name:\tstatecast\n")
        self.assertRegex(status, r"NSpid:.*\t1\n")
        self.assertRegex(status, r"Uid:(\t[1-9]\d*){4}\n")
        self.assertRegex(status, r"CapEff:\t0+\n")

    def test_clients_join_over_both_transports(self) -> None:
        self.serve(documented_settings())
        for transport in ("ws", "udp"):
            self.assertIn("(you)", self.join("--transport", transport))

    def test_serves_the_game_page_and_the_inspector(self) -> None:
        self.serve(documented_settings())
        self.assertIn("page.js", get(URL, {}))
        link = call(*self.in_container(["sh", "-c", "cat /tmp/statecast-admin-link-*"]))
        page, token = link.split("/#token=")
        self.assertEqual(page, URL)
        self.assertNotIn(token, self.log.read_text("utf-8"))
        self.assertIn("main", get(f"{URL}/admin/rooms", {"Authorization": f"Bearer {token}"}))

    def test_reloads_an_edit_that_is_made_outside(self) -> None:
        self.serve(documented_settings())
        guard = self.game / "guard.yaml"
        with guard.open("a") as file:
            file.write("# Written in place.\n")
        self.wait_for_log("reloading")
        # Many editors save by renaming a new file over the old one.
        call("sed", "-i", "s/in place/by renaming/", guard)
        self.wait_for_log("(?s)reloading.*reloading")

    def test_sigterm_leaves_a_whole_recording_in_the_volume(self) -> None:
        self.serve(documented_settings())
        self.join()
        os.kill(self.server_pid(), signal.SIGTERM)
        # `docker stop` waits this long before it kills.
        self.assertEqual(self.container.wait(10), 0)

        (recording,) = self.volume.rglob("*.screc")
        replay = ["statecast", "replay", "--json", f"/data/{recording.relative_to(self.volume)}"]
        result = json.loads(call(*self.in_container(replay)))
        self.assertTrue(result["ok"])
        self.assertFalse(result["truncated"])
        self.assertTrue(list(self.volume.rglob("*.navmesh")))


if __name__ == "__main__":
    if call("ip", "-oneline", "link", "show", "up"):
        sys.exit("This needs a network of its own. Use ./run image.")
    call("ip", "link", "set", "lo", "up")
    call("ip", "address", "add", OUTSIDE_ADDRESS, "dev", "lo")
    ImageTest.image = sys.argv.pop(1)
    unittest.main(verbosity=2)
