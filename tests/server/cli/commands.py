"""Runs the statecast program that the environment variable STATECAST names, in a fresh folder."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

PROGRAM = os.environ["STATECAST"]
PROJECT = Path(__file__).resolve().parents[3]


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="statecast é ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name: str, content: str | bytes) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def statecast(
        self, *arguments: str | Path, script: str = "", status: int = 0
    ) -> subprocess.CompletedProcess[str]:
        result = subprocess.run(
            [PROGRAM, *arguments],
            cwd=self.folder,
            input=script,
            capture_output=True,
            encoding="utf-8",
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def check(self, path: str | Path, status: int = 0) -> Any:
        report = json.loads(self.statecast("check", path, "--json", status=status).stdout)
        self.assertEqual(report["ok"], status == 0)
        return report

    def step(self, path: str | Path, lines: list[str], *options: str, status: int = 0) -> list[Any]:
        """The reply to the start, and to each line."""
        script = "".join(f"{line}\n" for line in lines)
        output = self.statecast("step", path, "--json", *options, script=script, status=status)
        replies = [json.loads(line) for line in output.stdout.splitlines()]
        self.assertEqual(len(replies), len(lines) + 1)
        return replies
