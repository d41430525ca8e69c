"""The parser finds every derivation, with work in proportion to a sentence's length."""

import math
import random
from collections import Counter

import pytest
from lark import Lark, LarkError

from support.sentences import draft_reader
from tabletop.language.sentences import parser
from tabletop.language.sentences.lexicon import expanded
from tabletop.language.sentences.parser import Grammar, Token

RULES = {
    "sum": ['sum "+" sum', "[A] item", "item item"],
    "item": ["B", "A B", '"(" sum ")"'],
}


def test_it_finds_the_derivations_that_lark_s_earley_parser_does():
    grammar = Grammar("sum")
    for result, forms in RULES.items():
        for form in forms:
            grammar.rule(result, form)(lambda game, **parts: tuple(reversed(parts.items())))
    source = "\n".join(f"!{result}: {' | '.join(forms)}" for result, forms in RULES.items())
    earley = Lark(
        f'{source}\nA: "a"\nB: "b"', start="sum", ambiguity="explicit", maybe_placeholders=False
    )

    def derivations(tree):
        if not hasattr(tree, "children"):
            return 1
        counts = [derivations(child) for child in tree.children]
        return sum(counts) if tree.data == "_ambig" else math.prod(counts)

    rng, seen = random.Random(1), Counter()
    kinds = {"a": "A", "b": "B"} | grammar.quoted_words
    for _ in range(300):
        text = "+".join(
            rng.choices(["b", "ab", "bb", "aab", "(b+ab)", "abb", "a"], k=rng.randint(1, 3))
        )
        tokens = [[Token(kinds[letter], letter, at + 1)] for at, letter in enumerate(text)]
        found = len(set(grammar.parse("sum", text, tokens, None).readings))
        try:
            expected = derivations(earley.parse(text))
        except LarkError:
            expected = 0
        assert found == expected, text
        seen[min(found, 2)] += 1
    assert min(seen[0], seen[1], seen[2]) > 10


@pytest.mark.parametrize(
    ("first", "more"),
    [
        ("+1 if you have a red card", " and the next player has no blue cards"),
        ("+1 if you have a red card", " and a blue card"),
        ("+1 per red card", ", -1 per blue card"),
        ("Before Scoring: draw a card", ", then discard a card"),
    ],
)
def test_twice_the_words_take_twice_the_steps(monkeypatch, first, more):
    steps, apply = Counter(), parser._Run._apply
    for times in (4, 8, 16):

        def counting(*args, times=times):
            steps[times] += 1
            return apply(*args)

        monkeypatch.setattr(parser._Run, "_apply", counting)
        assert len(draft_reader().read(first + more * times).readings) == 1
    assert steps[16] - steps[8] == 2 * (steps[8] - steps[4])


def test_a_pattern_has_its_choices_written_out_up_to_a_limit():
    assert [" ".join(words) for words in expanded("a (b|c [d]) | e")] == [
        "a b",
        "a c",
        "a c d",
        "e",
    ]
    assert len(expanded("(a|b) " * 60)) == 200
