"""Keeps the tests out of the user's own folders, and the bots' training short."""

import os
import shutil
import tempfile

import platformdirs
import pytest
from hypothesis import settings

from support.user_folders import variables_for

settings.register_profile("repeatable", derandomize=True, database=None, deadline=None)
settings.load_profile("repeatable")


def pytest_configure(config):
    if hasattr(config, "workerinput"):  # a worker inherits these, so compiled games are shared
        return
    home = tempfile.mkdtemp(prefix="tabletop-tests-")
    config.add_cleanup(lambda: shutil.rmtree(home, ignore_errors=True))
    os.environ.update(variables_for(home), TABLETOP_TRAINING="0.004")  # a tenth of a second
    if not platformdirs.user_cache_path("tabletop").is_relative_to(home):
        raise pytest.UsageError("this platformdirs cannot move the user's folders; upgrade it")
