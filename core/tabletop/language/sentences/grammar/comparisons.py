"""Numbers, and what is said of them: "3 or more", "higher than this card", "twice its value"."""

from __future__ import annotations

from tabletop.language.sentences import card_lists as lists
from tabletop.language.sentences import our_words as ours
from tabletop.language.sentences.meanings import (
    ABILITY,
    AT_LEAST,
    AT_MOST,
    BONUS,
    CARD,
    EQUAL,
    IT,
    TESTED,
    THAT_CARD,
    VALUE,
    Bound,
    Measure,
    Pick,
    Players,
    Said,
    Setting,
    Sign,
    Test,
    Things,
    Trait,
    limit,
)
from tabletop.language.sentences.named_numbers import number_named
from tabletop.language.sentences.parser import Misfit, rule, same
from tabletop.phrases import styled

same("whole", "number", "NUMBER")
same("whole", "signed", "SIGNED")


@rule("limit", "whole", "SIGN whole", "MORE THAN whole")
def _limit(g: Setting, whole: int, sign: Sign | None = None, more: Sign | None = None) -> Bound:
    return limit(sign or more, whole)


@rule("limit", "whole OR_MORE", "whole OR_LESS")
def _or_beyond(g: Setting, whole: int, or_more: bool = False) -> Bound:
    return limit(AT_LEAST if or_more else AT_MOST, whole)


@rule("limit", 'NUMBER ("to" | "-") NUMBER', '"between" NUMBER AND NUMBER')
def _range(g: Setting, number: int, number2: int) -> Bound | None:
    bound = Bound(f"{number} <= {VALUE} <= {number2}", f"{number} to {number2}")
    return bound if number < number2 else None


@rule("limit", "digits OR NUMBER", "NUMBER OR NUMBER")
def _either(
    g: Setting, number: int, digits: tuple[int, ...] = (), number2: int | None = None
) -> Bound:
    return any_of((*digits, number) if number2 is None else (number, number2))


def any_of(numbers: tuple[int, ...]) -> Bound:
    text = f"{', '.join(map(str, numbers[:-1]))} or {numbers[-1]}"
    return Bound(f"{VALUE} in {list(numbers)}", text)


@rule("bound", 'A "multiple" OF NUMBER', '"divisible" "by" NUMBER')
def _multiple_of(g: Setting, number: int) -> Bound | None:
    return Bound(f"{VALUE} % {number} == 0", f"a multiple of {number}") if number else None


same("bound", "limit", "limit")


@rule("bound", "(SIGN | MORE THAN) A NUMBER")
def _than_a(g: Setting, number: int, sign: Sign | None = None, more: Sign | None = None) -> Bound:
    return limit(sign or more, number)


@rule("bound", "PARITY")
def odd_or_even(g: Setting, parity: int) -> Bound:
    return Bound(f"{VALUE} % 2 == {parity}", "odd" if parity else "even")


@rule("bound", "SIGN things", "MORE THAN things")
def against(
    g: Setting, things: Things, sign: Sign | None = None, more: Sign | None = None
) -> Bound | None:
    sign = sign or more
    assert sign
    if things.digits:  # "below a 2"
        return None
    if number := number_named(g, things):
        return Bound(f"{VALUE} {sign.code} {number.code}", f"{sign.text} {number.text}", sign)
    return None if things.measure else Bound("", "", sign, rival=things)


@rule("bound", "SIGN counted", "MORE THAN counted")
def against_number(
    g: Setting, counted: Said, sign: Sign | None = None, more: Sign | None = None
) -> Bound:
    sign = sign or more
    assert sign
    return Bound(f"{VALUE} {sign.code} {counted.code}", f"{sign.text} {counted.text}", sign)


@rule("counted", "NUMBER_OF things")
def _number_of(g: Setting, things: Things) -> Said | None:
    if things.amount not in ("", "the") or things.rival:
        return None
    things = things._replace(plural=True)
    return Said(lists.count(g, things), f"the number of {ours.say(g, things, bare=True)}")


@rule("counted", "TIMES amount_named", '"half" [OF] amount_named')
def _multiple(g: Setting, amount_named: Said, times: int = 0) -> Said:
    code, text = amount_named[:2]
    if times:
        return amount_named._replace(code=f"({times} * {code})", text=f"{times} times {text}")
    return amount_named._replace(code=f"({code} // 2)", text=f"half {text}")


def compared(g: Setting, trait: Trait, bound: Bound) -> list[Test]:
    """Tests of a card's trait. In "the card to its left", "its" can be that card or this one."""
    if bound.rival:
        assert bound.sign
        return against_cards(g, trait, bound.sign, bound.rival)
    text = (
        f"with {styled(trait.text, 'a')} {'that is' if bound.number is None else 'of'} {bound.text}"
    )
    code = bound.code.replace(VALUE, trait.of(CARD))
    if trait.values:  # ranks, of which some are numbers
        if str(bound.number) not in trait.values:
            return []
        place = trait.values.index(str(bound.number)) + 1
        code = limit(bound.sign, place).code.replace(VALUE, trait.rank(CARD))
    return [
        Test(trait.given(code, CARD), after=text, on_face=trait.on_face, open=bound.number is None)
    ]


