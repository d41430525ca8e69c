"""Finishing a program: numbering its pauses, and working out what each pause must save."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count

from tabletop import ir
from tabletop.ir import NUMBER, Local, Program, Stmt, fuel
from tabletop.ir.folding import ZERO, op
from tabletop.ir.simplify import simplify, simplify_proc


def finish(program: Program, first_free_id: int) -> None:
    """Bring a program into the form that back ends rely on."""
    ids = count(first_free_id)
    simplify(program)
    for proc in program.procs:
        fuel.cheapen(program, proc)
        pauses = [stmt for stmt in ir.walk(proc.body) if _pauses(stmt)]
        if pauses:
            proc.body = _open_loops(proc.body, lambda: next(ids))
        for stmt in pauses:
            assert isinstance(stmt, ir.Ask | ir.Chance | ir.Call)
            stmt.id = len(program.pauses) + 1
            program.pauses[stmt.id], program.holders[stmt.id] = stmt, proc
        _find_live(proc)


def finish_apart(program: Program, proc: ir.Proc) -> None:
    """Do the same for a pure procedure that was lowered after its program was finished."""
    simplify_proc(proc, set())
    fuel.cheapen(program, proc)
    _find_live(proc)


def _find_live(proc: ir.Proc) -> None:
    needed = _live(proc.body, {proc.result} if proc.result else set(), {}, record=True)
    proc.unset = _in_order(needed - set(proc.params))


def _pauses(stmt: Stmt) -> bool:
    return isinstance(stmt, ir.Pause) and not (isinstance(stmt, ir.Call) and stmt.result)


def _open_loops(block: list[Stmt], new_id: Callable[[], int]) -> list[Stmt]:
    """Turn each counted loop with a pause inside into a plain one, whose counter can be saved."""
    result: list[Stmt] = []
    for stmt in block:
        for inner in ir.blocks(stmt):
            inner[:] = _open_loops(inner, new_id)
        if not isinstance(stmt, ir.For | ir.Each) or not any(map(_pauses, ir.walk(stmt.body))):
            result.append(stmt)
            continue
        at = Local(new_id(), NUMBER)
        if isinstance(stmt, ir.For):
            start, stop, item = stmt.start, stmt.stop, at
        else:
            is_list = isinstance(stmt.source, Local) and stmt.source.capacity
            start, stop = ZERO, op("length" if is_list else "size", stmt.source)
            item = op("item" if is_list else "card_at", stmt.source, at)  # type: ignore[assignment]
        head: list[Stmt] = [
            ir.If(op("le", stop, at), [ir.Break(stmt.label)]),
            ir.Set(stmt.local, item),
            ir.Set(at, op("add", at, 1)),
        ]
        result += [ir.Set(at, start), ir.Loop(stmt.label, head + stmt.body)]
    return result


def _in_order(locals: set[Local]) -> tuple[Local, ...]:
    return tuple(sorted(locals, key=lambda local: local.id))


def _live(
    block: list[Stmt], after: set[Local], exits: dict[int, set[Local]], *, record: bool
) -> set[Local]:
    """The locals that are needed before a block, given those needed after it."""
    live = set(after)
    for stmt in reversed(block):
        match stmt:
            case ir.Set():
                live.discard(stmt.local)
            case ir.Break():
                live = set(exits[stmt.label])
            case ir.If():
                then = _live(stmt.then, live, exits, record=record)
                live = then | _live(stmt.otherwise, live, exits, record=record)
            case ir.TrackedOnly():
                live |= _live(stmt.body, live, exits, record=False)
            case ir.Loop():
                exits[stmt.label] = live
                live = _live(stmt.body, set(), exits, record=False)
                if record:
                    _live(stmt.body, live, exits, record=True)
            case ir.For() | ir.Each():
                exits[stmt.label] = live
                live = live | (_live(stmt.body, set(), exits, record=False) - {stmt.local})
            case ir.Ask():
                live -= {stmt.group, stmt.value}
                live = (live | _live(stmt.options, set(), exits, record=False)) - {stmt.seat}
            case ir.Chance() | ir.Call() | ir.Callback() if stmt.result:
                live.discard(stmt.result)
        if record and isinstance(stmt, ir.Call):
            stmt.live = _in_order(live)  # its arguments are not worked out again
        live.update([part for part in ir.parts(ir.operands(stmt)) if type(part) is Local])
        if record and isinstance(stmt, (ir.Ask, ir.Chance)):
            stmt.live = _in_order(live)
    return live
