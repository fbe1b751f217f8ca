"""What `serve` keeps secret: its seeds, its admin token, its recordings and its traffic."""

import contextlib
import json
import os
import pty
import re
import ssl
import stat
import subprocess
import urllib.request
from http.client import HTTPSConnection
from pathlib import Path

from commands import PROGRAM, PROJECT, CommandTest


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


class Serving(CommandTest):
    def setUp(self):
        super().setUp()
        self.temporary = self.folder / "temporary"
        self.temporary.mkdir()

    @contextlib.contextmanager
    def serving(self, *arguments, command=("serve",), stdout=subprocess.PIPE):
        """Yields the process. All that it went on to print and log is in self.said afterwards."""
        with subprocess.Popen(
            [PROGRAM, *command, "--port", "0", *arguments],
            cwd=self.folder,
            env=os.environ | {"TMPDIR": str(self.temporary)},
            umask=0,
            stdout=stdout,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        ) as server:
            try:
                yield server
            finally:
                server.terminate()
                self.said = (server.stdout.read() if server.stdout else "") + server.stderr.read()

    def url_of(self, server):
        return server.stdout.readline().rpartition(" ")[2].strip()

    def ask(self, url, body=None, token=""):
        request = urllib.request.Request(url, headers={"Authorization": f"Bearer {token}"})
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, None if body is None else json.dumps(body).encode()) as answer:
            return json.load(answer)


class Seeds(Serving):
    def seeds_of_a_session(self, data, *arguments):
        """Of main, of main once it has been closed and opened again, and of another room."""
        token = "the-admin-of-these-tests"
        with self.serving("--data", data, "--admin-token", token, *arguments) as server:
            url = self.url_of(server)
            answers = [self.ask(f"{url}/admin/rooms/main/close", {}, token)]
            answers += [self.ask(f"{url}/join", {"room": room}) for room in ("main", "red")]
            answers += [self.ask(f"{url}/rooms")]
        self.said += json.dumps(answers)
        seeds = []
        for file in sorted((self.folder / data).rglob("*.screc")):
            self.statecast("replay", file)
            info = self.statecast("replay", file, "--info", "--json").stdout
            seeds.append(json.loads(info)["seed"])
        self.assertEqual(len(seeds), 3)
        return seeds

    def test_every_room_of_every_start_draws_its_own_and_tells_nobody(self):
        seeds = []
        for data in ("first", "second"):
            seeds += self.seeds_of_a_session(data)
            for seed in seeds:
                self.assertNotRegex(self.said, f"{seed}|{seed:x}")
        self.assertEqual(len(set(seeds)), 6)

    def test_one_that_is_given_is_for_the_main_room(self):
        main, reopened, other = self.seeds_of_a_session("data", "--seed", "1")
        self.assertEqual((main, reopened), (1, 1))
        self.assertNotEqual(other, 1)

    def test_simulate_keeps_1(self):
        self.statecast("simulate", PROJECT / "examples/keep", "--ticks", "1", "--record", "a")
        info = self.statecast("replay", "a", "--info", "--json").stdout
        self.assertEqual(json.loads(info)["seed"], 1)


class AdminLink(Serving):
    def link_file_of(self, server):
        self.url_of(server)
        line = server.stdout.readline()
        self.assertRegex(line, "^Inspect it with the link in /")
        return Path(line.partition(" in ")[2].strip())

    def assert_opens_the_inspector(self, link):
        url, token = link.strip().split("/#token=")
        self.assertFalse(self.ask(f"{url}/admin/rooms/main", token=token)["paused"])
        return token

    def test_a_pipe_gets_the_path_of_a_private_file_that_goes_with_the_server(self):
        self.statecast("simulate", PROJECT / "examples/keep", "--ticks", "99", "--record", "a")
        for command in (("serve", "--no-record"), ("replay", "a", "--serve")):
            with self.serving(command=command) as server:
                file = self.link_file_of(server)
                self.assertEqual(mode_of(file), 0o600)
                token = self.assert_opens_the_inspector(file.read_text("utf-8"))
            self.assertNotIn(token, self.said)
            self.assertEqual(list(self.temporary.iterdir()), [])

    def test_a_terminal_gets_the_link_and_no_file_does(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, theirs)
        with open(ours, encoding="utf-8") as terminal, self.serving("--no-record", stdout=theirs):
            terminal.readline()
            self.assert_opens_the_inspector(terminal.readline().removeprefix("Inspect it on "))
            self.assertEqual(list(self.temporary.iterdir()), [])

    def test_a_start_removes_the_file_of_a_dead_server_and_not_that_of_a_live_one(self):
        with self.serving("--no-record") as live, self.serving("--no-record") as dead:
            kept, stale = self.link_file_of(live), self.link_file_of(dead)
            dead.kill()
            dead.wait()
            self.assertTrue(stale.exists())
            with self.serving("--no-record") as later:
                newest = self.link_file_of(later)
                self.assertCountEqual(self.temporary.iterdir(), [kept, newest])
                self.assert_opens_the_inspector(kept.read_text("utf-8"))

    def test_with_nowhere_to_write_it_the_game_is_served_and_the_token_is_not_printed(self):
        self.temporary.rmdir()
        with self.serving("--no-record") as server:
            self.assertIn("ticket", self.ask(f"{self.url_of(server)}/join", {}))
        self.assertIn("TMPDIR", self.said)
        self.assertNotIn("#token", self.said)

    def test_it_leads_to_the_public_url(self):
        with self.serving("--no-record", "--public-url", "https://example.com/game/") as server:
            link = self.link_file_of(server).read_text("utf-8")
        self.assertTrue(re.fullmatch(r"https://example\.com/game/#token=\w{32}\n", link), link)


class Recordings(Serving):
    def test_they_and_the_folders_made_for_them_are_private_whatever_the_umask(self):
        shared = self.folder / "shared"
        shared.mkdir()
        shared.chmod(0o755)
        with self.serving("--data", "shared/a/b", "--leave-open") as server:
            self.ask(f"{self.url_of(server)}/join", {"room": "red"})
        modes = {(path.is_dir(), mode_of(path)) for path in shared.rglob("*")}
        self.assertEqual(modes, {(True, 0o700), (False, 0o600)})
        self.assertEqual(mode_of(shared), 0o755)


class Deployment(Serving):
    def test_the_manuals_settings_serve_tls_from_the_credentials_that_it_loads(self):
        manual = (PROJECT / "docs/deployment.md").read_text("utf-8")
        settings = re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1]
        self.write("serve.yaml", settings.replace("/run/credentials/statecast.service/", ""))
        certificate, key = re.findall(r"^LoadCredential=([^:]+):", manual, re.MULTILINE)
        making = ["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=test"]
        making += ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
        subprocess.run(making, cwd=self.folder, check=True, capture_output=True)

        here = ("--host", "127.0.0.1", "--public-address", "127.0.0.1")
        with self.serving(PROJECT / "examples/keep", "--config", "serve.yaml", *here) as server:
            port = int(self.url_of(server).rpartition(":")[2])
            trust = ssl.create_default_context(cafile=self.folder / certificate)
            with contextlib.closing(HTTPSConnection("127.0.0.1", port, context=trust)) as asking:
                asking.request("GET", "/healthz")
                self.assertEqual(asking.getresponse().read(), b"ok\n")