def against_cards(g: Setting, trait: Trait, sign: Sign, rival: Things) -> list[Test]:
    if rival.measure and rival.measure[:2] == ("trait", trait):
        rival = rival._replace(measure=None)
    lists.refuse_measures(rival)
    others = [
        t._replace(code=f"{CARD} != {TESTED}") if t.before == "other" else t for t in rival.tests
    ]
    rival = rival._replace(tests=tuple(others))  # other than the card that is tested
    own, other = (trait.of(TESTED), trait.of(CARD))
    if sign.code not in ("==", "!="):
        own, other = trait.rank(TESTED), trait.rank(CARD)
    test, amount = trait.given(f"{own} {sign.code} {other}", TESTED, CARD), rival.amount
    if trait.optional and not lists.is_one_card(rival):
        rival = rival._replace(tests=(*rival.tests, Test(trait.given("true", CARD))))
    if lists.is_one_card(rival) or amount == "a" or (amount == "any" and sign == EQUAL):
        code = lists.some_card(g, rival, test, reads_face=trait.on_face)
    elif amount in ("the", "each", "both", "any"):
        code = f"all({lists.each(g, rival, test, reads_face=trait.on_face)})"
        code += f" and {lists.count(g, rival)} == 2" if amount == "both" else ""
        rival = rival if amount == "both" else rival._replace(amount="each", plural=False)
    else:
        raise Misfit('compare it with one card, or with "each" or "any" of several')
    words = {
        "==": f"the same {trait.text} as",
        "!=": f"a different {trait.text} from",
        ">": f"a higher {trait.text} than",
        "<": f"a lower {trait.text} than",
    }.get(sign.code, f"{styled(trait.text, 'a')} that is {sign.text}")
    text = f"with {words} {ours.nested(g, rival)}"
    is_plain = rival.place is not None and rival.place.kind == "one"
    found = [Test(code.replace(TESTED, CARD), after=text, on_face=trait.on_face, open=not is_plain)]
    if rival.place and rival.place.kind == "near" and IT in rival.place.code:
        code, text = found[0].code.replace(IT, CARD), text.replace(IT, "that same card")
        found.append(found[0]._replace(code=code, after=text))
    return found


@rule("counted", "DIFFERENCE amount_named AND amount_named")
def _difference(g: Setting, amount_named: Said, amount_named2: Said) -> Said:
    text = f"the difference between ({amount_named.text}) and ({amount_named2.text})"
    return Said(f"abs({amount_named.code} - {amount_named2.code})", text)


@rule("counted", "DIFFERENCE (owner | THE) PICK AND [THE] PICK nominal")
def _spread(
    g: Setting, pick: str, pick2: str, nominal: Things, owner: Players | None = None
) -> Said | None:
    """As in "the difference between your highest and lowest values"."""
    trait = (nominal.measure and nominal.measure.trait) or g.value()
    ends = [
        number_named(
            g,
            nominal._replace(
                owner=owner or nominal.owner,
                measure=Measure("trait", trait),
                pick=Pick(word, trait),
                plural=False,
            ),
        )
        for word in (pick, pick2)
    ]
    return (
        _difference(g, ends[0], ends[1])
        if ends[0] and ends[1] and {pick, pick2} == {"highest", "lowest"}
        else None
    )


@rule("counted", '"half" [OF] amount_named ROUND_UP')
def _half_up(g: Setting, amount_named: Said) -> Said:
    code, text = amount_named[:2]
    return amount_named._replace(code=f"(({code} + 1) // 2)", text=f"half {text}, rounded up")


@rule("counted", '[THE] "average" things [ROUND_UP]')
def _average(g: Setting, things: Things, round_up: bool = False) -> Said | None:
    total = number_named(g, things) if things.plural else None
    if total is None or things.pick:
        return None
    size = f"max(1, {lists.count(g, things._replace(measure=None))})"
    code = f"-(-{total.code} // {size})" if round_up else f"({total.code} // {size})"
    return Said(code, total.text.replace("total", "average", 1) + ", rounded up" * round_up)


@rule("counted", "(ITS | CARD POSS) POSITION")
def _position(g: Setting, card: Things = THAT_CARD) -> Said | None:
    place = card.place
    return (
        Said(f"position({place.code})", f"{place.text}'s position")
        if place and place.kind == "one"
        else None
    )


@rule("counted", '"whatever" things GAIN')
def _whatever(g: Setting, things: Things) -> Said | None:
    """As in "whatever the ability of the card to its left scores"."""
    is_ability = things.measure == Measure("trait", ABILITY)
    return number_named(g, things._replace(measure=Measure("trait", BONUS))) if is_ability else None


@rule("counted", 'amount_named ("minus" | "plus") (amount_named | NUMBER)')
def _sum(
    g: Setting,
    amount_named: Said,
    amount_named2: Said | None = None,
    number: int = 0,
    minus: bool = False,
) -> Said:
    other = amount_named2 or Said(str(number), str(number))
    last = f"({other.text})" if amount_named2 else other.text
    text = f"({amount_named.text}) {'minus' if minus else 'plus'} {last}"
    return Said(f"({amount_named.code} {'-' if minus else '+'} {other.code})", text)


@rule("counted", 'NUMBER "minus" amount_named')
def _less(g: Setting, number: int, amount_named: Said) -> Said:
    return Said(f"({number} - {amount_named.code})", f"{number} minus ({amount_named.text})")


same("counted", "counted", '"(" counted ")"')
same("amount_named", "counted", "counted")


@rule("amount_named", "things", '"the" "length" OF things')
def _named_number(g: Setting, things: Things) -> Said | None:
    return number_named(g, things)
