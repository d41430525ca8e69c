"""What a view puts on the table, before anybody decides where: zones and seats."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from tabletop.engine.game import Game
from tabletop.engine.moves import Target
from tabletop.engine.view_types import View, ZoneView
from tabletop.engine.wording import WHOLE_ZONE
from tabletop.faces import Card
from tabletop.faces.card_content import is_seen, written
from tabletop.present.marks import NOTE, ever_shorter, label, named
from tabletop.present.squares import Square, shown_squares
from tabletop.present.standing import Place, Standing

_CROWD = 12  # in a zone with more cards than this, copies are stacked
_MANY_ZONES = 10  # a larger family shows only the zones that are in use


class Item(NamedTuple):
    """A card, a gap, or a stack of cards that look the same. It answers for all its `places`."""

    places: tuple[Target, ...]
    card: Card | None
    attached: tuple[Item, ...] = ()
    square: Square | None = None

    def captions(self, die: str) -> Iterator[str]:
        """How many copies it is and their marks, in full and then ever shorter."""
        copies = f"×{len(self.places)} " if len(self.places) > 1 else ""
        return ((copies + marks).strip() for marks in ever_shorter(self.card, die))


class ZoneModel(NamedTuple):
    """One zone. Its `group` shares a size: `centre`, `hand`, `seats`, or `backs` and `tops` for
    piles that a count can stand for. With no group it is only ever a count.

    The `items` of a grid are the squares that are shown."""

    place: tuple[str, int | None]
    title: str
    layout: str
    group: str
    cards: tuple[Card, ...]
    items: tuple[Item, ...]
    wanted: bool  # one of its cards can be chosen
    offered: bool = False  # it can be chosen as a whole
    grid: str = ""  # the shape of its squares
    family: str = ""  # what its family is called
    member: str = ""  # its number or value in that

    @property
    def target(self) -> Target:
        return *self.place, WHOLE_ZONE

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


def model_of(
    game: Game,
    view: View,
    standing: Standing,
    wanted: Collection[Target] = (),
    *,
    tidy: bool = True,
) -> TableModel:
    """Sort a view into what belongs to all and what to each.

    `wanted` cards are sure to show. With `tidy`, hands are put in order.
    """
    viewer, names = view["seat"], view["names"]
    zones = [_with_notes(zone, standing) for zone in named(game, view)["zones"]]
    orders = standing.orders if tidy else {}
    attached = _by_host(zones)
    if (kind := game.ruleset.symbols.attached) is not None:
        zones = [zone for zone in zones if zone["name"] != game.ruleset.symbols.zones[kind].name]
    models = [_zone_model(game, zone, viewer, wanted, orders, attached) for zone in zones]
    zone_models = list(_with_families(zones, models, viewer))
    first = 0 if viewer is None else viewer + 1
    seat_models = tuple(
        SeatModel(
            seat,
            written(names[seat]) + " (you)" * (seat == viewer),
            (*standing.seats[seat].roles, *map(str, standing.seats[seat].facts)),
            tuple(
                s for zone, s in zone_models if zone["per"] == "player" and zone["owner"] == seat
            ),
        )
        for seat in ((first + step) % len(names) for step in range(len(names)))
    )
    shared = tuple(zone_model for zone, zone_model in zone_models if zone["per"] != "player")
    return TableModel(tuple(map(str, standing.facts)), shared, seat_models, viewer)


def _with_notes(zone: ZoneView, standing: Standing) -> ZoneView:
    """What is noted on a card is drawn as its marks are."""
    cards = zone["cards"][:]
    for slot, card in enumerate(cards) if standing.notes else ():
        if card and (note := standing.notes.get((zone["name"], zone["owner"], slot))):
            words = filter(None, [*map(str, note.numbers), note.by, "new" * note.new])
            cards[slot] = card | {"marks": card.get("marks", {}) | {NOTE: ", ".join(words)}}
    return zone | {"cards": cards}


def _by_host(zones: list[ZoneView]) -> dict[Target, list[Item]]:
    """The attachments of each card that has any."""
    found: dict[Target, list[Item]] = {}
    for zone in zones:
        for slot, card in enumerate(zone["cards"]):
            if card and "host" in card:
                place = zone["name"], zone["owner"], slot
                found.setdefault(tuple(card["host"]), []).append(Item((place,), card))
    return found


def _with_families(
    zones: list[ZoneView], models: list[ZoneModel], viewer: int | None
) -> Iterator[tuple[ZoneView, ZoneModel]]:
    """A family is drawn with its empty zones, unless it is large or has only backs to show."""
    families: dict[object, list[ZoneModel]] = {}
    for zone, model in zip(zones, models, strict=True):
        families.setdefault((zone.get("family"), zone["owner"]), []).append(model)
    for zone, model in zip(zones, models, strict=True):
        if "family" not in zone or model.grid:
            yield zone, model
            continue
        family, seated = families[zone["family"], zone["owner"]], zone["per"] == "player"
        if len(family) > _MANY_ZONES and not (model.cards or model.offered):
            continue
        groups = {each.group for each in family}
        bare = model.layout != "hand" and not any(each.cards for each in family)
        if groups <= {"", "backs"} and not bare:
            yield zone, model
            continue
        member = zone["name"].removeprefix(f"{zone['family']}[").removesuffix("]")
        title = re.sub(
            rf"(^|(?<='s )){re.escape(label(member))} | {re.escape(member)}$", "", model.title
        )
        held = model.layout == "hand" and zone["owner"] == viewer
        group = "centre" if not seated else "hand" if held else "seats"
        yield zone, model._replace(group=group, family=title, member=label(member))


def _zone_model(
    game: Game,
    zone: ZoneView,
    viewer: int | None,
    wanted: Collection[Target],
    orders: Mapping[Place, Sequence[int]],
    attached: Mapping[Target, list[Item]],
) -> ZoneModel:
    name, owner, layout = zone["name"], zone["owner"], _layout(game, zone)
    items = [
        Item(((name, owner, slot),), card, tuple(attached.get((name, owner, slot), ())))
        for slot, card in enumerate(zone["cards"])
    ]
    shape = zone["grid"]["shape"] if "grid" in zone else ""
    if shape:
        items = _squares(game, zone, items, wanted)
    while items and items[-1].card is None and not shape:
        items.pop()
    own = zone["per"] == "player" and owner == viewer
    if (name, owner) in orders:
        items = [items[slot] for slot in orders[name, owner]]
    if unordered := set(zone.get("unordered", ())):  # none of these is on top, or anywhere else
        items = [
            i._replace(card={"face_up": False}) if i.places[0][2] in unordered else i for i in items
        ]
    cards = tuple(item.card for item in items if item.card is not None)
    chosen = [item for item in items if item.places[0] in wanted]
    if layout == "pile" and chosen in ([], items[-1:]):
        items = _sticking_out(items) + items[-1:]
    elif "family" in zone and not shape:
        items = _backs_together(items, wanted)
    elif layout != "two_rows" and not shape:
        items = _stacked(items)
    title = label(zone.get("title") or name)
    if zone["per"] == "team" and owner is not None:
        title = f"team {owner + 1}'s {title}"
    seated, offered = zone["per"] == "player", (name, owner, WHOLE_ZONE) in wanted
    group = _group(layout, seated, own, cards, bool(chosen) or offered)
    if shape or (offered and not group):
        group = "seats" if seated else "centre"
    return ZoneModel(
        (name, owner), title, layout, group, cards, tuple(items), bool(chosen), offered, shape
    )


def _squares(
    game: Game, zone: ZoneView, items: list[Item], wanted: Collection[Target]
) -> list[Item]:
    grid = next(each.grid for each in game.ruleset.symbols.zones if each.name == zone["name"])
    slots = {slot for slot, item in enumerate(items) if item.places[0] in wanted}
    shown = shown_squares(zone, slots, grid.grows if grid else None)
    return [items[slot]._replace(square=square) for slot, square in shown.items()]


def _backs_together(items: list[Item], wanted: Collection[Target]) -> list[Item]:
    """Plain backs that lie side by side, and that nobody picks, are one stack."""
    found: list[Item] = []
    for plain, run in groupby(
        items,
        lambda i: i.card == {"face_up": False} and not i.attached and i.places[0] not in wanted,
    ):
        some = list(run)
        found += [some[0]._replace(places=tuple(i.places[0] for i in some))] if plain else some
    return found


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


def _stacked(items: list[Item]) -> list[Item]:
    if len(items) <= _CROWD:
        return items
    stacks: dict[object, Item] = {}
    for item in items:
        alike = item.card and is_seen(item.card) and not item.attached
        key = repr(item.card) if alike else item.places
        stack = stacks.get(key)
        stacks[key] = stack._replace(places=stack.places + item.places) if stack else item
    return list(stacks.values()) if 3 * len(stacks) <= 2 * len(items) else items
