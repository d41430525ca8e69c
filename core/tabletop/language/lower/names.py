"""What names mean, alone (`hand`) and after a dot (`card.value`)."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from tabletop import ir
from tabletop.did_you_mean import Advice, suggest
from tabletop.errors import mistake
from tabletop.ir import CARD, NOTHING, NUMBER, PLAYER, SQUARE, TRUTH, Array, Const, Expr, Type
from tabletop.ir.folding import NIL, ONE, PLAYERS, ZERO, bit, exists, op
from tabletop.language.lower import lists, squares, zones
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.in_force import ability_in_force
from tabletop.language.symbols.scopes import Many, One, Scope, TraitName, Value, Visit
from tabletop.language.symbols.symbols import Edition, Formula, Option

Reader = Callable[[Builder, Expr], Value]


def _players(b: Builder, you: Expr) -> Many:
    return lists.everyone(b)


def _team(b: Builder, seat: Expr) -> Expr:
    return op("mod", seat, lists.team_count(b)) if b.symbols.teams else seat


def _side(b: Builder, you: Expr, compare: ir.OpName, skip: int = 0) -> Many:
    def wanted(seat: Expr) -> Expr:
        return op("and", lists.still_in(b, seat), op(compare, _team(b, seat), _team(b, you)))

    return lists.seats(b, you, wanted, skip)


def _partner(b: Builder, you: Expr) -> One:
    return One(PLAYER, op("mod", op("add", you, lists.team_count(b)), PLAYERS))


def _neighbour(b: Builder, you: Expr, step: int) -> One:
    b.directions.neighbours_outside_turns |= b.directions.outside_turns
    return One(PLAYER, lists.neighbour(b, you, step))


# Names that mean the same for everyone, with their reference entries.
GAME_NAMES: dict[str, tuple[str, Reader]] = {
    "you": ("The player doing this step.", lambda b, you: One(PLAYER, you)),
    "active": ("The player whose turn it is.", lambda b, _: One(PLAYER, b.internal("active"))),
    "first_player": (
        "Where `everyone` starts. It can be `set`.",
        lambda b, _: One(PLAYER, b.internal("first_player")),
    ),
    "everyone": ("The players still in, in turn order from the first player.", _players),
    "players": ("The same as `everyone`.", _players),
    "all_players": (
        "Every player, in or out.",
        lambda b, _: lists.seats(b, b.internal("first_player"), lambda seat: ONE),
    ),
    "player_count": ("How many players began the game.", lambda b, _: One(NUMBER, PLAYERS)),
    "true": ("Yes.", lambda b, _: One(TRUTH, ONE)),
    "false": ("No.", lambda b, _: One(TRUTH, ZERO)),
    "none": ("No card, no player or no value.", lambda b, _: One(NOTHING, NIL, maybe=True)),
}

# Read from a player (`target.next_player`), or from `you` when they stand alone.
PLAYER_NAMES: dict[str, tuple[str, Reader]] = {
    "next_player": (
        "The next player in turn order who is still in.",
        lambda b, you: _neighbour(b, you, 1),
    ),
    "previous_player": (
        "The one before in turn order who is still in.",
        lambda b, you: _neighbour(b, you, -1),
    ),
    "others": ("The other players still in, in turn order.", lists.others),
    "team": ("The players still in on the same team.", lambda b, you: _side(b, you, "eq")),
    "opponents": ("The players still in on other teams.", lambda b, you: _side(b, you, "ne")),
    "partner": ("The next seat of the same team.", _partner),
    "seat": ("The seat's number, from 1.", lambda b, you: One(NUMBER, op("add", you, 1))),
    "out": ("Whether they were eliminated.", lambda b, you: One(TRUTH, b.internal("out", you))),
}

CARD_NAMES: dict[str, tuple[str, Reader]] = {
    "owner": (
        "The player whose zone it is in, or none.",
        lambda b, card: One(PLAYER, op("owner", op("where", card)), maybe=True),
    ),
    "played_by": (
        "The player who last moved it, or none.",
        lambda b, card: One(PLAYER, b.internal("played_by", card), maybe=True),
    ),
    "face_up": ("Whether it lies face up.", lambda b, card: One(TRUTH, op("face_up", card))),
}


def _square_of(b: Builder, card: Expr) -> One:
    found = b.local(SQUARE, NIL)
    if squares.grid_kinds(b):
        with b.when(squares.is_grid(b, op("where", card))):
            b.set(found, squares.under(b, card).value)
    return One(SQUARE, found, maybe=True)


def _host(b: Builder, card: Expr) -> One:
    host = NIL if b.symbols.attached is None else b.internal("host", card)
    kinds = (kind for kind, zone in enumerate(b.symbols.zones) if zone.attachments)
    return One(CARD, host, maybe=True, public=lists.all_face_up(b, kinds), found="zone")


def attachments(b: Builder, host: Expr) -> Many:
    host, kind = b.keep(CARD, host), b.symbols.attached

    def each(visit: Visit, ordered: bool) -> None:
        def sift(card: One) -> None:
            with b.when(op("eq", _host(b, card.expr).expr, host) if kind else ZERO):
                visit(card)

        lists.zone_named(b, kind or 0, ZERO).each(sift, False)

    return Many(lists.zone_named(b, kind or 0, ZERO).sample, each, b.symbols.card_count)


# A trait or a variable of cards can have one of these names, and then takes its place.
SPARE_CARD_NAMES: dict[str, tuple[str, Reader]] = {
    "square": ("The square of a grid that it lies on, or none.", _square_of),
    "host": ("The card that it is attached to, or none.", _host),
    "attachments": ("The cards that are attached to it.", attachments),
}


def _card_on(b: Builder, square: Expr) -> One:
    card = b.local(CARD, squares.unpack(b, square).card)
    return replace(squares.card_sample(b), expr=card, maybe=True)


SQUARE_NAMES: dict[str, tuple[str, Reader]] = {
    "card": ("The card on it, or none.", _card_on),
    "row": (
        "Its row, from 1 at the top.",
        lambda b, square: One(NUMBER, op("add", squares.unpack(b, square).y, 1)),
    ),
    "column": (
        "Its column, from 1 at the left.",
        lambda b, square: One(NUMBER, op("add", op("floordiv", squares.unpack(b, square).x, 2), 1)),
    ),
}


def present(b: Builder, value: One) -> Expr:
    """The value, which in play must not be none."""
    if not value.maybe:
        return value.expr
    site = b.site(
        "none-in-play",
        f"there is no {value.type.name or value.type.kind} here",
        "test for none first",
    )
    return b.keep(value.type, op("some", value.expr, site=site))


def index_in(b: Builder, array: Array, holder: Expr) -> Expr:
    """Where a variable keeps the value for a player or card."""
    return ZERO if array.per == "game" else _team(b, holder) if array.per == "team" else holder


def knowers(array: Array, holder: Expr) -> Expr:
    """The seats that see a variable's or a trait's value, as a bit mask."""
    if array.per == "card" and (array.role == "trait" or array.seen_by == "owner"):
        return op("seen_by", holder)
    return {"everyone": Const(-1), "owner": bit(holder)}.get(array.seen_by, ZERO)


def value_of(b: Builder, array: Array, expr: Expr) -> One:
    """A value that a variable or a trait holds, or once did."""
    lacking = None
    if array.role == "trait" and array.name in b.symbols.lacked:
        message = f'this card has no "{array.name}"'
        lacking = b.site("none-in-play", message, "test for none first")
    return One(array.type, expr, array.type.empty != 0 and array.name != "name", lacking=lacking)


def variable(b: Builder, array: Array, holder: Expr) -> One:
    if array.seen_by != "everyone":
        b.read_hidden(knowers(array, holder))
    value = One(array.type, ir.Load(array, index_in(b, array, holder)), array.type.empty != 0)
    is_shown = array.type == CARD and array.seen_by == "everyone" and array.shown
    return replace(value, found="about") if is_shown else value


def one_of_variables(b: Builder, arrays: list[Array], holder: Expr, at: Expr) -> One:
    """The variable of a family that is at this place, from 0."""
    if isinstance(at, Const):
        return variable(b, arrays[at.value], holder)
    found = b.local(arrays[0].type, Const(arrays[0].type.empty))
    for place, array in enumerate(arrays):
        with b.when(op("eq", at, place)):
            b.set(found, variable(b, array, holder).expr)
    return One(found.type, found, found.type.empty != 0)


def _all_variables(b: Builder, name: str, holder: Expr) -> Many:
    """A family's values, each of which comes from its word or number."""
    told_by, arrays = b.symbols.variable_families[name]
    first = int(told_by == NUMBER)
    words = lists.numbers(b, Const(first), Const(first + len(arrays) - 1), told_by)

    def each(visit: Visit, ordered: bool) -> None:
        def read(word: One) -> None:
            found = one_of_variables(b, arrays, holder, op("sub", word.expr, first))
            visit(replace(found, source=word))

        words.each(read, ordered)

    return replace(lists.derived(b, each, len(arrays)), variables=(name, holder))


