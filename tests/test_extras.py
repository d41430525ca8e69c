"""What the extras install on each system, and what is said when something is missing."""

import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tabletop import TabletopError
from tabletop.extras import require

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("system", "machine", "python", "has_wheel"),
    [
        ("linux", "x86_64", "3.11", True),
        ("linux", "aarch64", "3.14", True),
        ("darwin", "arm64", "3.12", True),
        ("win32", "AMD64", "3.13", True),
        ("darwin", "x86_64", "3.11", False),
        ("win32", "ARM64", "3.13", False),
        ("linux", "x86_64", "3.15", False),
    ],
)
def test_openspiel_is_asked_for_only_where_it_has_a_wheel(system, machine, python, has_wheel):
    research = map(Requirement, PROJECT["project"]["optional-dependencies"]["research"])
    (marker,) = [each.marker for each in research if each.name == "open-spiel"]
    there = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    assert marker.evaluate(there) == has_wheel


def test_a_missing_openspiel_says_that_the_extra_may_not_bring_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    with pytest.raises(TabletopError, match=r"\[research\].*Intel Mac"):
        require("pyspiel", "research")
