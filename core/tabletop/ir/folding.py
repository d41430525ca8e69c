"""Building IR expressions, working out at once whatever is constant."""

from __future__ import annotations

from tabletop.ir import NONE, OPERATIONS, Const, Expr, Op, OpName

ZERO, ONE, NIL = Const(0), Const(1), Const(NONE)
PLAYERS = Op("players")


def op(name: OpName, *operands: Expr | int, site: int = NONE) -> Expr:
    """Return the operation. One that would fail is left to fail in play, where it may never run."""
    args = tuple([Const(arg) if isinstance(arg, int) else arg for arg in operands])
    if not args or type(first := args[0]) is not Const:
        return Op(name, args, site)
    known = [arg.value for arg in args if type(arg) is Const]
    if len(known) == len(args) and (evaluate := OPERATIONS[name].evaluate):
        value = None if name in ("floordiv", "mod") and not known[1] else evaluate(*known)
        if value is not None and -(2**63) <= value < 2**63:
            return Const(int(value))
    elif name == "and":
        return args[1] if first.value else ZERO
    elif name == "or":
        return ONE if first.value else args[1]
    elif name == "select":
        return args[1] if first.value else args[2]
    elif name == "some" and first.value != NONE:
        return first
    return Op(name, args, site)


def exists(value: Expr) -> Expr:
    """Test that a card, a player or a word is not none."""
    return op("ne", value, NIL)


def bit(seat: Expr) -> Expr:
    """The mask that holds one seat."""
    return op("shl", ONE, seat)