def _option(option: Option) -> One:
    if option.values:
        return One(
            Type("word", option.values, option.name), Const(option.values.index(str(option.value)))
        )
    return One(TRUTH if isinstance(option.value, bool) else NUMBER, Const(int(option.value or 0)))


def word_types(b: Builder) -> list[Type]:
    """Every list of words, the cards' names last."""
    symbols = b.symbols
    types = [array.type for array in (*symbols.traits.values(), *symbols.variables.values())]
    types += [_option(option).type for option in symbols.options.values() if option.values]
    types += symbols.word_lists.values()
    found: list[Type] = []  # not a set: to hash a type is to hash every card's name
    for type in types:
        if type.words and type not in found and not symbols.is_cost(type):
            found.append(type)
    return sorted(found, key=lambda type: type.name == "name")


def declared(b: Builder, name: str, you: Expr) -> Value | None:
    """A zone, variable or option, or a name that every game has."""
    symbols = b.symbols
    if (kind := symbols.zone_kind(name)) is not None:
        return lists.zone_named(b, kind, you)
    if name in symbols.families:
        return zones.whole_family(b, symbols.families[name], you)
    if (array := symbols.variables.get(name)) and array.per != "card":
        return variable(b, array, you)
    if (family := symbols.variable_families.get(name)) and family.arrays[0].per != "card":
        return _all_variables(b, name, you)
    if name in symbols.options:
        return _option(symbols.options[name])
    if entry := GAME_NAMES.get(name) or PLAYER_NAMES.get(name):
        return entry[1](b, you)
    return None


