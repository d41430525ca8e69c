"""Checking a call to a plugin's function."""

from __future__ import annotations

from dataclasses import replace

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, PLAYER, TRUTH, ZONE, Expr, Local
from tabletop.ir.folding import ZERO
from tabletop.language.lower import lists, names
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols.scopes import Many, One, Value
from tabletop.language.symbols.symbols import Edition
from tabletop.plugins.api import Entry


def call_plugin(b: Builder, entry: Entry, args: list[Value], you: Expr) -> Value:
    """Emit the call, after checking each value against what the function says it takes."""
    function = entry.word
    form = f"{function.name}({', '.join(function.takes)})"
    if len(args) != len(function.takes):
        raise mistake(
            "wrong-type", b.span, f"{function.name} cannot take {len(args)} values", f"write {form}"
        )
    discreet = b.symbols.edition >= Edition.DISCREET
    public = discreet and function.public
    # A public rule for picking cards goes by their places, so hidden ones can be offered too.
    faces = not (public and function.gives in ("card", "cards"))
    given: list[Expr] = []
    found: list[ir.Found] = []
    for arg, wanted in zip(args, function.takes, strict=True):
        kind = wanted.removesuffix("s")
        fits = arg.type.kind == kind or (kind == "value" and arg.type.kind in ("word", "number"))
        if not fits or isinstance(arg, Many) != wanted.endswith("s"):
            raise mistake(
                "wrong-type",
                b.span,
                f'{function.name} needs "{wanted}", not {arg}',
                f"write {form}",
            )
        found.append(_read(b, arg, public=public, faces=faces) if arg.type == CARD else "earlier")
        given.append(arg.expr if isinstance(arg, One) else lists.store(b, arg).local)  # type: ignore[arg-type]
    result = _result(b, function.gives, args)
    site = b.site("plugin-failed", f'{function.name}, from the plugin "{entry.plugin}", failed')
    types = tuple(arg.type for arg in args)
    call = ir.Callback(
        function.name, you, tuple(given), types, result, site, tuple(found), result.capacity
    )
    if discreet and not public:
        b.read_in_play(lambda: _witnesses(b, call))
    if result.type == CARD and faces:
        b.traits_read.append(result)  # so that a choice offers none that the chooser cannot see
    b.emit(call)
    if result.capacity:
        return lists.stored(b, result, One(result.type, ZERO))
    return One(result.type, result, maybe=result.type.empty != 0)


def _result(b: Builder, gives: str, args: list[Value]) -> Local:
    """The local for what a function gives."""
    type = {
        "number": NUMBER,
        "truth": TRUTH,
        "card": CARD,
        "player": PLAYER,
        "zone": replace(ZONE, kinds=lists.all_kinds(b)),
    }[gives.removesuffix("s")]
    if not gives.endswith("s"):
        return b.local(type)
    taken = sum(arg.most for arg in args if isinstance(arg, Many))
    most = {CARD: b.symbols.card_count, PLAYER: ir.MAX_PLAYERS}
    return b.new_list(type, most.get(type, max(lists.MOST_NUMBERS, b.symbols.card_count, taken)))


def _read(b: Builder, cards: Value, *, public: bool, faces: bool) -> ir.Found:
    """Note that these cards are read, and say how the hardest of them to follow was come by."""
    ways: set[ir.Found] = {"zone"}

    def read(card: One) -> None:
        ways.add("about" if card.public and card.found == "earlier" else card.found)
        if faces:
            names.read_card(b, replace(card, public=card.public or public))

    lists.as_many(b, cards).each(read, False)
    return "earlier" if "earlier" in ways else "about" if "about" in ways else "zone"


def _witnesses(b: Builder, call: ir.Callback) -> Expr:
    """Run a function once more, and give the seats that see all that it reads."""
    seen_by = b.local(NUMBER)
    b.emit(replace(call, result=seen_by, gives_witnesses=True))
    return seen_by
