"""Run every benchmark in this folder in turn, or those that are named. Keep the machine quiet."""

import argparse
import os
import platform
import subprocess
import sys
from pathlib import Path


def main():
    here = Path(__file__).resolve()
    scripts = {path.stem: path for path in sorted(here.parent.glob("[!_]*.py")) if path != here}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(scripts))
    names = parser.parse_args().names or list(scripts)
    if unknown := [name for name in names if name not in scripts]:
        parser.error(f"no benchmark is called {unknown[0]}; use one of: {', '.join(scripts)}")
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
    failed = []
    for name in names:
        print(f"\n== {name} ==", flush=True)
        if subprocess.run([sys.executable, scripts[name]]).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"\nthese did not finish: {', '.join(failed)}")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
