"""The tutorial's deliberate mistakes give the messages that it shows."""

import re
from pathlib import Path

import pytest

import tabletop

PAGE = (Path(__file__).resolve().parents[2] / "docs" / "tutorial-cards.md").read_text("utf-8")


def test_the_first_draft_of_the_cards_fails_as_shown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows, shown = (re.search(rf"```{kind}.*\n([^`]*)", PAGE)[1] for kind in ("csv", "text"))
    Path("harbor.csv").write_text(rows, "utf-8")
    with pytest.raises(tabletop.LoadError) as raised:
        tabletop.load("draft", ["harbor.csv"])
    assert str(raised.value).startswith(shown.strip())
