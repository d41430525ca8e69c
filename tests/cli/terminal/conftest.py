import pytest

from support import user_folders
from tabletop_cli.terminal import autosave


@pytest.fixture(autouse=True)
def own_saves(tmp_path, monkeypatch):
    """Each test has its own saves, and compiles nothing."""
    user_folders.move(monkeypatch, tmp_path, "state")
    monkeypatch.setenv("TABLETOP_BACKEND", "python")
    monkeypatch.setattr(autosave, "folder", lambda kind: tmp_path / "state" / "tabletop" / kind)
