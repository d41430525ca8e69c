import pytest


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    """These games are too small to be worth compiling."""
    monkeypatch.setenv("TABLETOP_BACKEND", "python")
    monkeypatch.chdir(tmp_path)
