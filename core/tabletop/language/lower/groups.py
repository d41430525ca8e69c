"""Lists of lists: combinations, melds, rows and regions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from tabletop.errors import mistake
from tabletop.ir import NUMBER, Expr, Local, Type
from tabletop.ir.folding import ONE, ZERO, op
from tabletop.language.lower import lists
from tabletop.language.lower.builder import MAX_LIST, Builder
from tabletop.language.symbols.scopes import Many, One, Visit

GROUP = Type("combination")
Take = Callable[[Many], None]


def of(b: Builder, groups: Callable[[Take], None], most: int = MAX_LIST) -> Many:
    """A list of at most so many lists, given by the loop over them."""
    span = b.span

    def each(visit: Visit, ordered: bool) -> None:
        hint = "go through them with `for`, or pick one with first(…) or highest(…)"
        raise mistake("wrong-type", span, "these are several groups, not one list", hint)

    return Many(One(GROUP, ZERO), each, min(most, MAX_LIST), groups=groups)


def visit_all(many: Many, take: Take) -> None:
    assert many.groups
    many.groups(take)


def sample(b: Builder, many: Many) -> Many:
    """A list that is like each of the groups, and as long as the longest."""
    found: list[Many] = []
    with b.capture():
        visit_all(many, found.append)
    if len({group.type for group in found}) != 1 or found[0].type == GROUP:
        raise mistake("wrong-type", b.span, "groups must be plain lists, all of the same kind")
    item = lists.covering([group.sample for group in found])
    return replace(found[0], sample=item, most=max(group.most for group in found))


def joined(b: Builder, parts: Sequence[Many]) -> Many:
    """The groups of several lists, one after another."""

    def groups(take: Take) -> None:
        for part in parts:
            visit_all(part, take)

    return of(b, groups, sum(part.most for part in parts))


def either(b: Builder, test: Expr, yes: Many, no: Many) -> Many:
    def groups(take: Take) -> None:
        for holds, many in ((test, yes), (op("not", test), no)):
            with b.when(holds):
                visit_all(many, take)

    return of(b, groups, max(yes.most, no.most))


class Holder:
    """A list that can keep any one of the groups. It begins empty."""

    def __init__(self, b: Builder, like: Many) -> None:
        self.b, self.items = b, b.new_list(like.type, like.most)
        self.kept = lists.stored(b, self.items, like.sample)

    def keep(self, group: Many) -> None:
        self.b.set(self.items, ZERO)
        group.each(lambda item: self.b.append(self.items, item.expr), True)


def pick(b: Builder, many: Many, index: Expr | None) -> Many:
    """The group at an index from 0, or the last one; empty if there is none."""
    holder, passed = Holder(b, sample(b, many)), b.local(NUMBER, ZERO)
    with b.block() as done:

        def take(group: Many) -> None:
            with b.when(op("eq", passed, index) if index else ONE):
                holder.keep(group)
                b.leave(done, ONE if index else ZERO)
            b.set(passed, op("add", passed, 1))

        visit_all(many, take)
    return holder.kept


class Stored:
    """Groups that are worked out: all their `items` in one list, and where each group `ends`."""

    def __init__(self, b: Builder, like: One, most_groups: int, most_items: int) -> None:
        self.b, self.like = b, like
        self.items: Local = b.new_list(like.type, most_items)
        self.ends: Local = b.new_list(NUMBER, most_groups)

    def close(self) -> None:
        """End a group after the items so far."""
        self.b.append(self.ends, op("length", self.items))

    def many(self, longest: int) -> Many:
        b = self.b

        def groups(take: Take) -> None:
            if self.items.known_to:
                b.read_hidden(self.items.known_to)
            start = b.local(NUMBER, ZERO)
            with b.visiting(self.ends, NUMBER) as end:
                group = b.new_list(self.like.type, longest)
                with b.counting(end, start) as at:
                    b.append(group, op("item", self.items, at))
                b.set(start, end)
                take(lists.stored(b, group, self.like))

        return replace(of(b, groups, self.ends.capacity), steady=True)


def store(b: Builder, many: Many) -> tuple[Many, Local]:
    """Work groups out now. Return them, and the list that holds their items."""
    like = sample(b, many)
    kept = Stored(b, like.sample, many.most, many.most * like.most)

    def take(group: Many) -> None:
        group.each(lambda item: b.append(kept.items, item.expr), True)
        kept.close()

    visit_all(many, take)
    return kept.many(like.most), kept.items
