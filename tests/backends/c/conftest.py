import json

import pytest

import tabletop
from tabletop.backends.c.toolchain import compilers

TABLE = {
    "tabletop": 1,
    "name": "Tiny",
    "players": 2,
    "traits": {"value": "number"},
    "cards": [{"name": "Card {value}", "every": {"value": "1-8"}}],
    "zones": {
        "deck": {"seen_by": "nobody", "starts_with": "cards"},
        "hand": {"per": "player", "seen_by": "owner"},
        "row": {"per": "player", "seen_by": "everyone"},
    },
    "variables": {"pot": 0},
    "setup": [{"shuffle": "deck"}, {"draw": 3, "from": "deck", "to": "hand", "by": "everyone"}],
    "play": [{"choose": 1, "from": "hand", "to": "row", "by": "everyone"}],
    "score": "sum(row.value)",
}


@pytest.fixture(autouse=True)
def _a_quick_compiler(monkeypatch):
    """A test that is about optimised code takes CFLAGS away again."""
    if not compilers():
        pytest.skip("there is no C compiler")
    monkeypatch.setenv("CFLAGS", "-O0")
    monkeypatch.delenv("TABLETOP_BACKEND", raising=False)


@pytest.fixture
def tiny_file(tmp_path):
    """Write a small game, with some of its sections replaced."""

    def write(**sections):
        path = tmp_path / "tiny.yaml"
        path.write_text(json.dumps(TABLE | sections, indent=1), "utf-8")
        return path

    return write


@pytest.fixture
def tiny(tiny_file):
    return lambda plugins=(), **sections: tabletop.load(tiny_file(**sections), plugins=plugins)
