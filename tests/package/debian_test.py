"""The Debian package, unpacked but never installed."""

import json
import re
import urllib.request

from outside import BUILD, PROJECT, OutsideTest


class Debian(OutsideTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", cls.folder)
        (cls.package,) = cls.folder.glob("statecast_*.deb")
        cls.call("dpkg-deb", "--extract", cls.package, "root")
        cls.usr = cls.folder / "root/usr"

    def field(self, name):
        return self.call("dpkg-deb", "--field", self.package, name).strip()

    def test_its_programs_make_serve_and_join_a_game(self):
        server, client = self.usr / "bin/statecast", self.usr / "bin/statecast-client"
        self.call(server, "new", "game")
        with self.serving(server, self.folder / "game") as url:
            report = self.call(client, "bots", url, "--count", "2", "--seconds", "1", "--json")
            self.assertEqual(json.loads(report)["connected"], 2)
            if (PROJECT / "client/page/dist").exists():
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                with direct.open(url) as page:
                    self.assertIn(b"<script", page.read())

    def test_the_client_has_the_packages_version(self):
        self.assertRegex(
            self.call(self.usr / "bin/statecast-client", "--version"),
            rf"^statecast-client {re.escape(self.field('Version'))} \(protocol \d+\)$",
        )

    def test_it_depends_on_libraries_but_not_on_their_headers(self):
        depends = self.field("Depends")
        for library in ("c6", "csv", "pq", "recast", "sodium", "sqlite3", "ssl", "yaml-cpp"):
            self.assertIn(f"lib{library}", depends)
        self.assertNotIn("-dev", depends)

    def test_the_unit_runs_the_packaged_program_but_is_not_enabled(self):
        unit = (self.usr / "lib/systemd/system/statecast.service").read_text("utf-8")
        program = re.search(r"^ExecStart=/usr/(\S+)", unit, re.MULTILINE)[1]
        self.assertTrue((self.usr / program).is_file())
        self.assertEqual(list(self.folder.glob("root/**/*.wants")), [])
        self.call("dpkg-deb", "--control", self.package, "control")
        for script in (self.folder / "control").glob("p*"):
            self.assertNotIn("systemctl", script.read_text("utf-8"))
