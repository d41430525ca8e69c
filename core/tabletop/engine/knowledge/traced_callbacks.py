"""Calling a plugin's function, and working out who does not know its result."""

from __future__ import annotations

from tabletop import ir
from tabletop.backends.python.callbacks import call_noting_reads
from tabletop.engine.knowledge.traced_table import TracedTable
from tabletop.engine.knowledge.traced_values import Held, Traced, TracedList, plain, traced_card


def traced_call(
    table: TracedTable, call: ir.Callback, unaware: int, you: Traced, *args: Held
) -> Held:
    """Its code cannot be followed, so all of its result is as secret as anything that it read."""
    result, reads = call_noting_reads(call, table.machine, you.value, *map(plain, args))
    secret = table.everyone & ~reads.witnesses | table.unshown_secrets()
    for held in you, *args:
        secret |= held.unknown
    for array, index in reads.loads:
        secret |= table.load(array, Traced(index)).unknown
    for zone in reads.orders:
        secret |= table.order_unknown(zone)
    table.consulted |= secret
    secret |= unaware

    def item(value: int) -> Traced:
        if call.result.type != ir.CARD or value == ir.NONE:
            return Traced(value, secret)
        table.mixed = None
        return traced_card(value, secret, table.order_unknown(table.machine.where[value]))

    return TracedList(list(map(item, result)), secret) if isinstance(result, list) else item(result)
