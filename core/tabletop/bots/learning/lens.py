"""Telling the learner's C what a game is made of: the tables of c/lens.h."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from tabletop import ir
from tabletop.backends import c as native
from tabletop.backends.memory_layout import PRIVATE
from tabletop.backends.python.machine import Failure
from tabletop.backends.rng import MASK
from tabletop.bots.learning import printed as prints
from tabletop.bots.learning.library import Compiled
from tabletop.bots.learning.printed import Printed
from tabletop.bots.payoffs import WIN, Payoffs
from tabletop.engine.knowledge.traces import choices
from tabletop.ir import NONE
from tabletop.language.sections.gauges import Gauge

Row = dict[str, Any]

MOST_DESCRIBED, MOST_LOCALS = 64, 8  # values in memory, and in a frame
_TYPES = ("none", "number", "truth", "word", "player", "card", "zone", "square")
_SHOWN = {"everyone": 0, "owner": 1}
_TELLING_INTERNALS = ("active", "first_player", "out", "phase", "direction", "skips", "played_by")
_OUT_OF_FUEL = ("limit", "endless-loop")
_PURE = {name for name, one in ir.OPERATIONS.items() if one.evaluate}
_PURE |= {"and", "or", "select", "some", "length", "item", "players"}


def key_of(*names: object) -> int:
    return zlib.crc32(repr(names).encode("utf-8", "replace"))


def as_sets(masks: Iterable[int], cards: int) -> list[int]:
    """The words of a `Set` of c/minds.c for each mask."""
    shifts = range(0, cards, 64)
    return [mask >> at & MASK for mask in masks for at in shifts]


class Lens:
    """`c` is the `Lens *`. Until a survey says otherwise, every answer and reading is tried."""

    def __init__(self, compiled: Compiled, payoffs: Payoffs) -> None:
        self.compiled, self._library = compiled, compiled.library
        self._code = code = compiled.unit.code
        self._layout = code.layout
        self._kept: list[Any] = []
        self.c = native.ffi().new("Lens *")
        self._aspect_types: list[tuple[ir.Type, bool]] = []
        self._fill_cards()
        self._fill_variables()
        self._fill_zones(payoffs.rivals)
        self.groups = self._fill_pauses(payoffs)
        self.readings = self._fill_readings()
        c, winner = self.c, code.ruleset.root.word("winner", "highest")
        program = compiled.unit.shape.layout.program
        c.is_limit = self._array("int32_t", [site.code in _OUT_OF_FUEL for site in program.sites])
        c.is_fixed = not any(isinstance(pause, ir.Chance) for pause in program.pauses.values())
        c.rivals = self._array("int32_t", payoffs.rivals)
        c.stakes = self._array("double", _stakes(payoffs))
        c.running, c.length, c.scale = payoffs.running, payoffs.length, payoffs.scale
        c.advice = 0 if any(gauge.about == "advice" for gauge in compiled.gauges) else NONE
        # Where the score decides, a prize for winning would only bend the play away from it.
        by_score = winner in ("highest", "lowest") or "score" in winner
        c.win = 0 if by_score and "score" in code.ruleset.root else WIN

    def _array(self, type: str, items: Sequence[Any]) -> Any:
        self._kept.append(made := native.ffi().new(f"{type}[]", list(items)))
        return made

    def _sort(self, type: ir.Type, *names: object) -> Row:
        """A plain number is matched only with a die's, or every count would be with every cost."""
        kind = _TYPES.index(type.kind) if type.kind in _TYPES else _TYPES.index("word")
        matches = [same == type and (bool(type.words) or die) for same, die in self._aspect_types]
        aspect = max((at for at, match in enumerate(matches) if match), default=NONE)
        return {"key": key_of(*names), "type": kind, "aspect": aspect}

    def _fill_cards(self) -> None:
        c, code, count = self.c, self._code, self._layout.program.card_count
        printed = prints.worth_telling(list(self._printed()))
        none = {"offset": NONE, "gauge": NONE, "own": NONE}
        rows = [
            none | {"sort": self._sort(type, name), "printed": self._array("int64_t", values)}
            for name, type, values in printed
        ]
        types = [(one.type, False) for one in printed]
        for array, offset in self._layout.offsets.items():
            if array.per == "card" and self._is_telling(array) and array.name != "ability":
                place = {"offset": offset, "shown": _shown(array), "own": self._own(array.type)}
                rows.append(none | place | {"sort": self._sort(array.type, array.name)})
                types.append((array.type, bool(array.range)))
        for index, gauge in enumerate(self.compiled.gauges):
            if gauge.about == "card" and not _is_constant(gauge):
                rows.append(none | {"sort": self._sort(gauge.type, gauge.name), "gauge": index})
                types.append((gauge.type, False))
        most = self._library.MOST_ASPECTS
        self._aspect_types = types[:most]
        c.aspects, c.aspect_count = self._array("Aspect", rows[:most]), len(rows[:most])
        c.printed_aspects, c.likenesses = len(printed), prints.likenesses_among(printed)
        designs = Printed("name", ir.NUMBER, tuple(copies[0] for copies in code.copies))
        relations = prints.relations_of(printed, designs)
        c.relations = len(relations)
        c.relation_keys = self._array("uint32_t", [key_of(one.name) for one in relations])
        masks = (one.masks[card] for card in range(count) for one in relations)
        c.related = self._array("uint64_t", as_sets(masks, count))
        c.same_design = c.likenesses if designs.variety < count else NONE
        below = (at for at, one in enumerate(relations) if one.name.startswith("below"))
        c.below = next(below, NONE)
        c.ranks = self._array("int32_t", prints.ranks_by(prints.order_among(printed), count))
        c.first_copy = self._array("int32_t", designs.values)
        c.design_keys = self._array("uint32_t", list(map(key_of, code.card_names)))

    def _printed(self) -> Iterator[Printed]:
        unit, count = self.compiled.unit, self._layout.program.card_count
        for array in self._layout.program.arrays:
            if array.role == "trait" and array.fixed and array.name not in ("name", "ability"):
                yield Printed(array.name, array.type, tuple(self._layout.values(array)))
        run = native.Run(unit)
        for index, gauge in enumerate(self.compiled.gauges):
            if gauge.about == "card" and _is_constant(gauge):
                with suppress(Failure):
                    values = [run.gauge(unit.laid_out, index, card=card) for card in range(count)]
                    yield Printed(gauge.name, gauge.type, tuple(values))

    def _own(self, type: ir.Type) -> int:
        offsets = self._layout.offsets.items()
        own = (at for one, at in offsets if one.per == "player" and type.words and one.type == type)
        return next(own, NONE)

    @staticmethod
    def _is_telling(array: ir.Array) -> bool:
        return array.role != "internal" or array.name in _TELLING_INTERNALS

    def _fill_variables(self) -> None:
        layout, room = self._layout, MOST_DESCRIBED
        described, others = list[Row](), list[Row]()
        for array, offset in layout.offsets.items():
            count, (lowest, width) = layout.count(array.per), choices(layout, array)
            row = {"sort": self._sort(array.type, array.name), "offset": offset, "count": count}
            row |= {"per_card": array.per == "card", "is_trait": array.role == "trait"}
            row |= {"shown": _shown(array), "lowest": lowest, "choices": width}
            if array.per != "card" and self._is_telling(array) and (room := room - count) >= 0:
                described.append(row)
            else:
                others.append(row)
        c = self.c
        c.variables, c.variable_count = (
            self._array("Variable", described + others),
            len(layout.offsets),
        )
        c.described_variables, c.first_memory = (
            len(described),
            self._array("int64_t", layout.memory),
        )

    def _fill_zones(self, rivals: Sequence[int]) -> None:
        """A place is the zones of a kind or family that are the seat's, or allies', or rivals'."""
        layout, places = self._layout, {("unseen",): 0, ("picked",): 1}
        most = self._library.MOST_PLACES

        def place(*name: Any) -> int:
            return (
                places.setdefault(name, len(places))
                if name in places or len(places) < most
                else NONE
            )

        rows = []
        for seat in range(layout.players):
            for id, (zone, owner) in enumerate(zip(layout.zones, layout.owners, strict=True)):
                after = (owner - seat) % layout.count(zone.per)
                name = zone.family or zone.name, after and 1 + (rivals[seat] >> owner & 1)
                is_open = id and zone.seen_by == "everyone" and not zone.grid
                leads = is_open and zone.per == "game" and zone.layout != "pile" and not zone.family
                has_top = is_open and (zone.per == "game" or zone.family)
                row = {"key": key_of(zone.name, after), "place": place(*name) if id else NONE}
                row["top"] = place(*name, "top") if has_top else NONE
                rows.append(row | {"first": place(*name, "first") if leads else NONE})
        c, ffi = self.c, native.ffi()
        c.standpoints, c.places = self._array("Standpoint", rows), len(places)
        c.place_keys = self._array("uint32_t", [key_of(*name) for name in places])
        c.is_private = self._array("int32_t", [mixes == PRIVATE for mixes in layout.mixes_at])
        steps = [self._array("int32_t", z.grid.steps) if z.grid else ffi.NULL for z in layout.zones]
        c.steps = self._array("int32_t *", steps)
        kind = _scoring_kind(layout.program)
        c.scoring_zone = layout.bases[kind] if kind else NONE
        c.scoring_zones = layout.count(layout.program.zones[kind].per)

    def _fill_pauses(self, payoffs: Payoffs) -> Any:
        program = self._layout.program
        pauses, groups, held = [Row()], list[Row](), list[Row]()
        twins = Counter[object]()
        for pause in program.pauses.values():
            ask = pause if isinstance(pause, ir.Ask) else None
            name = ask and (ask.prompt, [(one.key, one.label, one.type.kind) for one in ask.groups])
            twins[repr(name)] += 1
            key = key_of(name, twins[repr(name)])
            sealed = bool(ask and ask.mode == "sealed")
            row = {"key": key, "first_group": len(groups), "first_held": len(held)}
            row |= {"held": len(pause.live), "sealed": sealed}
            pauses.append(row | {"scores": pause.id in payoffs.scoring})
            held += self._held(pause, key)
            # A sealed answer is never tried, as what comes of it would show the others'.
            groups += (
                {
                    "sort": self._sort(one.type, key, one.key),
                    "idle": sealed,
                    "chancy": True,
                    "leads_on": True,
                }
                for one in (ask.groups if ask else ())
            )
        self.c.pauses, self.c.held = self._array("Pause", pauses), self._array("Held", held)
        self.c.groups = made = self._array("Group", groups)
        return made

    def _held(self, pause: ir.Pause, key: int) -> Iterator[Row]:
        ask = pause if isinstance(pause, ir.Ask) else None
        picks = ask.picks if ask else ()
        unfit = {*(local.known_to for local in pause.live), ask.seats if ask and picks else None}
        told = [one for one in pause.live if not one.capacity and one not in unfit][-MOST_LOCALS:]
        picks_cards = bool(ask and any(group.type == ir.CARD for group in ask.groups))
        for at, local in enumerate(pause.live):
            pick = picks.index(local) + 1 if local in picks else 0
            yield {
                "sort": self._sort(local.type if local in told else ir.NOTHING, key, at),
                "is_list": bool(local.capacity),
                "holds_cards": local.type == ir.CARD or (pick == 3 and picks_cards),
                "pick": pick,
            }

    def _fill_readings(self) -> list[Row]:
        layout, rows = self._layout, list[Row]()
        own = [
            (zone.name, layout.bases[kind], layout.count(zone.per))
            for kind, zone in enumerate(layout.program.zones)
            if zone.per != "game" and not zone.family and zone.seen_by not in ("nobody", "others")
        ]
        for index, gauge in enumerate(self.compiled.gauges):
            zones = {"game": [("", 0, 1)], "zone": own}.get(gauge.about, [])
            for name, base, count in zones if not _is_constant(gauge) else ():
                sort = self._sort(gauge.type, gauge.name, name)
                rows.append({"sort": sort, "gauge": index, "zone": base, "zones": count})
        self.read(rows := rows[: self._library.MOST_READINGS])
        return rows

    def read(self, readings: Sequence[Row]) -> None:
        """From now on, take only these of `readings`."""
        self.c.readings, self.c.reading_count = self._array("Reading", readings), len(readings)


