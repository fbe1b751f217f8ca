"""`cmake --install`, and outside projects that use find_package."""

import os

from outside import BUILD, PROJECT, WITHOUT_SERVER_PACKAGES, OutsideTest, hide

# Building Statecast needs these. Using it must not.
WITHOUT_HEADER_ONLY_PACKAGES = hide("Boost", "CLI11", "FlatBuffers", "nlohmann_json")


class Installed(OutsideTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        # Naming the component spares the install_manifest.txt of a real installation.
        first = cls.folder / "first"
        cls.call("cmake", "--install", BUILD, "--prefix", first, "--component", "Unspecified")
        cls.prefix = first.rename(cls.folder / "moved")
        cls.examples = cls.prefix / "share/doc/statecast/examples"
        cls.flags = [f"-DCMAKE_PREFIX_PATH={cls.prefix}", *WITHOUT_HEADER_ONLY_PACKAGES]

    def test_a_c_project_needs_no_other_package(self):
        self.build("c", *self.flags, *hide("fmt", "OpenSSL", "PkgConfig"))
        self.call(self.built / "hello")
        self.assertIn("[libstatecast.so.1]", self.call("readelf", "-d", self.built / "hello"))

    def test_a_client_joins_without_the_servers_dependencies(self):
        sodium = self.only_pkg_config_modules("libsodium")
        self.build("client", *self.flags, *WITHOUT_SERVER_PACKAGES, sodium)
        self.check_client_project(self.prefix / "bin/statecast", self.examples / "keep")

    def test_a_project_embeds_extends_and_tests_a_game(self):
        self.build("server", *self.flags, f"-Dexamples={self.examples}")
        story = self.call(self.built / "embedded", self.examples / "keep/guard.yaml")
        self.assertEqual(story, "Patrol\nflees with health 20\nPatrol\n")
        moths = self.examples / "cpp/moths"
        report = self.call(self.built / "extension", "simulate", moths, "--ticks", "30")
        self.assertIn("30 ticks", report)
        self.assertRegex(self.call(self.built / "keep_test"), r"(?s)OK \] Guard\..*PASSED")
        self.assertIn("Keep.", self.call(self.built / "keep_test", "--gtest_list_tests"))

    def test_the_server_component_names_all_that_it_lacks(self):
        sodium = self.only_pkg_config_modules("libsodium")
        said = self.configure("server", *self.flags, *hide("spdlog"), sodium, status=1)
        self.assertRegex(said, r"(?s)not\s+found:\s+spdlog,.*libzstd")

    def test_only_our_own_names_are_on_the_include_path(self):
        self.assertCountEqual(os.listdir(self.prefix / "include"), ["statecast", "statecast.h"])

    def test_the_cmake_package_does_not_lead_back_to_the_checkout(self):
        files = list(self.prefix.glob("**/cmake/Statecast/*.cmake"))
        self.assertTrue(files)
        for file in files:
            for place in (PROJECT, BUILD):
                self.assertNotIn(f"{place}/", file.read_text("utf-8"), file.name)

    def test_the_schemas_compile(self):
        schemas = self.prefix / "share/statecast/schemas"
        names = ("client_message", "frame", "manifest", "recording")
        self.call("flatc", "--cpp", "-o", self.built, *(schemas / f"{n}.fbs" for n in names))
