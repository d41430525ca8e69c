import pytest

from tabletop.backends.c import toolchain
from tabletop.bots.learning.school import School
from tabletop.lab.studies import by_policy


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    """These games are too small to be worth compiling."""
    monkeypatch.setenv("TABLETOP_BACKEND", "python")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def in_c(monkeypatch, _scratch):
    """With `trained` bots, and a small part of the usual work."""
    monkeypatch.setenv("TABLETOP_BACKEND", "native")
    if not toolchain.compilers():
        pytest.skip("there is no C compiler")
    # Or a policy would start from that of whichever test last had a game of the same name.
    monkeypatch.setattr(School, "forebear", lambda self: None)
    for name in ("USUAL_TABLE", "TRIAL", "STRONGER"):
        effort = getattr(by_policy, name)
        monkeypatch.setattr(by_policy, name, by_policy.Effort(effort.practice, effort.work / 12))
    for name in ("CONTEST", "SCOUTING"):
        monkeypatch.setattr(by_policy, name, getattr(by_policy, name) / 40)
