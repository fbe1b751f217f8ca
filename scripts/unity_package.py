"""Assembles client/csharp and the native libraries into a package for Unity."""

import argparse
import json
import shutil
import tarfile
import uuid
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "client" / "csharp"

PLUGIN = """\
PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: x86_64
        DefaultValueInitialized: true
        OS: {system}
  - first:
      Standalone: {player}
    second:
      enabled: 1
      settings:
        CPU: x86_64
"""
IMPORTERS = {
    ".dll": PLUGIN.format(system="Windows", player="Win64"),
    ".so": PLUGIN.format(system="Linux", player="Linux64"),
}


def write_meta(asset: Path, name: str) -> None:
    """Unity ignores an asset of a tarball that has no .meta file.

    Scenes refer to scripts by guid, so a guid follows from the asset's name and never changes.
    """
    guid = uuid.uuid5(uuid.NAMESPACE_URL, name).hex
    importer = "folderAsset: yes\n" if asset.is_dir() else IMPORTERS.get(asset.suffix, "")
    meta = asset.with_name(f"{asset.name}.meta")
    meta.write_text(f"fileFormatVersion: 2\nguid: {guid}\n{importer}", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="gets the package, and a tarball of it")
    parser.add_argument("--windows", type=Path, required=True, help="statecast.dll")
    parser.add_argument("--linux", type=Path, required=True, help="libstatecast.so")
    options = parser.parse_args()

    manifest = json.loads((SOURCE / "package.json").read_text("utf-8"))
    package = options.folder / manifest["name"]
    shutil.rmtree(package, ignore_errors=True)
    shutil.copytree(SOURCE, package)
    shutil.copy(ROOT / "LICENSE", package / "LICENSE.md")
    for system, library in (("Windows", options.windows), ("Linux", options.linux)):
        (package / "Plugins" / system).mkdir()
        shutil.copy(library, package / "Plugins" / system)
    for asset in list(package.rglob("*")):
        write_meta(asset, asset.relative_to(options.folder).as_posix())

    tarball = options.folder / f"{manifest['name']}-{manifest['version']}.tgz"
    with tarfile.open(tarball, "w:gz") as archive:
        archive.add(package, "package")
    print(tarball)


if __name__ == "__main__":
    main()