def known_names(b: Builder, scope: Scope) -> list[str]:
    symbols = b.symbols
    words = [word for type in word_types(b) for word in type.words]
    own = [
        *scope.names,
        *(zone.family or zone.name for zone in symbols.zones),
        *symbols.word_lists,
        *symbols.variable_families,
        *symbols.variables,
        *symbols.options,
        *symbols.terms,
        *symbols.places,
    ]
    own = [name for name in own if name.isidentifier()]
    return [*own, *GAME_NAMES, *PLAYER_NAMES, *words, *symbols.words.functions]


def read_card(b: Builder, card: One) -> Expr:
    """Note that a card's face is about to be read, and return the card."""
    expr = b.keep(CARD, present(b, card))
    b.traits_read.append(expr)
    if not card.public and not (b.probe and b.probe.subject is expr):
        b.read_hidden(op("seen_by", expr))
    return expr


def read_place(b: Builder, card: One, *, in_zone: bool = False) -> None:
    """Note that where a card lies is about to be read; `in_zone`, also which of its zone's it is.

    A card that was named while hidden stays a secret even face up, as nobody else can tell that
    it is the same one. So the verdict itself never turns on a secret.
    """
    if b.symbols.edition < Edition.DISCREET or isinstance(card.expr, Const):
        return
    if b.probe and b.probe.fresh:
        card = replace(card, found="zone")
    mixed = [
        kind
        for kind, zone in enumerate(b.symbols.zones)
        if in_zone and zone.order == "private" and zone.seen_by != "everyone"
    ]
    if card.found == "zone" and not mixed:
        return

    def seats() -> Expr:
        if card.found == "earlier" and not card.public:
            return ZERO
        known = ONE if card.found == "zone" else op("public", card.expr)
        for kind in mixed:
            known = op("and", known, op("ne", op("kind", op("where", card.expr)), kind))
        if card.maybe:
            known = op("or", op("not", exists(card.expr)), known)
        return op("select", known, Const(-1), ZERO)

    b.read_in_play(seats)


def placed(b: Builder, card: One, *, in_zone: bool = False) -> Expr:
    """The card, which must not be none, for reading where it lies."""
    expr = present(b, card)
    read_place(b, replace(card, expr=expr, maybe=False) if card.maybe else card, in_zone=in_zone)
    return expr


def formula(b: Builder, name: str, card: One, args: list[Expr], scope: Scope) -> One:
    """What a card's ability gives for a formula. Read through itself twice, it counts 0."""
    entry, this = b.symbols.formulas[name], read_card(b, card)
    if b.symbols.edition >= Edition.DISCREET:
        b.traits_read += args  # so that a choice does not sift cards that the chooser cannot see
    once, twice = 1 << 2 * entry.index, 2 << 2 * entry.index
    reading = op("bor", scope.formulas, op("select", op("band", scope.formulas, once), twice, once))
    owner = b.keep(PLAYER, op("owner", op("where", this)))
    you = op("select", op("lt", owner, 0), scope.you, owner)
    result = b.local(NUMBER, ZERO)
    with b.when(op("not", op("band", scope.formulas, twice))):
        ability = ability_in_force(b, this, scope, counts_hidden=not entry.targets_at)
        call = ir.Call(entry.table, ability, (this, you, reading, *args), result)
        if b.symbols.edition >= Edition.DISCREET and entry.secretive != frozenset():
            b.read_in_play(lambda: _probe(b, entry, call))
        b.emit(call)
    return One(NUMBER, result)


