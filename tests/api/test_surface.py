"""The public surface is what docs/python.md lists, and `surface.txt` pins how it is called.

A line of that file can be added, or gain an optional parameter at its end. None can go.
"""

import dataclasses
import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import pytest

import tabletop
import tabletop_cli

HERE = Path(__file__).parent
PINNED = (HERE / "surface.txt").read_text("utf-8").splitlines()
PAGE = (HERE.parents[1] / "docs" / "python.md").read_text("utf-8")
LISTED = {
    module: re.findall(r"`(\w+)`", names)
    for module, names in re.findall(r"^\| \[?`(tabletop[\w.]*)`\S* \| (.*) \|$", PAGE, re.M)
}
NEEDS = {"tabletop.openspiel": "pyspiel", "tabletop.pettingzoo": "pettingzoo"}


def imported(module):
    pytest.importorskip(NEEDS.get(module, "tabletop"))
    return importlib.import_module(module)


def spelt(thing):
    """Its parameters without their types, or nothing if it is not called."""
    if not (inspect.isfunction(thing) or inspect.isclass(thing)):
        return ""
    parameters = (
        one.replace(annotation=one.empty, default=one.empty if one.default is one.empty else ...)
        for one in inspect.signature(thing).parameters.values()
        if one.name != "self"
    )
    return str(inspect.Signature(list(parameters))).replace("=Ellipsis", "=…")


def has(owner, name):
    """Whether it is a member, also one that only instances have."""
    if hasattr(owner, name):
        return True
    if dataclasses.is_dataclass(owner):
        return name in {field.name for field in dataclasses.fields(owner)}
    return bool(re.search(rf"\bself\.{name}\b[^(\n]* = ", inspect.getsource(owner.__init__)))


@pytest.mark.parametrize("module", LISTED)
def test_a_public_module_has_the_names_that_are_listed_and_pinned(module):
    pinned = {found[1] for line in PINNED if (found := re.match(rf"{module}:(\w+)", line))}
    assert set(imported(module).__all__) == set(LISTED[module]) == pinned


@pytest.mark.parametrize("module", sorted({line.partition(":")[0] for line in PINNED}))
def test_every_pinned_name_is_called_as_it_was(module):
    for line in (line for line in PINNED if line.startswith(f"{module}:")):
        path, parameters = re.fullmatch(r".*?:([\w.]+)(.*)", line).groups()
        *owners, name = path.split(".")
        owner = getattr(imported(module), owners[0]) if owners else imported(module)
        assert has(owner, name), line
        if parameters:
            assert spelt(getattr(owner, name)) == parameters, line


def test_every_other_module_says_that_it_is_private():
    names = [f"tabletop.{found.name}" for found in pkgutil.iter_modules(tabletop.__path__)]
    for name in [tabletop_cli.__name__, *names]:
        assert name in LISTED or "Private" in importlib.import_module(name).__doc__, name
    assert len(LISTED) == 9
