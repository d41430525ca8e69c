"""Sentences that show what can be said in a game, made of its own words."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tabletop.language.sentences.parser import TooManyReadings
from tabletop.language.sentences.reader import SentenceReader
from tabletop.phrases import capital

# `a` and `b` are two values of the trait `kind`; `n` is a number on cards; `have` says where.
_TEMPLATES = {
    "Amounts": """
        +2 for each {a} card {have}.
        Lose 1 point for every two cards {have}.
        +1 for each {a} card {have}, maximum 4.
        Gain points equal to the highest {n} among the cards {have}.
        Gain points equal to the total {n} of the {a} cards {have}.
        Gain points equal to twice the {n} of the card to its left.
        Score 1/3/6 points for 1/2/3 {a} cards {have}.
        Its neighbors are worth 1 more.
        Double the {n} of the card to its right.
        This card is worth 0 if it is next to {a:a} card.
        Each opponent loses 1 point for each {a} card they have.""",
    "What to count": """
        +1 for each different {kind} {have}.
        +2 for each missing {kind} {have}.
        +3 for each pair of {a:a} card and {b:a} card {have}.
        +2 for each pair of cards of the same {n} {have}.
        +2 for each pair of adjacent cards of the same {kind}.
        +1 for each card in your longest run of consecutive {n}s.
        +1 for each card in your largest group of one {kind}.
        +1 for each card in your longest stretch of {a} cards.
        +2 for each opponent who has no {a} cards.
        +1 for every 2 {stock} you have.""",
    "Which cards": """
        +1 for each other {a} or {b} card {have}.
        +1 for each non-{a} card {have}.
        +1 for each card {have} with a {n} of 3 or more.
        +1 for each card {have} with an odd {n}.
        +1 for each card {have} with a higher {n} than this card.
        +1 for each other card {have} with the same {kind} as this card.
        +1 for each face-down card {have}.
        +1 for each card {have} with no ability.
        +1 for each {a} card {have} that is next to {b:a} card.""",
    "Where": """
        +2 for each adjacent {a} card.
        +1 for each {a} card to the left of this one.
        +1 for each {a} card the next player has.
        +1 for each {a} card your opponents have.
        +1 for each {a} card in play.""",
    "Conditions": """
        +3 if you have {a:a} card {where}.
        +5 if you have no other {a} cards {where}.
        +4 if you have at least 3 {a} cards {where}.
        +4 if you have exactly 2 {a} cards {where}.
        +4 if you have an even number of {a} cards {where}.
        +5 if you have the most {a} cards {where}.
        +3 if you have the fewest {a} cards {where} (ties count).
        +3 if you have more {a} cards {where} than the next player.
        +3 if you have more {a} cards than {b} cards.
        +8 if you have a card of each {kind} {where}.
        +6 if you have a run of 4.
        +6 if no two cards {have} have the same {n}.
        +4 if every card {have} has an even {n}.
        +5 if the total {n} of the cards {have} is 15 or less.
        +3 if this is your highest card.
        +3 if this card is first or last.
        +4 if it is between two cards of the same {kind}.
        +4 if you have {a:a} card {where} and you have no {b} cards {where}.
        -3 unless it is next to {a:a} card or {b:a} card.
        +3 if you have {a:a} card {where}. Otherwise, -1.""",
    "Abilities": """
        Its neighbors' abilities are blank.
        Copies the ability of the card to its left.
        {when}: blank the ability of one of the next player's cards.
        {when}: copy the ability of an adjacent card.""",
    "Actions": """
        {when}: draw 2 cards, then discard a card.
        {when}: draw 3 cards and keep 1.
        {when}: you may discard a card. If you do, score 3 points.
        {when}: each opponent discards a random card.
        {when}: steal a random card from the next player's hand.
        {when}: give one of your cards to the next player.
        {when}: return {a:a} card you have to your hand.
        {when}: you may play a card from your hand.
        {when}: you may swap two of your cards.
        {when}: swap this card with one of the next player's cards.
        {when}: move this card to any position.
        {when}: replace this card with the top card of the deck.
        {when}: choose a {kind}. Its neighbors become that {kind}.
        {when}: increase the {n} of an adjacent card by 2.
        {when}: look at the next player's hand.
        {when}: reveal one of the next player's face-down cards.
        {when}: draw a card or score 1 point.
        {when}: gain 2 {stock}.
        {when}: you may pay 1 {stock} to draw a card.
        {when}: steal 1 {stock} from the next player.""",
}


class Example(NamedTuple):
    topic: str
    sentence: str
    meaning: str


class _Word(str):
    def __format__(self, style: str) -> str:
        return f"{'an' if self[:1] in 'aeiou' else 'a'} {self}" if style else str(self)


def examples(reader: SentenceReader) -> Iterator[Example]:
    """Only those that the game can read, and in one way."""
    blanks, g = _blanks(reader), reader.setting
    if not (g.reads_bonus or g.moments):
        return
    own = [("Where", f"+1 for each card in {['the', 'your'][place.kind == 'own']} {place.text}.")
           for place in reader.words.zones.values()]  # fmt: skip
    own += (("Moments", f"{capital(when)}: score 1 point.") for when in g.moments.values())
    templates = [(topic, line) for topic, lines in _TEMPLATES.items() for line in lines.split("\n")]
    for topic, template in (*templates, *own):
        with suppress(KeyError, TooManyReadings):  # the game lacks a word for a blank
            text = template if (topic, template) in own else template.format_map(blanks)
            text = " ".join(text.split()).replace(" .", ".")
            found = reader.read(text).readings if text else []
            if len(found) == 1 and (
                g.reads_bonus or not any("bonus" in one.keys for one in found[0])
            ):
                yield Example(topic, text, " ".join(one.text for one in found[0]))


def _blanks(reader: SentenceReader) -> dict[str, _Word]:
    g, blanks = reader.setting, {"have": "you have", "where": ""}
    if g.in_play is None and g.rivals_for_play:
        blanks = dict.fromkeys(blanks, f"in your {g.rivals_for_play[-1].text}")
    lists = [trait for trait in g.traits if trait.on_face and len(trait.values) > 1]
    for trait in sorted(
        lists, key=lambda trait: not trait.values[-1].isalpha() or len(trait.values) > 8
    )[:1]:
        blanks |= {"kind": trait.text, "a": trait.values[-2], "b": trait.values[-1]}
    numbers = [trait for trait in g.traits if trait.on_face and not trait.values]

    shown = sorted(g.variables - g.unshown)
    choices = {
        "n": [trait.text for trait in ([g.worth] if g.worth else numbers)],
        "stock": sorted(g.resources) or shown,
        "when": sorted(map(capital, g.moments.values())),
    }
    blanks |= {name: words[0] for name, words in choices.items() if words}
    return {name: _Word(word.replace("_", " ")) for name, word in blanks.items()}
