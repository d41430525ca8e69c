"""A text as a row of clauses, each with the words that say when, whether and by whom."""

from __future__ import annotations

from typing import NamedTuple

from tabletop.language.sentences import deeds, quantities
from tabletop.language.sentences import our_words as ours
from tabletop.language.sentences.clause_scopes import Clause, whole
from tabletop.language.sentences.deeds import Deed
from tabletop.language.sentences.meanings import CARD, YOU, Players, Said, Setting, Things
from tabletop.language.sentences.parser import rule, same

Clauses = tuple[Clause, ...]


class _Moment(NamedTuple):
    name: str
    test: Said | None = None
    ending: bool = False  # it was called the end of the game, when points need no moment


@rule("moment", 'MOMENT [predicate | "(" predicate ")"]')
def _moment(g: Setting, moment: str, start: str, predicate: Things | None = None) -> _Moment | None:
    """As in "when you offer this card face up"."""
    if predicate is None:
        return _Moment(
            moment,
            ending=start in ("at", "end", "endgame") and not g.moments[moment].startswith("at"),
        )
    if (
        start == moment
        or predicate.named
        or len(predicate.tests) != 1
        or predicate.tests[0].on_face
    ):
        return None
    code = quantities.as_test(g, predicate).code.replace(CARD, "this")
    return _Moment(moment, Said(code, f"this card is {ours.described(g, predicate)}"))


@rule(
    "doing", "deed", "MAY deed", "doers [MAY | MUST] deed", "MUST deed", 'FORCE doers ["to"] deed'
)
def _doing(
    g: Setting,
    deed: Deed,
    start: str,
    doers: Players | None = None,
    may: bool = False,
    must: bool = False,
) -> Clause | None:
    if doers and doers.code != YOU and (not deed.steps or " are worth " in deed.text):
        return None
    return Clause(deed, players=doers, may=may, modal=may or must, third=start.endswith("s"))


same("clause", "doing", "doing")


@rule("clause", "doing (IF | UNLESS) test", "doing INSTEAD IF test")
def _if_after(
    g: Setting, doing: Clause, test: Said, unless: bool = False, instead: bool = False
) -> Clause:
    test = test._replace(names_a_card=False)  # an "it" that came first cannot mean that card
    return doing._replace(after=deeds.unless(test) if unless else test, instead=instead)


@rule("clause", "doing INSTEAD", "INSTEAD doing")
def _instead(g: Setting, doing: Clause) -> Clause:
    return doing._replace(instead=True)


@rule("clause", "doing OTHERWISE")
def _otherwise_after(g: Setting, doing: Clause) -> Clause:
    return doing._replace(link="otherwise")


same("opened", "clause", "clause")


@rule("opened", "clause [COMMA] moment")
def _moment_after(g: Setting, clause: Clause, moment: _Moment) -> Clause | None:
    found = _at_moment(g, moment, clause)
    return found and found._replace(moment_last=True)


@rule("opened", '(IF | UNLESS) test [SEP | "then"] opened')
@rule("headed", "[moment SEP] test SEP opened")
def _if_before(
    g: Setting, test: Said, opened: Clause, unless: bool = False, moment: _Moment | None = None
) -> Clause | None:
    """With no "if", as in "No red: +3", it can only begin a sentence."""
    if opened.before or opened.link or (opened.moment and not opened.moment_last):
        return None
    clause = opened._replace(before=deeds.unless(test) if unless else test)
    return _at_moment(g, moment, clause) if moment else clause


@rule("opened", "moment [SEP] opened")
def _at_moment(g: Setting, moment: _Moment, opened: Clause) -> Clause | None:
    if (
        opened.moment
        or opened.link
        or (moment.ending and (opened.deed.points or opened.deed.lasting))
    ):
        return None
    return opened._replace(moment=moment.name, throughout=moment.test)


@rule("opened", "(IF_DONE | OTHERWISE) [SEP] opened")
def _linked(g: Setting, opened: Clause, if_done: bool = False) -> Clause | None:
    if opened.moment or opened.link:
        return None
    return opened._replace(link="if done" if if_done else "otherwise")


@rule("opened", "(ENDING [SEP] | LABEL) opened")
def _at_the_end(g: Setting, opened: Clause) -> Clause | None:
    return opened if opened.deed.points or opened.deed.lasting else None


same("opened", "opened", "CHOOSE_ONE opened")
same("headed", "opened", "opened")


@rule("clauses", "[clauses FULL_STOP] headed")
def _sentence(g: Setting, headed: Clause, clauses: Clauses = ()) -> Clauses:
    return (*clauses, headed._replace(joint="."))


@rule("clauses", "clauses JOIN opened")
def _next(g: Setting, clauses: Clauses, join: str, opened: Clause) -> Clauses | None:
    if join == "to":
        is_plain = (
            opened == Clause(opened.deed) and opened.deed.steps and not clauses[-1].deed.points
        )
        return (*clauses, opened._replace(joint="and", link="if done")) if is_plain else None
    return (*clauses, opened._replace(joint=join))


same(
    "text",
    "clauses",
    "clauses [STOP]",
    'clauses (FULL_STOP REMINDER [STOP] | [STOP] "(" REMINDER [STOP] ")" [STOP])',
)


@rule("deed", '"(" clauses ")"')
def _bracketed(g: Setting, clauses: Clauses) -> list[Deed] | None:
    return None if any(clause.moment for clause in clauses) else whole(g, clauses)
