"""Checking a call to a plugin's function."""

from __future__ import annotations

from dataclasses import replace

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, Expr, Type
from tabletop.language.lower import lists, names
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols.scopes import Many, One, Value
from tabletop.language.symbols.symbols import Edition
from tabletop.plugins.api import Entry


def call_plugin(b: Builder, entry: Entry, args: list[Value], you: Expr) -> One:
    """Emit the call, after checking each value against what the function says it takes."""
    function = entry.word
    form = f"{function.name}({', '.join(function.takes)})"
    if len(args) != len(function.takes):
        raise mistake(
            "wrong-type", b.span, f"{function.name} cannot take {len(args)} values", f"write {form}"
        )
    discreet = b.symbols.edition >= Edition.DISCREET
    public = discreet and function.public
    given: list[Expr] = []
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
        if arg.type == CARD:
            lists.as_many(b, arg).each(lambda card: _read(b, card, public=public), False)
        given.append(arg.expr if isinstance(arg, One) else lists.store(b, arg).local)  # type: ignore[arg-type]
    result = b.local(Type(function.gives))
    site = b.site("plugin-failed", f'{function.name}, from the plugin "{entry.plugin}", failed')
    types = tuple(arg.type for arg in args)
    call = ir.Callback(function.name, you, tuple(given), types, result, site)
    if discreet and not public:
        b.read_in_play(lambda: _witnesses(b, call))
    b.emit(call)
    return One(result.type, result)


def _read(b: Builder, card: One, *, public: bool) -> None:
    names.read_card(b, replace(card, public=card.public or public))


def _witnesses(b: Builder, call: ir.Callback) -> Expr:
    """Run a function once more, and give the seats that see all that it reads."""
    seen_by = b.local(NUMBER)
    b.emit(replace(call, result=seen_by, gives_witnesses=True))
    return seen_by
