"""A card as it is printed.

Private: any release can change it.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tabletop.errors import Span

TraitValue = str | int | bool | None


@dataclass(frozen=True, slots=True)
class Design:
    """One entry of a card set. `art` is a path relative to the file that `span` names."""

    name: str
    traits: Mapping[str, TraitValue]
    text: str = ""
    copies: int = 1
    flavor: str = ""
    art: str = ""
    tags: tuple[str, ...] = ()
    notes: Mapping[str, Any] = field(default_factory=dict)
    span: Span = field(default=Span(""), compare=False)

    @property
    def spot(self) -> Span:
        """The released name of `span`."""
        return self.span
