"""Finding a C compiler, and making a shared library with it."""

from __future__ import annotations

import importlib.util
import os
import platform
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tabletop.backends.c.codegen.header import NEXT_FILE
from tabletop.backends.c.codegen.reachability import Unavailable
from tabletop.errors import printable

SECONDS = 120  # for each file
LARGE = 100_000  # characters; from here on, thorough optimising costs more time than it saves
SUFFIX = ".dll" if os.name == "nt" else ".so"
FLAGS = (
    *("-std=gnu11", "-g0", "-w", "-shared"),
    # On Windows, Python would not find GCC's own DLL, and Clang refuses -fPIC.
    *(("-static-libgcc",) if os.name == "nt" else ("-fPIC", "-fvisibility=hidden")),
    *("-ffp-contract=off", "-fno-math-errno"),  # a search must round as Python does
)
LIBRARIES = () if os.name == "nt" else ("-lm",)
NO_COMPILER = 'no C compiler was found (`pip install ".[compiler]"` in your clone adds one)'


def _setting(name: str) -> list[str]:
    try:
        text = os.environ.get(name, "")
        # On Windows a backslash is part of a path, and escapes nothing.
        return shlex.split(text.replace("\\", "\\\\") if sys.platform == "win32" else text)
    except ValueError as error:
        raise Unavailable(f"${name} cannot be read ({error})") from None


def tools() -> str:
    """Whatever beside its source makes one library unlike another."""
    return repr((sys.platform, platform.machine(), FLAGS, _setting("CC"), _setting("CFLAGS")))


def compilers() -> list[list[str]]:
    """The commands to try: $CC or the system's compiler, and then the `ziglang` package."""
    chosen = _setting("CC")
    system = [chosen] if chosen else [[name] for name in ("cc", "gcc", "clang") if _is_real(name)]
    found = [command for command in system if shutil.which(command[0])][:1]
    if importlib.util.find_spec("ziglang"):
        # Zig would first spend many seconds building a runtime that this process already has.
        bare = ["-nostdlib"] if sys.platform == "linux" else []
        unchecked = "-fno-sanitize=undefined"  # which Zig turns on wherever it does not optimise
        found.append([sys.executable, "-P", "-m", "ziglang", "cc", unchecked, *bare])
    return found


def _is_real(name: str) -> bool:
    """Without Apple's tools, the compilers in /usr/bin only open a window that offers them."""
    if sys.platform != "darwin" or shutil.which(name) != f"/usr/bin/{name}":
        return True
    try:
        return subprocess.run(["/usr/bin/xcode-select", "-p"], capture_output=True).returncode == 0
    except OSError:
        return True


def compile_library(source: str, flags: Sequence[str] = ()) -> bytes:
    """Compile with the first compiler that works. `flags` come after our own.

    Of a source in several files only the first is optimised, which takes most of the time.
    """
    reason = NO_COMPILER
    for command in compilers():
        try:
            return _compile(command, source, flags)
        except subprocess.TimeoutExpired:
            raise Unavailable(f"compiling this game took more than {SECONDS} seconds") from None
        except (OSError, subprocess.CalledProcessError) as error:
            lines = str(getattr(error, "output", "") or error).splitlines()
            first = next((line for line in lines if "error" in line), lines[0])
            reason = f"the C compiler failed ({printable(first.strip())[:200]})"
    raise Unavailable(reason)


def _compile(command: list[str], source: str, flags: Sequence[str]) -> bytes:
    with tempfile.TemporaryDirectory(prefix="tabletop-", ignore_cleanup_errors=True) as folder:
        library = Path(folder, f"game{SUFFIX}")
        top, *files = source.split(NEXT_FILE)

        def build(name: str, text: str, effort: str, *rest: str) -> None:
            Path(folder, name).write_text(text, encoding="utf-8")
            options = *FLAGS, effort, *flags, *_setting("CFLAGS")
            _run([*command, *options, str(Path(folder, name)), *rest])

        objects = [str(Path(folder, f"{at}.o")) for at in range(1, len(files))]
        for text, made in zip(files[1:], objects, strict=True):
            build("more.c", top + "\n" + text, "-O0", "-c", "-o", made)
        effort = "-O2" if len(source) < LARGE else "-O1"
        first = "\n".join([top, *files[:1]])
        build("game.c", first, effort, *objects, "-o", str(library), *LIBRARIES)
        return library.read_bytes()


def _run(command: list[str]) -> None:
    """Run a compiler, and leave none of its children behind on a time-out or Ctrl-C."""
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        start_new_session=True,
    ) as process:
        try:
            output, _ = process.communicate(timeout=SECONDS)
        except BaseException:
            if process.poll() is None:
                _kill_with_children(process.pid)
            process.kill()
            raise
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command[0], output)


def _kill_with_children(pid: int) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
        else:
            os.killpg(pid, signal.SIGKILL)
