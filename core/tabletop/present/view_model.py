"""What a view puts on the table, before anybody decides where: zones and seats."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from tabletop.engine.game import Game
from tabletop.engine.moves import Target
from tabletop.engine.view_types import View, ZoneView
from tabletop.faces import Card
from tabletop.faces.card_content import is_seen, written

_CROWD = 12  # in a zone with more cards than this, copies are stacked


class Item(NamedTuple):
    """A card, a gap, or a stack of cards that look the same. It answers for all its `places`."""

    places: tuple[Target, ...]
    card: Card | None

    @property
    def caption(self) -> str:
        copies = f"×{len(self.places)} " if len(self.places) > 1 else ""
        return (copies + marks_of(self.card)).strip()


class ZoneModel(NamedTuple):
    """One zone. Its `group` shares a size: `centre`, `hand`, `seats`, or `backs` and `tops` for
    piles that a count can stand for. With no group it is only ever a count."""

    place: tuple[str, int | None]
    title: str
    layout: str
    group: str
    cards: tuple[Card, ...]
    items: tuple[Item, ...]
    wanted: bool  # one of its cards can be chosen

    @property
    def note(self) -> str:
        return f"{self.title} {len(self.cards)}"


class SeatModel(NamedTuple):
    """A seat: its name, its variables and its zones."""

    seat: int
    name: str
    notes: tuple[str, ...]
    zone_models: tuple[ZoneModel, ...]


class TableModel(NamedTuple):
    """The whole table. Seats are in turn order, and end with the viewer's own."""

    notes: tuple[str, ...]
    zone_models: tuple[ZoneModel, ...]
    seat_models: tuple[SeatModel, ...]
    viewer: int | None


def label(name: str) -> str:
    return written(name.replace("_", " "))


def marks_of(card: Card | None) -> str:
    """A card's variables in few words."""
    marks = (card or {}).get("marks", {})
    return ", ".join(
        written(value) if isinstance(value, str) else _stated(name, value)
        for name, value in marks.items()
    )


def _stated(name: str, value: object) -> str:
    if isinstance(value, bool):
        return label(name) if value else f"not {label(name)}"
    return f"{label(name)} {written(value)}".strip()


def model_of(
    game: Game, view: View, wanted: Collection[Target] = (), *, tidy: bool = True
) -> TableModel:
    """Sort a view into what belongs to all and what to each.

    `wanted` cards are sure to show. With `tidy`, the viewer's hand is put in order.
    """
    viewer, names = view["seat"], view["names"]
    zone_models = [(zone, _zone_model(game, zone, viewer, wanted, tidy)) for zone in view["zones"]]
    first = 0 if viewer is None else viewer + 1
    seat_models = tuple(
        SeatModel(
            seat,
            written(names[seat]) + " (you)" * (seat == viewer),
            ("out",) * (seat in view["out"]) + _notes(game, view, seat),
            tuple(
                s for zone, s in zone_models if zone["per"] == "player" and zone["owner"] == seat
            ),
        )
        for seat in ((first + step) % len(names) for step in range(len(names)))
    )
    shared = tuple(zone_model for zone, zone_model in zone_models if zone["per"] != "player")
    return TableModel(_notes(game, view, None), shared, seat_models, viewer)


def _notes(game: Game, view: View, seat: int | None) -> tuple[str, ...]:
    """The variables of one seat, or of the game. One that is off or unknown says nothing."""
    notes = []
    for name, held in view["variables"].items():
        if isinstance(held, list) == (seat is None):
            continue
        value = held if seat is None else held[seat]
        if value is not None and value is not False:
            is_player = game.ruleset.symbols.variables[name].type.kind == "player"
            notes.append(_stated(name, view["names"][value] if is_player else value))
    return tuple(notes)


def _zone_model(
    game: Game, zone: ZoneView, viewer: int | None, wanted: Collection[Target], tidy: bool
) -> ZoneModel:
    name, owner, layout = zone["name"], zone["owner"], _layout(game, zone)
    items = [Item(((name, owner, slot),), card) for slot, card in enumerate(zone["cards"])]
    while items and items[-1].card is None:
        items.pop()
    own = zone["per"] == "player" and owner == viewer
    if tidy and own and layout == "hand" and all(is_seen(item.card or {}) for item in items):
        order = _order(game)
        items.sort(key=lambda item: order[(item.card or {})["name"]])
    cards = tuple(item.card for item in items if item.card is not None)
    chosen = [item for item in items if item.places[0] in wanted]
    if layout == "pile" and chosen in ([], items[-1:]):
        items = _sticking_out(items) + items[-1:]
    elif layout != "two_rows":
        items = _stacked(items)
    title = label(zone.get("title") or name)
    if zone["per"] == "team" and owner is not None:
        title = f"team {owner + 1}'s {title}"
    group = _group(layout, zone["per"] == "player", own, cards, bool(chosen))
    return ZoneModel((name, owner), title, layout, group, cards, tuple(items), bool(chosen))


def _sticking_out(pile: list[Item]) -> list[Item]:
    """The seen cards under the top of a pile that is otherwise hidden, such as a trump card."""
    seen = [item for item in pile[:-1] if is_seen(item.card or {})]
    return [] if all(is_seen(item.card or {}) for item in pile) else seen


def _layout(game: Game, zone: ZoneView) -> str:
    """A row that all see but its owner is held like a hand, only facing outward."""
    zones = game.ruleset.symbols.zones
    outward = any(each.name == zone["name"] and each.seen_by == "others" for each in zones)
    return "hand" if outward and zone["layout"] == "row" else str(zone["layout"])


def _group(layout: str, seated: bool, own: bool, cards: tuple[Card, ...], wanted: bool) -> str:
    if not cards and (layout in ("pile", "hand") or (seated and layout != "two_rows")):
        return ""
    if layout == "hand" and own:
        return "hand"
    if layout == "hand" and not (wanted or any(is_seen(c) or "marks" in c for c in cards)):
        return ""
    if layout == "pile" and not wanted and not any(map(is_seen, cards)):
        return "" if seated else "backs"
    if layout == "pile" and not wanted and seated:
        return "tops"
    return "seats" if seated else "centre"


@lru_cache(maxsize=8)
def _order(game: Game) -> Mapping[str, tuple[int, int]]:
    """How a hand is sorted: by colour or suit, and then as the cards are listed."""
    look, suits = game.look, dict[object, int]()
    trait = look.color or (look.symbols[0].color if look.symbols else "")
    return {
        design.name: (suits.setdefault(design.traits.get(trait), len(suits)), index)
        for index, design in enumerate(game.cards)
    }


def _stacked(items: list[Item]) -> list[Item]:
    if len(items) <= _CROWD:
        return items
    stacks: dict[object, Item] = {}
    for item in items:
        key = repr(item.card) if item.card and is_seen(item.card) else item.places
        stack = stacks.get(key)
        stacks[key] = stack._replace(places=stack.places + item.places) if stack else item
    return list(stacks.values()) if 3 * len(stacks) <= 2 * len(items) else items
