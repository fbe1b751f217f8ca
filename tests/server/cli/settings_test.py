"""`serve`'s settings by flag, environment and file; its JSON logs and metrics; and `--version`."""

import contextlib
import json
import os
import subprocess
import urllib.error
import urllib.request

from commands import PROGRAM, CommandTest


class Settings(CommandTest):
    @contextlib.contextmanager
    def serving(self, *arguments, **environment):
        """Yields the URL. The log is in self.log afterwards."""
        with subprocess.Popen(
            [PROGRAM, "serve", *arguments],
            cwd=self.folder,
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        ) as server:
            try:
                yield server.stdout.readline().rpartition(" ")[2].strip()
            finally:
                server.terminate()
                self.log = server.communicate()[1]
        self.assertEqual(server.returncode, 0, self.log)

    def read(self, url, body=None):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(url, body and json.dumps(body).encode()) as answer:
            return answer.read().decode()

    def ask(self, url, body=None):
        return json.loads(self.read(url, body))

    def test_a_flag_beats_the_environment_which_beats_the_file(self):
        self.write("a.yaml", "port: 0\ndata: from-file\n")
        for flags, environment, folder in (
            ((), {}, "from-file"),
            ((), {"STATECAST_DATA": "from-environment"}, "from-environment"),
            (("--data", "from-flag"), {"STATECAST_DATA": "from-environment"}, "from-flag"),
        ):
            with self.serving("--config", "a.yaml", *flags, **environment):
                pass
            self.assertEqual(len(list((self.folder / folder).glob("*.screc"))), 1, folder)

    def test_a_variable_turns_off_a_switch_of_the_file(self):
        self.write("a.yaml", "port: 0\nno_record: true\n")
        with self.serving("--config", "a.yaml", "--record", "a.screc", STATECAST_NO_RECORD="false"):
            pass
        self.assertTrue((self.folder / "a.screc").exists())

    def test_a_switch_is_off_in_any_spelling_of_false(self):
        self.write("a.yaml", "port: 0\nno_record: False\n")
        with self.serving("--config", "a.yaml", "--record", "a.screc"):
            pass
        self.assertTrue((self.folder / "a.screc").exists())

    def test_a_file_gives_the_game_switches_and_maps(self):
        self.statecast("new", "jeu é")
        text = "game: jeu é\nport: 0\nno_record: true\nwatch: false\nset: { max_players: 3 }\n"
        self.write("ré glages.yaml", "\ufeff" + text.replace("\n", "\r\n"))
        with self.serving(STATECAST_CONFIG="ré glages.yaml") as url:
            self.assertEqual(self.ask(f"{url}/rooms")["rooms"][0]["max_players"], 3)
        self.assertFalse((self.folder / "recordings").exists())

    def test_every_mistake_in_a_file_is_told_with_its_place(self):
        self.write("a.yaml", "max_room: 5\nport: 99999\nwebhook: ftp://me:hush@host\nthreads:\n")
        said = self.statecast("serve", "--config", "a.yaml", status=1).stderr
        self.assertRegex(said, r'a.yaml:1:1: .*did you mean "max_rooms"')
        self.assertRegex(said, r"a.yaml:2:7: .*65535")
        self.assertRegex(said, r"a.yaml:3:10: .*http://")
        self.assertRegex(said, r"a.yaml:4:\d+: .*needs a value")
        self.assertNotIn("hush", said)
        self.assertIn("b.yaml", self.statecast("serve", "--config", "b.yaml", status=1).stderr)

    def test_a_bad_variable_is_not_passed_over(self):
        environment = os.environ | {"STATECAST_MAX_ROOMS": "many"}
        command = [PROGRAM, "serve", "--port", "0", "--no-record"]
        result = subprocess.run(command, env=environment, capture_output=True, timeout=30)
        self.assertEqual(result.returncode, 2)
        self.assertIn(b"many", result.stderr)

    def test_json_logs_are_one_object_to_a_line_and_name_their_room(self):
        with self.serving("--port", "0", "--data", 'a "b"\nc', "--log-format", "json") as url:
            self.ask(f"{url}/join", {"room": "red"})
        lines = [json.loads(line) for line in self.log.splitlines()]
        for line in lines:
            self.assertRegex(line["time"], r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$")
        red = [line for line in lines if line.get("room") == "red"]
        self.assertEqual(red[0]["level"], "info")
        self.assertIn('recording to a "b"', red[0]["message"])

    def test_the_metrics_count_refusals_by_their_reason(self):
        with self.serving("--port", "0", "--no-record") as url:
            self.ask(f"{url}/join", {"room": "red"})
            for name in ("Red", "../up"):
                self.assertRaises(urllib.error.HTTPError, self.ask, f"{url}/join", {"room": name})
            lines = self.read(f"{url}/metrics").splitlines()
        self.assertIn('statecast_join_requests_total{outcome="ticket"} 1', lines)
        self.assertIn('statecast_join_requests_total{outcome="bad_parameters"} 2', lines)

    def test_a_failure_to_start_is_json_too(self):
        said = self.statecast("serve", "missing", "--log-format", "json", status=1).stderr
        self.assertEqual(json.loads(said)["level"], "error")

    def test_the_version_names_the_protocol_and_the_recordings(self):
        self.assertRegex(
            self.statecast("--version").stdout,
            r"^statecast \d+\.\d+\.\d+ .*protocol 2.*recording format 1",
        )
