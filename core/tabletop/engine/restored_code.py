"""The rules, as run by a machine that was read from a record and not reached by play."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from tabletop.backends.python.code import Code
from tabletop.backends.python.machine import Function, Machine
from tabletop.engine.record_checks import Damaged

_STUCK = "the rules cannot go on from its resampled state"
_IMPOSSIBLE = (LookupError, ArithmeticError, TypeError, ValueError, RecursionError, MemoryError)


class RestoredCode(Code):
    """Marks a machine, and every copy and resampling of it, as one that C must never be given.

    C leaves out each test that play cannot fail, and no check can show that play leads to a given
    machine. In Python such a test is an exception, which this turns into a `RecordError`.
    """

    def __init__(self, code: Code) -> None:
        vars(self).update(
            vars(code),
            judge=_guarded(code.judge),
            resume=_Guarded(code.resume),
            options=_Guarded(code.options),
        )


class _Guarded(dict[int, Function]):
    def __init__(self, functions: Mapping[int, Function]) -> None:
        self._functions = functions

    def __missing__(self, pause: int) -> Function:
        self[pause] = found = _guarded(self._functions[pause])
        return found


def _guarded(function: Function) -> Function:
    from tabletop.engine.world_checks import memory_is_sound  # no save needs it

    def run(machine: Machine, *given: Any) -> Any:
        try:
            result = function(machine, *given)
        except _IMPOSSIBLE as error:
            raise Damaged(_STUCK) from error
        # The engine counts on a question having an answer, and on its seats being there.
        if result == [] or machine.waiting >> machine.layout.players:
            raise Damaged(_STUCK)
        if machine.events is not None and not memory_is_sound(machine):  # it is about to be shown
            raise Damaged(_STUCK)
        return result

    return run