def _stakes(payoffs: Payoffs) -> list[float]:
    seats = range(len(payoffs.rivals))
    points = [[int(seat == scorer) for seat in seats] for scorer in seats]
    return [payoffs.worth(seat, scores) for seat in seats for scores in points]


def _scoring_kind(program: ir.Program) -> int:
    """The kind of zone, not a hand, that the scoring reads most; 0 unless it stands out."""
    reads = Counter(
        part.args[0].value
        for part in ir.evaluated(program.judge.body)
        if isinstance(part, ir.Op) and part.name == "zone" and isinstance(part.args[0], ir.Const)
    )
    fit = [
        kind
        for kind, _ in reads.most_common()
        if (zone := program.zones[kind]).per != "game"
        and not (zone.family or zone.gaps or zone.order == "private" or zone.layout == "pile")
    ]
    return fit[0] if fit and len(reads) <= 2 else 0


def _shown(array: ir.Array) -> int:
    return 0 if array.role == "trait" else _SHOWN.get(array.seen_by, len(_SHOWN))


def _is_constant(gauge: Gauge) -> bool:
    """Whether nothing that happens in a game can change it."""
    body, seat = gauge.proc.body, gauge.proc.params[0]
    return not any(
        isinstance(stmt, ir.Call) or _visits_zone(stmt) for stmt in ir.walk(body)
    ) and all(
        part.array.fixed
        if isinstance(part, ir.Load)
        else part.name in _PURE
        if isinstance(part, ir.Op)
        else part is not seat
        for part in ir.evaluated(body)
    )


def _visits_zone(stmt: ir.Stmt) -> bool:
    is_list = (
        isinstance(stmt, ir.Each) and isinstance(stmt.source, ir.Local) and stmt.source.capacity
    )
    return isinstance(stmt, ir.Each) and not is_list
