"""statecast step."""

from commands import PROJECT, CommandTest

GATE = """\
behaviour: gate
events: { hit: { force: float, from: vector }, say: { words: text } }
variables:
  damage: float
  heard: text
  side: float
  is locked: bool
  knock: trigger
states:
  Shut:
    transitions:
      - { to: Broken, when: damage > 10 }
      - { to: Open, when: knock and not `is locked` }
      - event: hit
        run: { set: { damage: event.force, side: event.from.z } }
      - { event: say, run: { set: { heard: event.words } } }
  Open:
    transitions:
      - { to: Shut, after: 500ms }
  Broken: { final: true }
"""


class Step(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.gate = self.write("gate.yaml", GATE)

    def test_set_takes_one_tick_and_wait_follows_the_tick_rate(self) -> None:
        lines = ["set knock true", "wait 400ms", "wait 0.1 s"]
        replies = self.step(self.gate, lines, "--tick-rate", "10")
        self.assertEqual(
            [(reply["tick"], *reply["active"]) for reply in replies],
            [(0, "Shut"), (1, "Open"), (5, "Open"), (6, "Shut")],
        )

    def test_an_event_carries_its_fields(self) -> None:
        lines = ["event hit force=2.5 from=[1, 2, 3]", 'event say words="let me in"']
        replies = self.step(self.gate, lines + ["get damage", "get heard", "get side"])
        self.assertEqual([reply["value"] for reply in replies[3:]], ["2.5", "let me in", "3"])

    def test_it_goes_on_answering_once_the_machine_has_ended(self) -> None:
        replies = self.step(self.gate, ["set damage 11", "event hit", "wait 1s", "", "# note"])
        self.assertEqual([reply["active"] for reply in replies[1:]], [["Broken"]] * 5)

    def test_why_gives_the_values_that_each_condition_saw(self) -> None:
        why = self.step(self.gate, ["set is locked 1", "set knock", "why"])[-1]["why"]
        self.assertEqual(
            [(entry["line"], entry["verdict"], entry["values"]) for entry in why],
            [
                (12, "condition is false", {"damage": "0"}),
                (13, "condition is false", {"knock": "true", "is locked": "true"}),
                (14, "waits for its event", {}),
                (16, "waits for its event", {}),
            ],
        )

    def machine(self, text: str) -> str:
        return self.write("m.yaml", "behaviour: m\nvariables: { go: bool, hp: int }\n" + text)

    def test_why_tells_how_each_activity_is_getting_on(self) -> None:
        machine = self.machine(
            "do: { check: hp > 0 }\nstates: { A: { do: [{ wait: 1s }, { wait_until: go }] } }"
        )
        activities = self.step(machine, ["wait 2s", "why"])[-1]["activities"]
        self.assertEqual(
            [tuple(entry.values()) for entry in activities],
            [
                ("m", "check", "failed", [], {"hp": "0"}),
                ("A", "sequence", "running", ["wait_until"], {"go": "false"}),
            ],
        )

    def test_why_names_the_transition_that_holds_another_back(self) -> None:
        machine = self.machine(
            "transitions: [{ to: C, when: hp < 30 }, { to: B, when: hp < 60 }]\n"
            "states: { A: {}, B: {}, C: {} }"
        )
        verdict = self.step(machine, ["why"])[-1]["why"][1]["verdict"]
        self.assertIn('"any state -> C, when hp < 30" at m.yaml:3:15 comes first', verdict)

    def test_why_says_that_a_machine_is_held(self) -> None:
        machine = self.machine(
            "states: { A: { transitions: { to: B, when: go } },"
            " B: { transitions: { to: A, when: go } } }"
        )
        replies = self.step(machine, ["why", "set go true", "why"])
        self.assertEqual([reply.get("held") for reply in replies[1::2]], [None, True])
        self.assertIn("the machine is held", replies[-1]["why"][0]["verdict"])

    def test_an_event_that_a_min_time_blocks_is_said_to_be_lost(self) -> None:
        machine = self.machine(
            "states: { A: { min_time: 3s, transitions: { event: stun, after: 1s, to: B } }, B: {} }"
        )
        output = self.statecast("step", machine, script="why\nevent stun\n").stdout
        self.assertIn("min_time: 3s to go; until then its event is dropped", output)
        self.assertIn("is blocked by a min_time", output)

    def test_get_takes_an_expression(self) -> None:
        questions = ["damage * 2 + 1", "in(Shut)", "position", "is locked", "self.damage"]
        replies = self.step(self.gate, ["set damage 3"] + [f"get {text}" for text in questions])
        self.assertEqual(
            [reply["value"] for reply in replies[2:]], ["7", "true", "[0, 0, 0]", "false", "3"]
        )

    def test_sends_and_spawns_are_shown(self) -> None:
        machine = self.machine(
            "transitions: { event: call, run: [{send: { event: help, to: owner }}, { spawn: m }] }"
        )
        output = self.statecast("step", machine, script="event call\n").stdout
        self.assertIn("tick 1: sends help to nobody", output)
        self.assertIn("tick 1: m #2 is spawned", output)

    def test_a_chart_may_have_a_transition_that_does_nothing(self) -> None:
        chart = self.write(
            "c.scxml",
            '<scxml xmlns="http://www.w3.org/2005/07/scxml"><state id="a">'
            '<transition cond="false"/><transition event="t" target="z"/></state>'
            '<state id="z"/></scxml>',
        )
        self.assertEqual(self.step(chart, ["event t"])[-1]["active"], ["z"])

    def test_a_bad_line_is_explained_and_changes_nothing(self) -> None:
        reasons = {
            "set damge 3": 'did you mean "damage"',
            "set damage 3,5": "decimal comma",
            "set damage": "set NAME VALUE",
            "get damge + 1": 'did you mean "damage"',
            "evnet hit": 'did you mean "event"',
            "event hit froce=1": 'did you mean "force"',
            "event hit 3": "FIELD=VALUE",
            "wait soon": "500ms",
            "wait -1s": "from 0 to",
            "wait 1e9": "from 0 to",
            "force Opne": 'did you mean "Open"',
        }
        replies = self.step(self.gate, list(reasons), status=1)
        for reply, reason in zip(replies[1:], reasons.values()):
            self.assertIn(reason, reply["error"])
            self.assertEqual(reply["tick"], 0)

    def test_a_script_saved_on_windows_works(self) -> None:
        replies = self.step(self.gate, ["\ufeffforce Open\r", "wait 500ms\r"])
        self.assertEqual([reply["active"] for reply in replies[1:]], [["Open"], ["Shut"]])

    def test_inputs_can_be_set_and_layers_show_their_clips(self) -> None:
        lines = ["set input.attack.pressed true", "set input.attack.pressed false"]
        reply = self.step(PROJECT / "examples/starter/player.yaml", lines)[-1]
        self.assertEqual(reply["active"], ["Attack"])
        (layer,) = reply["layers"]
        self.assertEqual((layer["name"], layer["state"]), ("Base", "Attack"))
        clips = {clip["clip"]: clip for clip in layer["clips"]}
        # One tick into a fade of three.
        self.assertAlmostEqual(clips["Attack"]["time"], 1 / 30)
        self.assertAlmostEqual(clips["Attack"]["weight"], 1 / 3)
        self.assertAlmostEqual(clips["Idle"]["weight"], 2 / 3)
