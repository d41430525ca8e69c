"""The English that every game shares, and what its words stand for."""

from __future__ import annotations

from functools import cache

from tabletop.language.sentences import meanings as m
from tabletop.language.sentences.lexicon import Lexicon, expanded
from tabletop.language.sentences.meanings import CARD, IT, THEM, THEY, Place, Players, Test, Things
from tabletop.language.sentences.parser import GRAMMAR
from tabletop.language.sentences.small_words import KINDS, SHORT

NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
PAUSES = ",:;-()"  # a second try reads a sentence as if any of these might be left out
_OPPONENT = "(opponent|rival|enemy|other player)"
_OPPONENTS = "(opponents|rivals|enemies|other players)"
_CARD = "[card|one]"

_JOINS = {
    ",": ", | , but | but",
    "and": "[,] (and|plus)",
    "then": "[,|;|.] [and] then",
    "or": "[,|;] or",
    "to": "to | in order to",
}
_AMOUNTS = {
    "a": "a | an | a single | some | target",
    "any": "any [one]",
    "the": "the",
    "each": "each | every | all",
    "both": "both",
    "no": "no | none | neither",
    "only": "only | nothing but",
    "some": "any number of",
    "most": "[the] most",
    "fewest": "[the] (fewest|least)",
}
_SIGNS = {
    m.AT_LEAST: "at least | ≥ | >= | no (fewer|less) than | a minimum of",
    m.AT_MOST: "at most | ≤ | <= | no (more|higher|greater) than | up to",
    m.EQUAL: "exactly | equal to | equals | precisely | only | just | the same as",
    m.ABOVE: "over | above | >",
    m.BELOW: "under | below | <",
}
_TIES = {
    False: "(ties|a tie) (do|does) not count | no ties | not (counting|including) ties | outright"
    " | ties (lose|score nothing)",
    True: "ties (count|included|allowed|win) | (including|counting) ties | even if tied"
    " | or [are|is|you are] tied [for [the] (most|fewest|lowest|highest|it)]",
}
_PICKS = {
    "first": "first | leftmost | far left",
    "last": "last | rightmost | far right",
    "top": "top",
    "bottom": "bottom",
    "highest": "(highest|greatest|largest|biggest) [valued|numbered] | most valuable",
    "lowest": "(lowest|smallest) [valued|numbered] | least valuable",
    "only": "only | sole",
}
_PLAYERS = {
    m.THE_HOLDER: "you | yours",
    Players("next_player", "the next player"): "[the] next player | the player after you",
    Players("previous_player", "the previous player"):
        "[the] previous player | the player before you",
    Players("opponents", "each opponent", "each"): f"(each|every) {_OPPONENT} | everyone else"
    f" | (each of|all [of]) [your|the] {_OPPONENTS}",
    Players("opponents", "an opponent", "any"): f"(a|an|one|target|at least one) {_OPPONENT}"
    f" | another player | someone else | one of (your|the) {_OPPONENTS}",
    Players("opponents", "any opponent", "any"): f"any [one|single] {_OPPONENT} | anyone else"
    f" | any of (your|the) {_OPPONENTS}",
    Players("opponents", "no opponent", "no"): f"no {_OPPONENT} | nobody else"
    f" | none of (your|the) {_OPPONENTS}",
    Players("opponents", "your opponents", "all"): f"[your|the] {_OPPONENTS}"
    f" | [all] [your|the] {_OPPONENTS} (together|combined)",
    Players("players", "each player", "each"): "(each|every) player | everyone | all [the] players",
    Players("players", "any player", "any"): "(a|any|one|target) player | anyone | someone",
    Players("players", "no player", "no"): "no player | nobody",
    Players("[you, next_player]", "you and the next player", "each"):
        "[both] you and the next player",
    Players("distinct([next_player, previous_player])", "the neighboring players", "all"):
        "your [two] neighbors | [the|your] (neighboring|adjacent) (players|opponents)"
        " | the players (on either side of|next to|beside) you",
    Players("distinct([next_player, previous_player])", "each neighboring player", "each"):
        "(each|every) (neighboring|adjacent) (player|opponent)"
        " | (each of|both [of]) your neighbors | both neighboring players",
    Players("[you, next_player]", "you or the next player", "all"): "you or the next player",
    Players(THEY, THEY): "they | them | that (player|opponent) | the chosen (player|opponent)",
    Players("_picked.owner", "its owner"): "its owner | their owners",
}  # fmt: skip