def _probe(b: Builder, entry: Formula, call: ir.Call) -> Expr:
    """Run a formula's probe, and give the seats that see all that it reads for this card."""
    entry.probed, hidden = True, b.local(TRUTH)
    b.emit(replace(call, table=entry.probes, result=hidden))
    # A probe stops at the first secret, so it cannot vouch for any seat.
    return op("select", hidden, ZERO, Const(-1))


def secret_zone(b: Builder, zone: Many, known_to: Expr | None) -> Many:
    """A whole zone, when only these seats know which one it is."""
    if known_to is None or zone.zone is None:
        return zone
    return lists.zone_of(b, secret(b, One(NUMBER, zone.zone), known_to).expr, zone.kinds)


def secret(b: Builder, value: One, known_to: Expr | None) -> One:
    """The value, such that using its name counts as reading what only these seats know."""
    if known_to is None:
        return value
    seats, held = b.local(NUMBER, known_to), b.local(value.type, value.expr)
    held.known_to = seats
    return replace(value, expr=held)


def kept_in(b: Builder, value: One, array: Array | None, holder: Expr) -> One:
    """The value, as secret as the variable or trait that holds it or once did."""
    if array is None or b.symbols.edition < Edition.DISCREET:
        return value
    hidden = array.role == "trait" or array.seen_by != "everyone"
    return secret(b, value, knowers(array, holder) if hidden else None)


def _of_card(b: Builder, card: One, name: str, scope: Scope) -> Value:
    symbols = b.symbols
    if array := symbols.traits.get(name):
        this = read_card(b, card)
        if name == "ability":
            found = ability_in_force(b, this, scope, counts_hidden=scope.counts_hidden)
            return One(array.type, found)
        return value_of(b, array, ir.Load(array, this))
    if (array := symbols.variables.get(name)) and array.per == "card":
        return variable(b, array, present(b, card))
    if (family := symbols.variable_families.get(name)) and family.arrays[0].per == "card":
        return _all_variables(b, name, b.keep(CARD, present(b, card)))
    if name in symbols.formulas and not symbols.formulas[name].params:
        return formula(b, name, card, [], scope)
    if entry := CARD_NAMES.get(name) or SPARE_CARD_NAMES.get(name):
        return entry[1](b, placed(b, card, in_zone=name == "played_by"))
    marks = [key for key, array in symbols.variables.items() if array.per == "card"]
    known = [*symbols.traits, *marks, *symbols.formulas, *CARD_NAMES, *SPARE_CARD_NAMES]
    known = [key for key in known if key.isidentifier()]
    raise mistake("unknown-name", b.span, f'a card has no "{name}"', suggest(name, known))


def _of_player(b: Builder, player: One, name: str) -> Value:
    symbols = b.symbols
    known = [zone.family or zone.name for zone in symbols.zones if zone.per != "game"]
    known += [key for key, array in symbols.variables.items() if array.per in ("player", "team")]
    known += (
        key for key, f in symbols.variable_families.items() if f.arrays[0].per in ("player", "team")
    )
    known += PLAYER_NAMES
    value = declared(b, name, b.keep(PLAYER, present(b, player))) if name in known else None
    if value is None:
        raise mistake("unknown-name", b.span, f'a player has no "{name}"', suggest(name, known))
    return value


def attribute(b: Builder, value: Value, name: str, scope: Scope) -> Value:
    """`value.name`. Of a list, it is the list of what each item has."""
    if isinstance(meaning := scope.names.get(name), TraitName):
        name = meaning.name
    if isinstance(value, Many):
        span = b.span

        def each(visit: Visit, ordered: bool) -> None:
            def read(item: One) -> None:
                with b.nested(span):
                    found = attribute(b, zones.opened(b, item), name, scope.apart())
                if isinstance(found, Many):
                    found.each(visit, ordered)
                else:
                    lists.visit_if_had(b, replace(found, source=item), visit)

            value.each(read, ordered)

        several = value.type in (PLAYER, ir.ZONE) or name == "attachments"
        spread = b.symbols.card_count + ir.MAX_PLAYERS if several else 1
        if family := b.symbols.variable_families.get(name):
            spread = len(family.arrays)
        return lists.derived(b, each, value.most * spread)
    if value.type == CARD:
        return _of_card(b, value, name, scope)
    if value.type == PLAYER:
        return _of_player(b, value, name)
    if value.type == SQUARE and name in SQUARE_NAMES:
        return SQUARE_NAMES[name][1](b, present(b, value))
    hint: Advice = "only cards, players and squares have parts"
    if value.type == SQUARE:
        hint = f"it has {', '.join(SQUARE_NAMES)}; for a trait write square.card.{name}"
    raise mistake("unknown-name", b.span, f'{value} has no "{name}"', hint)
