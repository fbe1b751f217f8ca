"""statecast check, on files as people save them and on files that are meant to do harm."""

import json
import resource
from pathlib import Path

from commands import PROGRAM, PROJECT, CommandTest

DOOR = """\
behaviour: 门
states:
  关闭:
    transitions:
      - { to: 打开, event: 推 }
  打开:
    transitions:
      - { to: 关闭, after: 2s }
"""
DOOR_AS_JSON = {
    "behaviour": "门",
    "states": {
        "关闭": {"transitions": [{"to": "打开", "event": "推"}]},
        "打开": {"transitions": [{"to": "关闭", "after": 2}]},
    },
}
DOOR_AS_SCXML = """\
<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <state id="关闭"><transition event="推" target="打开"/></state>
  <state id="打开">
    <onentry><send event="shut" delay="2s"/></onentry>
    <transition event="shut" target="关闭"/>
  </state>
</scxml>
"""


class Check(CommandTest):
    def errors(self, name: str, content: str | bytes) -> str:
        errors = self.check(self.write(name, content), status=1)["errors"]
        return "\n".join(f"{e['file']}:{e['line']}:{e['column']}: {e['message']}" for e in errors)

    def test_files_as_people_save_them_load_alike(self) -> None:
        files = {
            "spaced.yaml": DOOR.replace("2s", "2 s").encode(),
            "ms.yaml": DOOR.replace("2s", "2000ms").encode(),
            "escaped.json": json.dumps(DOOR_AS_JSON).encode(),
            "tabs.json": json.dumps(DOOR_AS_JSON, ensure_ascii=False, indent="\t").encode(),
        }
        for extension, text in ("yaml", DOOR), ("scxml", DOOR_AS_SCXML):
            for encoding in "utf-8", "utf-8-sig", "utf-16":
                files[f"{encoding}.{extension}"] = text.replace("\n", "\r\n").encode(encoding)
            files[f"utf-16-be.{extension}"] = f"\ufeff{text}".encode("utf-16-be")
        for name, content in files.items():
            with self.subTest(name):
                self.assertEqual(self.check(self.write(name, content))["warnings"], [])
                replies = self.step(name, ["event 推", "wait 59 ticks", "wait 1 tick"])
                self.assertEqual([r["active"] for r in replies], [["关闭"], ["打开"], ["打开"], ["关闭"]])

    def test_a_tab_indent_and_a_decimal_comma_are_named(self) -> None:
        self.assertRegex(self.errors("a.yaml", DOOR.replace("  打开:", "\t打开:")), r":6:1: .*tab")
        self.assertRegex(self.errors("b.yaml", DOOR.replace("2s", "2,5s")), r":8:.*decimal comma")
        block = "behaviour: b\ntuning:\n  speed: 3,5\n"
        self.assertRegex(self.errors("c.yaml", block), r":3:11: .*decimal comma")

    def test_a_no_break_space_in_an_expression_is_named(self) -> None:
        self.assertRegex(self.errors("a.yaml", DOOR.replace("2s", "2\u00a0s")), ":8:.*no-break")

    def test_harmful_files_are_refused_in_little_memory(self) -> None:
        bomb = "behaviour: b\na0: &a0 [x, x]\n" + "".join(
            f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}, *a{i}]\n" for i in range(40)
        )
        entities = "".join(f'<!ENTITY e{i + 1} "&e{i};&e{i};">' for i in range(40))
        self.write("other.yaml", "behaviour: o\nstates: { A: { include: cycle.yaml } }")
        cases: dict[str, tuple[str | bytes, str]] = {
            "empty.yaml": ("", "empty"),
            "empty.scxml": ("", "empty"),
            "binary.yaml": (bytes(range(256)) * 8, "binary"),
            "binary.scxml": (bytes(range(256)) * 8, "binary"),
            "brackets.yaml": ("[" * 100_000 + "]" * 100_000, "deep|nest"),
            "brackets.json": ('{"a":' * 100_000 + "1" + "}" * 100_000, "deep|nest"),
            "sum.yaml": (f"behaviour: b\ntuning:\n  x: {'(' * 100_000}1", "at most"),
            "deep.scxml": (f"<scxml>{'<state>' * 100_000}{'</state>' * 100_000}</scxml>", "deep"),
            "wide.scxml": (f"<scxml>{'<state/>' * 200_000}</scxml>", "elements"),
            "bomb.yaml": (bomb, "alias"),
            "bomb.scxml": (f'<!DOCTYPE scxml [{entities}]><scxml initial="&e40;"/>', "initial"),
            "cycle.yaml": (
                "behaviour: c\ninclude: other.yaml",
                "cycle.yaml -> other.yaml -> cycle.yaml",
            ),
        }
        for name, (content, reason) in cases.items():
            with self.subTest(name):
                self.assertRegex(self.errors(name, content).split(": ", 1)[1], reason)
        # A sanitizer takes several times the program's own memory.
        if b"__asan_init" not in Path(PROGRAM).read_bytes():
            self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, 200 * 1024)

    def test_every_error_comes_at_once_with_a_place_and_a_suggestion(self) -> None:
        errors = self.errors(
            "guard.yaml",
            """\
behaviour: guard
variables: { health: float, health: int }
states:
  Patrol:
    transitions:
      - { to: Chace, when: helth < 3 }
      - { to: Chase, wehn: true }
      - { to: Chase, when: health }
  Chase:
""",
        )
        expected = [
            r'guard.yaml:2:29: .*"health"',
            r'guard.yaml:6:15: .*did you mean "Chase"',
            r'guard.yaml:6:28: .*did you mean "health"',
            r'guard.yaml:7:22: .*did you mean "when"',
            r"guard.yaml:8:28: expected .*a float",
        ]
        self.assertRegex(errors, ".*\n".join(expected))

    def test_warnings_do_not_fail_it(self) -> None:
        output = self.statecast("check", self.write("a.yaml", DOOR + "  Spare:\n")).stdout
        self.assertRegex(
            output, r'a.yaml:9:3: warning: "Spare" is unreach.*\n0 errors, 1 warning\n'
        )

    def test_a_missing_file_is_bad_input_and_a_missing_argument_is_wrong_usage(self) -> None:
        self.assertIn("nowhere.yaml", self.check("nowhere.yaml", status=1)["errors"][0]["message"])
        self.statecast("check", status=2)

    def test_the_examples_and_each_of_their_files_are_clean(self) -> None:
        for game in (PROJECT / "examples").glob("*/game.yaml"):
            for path in game.parent, *game.parent.glob("*.yaml"), *game.parent.glob("tables/*"):
                with self.subTest(path):
                    self.assertEqual(self.check(path)["warnings"], [])

    def test_a_file_is_checked_with_the_game_that_it_belongs_to(self) -> None:
        self.write(
            "game.yaml",
            "game: g\ntuning: { low: 3 }\ninputs: { duck: button }\nkinds: { hero: ai/hero.yaml }",
        )
        uses = "states:\n  A: { transitions: { to: B, when: %s } }\n  B: { final: true }\n"
        self.write(
            "ai/hero.yaml",
            "behaviour: h\nvariables: { hp: int }\nstates: { S: { include: parts/part.yaml } }",
        )
        self.check(self.write("ai/parts/part.yaml", "behaviour: p\n" + uses % "hp < low"))
        self.check("ai/hero.yaml")
        self.check(self.write("ai/unlisted.yaml", "behaviour: u\n" + uses % "input.duck.held"))
        typo = self.errors("ai/typo.yaml", "behaviour: t\n" + uses % "input.duk.held")
        self.assertIn('did you mean "input.duck.held"', typo)

    def test_animators_are_listed_once(self) -> None:
        expected = {
            "name": "body",
            "parameters": [
                {"name": "Speed", "type": "float"},
                {"name": "Attack", "type": "trigger"},
            ],
            "layers": [{"name": "Base", "states": 2, "default_state": "Move"}],
        }
        for path in "examples/starter", "examples/starter/body.yaml":
            self.assertEqual(self.check(PROJECT / path)["animators"], [expected])

    def test_done_is_reported_after_a_movement_that_never_succeeds(self) -> None:
        ways_to_end = {
            "follow: { target: home, speed: 1": "once: true",
            "face: { target: home": "once: true",
            "patrol: { within: 5, speed: 1": "once: true",
            "wander: { within: 5, speed: 1": "once: true",
            "flee: { from: home, speed: 1": "distance: 5",
        }

        def warnings(activity: str) -> str:
            text = "behaviour: m\ntransitions: { when: done, run: { emit: over } }\n"
            report = self.check(self.write("m.yaml", text + "do: { " + activity + " } }"))
            return "".join(warning["message"] for warning in report["warnings"])

        self.assertIn("never succeeds", warnings("move: { direction: home, speed: 1"))
        for activity, ending in ways_to_end.items():
            self.assertIn("never succeeds", warnings(activity))
            self.assertEqual(warnings(f"{activity}, {ending}"), "")

    def test_a_game_too_large_for_memory_is_refused_with_the_figure(self) -> None:
        texts = ", ".join(f"line{i}: text" for i in range(1000))
        self.write("big/book.yaml", f"behaviour: book\nvariables: {{ {texts} }}")
        game = {
            "game": "big",
            "kinds": {"book0": "book.yaml", "book1": "book.yaml"},
            "spawn": [{"kind": "book1"}, {"kind": "book0", "count": 3_900_000}],
        }
        self.write("big/game.yaml", json.dumps(game))
        for command in ["check"], ["simulate", "--ticks=1"]:
            result = self.statecast(*command, "big", status=1)
            self.assertRegex(
                result.stdout + result.stderr,
                r'game.yaml:1:\d+: .*entities need 3\d\d.\d GB of memory.*3900000 of "book0"',
            )
