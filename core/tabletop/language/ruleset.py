"""What the language makes of a game's files."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tabletop import ir
from tabletop.card_design import Design
from tabletop.errors import Span
from tabletop.faces.look import Look
from tabletop.language.symbols.symbols import Symbols
from tabletop.source.nodes import Node


class Readout(NamedTuple):
    """A value for a table to show, or one by which it `sorts` a kind of zone.

    `proc` takes a seat, a card and a viewer's bit, and gives `NO_NUMBER` if there is nothing that
    this viewer may be shown.
    """

    label: str
    per: ir.Per
    type: ir.Type
    proc: ir.Proc
    sorts: int = ir.NONE


@dataclass(frozen=True, eq=False)
class Ruleset:
    """A game with its cards and options, checked and lowered.

    `root` is the ruleset's own file. `stages` names the phases at which a position can start.
    """

    root: Node
    symbols: Symbols
    program: ir.Program
    designs: tuple[Design, ...]
    look: Look
    players: range
    score_lines: tuple[str, ...]
    stages: Mapping[str, int]
    cards_span: Span
    readouts: tuple[Readout, ...] = ()

    @cached_property
    def card_keys(self) -> list[tuple[str, int]]:
        """Each card's name, and which copy it is: what a record calls it."""
        return [(design.name, copy) for design in self.designs for copy in range(design.copies)]
