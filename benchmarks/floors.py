"""Whether Tabletop works with the oldest version of each dependency that pyproject.toml allows.

Two fresh environments are made with uv, which is installed into a third. Each has every direct
dependency at its floor and the rest at their newest, as a user with one old package would. The base
install runs the commands that need no extra. The `test` extra, which holds all the others, runs the
tests that call a library, or those that are named. Use the oldest Python that Tabletop supports:
old packages have no wheels for a new one.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COMMANDS = (
    "--version",
    "play --help",
    "list",
    "plugins",
    "new game mine",
    "check mine.yaml",
    "new cards set.csv",
    "convert set.csv set.yaml",
    "play draft --plain --seats easy,random --output game.json",
    "replay game.json --plain",
    "score inside-out 12 9",
    "simulate draft --games 100 --jobs 2",
    "arena kuhn-poker --games 10 --jobs 2",
)
TESTS = (
    "tests/backends/c/test_compiling.py",
    "tests/checking",
    "tests/cli",
    "tests/faces",
    "tests/lab",
    "tests/plugins",
    "tests/publish",
    "tests/research",
    "tests/server",
    "tests/sheets",
    "tests/source",
    "tests/starters",
    "tests/testing",
)


def python_in(folder):
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install_uv(folder):
    venv.create(folder, with_pip=True)
    subprocess.run([python_in(folder), "-m", "pip", "install", "-q", "uv"], check=True)
    return [python_in(folder), "-m", "uv"]


def install_floors(uv, folder, project):
    venv.create(folder)
    lowest = ["--resolution", "lowest-direct", "--python", python_in(folder)]
    subprocess.run([*uv, "pip", "install", *lowest, "-e", project], cwd=ROOT, check=True)
    return python_in(folder)


def failing_commands(python, folder):
    """Each is run in the folder, which also stands in for the user's own."""
    moved = ("XDG_CACHE_HOME", "XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA")
    environment = os.environ | dict.fromkeys(moved, str(folder))
    for line in COMMANDS:
        done = subprocess.run(
            [python, "-m", "tabletop_cli", *shlex.split(line)],
            cwd=folder,
            env=environment,
            input=b"",
            capture_output=True,
        )
        print(f"{'FAILED' if done.returncode else 'ok':8}tabletop {line}", flush=True)
        if done.returncode:
            print(done.stderr.decode(errors="replace"))
            yield f"tabletop {line}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", nargs="*", default=TESTS, metavar="TEST")
    tests = parser.parse_args().tests
    with tempfile.TemporaryDirectory(prefix="tabletop-floors-") as name:
        folder = Path(name)
        uv = install_uv(folder / "uv")
        failed = list(failing_commands(install_floors(uv, folder / "base", "."), folder))
        python = install_floors(uv, folder / "extras", ".[test]")
        if subprocess.run(
            [python, "-m", "pytest", "-q", "-n", "auto", *tests], cwd=ROOT
        ).returncode:
            failed.append("the tests")
    if failed:
        sys.exit(f"these fail at the floors: {', '.join(failed)}")


if __name__ == "__main__":
    main()
