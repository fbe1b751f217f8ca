"""`statecast test`, and the ways in which `statecast replay` reads a recording."""

import json
import shutil
import xml.etree.ElementTree as xml

from commands import PROJECT, CommandTest

KEEP = PROJECT / "examples" / "keep"
FAILING = """
- scenario: A guard <never> stops & stares
  cast: { sentry: { find: guard } }
  steps: [{ expect: in(sentry.Dead), within: 1s }]
- scenario: It has a slip
  steps: [{ expect: in(sentry.Dead) }]
- scenario: It expects nothing
  steps: [{ wait: 1s }]
"""


class Testing(CommandTest):
    def setUp(self):
        super().setUp()
        self.statecast("new", "my game")

    def test_the_keeps_scenarios_reach_every_state_and_transition(self):
        report = json.loads(self.statecast("test", KEEP, "--require-coverage", "--json").stdout)
        self.assertEqual(report["transitions"]["unreached"], [])
        self.assertGreater(report["transitions"]["reached"], 50)

    def test_the_dungeons_scenarios_reach_every_phase_of_its_boss(self):
        output = self.statecast("test", PROJECT / "examples" / "dungeon", "--json").stdout
        unreached = json.loads(output)["states"]["unreached"]
        self.assertEqual([one for one in unreached if one["file"].endswith("warlord.yaml")], [])

    def test_the_village_has_no_warnings_and_its_scenarios_reach_every_state(self):
        village = PROJECT / "examples" / "village"
        self.assertIn("0 warnings", self.statecast("check", village).stdout)
        report = json.loads(self.statecast("test", village, "--json").stdout)
        self.assertEqual(report["states"]["unreached"], [])

    def test_it_lists_what_no_test_reached_and_can_insist(self):
        output = self.statecast("test", "my game").stdout
        self.assertRegex(output, r"my game/guard.yaml:\d+:\d+: never entered: Dead")
        self.assertNotIn("never entered: Chase", output)
        self.statecast("test", "my game", "--require-coverage", status=1)

    def test_failures_go_to_junit_and_can_be_recorded_and_watched(self):
        self.write("my game/tests/more/bad.yaml", FAILING)
        arguments = "test", "my game", "--junit", "out.xml", "--record", "failed"
        output = self.statecast(*arguments, status=1).stdout
        self.assertIn("1 of 4 passed", output)
        suite = xml.parse(self.folder / "out.xml").find("testsuite")
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "errors")], list("412"))
        case = suite.find("testcase[failure]")
        self.assertEqual(case.get("name"), "A guard <never> stops & stares")
        self.assertIn("in(sentry.Dead) = false", case.find("failure").text)
        self.assertIn("statecast replay 'failed/bad-2.screc' --serve --at 30", output)
        self.assertIn("All 30 ticks match", self.statecast("replay", "failed/bad-2.screc").stdout)

    def test_an_invariant_is_checked_though_there_are_no_steps(self):
        self.write("bare.yaml", "scenario: Bare\nalways: count.guard == 99")
        self.assertIn("on tick 1 ", self.statecast("test", "my game", "bare.yaml", status=1).stdout)

    def test_a_filter_or_a_folder_that_finds_nothing_fails(self):
        self.assertIn("1 of 1", self.statecast("test", "my game", "--filter", "chases").stdout)
        self.statecast("test", "my game", "--filter", "nonesuch", status=1)
        self.assertIn("cannot read", self.statecast("test", "my game", "no.yaml", status=1).stdout)
        shutil.rmtree(self.folder / "my game" / "tests")
        self.assertIn("there are no tests", self.statecast("test", "my game", status=1).stderr)

    def record(self, file, *flags):
        session = "--ticks", "400", "--bots", "6"
        self.statecast("simulate", "my game", *session, "--record", file, *flags)

    def test_a_recording_is_a_regression_test_until_a_change_is_accepted(self):
        self.record("my game/tests/a.screc")
        self.assertIn("2 of 2 passed", self.statecast("test", "my game").stdout)
        guard = self.folder / "my game" / "guard.yaml"
        guard.write_text(guard.read_text().replace("walk_speed: 2", "walk_speed: 3"))
        self.assertIn("guard 2 differs", self.statecast("test", "my game", status=1).stdout)

        compare = "replay", "my game/tests/a.screc", "--game", "my game"
        divergence = json.loads(self.statecast(*compare, "--json", status=1).stdout)["divergence"]
        self.assertEqual((divergence["tick"], divergence["entity"]), (0, 2))
        self.assertNotEqual(divergence["recorded"]["value"], divergence["today"]["value"])
        self.statecast(*compare, "--set", "guard.walk_speed=2")
        self.statecast(*compare, "--accept", "b.screc")
        self.assertIn("exists", self.statecast(*compare, "--accept", "b.screc", status=1).stderr)
        self.statecast("replay", "b.screc", "--game", "my game")

    def test_a_recording_that_is_cut_short_says_so_and_a_damaged_one_is_not_accepted(self):
        self.record("a.screc")
        whole = (self.folder / "a.screc").read_bytes()
        (self.folder / "cut.screc").write_bytes(whole[:-200])
        self.assertIn("is cut short", self.statecast("test", "my game", "cut.screc").stdout)
        (self.folder / "bad.screc").write_bytes(whole[:-1] + bytes([whole[-1] ^ 1]))
        self.statecast("replay", "bad.screc", "--game", "my game", "--accept", "b.screc", status=1)
        self.assertFalse((self.folder / "b.screc").exists())

    def test_a_recorded_override_of_what_has_been_renamed_can_be_taken_back(self):
        self.record("a.screc", "--set", "guard.walk_speed=2")
        guard = self.folder / "my game" / "guard.yaml"
        guard.write_text(guard.read_text().replace("walk_speed", "pace"))
        compare = "replay", "a.screc", "--game", "my game"
        self.assertIn("walk_speed", self.statecast(*compare, status=1).stderr)
        self.statecast(*compare, "--set", "guard.walk_speed=")

    def test_a_recordings_facts_and_transitions_can_be_printed(self):
        self.record("a.screc")
        facts = json.loads(self.statecast("replay", "a.screc", "--info", "--json").stdout)
        self.assertEqual((facts["game"], facts["last_tick"], facts["joins"]), ("starter", 400, 6))
        self.assertRegex(self.statecast("replay", "a.screc", "--info").stdout, r"seconds +13.333")

        def transitions(*filters):
            output = self.statecast("replay", "a.screc", "--transitions", *filters).stdout
            return [json.loads(line) for line in output.splitlines()]

        every = transitions()
        wanted = [one for one in every if one["entity"] == 3 and 60 <= one["tick"] <= 300]
        self.assertTrue(0 < len(wanted) < len(every))
        self.assertEqual(transitions("--entity", "3", "--from", "2s", "--to", "300"), wanted)
        of_players = [one for one in every if one["kind"] == "player"]
        self.assertEqual(transitions("--entity", "player"), of_players)
        self.statecast("replay", "a.screc", "--transitions", "--from", "noon", status=2)
        self.statecast("replay", "a.screc", "--from", "2s", status=2)
