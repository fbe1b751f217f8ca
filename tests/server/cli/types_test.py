"""statecast types. The clients' own tests compile what it prints."""

from commands import PROJECT, CommandTest

AWKWARD = PROJECT / "tests/client/awkward_names"
LANGUAGES = ("ts", "csharp", "gdscript")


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

    def test_gdscript_constants_are_prefixed_and_never_clash(self) -> None:
        lines = self.statecast("types", AWKWARD, "--language", "gdscript").stdout.splitlines()
        self.assertIn("class_name _1AwkwardGameGame", lines)
        constants = [line.split(" ", 1)[1] for line in lines if line.startswith("const ")]
        values = dict(constant.split(": StringName = &") for constant in constants)
        self.assertEqual(len(values), len(constants))
        for identifier, literal in {
            "KIND_0": '"0"',
            "STATE_NAME_IDLE": '"Idle"',
            "STATE_NAME_IDLE_2": '"idle"',
            "STATE_NAME_A_U2028B": '"a\\u2028b"',
            "VARIABLE_NAME_MAX_HP_2": '"maxHp"',
            "CONTROL_INT": '"int"',
            "MESSAGE_NEW": '"new"',
            "FIELD_NEW_TO_STRING": '"toString"',
            "EVENT_HURT_BY_FIRE": '"hurt.by.fire"',
            "ROOM_PARAMETER_CLASS": '"class"',
            "CHOICE_CLASS_A_B": r'"a\"b\\"',
        }.items():
            self.assertEqual(values.get(identifier), literal, identifier)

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
