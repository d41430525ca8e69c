"""How much work a bot may do for one move, whatever the rules.

Work is the fuel that the rules spend, where that is more than a little, and `DECISION` for each
move. Both back ends count it alike, so a bot that runs out makes the same move on each.
"""

from __future__ import annotations

from typing import NamedTuple
from weakref import WeakKeyDictionary

from tabletop import ir
from tabletop.backends.python.machine import Machine, Procedures
from tabletop.ir.fuel import counted

MOVE, ROUND, PLAYOUT = 100_000_000, 20_000_000, 1_000_000
DECISION = 150
FAILURE = ir.FUEL  # C does not keep the fuel when the rules fail, so that is taken to be costly
DEAL = 20  # for each card of an imagined world; copying one for a playout counts 1

# A game past these does more for each unit of fuel, so its limits are lower in proportion.
USUAL_CARDS, USUAL_OPERATIONS = 256, 500


class WorkLimits(NamedTuple):
    """The work for all of a move's playouts, for those in one imagined world, and for one.

    The last limits only its fuel, since a playout has a horizon too.
    """

    move: int
    round: int
    playout: int


_weights: WeakKeyDictionary[Procedures, int] = WeakKeyDictionary()


def work_limits(code: Procedures, effort: float = 1) -> WorkLimits:
    """The limits in a game, for a bot that is asked for so many times the usual effort."""
    if (weight := _weights.get(code)) is None:
        weight = _weights[code] = _weight(code.layout.program)
    return WorkLimits(int(min(MOVE * effort, 2**62)) // weight, ROUND // weight, PLAYOUT // weight)


def allowance(code: Procedures) -> float:
    """The share of the usual work that a policy gets, in training and in a search."""
    return min(work_limits(code, effort=2).move / MOVE, 1)


def work_of_play(machine: Machine) -> int:
    """The fuel counted for the last move. If that ended the game, all of the scoring counts."""
    return ir.FUEL - machine.fuel if machine.over else counted(machine.fuel)


def _weight(program: ir.Program) -> int:
    """Fuel counts laps, and not how long a lap is, nor the zone that a step has to search."""
    rates: list[int] = []
    for proc in program.procs:
        rates.append(_operations(proc.body, rates) // ir.LAP)
    return max(1, program.card_count // USUAL_CARDS, -(-max(rates) // USUAL_OPERATIONS))


def _operations(block: list[ir.Stmt], rates: list[int]) -> int:
    """The operations in a block, outside its loops. Each of those adds its own per unit of fuel."""
    total = 0
    for stmt in block:
        if isinstance(stmt, ir.TrackedOnly):
            continue
        inner = sum(_operations(part, rates) for part in ir.blocks(stmt))
        if isinstance(stmt, ir.For | ir.Each | ir.Loop):
            rates.append(inner // max(1, sum(map(_fixed_fuel, stmt.body))))
            inner = 0
        total += 1 + len(ir.parts(ir.operands(stmt))) + inner
    return total


def _fixed_fuel(stmt: ir.Stmt) -> int:
    match stmt:
        case ir.Do("spend", (ir.Const(amount), *_)):
            return amount
    return 0
