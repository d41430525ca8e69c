"""Amounts, measures, filters, places and conditions combine freely, and mean what they say."""

import random

import pytest

from support import random_sentences as made
from support.both_backends import play_both
from support.sentences import draft_reader, draft_with, ending, meanings, reads_back
from tabletop.errors import Span
from tabletop.language.cards.abilities import AbilityReader
from tabletop.language.lower.builder import Builder
from tabletop.language.sentences.examples import examples
from tabletop.source.nodes import Node


def scored(game, table, name):
    """What the ability of the card of that name scores, in the place of `table.this`."""

    def entry(card):
        called = name if card is table.this else f"{card.color} {card.value}"
        return {"name": called, "concealed": card.concealed}

    rows, hands = ([[entry(card) for card in cards] for cards in part] for part in table[:2])
    return ending(game, *rows, hand=dict(enumerate(hands))).points(name, "Abilities")


@pytest.mark.parametrize("seed", range(3))
def test_a_composed_sentence_scores_what_it_says(tmp_path, seed):
    rng = random.Random(seed)
    sentences = [made.sentence(rng) for _ in range(100)]
    game, paid = draft_with(tmp_path, [words for words, _ in sentences]), 0
    for number, (words, means) in enumerate(sentences):
        for table in (made.table(rng) for _ in range(6)):
            assert scored(game, table, f"Card {number}") == means(table), (words, table)
            paid += bool(means(table))
    assert paid > 200


def test_every_composed_ability_s_text_reads_back_as_that_ability():
    rng, reader = random.Random(7), draft_reader()
    for words, _ in (made.sentence(rng) for _ in range(600)):
        assert len(meanings(reader, words)) == 1, words
        reads_back(reader, words)


def actions(rng):
    def cards(*amounts):
        amount, kind = rng.choice(amounts), made.kind(rng)._replace(after="")
        where = rng.choice(["you have", "next to this one", "the next player has", "in play"])
        return f"{amount} {kind.noun(amount not in ('any', 'each'), where)}"

    some, one = cards("any", "each", "all", "up to 2", "2"), cards("any")
    deed = rng.choice(
        [
            *(f"discard {some}", f"return {some} to your hand", f"make {some} blue"),
            *(f"raise the value of {some} by 2", f"blank {some}", f"reveal {some}"),
            *(f"swap this card with {one}", f"copy the color of {one}", f"look at {one}"),
            *(f"move {one} to any position", f"replace {one} with a card from your hand"),
            f"draw a card for {cards('each')}",
        ]
    )
    deed = rng.choice(
        ["{}", "you may {}", "{}, then draw a card", "{}. If you do, score 2"]
    ).format(deed)
    test = rng.choice(["", "", f"if {made.fact(rng).words}, "])
    return f"{rng.choice(['Before Scoring:', 'When gained,', 'When discarded,'])} {test}{deed}."


def test_every_composed_action_reads_back_and_plays_alike_on_both_back_ends(tmp_path):
    rng, reader = random.Random(3), draft_reader()
    sentences = [actions(rng) for _ in range(400)]
    for words in sentences:
        assert len(meanings(reader, words)) == 1, words
        reads_back(reader, words)
    game = draft_with(tmp_path, sentences[:20])
    for seed in range(20):
        play_both(game, 2 + seed % 3, seed)


def test_every_example_that_is_listed_reads_back():
    found = list(examples(draft_reader()))
    assert len(found) > 80
    for example in found:
        reads_back(draft_reader(), example.sentence)


def test_the_grammar_agrees_with_each_named_ability_that_it_can_read(tmp_path):
    rng, ruleset = random.Random(5), draft_with(tmp_path, []).ruleset
    reader, pairs = AbilityReader(Builder(ruleset.symbols), ruleset.root), []
    forms = [form for forms in ruleset.symbols.named_abilities.values() for form in forms.items]
    for form in [form for form in forms if "bonus" in form] * 3:
        takes = form["takes"].entries
        blanks = {
            k: rng.choice(
                [w for w in reader.choices(k, kind) if w not in ("name", "ability")] or range(1, 5)
            )
            for k, kind in takes.items()
        }
        (named,) = reader.read(Node.of(blanks, Span("")))
        # With a label, the words are no longer just the named ability's.
        pairs += [(named.text, f"Bonus: {named.text}")] * len(meanings(draft_reader(), named.text))
    assert len(pairs) > 50
    game = draft_with(tmp_path, [text for pair in pairs for text in pair])
    for number, pair in enumerate(pairs):
        for table in (made.table(rng) for _ in range(4)):
            named, composed = (scored(game, table, f"Card {2 * number + n}") for n in (0, 1))
            assert named == composed, (pair, table)
