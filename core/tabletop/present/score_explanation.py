"""A score sheet's working, in plain words."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop.engine.view_types import CardView, ScoredCard, SeatScore
from tabletop.errors import printable
from tabletop.present.marks import Who


def traits_of(card: CardView) -> str:
    """A card's current traits and marks, as in `red, value 5, concealed`."""
    shown = {key: value for key, value in card.items() if key not in ("name", "text", "marks")}
    words = (_trait(key, value) for key, value in {**shown, **card.get("marks", {})}.items())
    return ", ".join(filter(None, words))


def _trait(key: str, value: object) -> str:
    name = key.replace("_", " ")
    if value is None or isinstance(value, bool):
        return name if value else ""
    return f"{name} {value}" if isinstance(value, int | Who) else str(value)


def worth_listing(entry: SeatScore) -> list[ScoredCard]:
    """A seat's cards, less those that neither score nor say anything."""
    return [card for card in entry["cards"] if any(card["lines"].values()) or card["card"]["text"]]


def working(sheet: Sequence[SeatScore]) -> str:
    """Every seat's points: card by card, then line by line."""
    rows = []
    for entry in sheet:
        rows.append(f"{entry['name']}: {entry['total']}")
        for scored in worth_listing(entry):
            card = scored["card"]
            parts = ", ".join(f"{line} {points}" for line, points in scored["lines"].items())
            traits = f" ({traits})" if (traits := traits_of(card)) else ""
            rows.append(f"  {scored['points']:>4}  {card['name']}{traits}: {parts}")
            rows += [f"        {line}" for line in card["text"].splitlines()]
        rows += [f"  {line}: {points}" for line, points in entry["lines"].items()]
    return printable("\n".join(rows))
