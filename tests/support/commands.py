"""Running a command in this process, in a scratch folder."""

import shlex
from dataclasses import dataclass
from pathlib import Path

import pytest

from tabletop.bundled_data import folder
from tabletop_cli.main import main

HEADING = "tabletop: 1\nfor: draft\n"


@dataclass
class Result:
    status: int
    out: str
    err: str


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """`run("check a.yaml", {"a.yaml": text})` writes the files, then runs the command."""
    monkeypatch.chdir(tmp_path)

    def run(line, files=None):
        for name, content in (files or {}).items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        with pytest.raises(SystemExit) as ended:
            main(shlex.split(line) if '"' in line else line.split())
        return Result(ended.value.code, *capsys.readouterr())

    return run


def card_set(*abilities, more=""):
    """A set for the draft: a red 3 with each ability from line 5 on, and 16 plain white 2s."""
    cards = "".join(
        f"  - {{name: Card {number}, color: red, value: 3, ability: {ability}}}\n"
        for number, ability in enumerate(abilities, 1)
    )
    return (
        f"{HEADING}cards:\n  - {{name: Plain, color: white, value: 2, copies: 16}}\n{cards}{more}"
    )


def bundled_files():
    return sorted([*folder("rulesets").rglob("*.yaml"), *folder("cards").glob("*.*")])


GAME = """\
tabletop: 1
name: Tiny
players: 2
traits: {size: number}
cards: [{name: "{size}", every: {size: 1-4}}]
zones:
  deck: {seen_by: nobody, starts_with: cards}
  hand: {per: player, seen_by: owner}
play:
  - {draw: 2, from: deck, to: hand, by: everyone}
  - {choose: 1, from: hand, to: deck, by: everyone}
score: sum(hand.size)
"""
