"""statecast types. The clients' own tests compile what it prints."""

from commands import PROJECT, CommandTest

AWKWARD = PROJECT / "tests/client/awkward_names"
LANGUAGES = ("ts", "csharp")


class Types(CommandTest):
    def test_it_prints_only_what_a_client_can_use(self) -> None:
        for language in LANGUAGES:
            printed = self.statecast("types", AWKWARD, "--language", language).stdout
            for name in (
                "max_hp",
                "maxHp",
                "hurt.by.fire",
                "get_type",
                "namespace",
                "ranked",
            ):
                self.assertIn(name, printed)
            for name in ("backstage", "unheard_of", "Memory", "user", "rank"):
                self.assertNotRegex(printed, rf"(?i)\b{name}\b")

    def test_the_same_game_gives_the_same_text(self) -> None:
        for file in AWKWARD.iterdir():
            self.write(f"copy/{file.name}", file.read_bytes())
        for language in LANGUAGES:
            self.assertEqual(
                self.statecast("types", "copy", "--language", language).stdout,
                self.statecast("types", AWKWARD, "--language", language).stdout,
            )

    def test_a_game_with_errors_gives_its_diagnostics_and_no_code(self) -> None:
        self.write("game.yaml", "game: broken\nkinds: { hero: missing.yaml }\n")
        result = self.statecast("types", ".", "--language", "ts", status=1)
        self.assertEqual(result.stdout, "")
        self.assertRegex(result.stderr, r"game\.yaml:2:\d+: .*missing\.yaml")

    def test_it_needs_a_whole_game_and_a_known_language(self) -> None:
        door = self.write("door.yaml", "behaviour: door\nstates: { Shut: }\n")
        result = self.statecast("types", door, "--language", "ts", status=1)
        self.assertIn("one machine", result.stderr)
        self.assertIn("--language", self.statecast("types", AWKWARD, status=2).stderr)
        self.assertIn(
            "csharp",
            self.statecast("types", AWKWARD, "--language", "c#", status=2).stderr,
        )
