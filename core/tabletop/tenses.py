"""The verbs that players say at a table, so that a log can tell what an answer's words did.

Private: any release can change it.
"""

from __future__ import annotations

import re

# A word that is as often a label's noun, such as "face", "rank" or "colour", is left out.
_REGULAR = """
    abandon accept accuse act activate add advance aim allow ambush announce answer arm ask assign
    attach attack auction banish bank bargain believe block bluff boost borrow bribe burn bury call
    cancel capture carry challenge change charge chase check claim clear climb close collect combine
    complete conceal concede continue convert cook copy counter cover craft cross cure dare declare
    decline defeat defend deliver deploy destroy develop discard discover dodge donate double doubt
    draft dump earn empty end enter equip escape evade exchange exhaust exile expand explore extend
    fetch fill finish fire fish fix fold follow forage forge gain gamble gather guess harvest heal
    help hint hire hunt ignore improve inspect insure invest join jump kill knock launch learn load
    lock look loot lower mark match meld merge mill move mulligan name offer open order pass peek
    pick place plant play point produce promote protect pull purchase push raid raise reach recall
    receive recover recruit recycle redouble refill refresh refuse reject release reload remove
    repair replace reroll rescue reserve reshuffle resign resolve rest restore retire retreat return
    reveal revive risk roll rotate sacrifice sail save score scout search seize select serve settle
    share shuffle signal smuggle start stash stay store summon surrender switch target toss trade
    train transfer trash travel try tuck turn unlock upgrade use visit vote wager wait walk work
    wound yield
"""
_DOUBLING = "ban drop equip flip grab peg plan rob scrap ship skip slap snap stop swap tap"
_DOUBLING += " signal transfer travel untap"
_IRREGULAR = """
    be:was:been beat:beat:beaten begin:began:begun bet:bet bid:bid break:broke:broken bring:brought
    build:built buy:bought cast:cast catch:caught choose:chose:chosen cut:cut deal:dealt dig:dug
    do:did:done draw:drew:drawn drink:drank:drunk eat:ate:eaten fall:fell:fallen feed:fed
    fight:fought find:found flee:fled fly:flew:flown get:got give:gave:given go:went:gone
    grow:grew:grown hide:hid:hidden hit:hit hold:held keep:kept lay:laid lead:led leave:left
    let:let lose:lost make:made pay:paid put:put quit:quit redraw:redrew:redrawn ride:rode:ridden
    run:ran:run say:said see:saw:seen sell:sold send:sent set:set shoot:shot show:showed:shown
    sit:sat spend:spent split:split stand:stood steal:stole:stolen stick:stuck strike:struck
    take:took:taken tell:told throw:threw:thrown win:won withdraw:withdrew:withdrawn
"""
PREPOSITIONS = frozenset(
    "against as at behind beside by for from in into on onto over to under with".split()  # noqa: SIM905
)


def _regular(verb: str) -> str:
    if verb in _DOUBLING.split():
        return f"{verb}{verb[-1]}ed"
    return re.sub("(?<![aeiou])y$", "i", verb).removesuffix("e") + "ed"


_FORMS = {verb: (_regular(verb),) * 2 for verb in (*_REGULAR.split(), *_DOUBLING.split())} | {
    forms[0]: (forms[1], forms[-1]) for forms in (one.split(":") for one in _IRREGULAR.split())
}
_BY_PAST = {past: verb for verb, (past, _) in _FORMS.items()}
_BY_PARTICIPLE = {participle: verb for verb, (_, participle) in _FORMS.items()}


def past_of(verb: str) -> str | None:
    """As in "drew" for "Draw". None for a word that is not known to be a verb."""
    forms = _FORMS.get(verb.lower())
    return forms and forms[0]


def present_of(past: str) -> str:
    """As in "draw" for "drew"."""
    return _BY_PAST.get(past, past)


def verb_behind(participle: str) -> str | None:
    """As in "pay" for "paid"."""
    return _BY_PARTICIPLE.get(participle.lower())


def is_participle(word: str) -> bool:
    """Whether it is like "paid" or "stunned". One like "bid", which is a noun too, is not."""
    verb = verb_behind(word)
    return verb != word if verb else bool(re.fullmatch(r"\w{2,}[^e]ed", word))
