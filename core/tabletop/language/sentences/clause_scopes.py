"""How far each "if", "may" and moment of a text reaches, and so which abilities it holds."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import product
from typing import Any, Literal, NamedTuple

from tabletop.language.sentences import deeds
from tabletop.language.sentences.deeds import Deed
from tabletop.language.sentences.meanings import THEY, YOU, Players, Said, Setting
from tabletop.language.sentences.parser import Misfit, TooManyReadings

_MOST_VARIANTS = 16
_NEEDS = {
    "otherwise": '"otherwise" must follow a condition, such as "if you have …"',
    "if done": '"if you do" must follow an action',
}


class Clause(NamedTuple):
    """A deed, with a condition `before` or `after` it, and the `joint` to the clause before.

    A moment's own condition holds `throughout`. A `third` verb, such as "draws", needs a subject.
    """

    deed: Deed
    joint: str = "."
    link: Literal["", "if done", "otherwise"] = ""
    before: Said | None = None
    after: Said | None = None
    instead: bool = False
    players: Players | None = None
    may: bool = False
    modal: bool = False
    third: bool = False
    moment: str = ""
    moment_last: bool = False
    throughout: Said | None = None


class Timed(NamedTuple):
    moment: str
    deed: Deed


def abilities(g: Setting, clauses: Sequence[Clause]) -> list[tuple[Timed, ...]]:
    """Each reading of a text. A sentence of points with no moment is scored at the end."""
    groups: list[list[Clause]] = []
    for sentence in _sentences(clauses):
        if groups and _goes_on(groups[-1], sentence):
            groups[-1] += sentence
        else:
            groups.append(sentence)
    readings = []
    for group in groups:
        moment, test = group[0].moment, group[0].throughout
        found = whole(g, group)
        readings.append([Timed(moment, deeds.when(test, deed) if test else deed) for deed in found])
    if math.prod(map(len, readings)) > _MOST_VARIANTS:
        raise TooManyReadings
    return list(product(*readings))


def _sentences(clauses: Sequence[Clause]) -> list[list[Clause]]:
    found: list[list[Clause]] = []
    for clause in clauses:
        starts_anew = clause.joint == "." or (clause.moment and not clause.moment_last)
        if not found or starts_anew or (clause.moment and found[-1][0].moment):
            found.append([clause._replace(joint=".")])
            continue
        if clause.moment:
            found[-1][0] = found[-1][0]._replace(moment=clause.moment, throughout=clause.throughout)
        found[-1].append(clause)
    return found


def _goes_on(group: list[Clause], sentence: list[Clause]) -> bool:
    first = sentence[0]
    if first.moment or first.link or first.instead:
        return not first.moment
    last = group[-1].deed
    said = f"{first.deed.text} {first.before} {first.after}"
    if last.binds and (last.binds in said or repr(last.binds)[1:-1] in said):
        return True
    stands_alone = all(
        (c.deed.points or c.deed.lasting) and not c.may and (not c.players or c.players.code == YOU)
        for c in sentence
    )
    return not stands_alone and bool(group[0].moment or not (last.points or last.lasting))


def whole(g: Setting, clauses: Sequence[Clause]) -> list[Deed]:
    """Each reading of some clauses as one deed."""
    found = (_all(g, variant) for variant in _variants(list(clauses)))
    return [deed for deed in found if deed]


def _variants(clauses: list[Clause]) -> list[list[Clause]]:
    """In "A and B if C", C can be for both. In "they must A and B", B can be yours."""
    found = [clauses]
    change: dict[int, dict[str, Any]]
    for at, clause in enumerate(clauses[1:], 1):
        earlier = clauses[at - 1]
        if clause.joint != "and" or clause.link or clause.before:
            continue
        if clause.after and not (earlier.after or earlier.before or clause.instead):
            change = {at - 1: {"before": clause.after}, at: {"after": None}}
        elif (
            earlier.modal and earlier.players and earlier.players.code != YOU and not clause.players
        ):
            change = {at: {"third": True}}
        else:
            continue
        found += [[c._replace(**change.get(n, {})) for n, c in enumerate(one)] for one in found]
        if len(found) > _MOST_VARIANTS:
            raise TooManyReadings
    return found


def _all(g: Setting, clauses: list[Clause]) -> Deed | None:
    found: list[Deed] = []
    while clauses:
        head = clauses[0]
        if head.instead:
            test = head.before or head.after
            if head.deed.worth == "adds" or not (test or head.deed.worth):
                return None
            if found and test:
                found[-1], clauses = deeds.when(test, head.deed, found[-1]), clauses[1:]
                continue
            if head.deed.worth != "becomes":
                raise Misfit("instead of what?")
        deed, clauses = _first(g, clauses)
        if deed is None:
            return None
        found.append(deed)
    return deeds.in_turn(found)


def _reach(clauses: list[Clause], of: Literal["if", "link", "players", "may"]) -> int:
    """How many clauses fall under the opening words of the first."""
    linked = False
    for at, clause in enumerate(clauses[1:], 1):
        linked = clause.link == "if done" or (linked and clause.joint != ".")
        if linked or (clause.joint == "or" and not clause.before and not clause.after):
            continue
        if of == "link" or clause.joint == "." or clause.before or clause.link or clause.instead:
            return at
        if of == "players" and (clause.players or not clause.third):
            return at
        if of == "may" and (clause.players or clause.may):
            return at
    return len(clauses)


def _first(g: Setting, clauses: list[Clause]) -> tuple[Deed | None, list[Clause]]:
    """The deed that the first clause begins, and the clauses that are left."""

    def under(
        of: Literal["if", "link", "players", "may"], **without: Any
    ) -> tuple[Deed | None, list[Clause]]:
        end = _reach(clauses, of)
        head = clauses[0]._replace(instead=False, **without)
        return _all(g, [head, *clauses[1:end]]), clauses[end:]

    head = clauses[0]
    if head.link:
        raise Misfit(_NEEDS[head.link])
    is_theirs = head.players and not head.before and head.after and THEY in head.after.code
    if (test := head.before or head.after) and not is_theirs:
        deed, clauses = under("if", before=None) if head.before else under("link", after=None)
        other = None
        if clauses and clauses[0].link == "otherwise":
            other, clauses = under("if", link="")
            if other is None:
                return None, []
        return deed and deeds.when(test, deed, other), clauses
    if head.players:
        deed, rest = under(
            "players" if head.players.code != YOU else "link" if not head.may else "may",
            players=None,
        )
        return deed and deeds.by(g, head.players, deed), rest
    if head.may:
        deed, rest = under("may", may=False)
        return deed and deeds.may(deed, head.deed.text), rest
    options, clauses = [head.deed], clauses[1:]
    while clauses and clauses[0].joint == "or" and not (clauses[0].instead or clauses[0].link):
        if clauses[0].before or clauses[0].after or clauses[0].players or clauses[0].may:
            return None, []
        options, clauses = [*options, clauses[0].deed], clauses[1:]
    deed = deeds.one_of(options) if len(options) > 1 else head.deed
    if deed and clauses and clauses[0].link == "if done":
        then, clauses = under("if", link="")
        return then and deeds.if_done(deed, then), clauses
    if clauses and clauses[0].joint == "or" and not (clauses[0].instead or clauses[0].link):
        return None, []
    return deed, clauses