def _near(function: str, text: str, anchor: str = "this", name: str = "this card") -> Place:
    return Place(f"{function}({anchor})", f"{text} {name}", "near")


def beside(side: str, anchor: str = "this", name: str = "this card") -> Place:
    """The cards on one `side` of a card, or on both."""
    if not side:
        return _near("adjacent", "next to", anchor, name)
    sign = "<" if side == "left" else ">"
    code = f"(n for n in adjacent({anchor}) if position(n) {sign} position({anchor}))"
    closest = Place(code, f"directly to the {side} of {name}", "near")
    place = _near("before" if side == "left" else "after", f"to the {side} of", anchor, name)
    return place._replace(closest=closest)


def _spot(code: str, text: str) -> Test:
    return Test(code, after=text, on_face=False)


AT_AN_END = _spot(f"not (before({CARD}) and after({CARD}))", "at either end")
LAST = _spot(f"not after({CARD})", "at the right end")
_MIDDLE = _spot(f"abs(count(before({CARD})) - count(after({CARD}))) <= 1", "in the very middle")
_SPOTS = {
    _spot(f"not before({CARD})", "at the left end"):
        "[the] [very|far] (left [hand] (end|edge)|start|beginning|front) | the far left"
        " | the (first|leftmost) (position|place|spot|slot)",
    LAST: "[the] [very|far] right [hand] (end|edge)"
    " | the far right | the (last|rightmost) (position|place|spot|slot)",
    AT_AN_END: "(either|an|one) (end|edge) | (the|one of the) (ends|edges) | the (edge|outside)",
    _spot(f"before({CARD}) and after({CARD})", "at neither end"):
        "neither end | the (middle|center|centre)",
    _MIDDLE: "the [very|exact] (middle|center|centre)",
    _spot(f"position({CARD}) % 2 == 1", "in an odd position"): "an odd [numbered] (position|slot)",
    _spot(f"position({CARD}) % 2 == 0", "in an even position"):
        "an even [numbered] (position|slot)",
    _spot(f"position({CARD}) == position(this)", "in the same position as this card"):
        f"the same (position|place|slot|column) [as (this {_CARD}|it)]",
}  # fmt: skip


@cache
def english() -> Lexicon:
    words = Lexicon()
    for long, pattern in SHORT.items():
        for phrase in expanded(pattern):
            words.equate(phrase, long.split())
    for kind, pattern in KINDS.items():
        words.teach(kind, pattern)
    for word, kind in GRAMMAR.quoted_words.items():
        words.add(kind, [word])
    for kind, table in (("JOIN", _JOINS), ("AMOUNT", _AMOUNTS), ("PICK", _PICKS)):
        for value, pattern in table.items():
            words.teach(kind, pattern, value)
    for number, word in enumerate(NUMBER_WORDS):
        words.add("NUMBER", [word], number)
    for number, word in enumerate(_ORDINALS[1:], 2):
        words.add("NTH", [word], number)
    _teach_comparing(words)
    _teach_players(words)
    _teach_cards(words)
    return words


