"""What the packaging tests share: a folder far from the checkout, and projects built in it."""

import contextlib
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path

BUILD = Path(os.environ["STATECAST_BUILD"])
PROJECT = Path(__file__).resolve().parents[2]


def hide(*packages: str) -> list[str]:
    """CMake's flags for a machine that lacks these packages."""
    return [f"-DCMAKE_DISABLE_FIND_PACKAGE_{package}=ON" for package in packages]


WITHOUT_SERVER_PACKAGES = hide("CLI11", "CURL", "GTest", "pugixml", "spdlog", "yaml-cpp")


class OutsideTest(unittest.TestCase):
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory(prefix="statecast é ")
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        shutil.copytree(Path(__file__).parent / "projects", cls.folder / "projects")

    @classmethod
    def call(cls, *command: str | Path, status: int = 0) -> str:
        """Returns all that the command prints."""
        result = subprocess.run(
            command,
            cwd=cls.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        if result.returncode != status:
            raise AssertionError(f"{command} gave {result.returncode}:\n{result.stdout}")
        return result.stdout

    @property
    def built(self) -> Path:
        """This test's build folder."""
        return self.folder / self.id()

    def configure(self, project: str, *flags: str, status: int = 0) -> str:
        source = self.folder / "projects" / project
        return self.call("cmake", "-GNinja", "-S", source, "-B", self.built, *flags, status=status)

    def build(self, project: str, *flags: str) -> None:
        self.configure(project, *flags)
        # Other tests are running on the other cores.
        self.call("cmake", "--build", self.built, "--parallel", "1")

    def only_pkg_config_modules(self, *modules: str) -> str:
        """CMake's flag for a pkg-config that knows no other modules."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        for module in modules:
            home = self.call("pkg-config", "--variable=pcfiledir", module).strip()
            shutil.copy(Path(home) / f"{module}.pc", folder)
        program = folder / "pkg-config"
        program.write_text('#!/bin/sh\nPKG_CONFIG_LIBDIR=$(dirname "$0") exec pkg-config "$@"\n')
        program.chmod(0o755)
        return f"-DPKG_CONFIG_EXECUTABLE={program}"

    @contextlib.contextmanager
    def serving(self, program: Path, game: Path) -> Iterator[str]:
        """Yields the URL of the game."""
        command = (str(program), "serve", str(game), "--port", "0", "--no-record")
        with subprocess.Popen(
            command, cwd=self.folder, stdout=subprocess.PIPE, encoding="utf-8"
        ) as server:
            try:
                urls = (re.search(r"http://[\d.]+:\d+", line) for line in server.stdout or ())
                url = next(filter(None, urls), None)
                if url is None:
                    self.fail("the server did not start")
                yield url[0]
            finally:
                server.terminate()

    def check_client_project(self, program: Path, game: Path) -> None:
        self.call(self.built / "hello")
        with self.serving(program, game) as url:
            self.assertEqual(self.call(self.built / "join", url), "joined as a player\n")
