"""Every command that opens a recording, on those that release 0.1 made."""

import json
import os
import re
import shutil
import subprocess
import urllib.request
from pathlib import Path

from commands import PROGRAM, PROJECT, CommandTest

EXAMPLES = PROJECT / "examples"
OLD_KEEP = PROJECT / "tests/determinism/keep"
STRAYING = PROJECT / "tests/server/recording/golden/simulation-1.screc"
RELEASED = PROJECT.parent / "shared/data/recordings-0.1"
HIVE = {
    "game.yaml": """
game: hive
inputs: { move: stick }
kinds: { queen: queen.yaml, bee: bee.yaml, keeper: keeper.yaml }
players: { kind: keeper }
spawn: { kind: queen, at: [5, 0, 0] }""",
    "queen.yaml": """
behaviour: queen
variables: { brood: float }
rates: { brood: 1 / 3000 }
transitions: { when: brood >= 0.003, run: [{ set: { brood: 0 } }, { spawn: { kind: bee } }] }""",
    "bee.yaml": "behaviour: bee",
    "keeper.yaml": "behaviour: keeper\ndo: { move: { direction: input.move, speed: 3 } }",
}


class OldRecordings(CommandTest):
    def replay(self, *arguments, status=0):
        return json.loads(self.statecast("replay", *arguments, "--json", status=status).stdout)

    def log_of_serving(self, *arguments):
        command = [PROGRAM, *arguments, "--port", "0"]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, cwd=self.folder, stdout=pipe, stderr=pipe, text=True) as p:
            try:
                url = p.stdout.readline().split()[-1]
                urllib.request.urlopen(f"{url}/join").close()
            finally:
                p.terminate()
            return p.communicate()[1]

    def assert_opens_whole(self, recording: Path, game, ticks):
        facts = self.replay(recording, "--info")
        self.assertEqual([facts["simulation_version"], facts["last_tick"]], [1, ticks])
        taken = self.statecast("replay", recording, "--transitions").stdout.splitlines()
        self.assertGreater(json.loads(taken[-1])["tick"], ticks - 200)
        self.assertEqual(self.replay(recording, "--game", game)["ticks"], ticks)
        self.log_of_serving("replay", recording, "--serve", "--at", str(ticks))
        resumed = self.log_of_serving("serve", "--resume", recording, "--no-record")
        self.assertIn(f"carrying on from tick {ticks}", resumed)

        start = {"recording": str(recording), "at": "63s"}
        scenario = {"scenario": "It goes on", "from": start, "always": "time >= 63"}
        self.statecast("test", game, self.write("from.yaml", json.dumps(scenario)))

        migrated = f"new-{recording.name}"
        self.statecast("replay", recording, "--accept", migrated)
        self.assertEqual(self.replay(migrated)["ticks"], ticks)
        now = self.replay(migrated, "--info")
        self.assertEqual(now["simulation_version"], 2)
        for key in ("seed", "joins", "inputs", "orders", "reloads"):
            self.assertEqual(now[key], facts[key])
        # Navmeshes are baked again.
        kept = [name for name in now["files"] if not name.startswith("(navmesh ")]
        self.assertEqual(kept, facts["files"])

    def test_one_that_strays_says_so_and_opens_whole(self):
        message = self.statecast("replay", STRAYING, status=1).stderr
        self.assertRegex(message, r"(?s)earlier simulation.*first differs on tick 0.*--accept")
        for name, text in HIVE.items():
            self.write(f"hive/{name}", text)
        self.assert_opens_whole(STRAYING, "hive", 2099)

    def test_those_of_the_examples_open_whole_and_the_crowd_verifies(self):
        if not RELEASED.is_dir() and "CI" not in os.environ:
            self.skipTest(f"{RELEASED} is absent")
        output = self.statecast("replay", RELEASED / "crowd.screc").stdout
        self.assertRegex(output, "All 2000 ticks match.*from an earlier simulation")
        self.assert_opens_whole(RELEASED / "crowd.screc", EXAMPLES / "crowd", 2000)
        # As the session's reload left it.
        guard = shutil.copytree(OLD_KEEP, self.folder / "keep") / "guard.yaml"
        guard.write_text(guard.read_text("utf-8").replace("reach: 2", "reach: 2.3"), "utf-8")
        self.assert_opens_whole(RELEASED / "keep-live.screc", "keep", 2249)
        # Its heroes started with no random offset.
        game = shutil.copytree(EXAMPLES / "dungeon", self.folder / "dungeon") / "game.yaml"
        game.write_text(re.sub(r" +\+ spread .*\n", "", game.read_text("utf-8")), "utf-8")
        self.assert_opens_whole(RELEASED / "dungeon-bots.screc", "dungeon", 6000)
