"""The cases of the SCXML test framework: our outside check of the interpreter's semantics."""

import csv
import json
import os
from pathlib import Path

from commands import PROJECT, CommandTest

SUITE = PROJECT.parent / "shared" / "data" / "scxml"


class ScxmlSuite(CommandTest):
    def test_every_case_passes_directly_and_after_import(self) -> None:
        if not SUITE.is_dir() and "CI" not in os.environ:
            self.skipTest(f"there is no {SUITE}")
        with open(SUITE / "CASES.tsv", encoding="utf-8") as table:
            cases = list(csv.DictReader(table, delimiter="\t"))
        self.assertGreaterEqual(len(cases), 109)

        for number, case in enumerate(cases):
            with self.subTest(case["case"]):
                chart = SUITE / f"{case['case']}.scxml"
                imported = self.folder / f"{number}.yaml"
                self.statecast("import", chart, "-o", imported)
                for machine in chart, imported:
                    self.follow(machine, chart.with_suffix(".json"), case["w3c_expectation"])

    def follow(self, machine: Path, script_file: Path, expectation: str) -> None:
        script = json.loads(script_file.read_bytes())
        if expectation != "top-level":
            script = script[expectation]
        lines = []
        expected = {0: sorted(script["initialConfiguration"])}
        for event in script["events"]:
            if "after" in event:
                lines.append(f"wait {event['after']}ms")
            lines.append(f"event {event['event']['name']}")
            expected[len(lines)] = sorted(event["nextConfiguration"])
        replies = self.step(machine, lines)
        self.assertEqual({i: sorted(replies[i]["active"]) for i in expected}, expected, machine)
