"""Follows docs/tutorial.md: makes its edits, runs its commands, and compares what they print."""

import re
import shlex
import subprocess

from commands import PROGRAM, PROJECT, CommandTest


class Tutorial(CommandTest):
    maxDiff = None

    def test_the_page_is_true(self) -> None:
        page = (PROJECT / "docs/tutorial.md").read_text(encoding="utf-8")
        blocks = re.findall(r"^```(\w*)\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)
        self.assertEqual({language for language, _ in blocks}, {"console", "diff"})
        for language, text in blocks:
            if language == "diff":
                self.edit(text)
                continue
            for session in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                command, *lines = session.splitlines(keepends=True)
                self.follow(shlex.split(command), lines)

    def edit(self, diff: str) -> None:
        header, *lines = diff.splitlines()
        file = self.folder / header.removeprefix("+++ ")
        old, new = ("".join(f"{x[1:]}\n" for x in lines if x[:1] != other) for other in "+-")
        self.assertEqual(file.read_text().count(old), 1, old)
        file.write_text(file.read_text().replace(old, new))

    def follow(self, command: list[str], lines: list[str]) -> None:
        if command[0] == "cd":
            self.folder /= command[1]
        elif command[:2] == ["statecast", "serve"]:
            self.serve(command[1:])
        else:
            typed = "".join(line[2:] for line in lines if line.startswith("> "))
            shown = "".join(line for line in lines if not line.startswith("> "))
            status = 1 if ": error: " in shown else 0
            self.assertEqual(command[0], "statecast")
            self.assertEqual(
                self.statecast(*command[1:], script=typed, status=status).stdout, shown
            )

    def serve(self, arguments: list[str]) -> None:
        command = [PROGRAM, *arguments, "--port", "0"]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE) as server:
            assert server.stdout is not None
            first_line = server.stdout.readline()
            server.terminate()
            self.assertIn(b"http://127.0.0.1:", first_line)
            self.assertEqual(server.wait(), 0)
