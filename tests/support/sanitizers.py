"""Compiling and running games under AddressSanitizer and UndefinedBehaviorSanitizer."""

import shutil
import subprocess
import sys
from pathlib import Path


def sanitizer_settings():
    """What to add to the environment of a fresh Python, or None without GCC's runtime on Linux."""
    if sys.platform != "linux" or not shutil.which("gcc"):
        return None
    asked = ["gcc", "-print-file-name=libasan.so"]
    runtime = subprocess.run(asked, capture_output=True, text=True, check=True).stdout.strip()
    if not Path(runtime).is_absolute():
        return None
    return {
        "CC": "gcc -fsanitize=address,undefined,bounds-strict -fno-sanitize-recover=all",
        "LD_PRELOAD": runtime,
        "ASAN_OPTIONS": "detect_leaks=0",
    }
