"""A ruleset's `zones`: single ones, families and grids."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from tabletop import ir
from tabletop.did_you_mean import suggest
from tabletop.errors import Span, mistake
from tabletop.ir import CARD, NUMBER, Array, Grid, Type
from tabletop.language.lower.squares import DIRECTION
from tabletop.language.symbols.symbols import Family, Symbols
from tabletop.source.nodes import Node

MAX_SIDE = 26
MAX_FAMILY = 60
MAX_KINDS = 250
MAX_SQUARES = 40_000  # in a game, with the most players that any game can have
ATTACHED = "attached"
_USUAL_LAYOUTS: dict[ir.SeenBy, ir.ZoneLayout] = {"owner": "hand", "team": "hand", "nobody": "pile"}
_USUAL_ORDERS: dict[ir.ZoneLayout, ir.ZoneOrder] = {"hand": "private", "pile": "stacked"}


def declare(symbols: Symbols, name: str, node: Node) -> None:
    """Add a zone, or each zone of a family."""
    seen_by: ir.SeenBy = node.choice("seen_by", "nobody")
    usual: ir.ZoneLayout = "grid" if "grid" in node else _USUAL_LAYOUTS.get(seen_by, "row")
    layout = node.choice("layout", usual)
    zone = ir.Zone(
        name,
        node.choice("per", "game"),
        seen_by,
        layout,
        node.word("gaps") == "true" or "grid" in node,
        node.word("called"),
        node.choice("order", _USUAL_ORDERS.get(layout, "open")),
        attachments=node.word("attachments") == "true",
    )
    zone = replace(zone, grid=_grid(node))
    for one in _members(symbols, zone, node):
        symbols.zone_nodes[len(symbols.zones)] = node
        symbols.zones.append(one)
    if zone.grid:
        symbols.word_lists["direction"] = DIRECTION
        grids = [(one.grid, one.per) for one in symbols.zones if one.grid]
        if (
            sum(len(g.cells) * (1 if per == "game" else ir.MAX_PLAYERS) for g, per in grids)
            > MAX_SQUARES
        ):
            message = f"a game can have at most {MAX_SQUARES:,} squares"
            raise mistake("limit", node["grid"].span, message, "make the grids smaller, or fewer")
        for key in {"layout", "order", "refill_from"} & node.entries.keys():
            if node.word(key) not in ("grid", "open"):
                raise mistake("misplaced", node[key].named_at, f"a grid takes no `{key}`")
    if zone.attachments and (seen_by, zone.order) != ("everyone", "open"):
        message = "cards can be attached only where everyone can follow them"
        hint = "use `seen_by: everyone` and `order: open`"
        raise mistake("misplaced", node["attachments"].named_at, message, hint)


def declare_attached(symbols: Symbols) -> None:
    """Add the zone in which cards lie while they are attached to others."""
    symbols.attached = len(symbols.zones)
    symbols.zones.append(ir.Zone(ATTACHED, "game", "everyone", "row", False, "attachments", "open"))
    symbols.internals["host"] = Array("host", "card", CARD, (ir.NONE,))


def _members(symbols: Symbols, zone: ir.Zone, node: Node) -> list[ir.Zone]:
    keys = [key for key in ("count", "one_for_each") if key in node]
    if not keys:
        if "borders" in node:
            hint = "add `count` or `one_for_each`"
            raise mistake("missing", node["borders"].named_at, "only a family has borders", hint)
        return [zone]
    if len(keys) > 1:
        message = "a family has a `count` or is `one_for_each` value, not both"
        raise mistake("misplaced", node[keys[1]].named_at, message)
    given = node[keys[0]]
    index = NUMBER if keys == ["count"] else word_list(symbols, given)
    count = len(index.words) or _count(symbols, given)
    if not 1 <= count <= MAX_FAMILY or len(symbols.zones) + count > MAX_KINDS:
        message = f"a family has from 1 to {MAX_FAMILY} zones, and a game at most {MAX_KINDS}"
        raise mistake("limit", given.span, message)
    first = len(symbols.zones)
    symbols.families[zone.name] = Family(zone.name, range(first, first + count), index)
    labels = index.words or [str(number) for number in range(1, count + 1)]
    return [
        replace(
            zone,
            name=f"{zone.name}[{label}]",
            called=f"{label} {zone.title}" if index.words else f"{zone.title} {label}",
            family=zone.name,
            borders=borders,
        )
        for label, borders in zip(labels, _borders(node.get("borders"), labels), strict=True)
    ]


def _borders(node: Node | None, labels: Sequence[str]) -> list[int]:
    """For each zone, a bit for each that it borders on. By default they lie in a row."""
    places = {label.casefold(): at for at, label in enumerate(labels)}

    def place(label: str, span: Span) -> int:
        if label.casefold() not in places:
            message = f'no zone of this family is called "{label}"'
            raise mistake("unknown-name", span, message, suggest(label, labels))
        return places[label.casefold()]

    pairs = list(pairwise(range(len(labels))))
    if node:
        listed = ((place(key, its.named_at), its) for key, its in node.entries.items())
        pairs = [(at, place(item.text, item.span)) for at, its in listed for item in its.items]
    masks = [0] * len(labels)
    for one, other in pairs:
        masks[one] |= 1 << other
        masks[other] |= 1 << one
    return masks


def _count(symbols: Symbols, node: Node) -> int:
    numbers = {name: o.value for name, o in symbols.options.items() if type(o.value) is int}
    count = node.value if type(node.value) is int else numbers.get(node.text)
    if not isinstance(count, int):
        message = f'"{node.text}" is neither a number nor an option that is one'
        raise mistake("bad-value", node.span, message, suggest(node.text, numbers))
    return count


def word_list(symbols: Symbols, node: Node) -> Type:
    known = symbols.word_lists | {k: a.type for k, a in symbols.traits.items() if a.type.words}
    if node.text not in known:
        message = f'no trait with a list of values is called "{node.text}"'
        raise mistake("unknown-name", node.span, message, suggest(node.text, known))
    return known[node.text]


def _grid(node: Node) -> Grid | None:
    if "grid" not in node:
        for key in {"shape", "grows"} & node.entries.keys():
            raise mistake("missing", node[key].named_at, f"`{key}` needs a `grid`", "as in 3x3")
        return None
    size, shape = node["grid"], node.choice("shape", "square")
    grows = node.word("grows") == "true"
    if isinstance(size.value, list):
        return _uneven(size, "hex" if shape == "hex" else "square", grows)
    found = re.fullmatch(r"(\d{1,9}) *(?:[x×*]|by) *(\d{1,9})", size.text.strip().lower())
    if found is None:
        hint = "write columns and rows, as in 3x3, or each row's length, as in [2, 3, 2]"
        raise mistake("bad-value", size.span, f'"{size.text}" is not a size', hint)
    limits = width, height = int(found[1]), int(found[2])
    _check_sides(size, width, height)
    if grows:
        width, height = 2 * width - 1, 2 * height - 1
    rows = tuple((y % 2 * (shape == "hex"), width) for y in range(height))
    return Grid("hex" if shape == "hex" else "square", rows, limits if grows else None)


def _check_sides(size: Node, *sides: int) -> None:
    if not all(1 <= side <= MAX_SIDE for side in sides):
        raise mistake("limit", size.span, f"a grid has from 1 to {MAX_SIDE} columns and rows")


def _uneven(size: Node, shape: ir.GridShape, grows: bool) -> Grid:
    """Rows of these lengths, each centred."""
    lengths = [int(item.text) for item in size.items]
    _check_sides(size, len(lengths), *lengths)
    if grows:
        raise mistake("misplaced", size.span, "a grid that grows needs a size such as 5x5")
    for item, above, length in zip(size.items[1:], lengths, lengths[1:], strict=False):
        if (length - above) % 2 != (shape == "hex"):
            hint = f"make it differ by an {'odd' if shape == 'hex' else 'even'} number"
            raise mistake("bad-value", item.span, "this row cannot be centred on the last", hint)
    return Grid(shape, tuple((max(lengths) - length, length) for length in lengths))
