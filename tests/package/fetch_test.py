"""An outside project that builds the client from a git URL."""

import shutil

from outside import BUILD, PROJECT, WITHOUT_SERVER_PACKAGES, OutsideTest


class Fetched(OutsideTest):
    def commit_working_files(self):
        """Returns the URL of a new repository that has what a client's build may read."""
        repository = self.folder / "repository"
        for part in ("cmake", "shared", "protocol", "client/core", "client/c", "client/cpp"):
            shutil.copytree(PROJECT / part, repository / part)
        for file in ("CMakeLists.txt", ".gitignore"):
            shutil.copy(PROJECT / file, repository)
        settings = ("user.name=Test", "user.email=test@example.invalid", "commit.gpgsign=false")
        git = ["git", "-C", repository, *(word for s in settings for word in ("-c", s))]
        self.call(*git, "init", "--initial-branch=main")
        self.call(*git, "add", ".")
        self.call(*git, "commit", "--message=Statecast")
        return repository.as_uri()

    def test_a_client_joins_without_the_servers_dependencies(self):
        self.build(
            "client",
            f"-Drepository={self.commit_working_files()}",
            "-DSTATECAST_SERVER=OFF",
            *WITHOUT_SERVER_PACKAGES,
            self.only_pkg_config_modules("libsodium"),
            # The quickest way to compile it.
            "-DCMAKE_BUILD_TYPE=None",
            "-DCMAKE_UNITY_BUILD=ON",
            "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0",
        )
        self.check_client_project(BUILD / "bin/statecast", PROJECT / "examples/keep")

        self.call("cmake", "--install", self.built, "--prefix", "prefix")
        self.assertFalse((self.folder / "prefix").exists(), "it added to the project's own install")
