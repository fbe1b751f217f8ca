"""statecast new, schema and import: the commands that write files."""

import json
import re
from typing import Any

import jsonschema  # type: ignore
import yaml  # type: ignore
from commands import PROJECT, CommandTest

# The loader takes these, so the schema must.
GOOD_STATES: list[Any] = [
    None,
    {"enter": "remove"},
    {"enter": {"jump": 2}},
    {"enter": {"teleport": [1, 0, 2]}},
    {"enter": [{"send": {"event": "e", "delay": "1s"}}, {"raise": "e"}]},
    {"enter": {"if": "n > 0", "then": {"set": {"n": 0}}, "else": [{"emit": "e"}]}},
    {"enter": {"choose": [{"weight": 2, "run": {"raise": "e"}}]}},
    {"do": [{"wait": "1s"}, {"set": {"n": 1}}, {"repeat": {"do": {"wait": 1}, "times": 2}}]},
    {"do": {"race": [{"wait": 1}, {"wait_until": "n > 2"}]}},
    {"transitions": {"event": ["e", "f"], "to": "S", "reenter": True}},
]
# And neither may take these.
BAD_STATES: list[Any] = [
    {"entre": "remove"},
    {"enter": "jump"},
    {"enter": {"wait": 1}},
    {"enter": {"send": {"event": "e", "dealy": 1}}},
    {"enter": {"raise": "e", "emit": "e"}},
    {"enter": {"if": "n > 0", "than": []}},
    {"do": {"sequence": [{"wait": {"tiem": 1}}]}},
    {"final": "maybe"},
    {"history": "long"},
    {"states": ["A"]},
    {"transitions": [{"event": "e", "wehn": True}]},
]


class Schema(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        schema = json.loads(self.statecast("schema").stdout)
        jsonschema.Draft7Validator.check_schema(schema)
        self.validator = jsonschema.Draft7Validator(schema)

    def test_every_reference_is_defined(self) -> None:
        schema = self.validator.schema
        referenced = set(re.findall(r'"#/definitions/(.+?)"', json.dumps(schema)))
        self.assertIn("blend_child", referenced)
        self.assertLessEqual(referenced, set(schema["definitions"]))

    def test_it_agrees_with_the_loader(self) -> None:
        for state in GOOD_STATES + BAD_STATES:
            with self.subTest(state):
                document = {"behaviour": "b", "variables": {"n": "int"}, "states": {"S": state}}
                is_good = state in GOOD_STATES
                self.assertEqual(self.validator.is_valid(document), is_good)
                self.check(self.write("b.json", json.dumps(document)), status=0 if is_good else 1)

    def test_it_leaves_the_names_of_a_games_own_actions_to_check(self) -> None:
        document: dict[str, Any] = {"behaviour": "b", "enter": ["rest", {"hop": 2}]}
        self.assertTrue(self.validator.is_valid(document))
        self.check(self.write("b.json", json.dumps(document)), status=1)
        document["actions"] = {"rest": {"emit": "e"}, "hop(height)": {"jump": "height"}}
        self.assertTrue(self.validator.is_valid(document))
        self.check(self.write("b.json", json.dumps(document)))

    def test_the_examples_are_valid_and_stop_being_so_with_an_unknown_key(self) -> None:
        files = list((PROJECT / "examples").glob("*/*.yaml"))
        self.assertGreater(len(files), 8)
        for file in files:
            with self.subTest(file):
                document = yaml.safe_load(file.read_bytes())
                self.validator.validate(document)
                self.assertFalse(self.validator.is_valid({**document, "colour": "red"}))


class New(CommandTest):
    def test_the_game_runs_and_points_editors_to_its_schema(self) -> None:
        self.statecast("new", "games/my game")
        run = self.statecast("simulate", "games/my game", "--ticks", "300", "--bots", "4", "--json")
        self.assertGreater(json.loads(run.stdout)["transitions"], 0)
        for file in (self.folder / "games/my game").glob("*.yaml"):
            comment, _, schema = file.read_text().splitlines()[0].partition("=")
            self.assertEqual(comment, "# yaml-language-server: $schema")
            self.assertEqual((file.parent / schema).read_text(), self.statecast("schema").stdout)

    def test_the_platformer_comes_with_its_art_and_passes_its_scenarios(self) -> None:
        self.statecast("new", "hop", "--template", "platformer")
        report = json.loads(self.statecast("check", "hop", "--json").stdout)
        self.assertEqual(report["warnings"], [])
        self.assertGreater(report["level"]["solid_tiles"], 0)
        image = "art/hero.png"
        original = PROJECT / "examples/platformer" / image
        self.assertEqual((self.folder / "hop" / image).read_bytes(), original.read_bytes())
        self.statecast("test", "hop")

    def test_it_writes_nothing_if_a_file_is_in_the_way(self) -> None:
        self.write("player.yaml", "mine")
        self.assertIn("player.yaml", self.statecast("new", ".", status=1).stderr)
        self.assertEqual([file.read_text() for file in self.folder.iterdir()], ["mine"])


class Import(CommandTest):
    def test_it_never_replaces_a_file(self) -> None:
        chart = self.write("a.scxml", '<scxml><state id="A"/></scxml>')
        refusal = self.statecast("import", chart, "-o", self.write("a.yaml", "mine"), status=1)
        self.assertIn("already exists", refusal.stderr)
        self.assertEqual((self.folder / "a.yaml").read_text(), "mine")

    def test_it_writes_nothing_for_a_chart_that_would_not_run(self) -> None:
        chart = self.write("a.scxml", '<scxml>\n<state><transition target="B"/></state></scxml>')
        refusal = self.statecast("import", chart, "-o", "a.yaml", status=1)
        self.assertIn('a.scxml:2:28: no state named "B"', refusal.stderr)
        self.assertFalse((self.folder / "a.yaml").exists())
