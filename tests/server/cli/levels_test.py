"""Guards in large levels, and in other people's."""

import json
import os
import re
import shutil

from commands import PROJECT, CommandTest

LEVELS = PROJECT.parent / "shared/data/levels"
WALKER = PROJECT / "tests/faults/spiral-stairs-of-boxes/walker.yaml"


def trip(start, goal, seconds):
    return {
        "scenario": f"From {start} to {goal}",
        "cast": {"g": {"spawn": "walker", "at": start, "with": {"goal": goal}}},
        "steps": [
            {"expect": "not in(g.Going)", "within": f"{seconds}s"},
            {"expect": "in(g.Arrived)"},
        ],
    }


class Wood(CommandTest):
    def test_a_guard_goes_the_long_way_round_a_fence(self):
        """Its search visits more polygons than Detour's own has nodes."""
        trees = [
            [
                -297 + 6 * i + (7 * i + 13 * j) % 21 / 10 - 1,
                0,
                -297 + 6 * j + (11 * i + 5 * j) % 19 / 10 - 0.9,
            ]
            for i in range(100)
            for j in range(100)
        ]
        boxes = [
            {"at": [round(x, 1), 0, round(z, 1)], "size": [0.6, 3, 0.6]}
            for x, _, z in trees
            if abs(z) > 3
        ]
        boxes.append({"at": [-3, 0, 0], "size": [594, 3, 0.4]})
        level = {"width": 600, "depth": 600, "boxes": boxes}
        game = {"game": "wood", "level": level, "kinds": {"walker": "walker.yaml"}}
        self.write("game.yaml", json.dumps(game))
        self.write("walker.yaml", WALKER.read_bytes())
        trips = [trip([x, 0, -1.5], [x, 0, 1.5], 600) for x in (-295, 100)]
        self.write("tests/trips.yaml", json.dumps(trips))
        self.assertIn("2 of 2 passed", self.statecast("test", ".").stdout)


class RealLevels(CommandTest):
    def copy(self, name):
        if not LEVELS.is_dir() and "CI" not in os.environ:
            self.skipTest(f"{LEVELS} is absent")
        (self.folder / name / "tests").mkdir(parents=True)
        for file in (LEVELS / name).rglob("*.*"):
            shutil.copyfile(file, self.folder / file.relative_to(LEVELS))
        return self.folder / name

    def test_every_trip_arrives_with_no_warning_from_recast(self):
        for name in ("dive-arena", "recast-dungeon", "recast-nav-test"):
            with self.subTest(name):
                self.assertEqual(self.check(self.copy(name))["warnings"], [])
                self.assertRegex(self.statecast("test", name).stdout, r"(2\d) of \1 passed")

    def test_high_stairs_are_climbed_by_a_body_with_a_high_step(self):
        game = self.copy("kaykit-stairs") / "game.yaml"
        self.assertIn("0 of 2 passed", self.statecast("test", game, status=1).stdout)
        with_body = r"\1: { behaviour: \1.yaml, body: { step: 0.55, slope: 50 } }"
        game.write_text(re.sub(r"(\w+): \1.yaml", with_body, game.read_text("utf-8")), "utf-8")
        self.assertIn("2 of 2 passed", self.statecast("test", game).stdout)

    def test_no_path_leads_up_stairs_that_only_a_crawl_would_climb(self):
        """The bevel of each step is low enough to stand on, but a stride misses it."""
        folder = self.copy("kaykit-stairs")
        sight = {"notices": "walker", "range": 50, "through_walls": True, "path_distance": True}
        watcher = {"behaviour": "walker", "senses": {"peer": {"sight": sight}}}
        self.write(f"{folder.name}/walker.yaml", json.dumps(watcher))
        scenario = {
            "scenario": "The top is out of reach",
            "cast": {
                "low": {"spawn": "walker", "at": [0, 0, 7]},
                "high": {"spawn": "walker", "at": [0, 4, -2]},
            },
            "steps": [
                {"wait": "1s"},
                {"expect": "low.peer.visible and low.peer.path_distance > 999"},
            ],
        }
        path = self.write("far.yaml", json.dumps(scenario))
        self.assertIn("1 of 1 passed", self.statecast("test", folder, path).stdout)

    def test_hills_that_are_5_km_from_the_origin_are_walked(self):
        folder = self.copy("recast-undulating")
        self.write(
            f"{folder.name}/tests/trip.yaml", json.dumps(trip([5020, 8, 5020], [5080, 8, 5075], 90))
        )
        self.assertIn("1 of 1 passed", self.statecast("test", folder).stdout)
