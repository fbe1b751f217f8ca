"""Runs the project's linters, or its formatters."""

import argparse
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build-lint"
WEB = ROOT / "client"
LINE_LENGTH = 100

# The baselines under tests/bench/peers stay exactly as they were measured.
SKIPPED_FOLDER = re.compile(
    r"build(-[^/]*)?|\.git|\.cache|tests/bench/peers|(.*/)?node_modules|client/.*/(dist|generated)"
)
WEB_FILE = re.compile(r"client/.*\.(tsx?|js|css|html)")

PURE_FOLDERS = ("shared/", "server/world/")
IMPURE_HEADERS = {
    "a socket": r"boost/(asio|beast).*|(arpa|net|netinet)/.*|netdb\.h|sys/(socket|un|epoll)\.h",
    "a clock": r"chrono|ctime|(sys/)?time\.h|fmt/chrono\.h",
    "a thread": r"thread|(shared_)?mutex|condition_variable|atomic|future|semaphore|pthread\.h",
    "a file": r"fstream|filesystem|cstdio|(stdio|unistd|fcntl|fmt/os|sys/stat|sys/mman)\.h",
    "a log": r"spdlog/.*|iostream|syslog\.h",
}
INCLUDE = re.compile(r'\s*#\s*include\s*[<"](.+?)[>"]')


def project_files() -> Iterator[str]:
    for folder, subfolders, names in os.walk(ROOT):
        here = Path(folder).relative_to(ROOT)
        subfolders[:] = [s for s in subfolders if not SKIPPED_FOLDER.fullmatch(str(here / s))]
        yield from (str(here / name) for name in names)


def run_on(files: Sequence[str], *command: str) -> bool:
    return not files or subprocess.run([*command, *files], cwd=ROOT).returncode == 0


def run_npm_tool(files: Sequence[str], *command: str) -> bool:
    paths = [ROOT / file for file in files]
    return (
        not files
        or subprocess.run(["npx", "--no", "--", *command, *paths], cwd=WEB).returncode == 0
    )


def check_types(typescript: Sequence[str]) -> bool:
    """Checks the whole workspace, with the code that it generates."""
    command = ("npm", "run", "--silent", "typecheck")
    return not typescript or subprocess.run(command, cwd=WEB).returncode == 0


def check_purity(sources: Sequence[str]) -> bool:
    """The simulation must give the same answer on replay, so it may not reach outside."""
    faults = [
        f"{source}:{number}: <{include[1]}> gives the simulation {what}; use it from a shell"
        for source in sources
        if source.startswith(PURE_FOLDERS)
        for number, line in enumerate((ROOT / source).read_text("utf-8").splitlines(), 1)
        if (include := INCLUDE.match(line))
        for what, headers in IMPURE_HEADERS.items()
        if re.fullmatch(headers, include[1])
    ]
    for fault in faults:
        print(fault)
    return not faults


def output_of(*command: str) -> str:
    result = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
    if result.returncode != 0:
        sys.exit(f"{result.stdout}lint: {' '.join(command)} failed")
    return result.stdout


def prepare_units() -> set[Path]:
    """Configures the build and generates its code, but compiles nothing."""
    output_of("cmake", "--preset", "lint")
    targets = output_of("ninja", "-C", str(BUILD), "-t", "targets", "all")
    generated = re.findall(r"^([^/].*\.(?:h|cpp|inc)): CUSTOM_COMMAND$", targets, re.MULTILINE)
    if generated:
        output_of("ninja", "-C", str(BUILD), *generated)
    commands = json.loads((BUILD / "compile_commands.json").read_text("utf-8"))
    return {Path(command["file"]) for command in commands}


def sources_of(unit: Path) -> list[Path]:
    if unit.parent.name != "Unity":
        return [unit]
    return [Path(source) for source in INCLUDE.findall(unit.read_text("utf-8"))]


def tidy_unit(unit: Path) -> bool:
    result = subprocess.run(
        ["clang-tidy-22", "--quiet", "-p", BUILD, f"--config-file={ROOT / '.clang-tidy'}", unit],
        capture_output=True,
        text=True,
    )
    print(f"clang-tidy: {os.path.relpath(unit, BUILD)}", file=sys.stderr)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def check_tidiness(sources: Sequence[str]) -> bool:
    """Lints whole unity units: most of the time goes on library headers, which they read once."""
    wanted = {ROOT / source for source in sources}
    wanted |= {header.with_suffix(".cpp") for header in wanted}
    if not wanted:
        return True
    units = [unit for unit in prepare_units() if wanted.intersection(sources_of(unit))]
    # The longest first, so that no core is left with it at the end.
    units.sort(key=lambda unit: -sum(source.stat().st_size for source in sources_of(unit)))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return all(list(pool.map(tidy_unit, units)))


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run lint", description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="only paths that contain this regex")
    parser.add_argument("--format", action="store_true", help="format the files instead")
    options = parser.parse_args()

    try:
        files = sorted(file for file in project_files() if re.search(options.pattern, file))
    except re.error as error:
        parser.error(f"the pattern is not a regular expression: {error}")
    cpp = [file for file in files if file.endswith((".h", ".cpp"))]
    c_family = cpp + [file for file in files if file.endswith(".c")]
    python = [file for file in files if file.endswith(".py")]
    typed_python = [file for file in python if not file.endswith("_test.py")]
    shell = [file for file in files if file.endswith(".sh") or Path(file).name == "run"]
    web = [file for file in files if WEB_FILE.fullmatch(file)]
    typescript = [file for file in web if file.endswith((".ts", ".tsx"))]
    if not (c_family or python or shell or web):
        parser.error(f'no source file matches "{options.pattern}"')

    black = ("black", f"--line-length={LINE_LENGTH}", "--quiet")
    if options.format:
        passed = {
            "clang-format": run_on(c_family, "clang-format-19", "-i"),
            "black": run_on(python, *black),
            "prettier": run_npm_tool(web, "prettier", "--log-level=warn", "--write"),
        }
    else:
        # Beside the others, each of which uses one core.
        with ThreadPoolExecutor(1) as background:
            tidiness = background.submit(check_tidiness, cpp)
            passed = {
                "clang-format": run_on(c_family, "clang-format-19", "--dry-run", "--Werror"),
                "purity": check_purity(cpp),
                "shellcheck": run_on(shell, "shellcheck", "--external-sources"),
                "black": run_on(python, *black, "--check", "--diff"),
                "flake8": run_on(python, "flake8", f"--max-line-length={LINE_LENGTH}"),
                "mypy": run_on(typed_python, "mypy", "--strict", "--cache-dir=.cache/mypy"),
                "prettier": run_npm_tool(web, "prettier", "--log-level=warn", "--check"),
                "tsc": check_types(typescript),
                "eslint": run_npm_tool(typescript, "eslint", "--max-warnings=0"),
                "clang-tidy": tidiness.result(),
            }
    failed = [name for name, ok in passed.items() if not ok]
    print(f"Failed: {', '.join(failed)}" if failed else "All clean.", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