def _teach_comparing(words: Lexicon) -> None:
    for sign, pattern in _SIGNS.items():
        words.teach("SIGN", pattern, sign)
    words.teach("MORE", "more | higher | greater | bigger | larger", m.ABOVE)
    words.teach("MORE", "less | fewer | lower | smaller | lesser", m.BELOW)
    words.teach("PARITY", "odd", 1)
    words.teach("PARITY", "even", 0)
    words.teach("TIMES", "twice | double | (2|two) times", 2)
    words.teach("TIMES", "triple | (3|three) times", 3)
    for counts, pattern in _TIES.items():
        words.teach("TIES", f"[,|.] ({pattern}) | ⟨ ({pattern}) ⟩", counts)


def _teach_players(words: Lexicon) -> None:
    for players, pattern in _PLAYERS.items():
        words.teach("PLAYERS", pattern, players)
    words.teach("OWNING", "your [own]", m.THE_HOLDER)
    words.teach("OWNING", "their [own]", Players(THEY, THEY))
    words.teach(
        "OWNING", "enemy | opponent ['s] | opposing", Players("opponents", "your opponents", "all")
    )
    words.teach("SEATS", f"{_OPPONENT} | {_OPPONENTS}", Players("opponents", "opponent"))
    words.teach("SEATS", "player [in the game]", Players("players", "player"))


def _teach_cards(words: Lexicon) -> None:
    words.teach("LACKED", "[that] you (do not have|lack|are missing)", m.THE_HOLDER)
    words.teach("ADJ", "[two] (middle|center|centre|central)", _MIDDLE)
    words.teach("THE_END", "the [very] end")
    words.teach("TOP", "top", "top")
    words.teach("TOP", "bottom", "bottom")
    words.teach("CARD", f"this {_CARD} [does] | itself | me", m.THIS)
    words.teach(
        "CARD", "it [does] | that card | the (chosen|stolen|drawn|discarded) card", m.THAT_CARD
    )
    same = Things(place=Place(m.TESTED, "that same card", "one"), amount="the", named=True)
    words.teach("CARD", "that same card", same)
    several = Things(place=Place(THEM, THEM, "list"), amount="the", named=True, plural=True)
    words.teach("CARD", "them | those cards", several)
    words.teach("NOUN", "card | one | new card | target card", Things(named=True))
    words.teach("NOUN", "cards | ones | new cards", Things(named=True, plural=True))
    words.teach("NOUN", "neighbor", Things(place=beside(""), named=True))
    words.teach("NOUN", "neighbors", Things(place=beside(""), named=True, plural=True))
    words.teach("NEAR", "adjacent | neighboring", beside(""))
    around = Things(place=beside("", IT, IT))
    words.teach(
        "AROUND", "(on|to) either side [of it] | adjacent | on its left (or|and) right", around
    )
    both = around._replace(amount="both")
    words.teach("AROUND", f"on (both sides|each side) [of (it|this {_CARD})]", both)
    for side, other, verb in (("left", "before", "preceding"), ("right", "after", "following")):
        words.teach("NEAR", f"{side} [hand]", beside(side).closest)
        words.teach(
            "SIDE_OF",
            f"[(to|on) the] {side} of | [that (comes|come)] {other} | {verb}",
            side,
        )
        words.teach("SIDE_OF", f"[that] you (gained|got|took) {other} | gained {other}", side)
        words.teach("SIDE", f"(to|on) its {side}", beside(side, IT, IT))
        words.teach("SIDE", f"(to|on) [the|this card 's|this one 's] {side}", beside(side))
    for test, pattern in _SPOTS.items():
        words.teach("SPOT", pattern, test)
    ends = "(first|leftmost) (and|or) [the] (last|rightmost) | outer | outermost | end"
    words.teach("ADJ", ends, AT_AN_END)
    words.teach("TRAIT", "ability | effect | power | text", (m.ABILITY, False))
    words.teach("TRAIT", "abilities | effects | powers", (m.ABILITY, True))
    words.teach("TRAIT", "bonus | scoring ability", (m.BONUS, False))
    words.teach("TRAIT", "bonuses | scoring abilities", (m.BONUS, True))
