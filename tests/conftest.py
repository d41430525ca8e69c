"""Keeps the tests out of the user's own folders."""

import os
import shutil
import tempfile

from hypothesis import settings

settings.register_profile("repeatable", derandomize=True, database=None, deadline=None)
settings.load_profile("repeatable")


def pytest_configure(config):
    if hasattr(config, "workerinput"):  # a worker inherits these, so compiled games are shared
        return
    home = tempfile.mkdtemp(prefix="tabletop-tests-")
    config.add_cleanup(lambda: shutil.rmtree(home, ignore_errors=True))
    for kind in ("CACHE", "STATE", "DATA"):
        os.environ[f"XDG_{kind}_HOME"] = os.path.join(home, kind.lower())
