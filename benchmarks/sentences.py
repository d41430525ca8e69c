"""How fast sentences are read, and how many of those that were worded blind.

Loading is the CPU time of a fresh process with an empty cache, the least of `--runs`, start-up
included. Its baseline is as many cards whose abilities are named, with their blanks. Parsing is set
against Lark's Earley parser on the same rules and the same words.
"""

from __future__ import annotations

import argparse
import csv
import os
import random
import re
import sys
import tempfile
import time
from collections import Counter
from itertools import product
from pathlib import Path

from lark import Lark, LarkError, Token
from lark.lexer import Lexer

import tabletop
from loading import LOAD, measure
from tabletop.language.sentences.grammar.whole import GRAMMAR

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from support import random_sentences
from support.sentences import draft_reader, meanings, reader_for, wordings


def sheet(name: str, abilities: list[str]) -> str:
    assert len(set(abilities)) == len(abilities) == 1000
    with open(name, "w", newline="", encoding="utf-8") as file:
        rows = ([f"Card {n}", "red", 2, ability] for n, ability in enumerate(abilities))
        csv.writer(file).writerows([["name", "color", "value", "ability"], *rows])
    return name


def loading(runs: int) -> None:
    rng, composed = random.Random(1), dict[str, None]()
    while len(composed) < 1000:
        composed[random_sentences.sentence(rng).words] = None
    places = {
        "yours": "you have",
        "neighbors": "next to it",
        "left": "to its left",
        "in_play": "in play",
    }
    simple = list(product(range(1, 51), random_sentences.COLORS, places))
    # The blind wordings that name no card, again with other amounts until there are enough.
    blind = [text for _, name, text, ours in wordings() if ours != "-" and name not in text]
    blind = [text for text in blind if len(meanings(draft_reader(), text)) == 1]
    more = (
        re.sub(r"(?<=[Ss]core )[0-9]+", str(n), text, count=1)
        for n in (11, 12, 13)
        for text in blind
    )
    worded = dict.fromkeys([*blind, *more])
    sets = {
        "named, with blanks": [f"{{gain: {n}, per: {c}, among: {p}}}" for n, c, p in simple],
        "the same as sentences": [
            f"Gain {n} points per {c} card {places[p]}." for n, c, p in simple
        ],
        "as designers worded them": list(worded)[:1000],
        "composed at random": list(composed),
    }
    base = 0.0
    for title, abilities in sets.items():
        seconds, megabytes = measure(runs, "-c", LOAD, sheet("cards.csv", abilities))
        words, base = sum(len(text.split()) for text in abilities) / 1000, base or seconds
        cost = f"{seconds:.2f} s, {seconds / base:.1f}x, {megabytes} MB"
        print(f"1,000 {title}: {cost}, {words:.0f} words each")


def least(job) -> float:
    times = []
    for _ in range(5):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


class Given(Lexer):
    def __init__(self, conf) -> None:
        pass

    def lex(self, kinds):
        return (Token(kind, kind) for kind in kinds.split())


def parsing() -> None:
    reader = reader_for(tabletop.load("draft"))
    for facts in (2, 4, 8, 16):
        text = "+1 if " + " and ".join(["you have no red cards"] * facts)
        seconds = least(lambda text=text: [reader.read(text) for _ in range(20)]) / 20
        print(f"{len(text.split())} words: {1e6 * seconds / len(text.split()):.0f} µs a word")
    # Earley gets one kind for each word and builds no meaning, so this flatters it.
    text = "+2 for each other red card you have if you have no blue cards"
    kinds = "SIGNED PER OTHER ADJ NOUN PLAYERS HAVE IF PLAYERS HAVE AMOUNT ADJ NOUN"
    earley = Lark(GRAMMAR.source, start="text", lexer=Given, ambiguity="forest")
    try:
        theirs = least(lambda: [earley.parse(kinds) for _ in range(20)]) / 20
    except LarkError as error:
        sys.exit(f"the kinds no longer fit the grammar: {error}")
    ours = least(lambda: [reader.read(text) for _ in range(20)]) / 20
    print(f"one sentence: {1e3 * ours:.2f} ms; Earley takes {theirs / ours:.0f} times as long")


def coverage() -> None:
    rows = wordings()
    reader = reader_for(tabletop.load("draft"), [name for _, name, _, _ in rows])
    read, total = Counter[str](), Counter[str]()
    for batch, name, text, _ in rows:
        read[batch] += len(meanings(reader, text, name)) == 1
        total[batch] += 1
    print("read:", ", ".join(f"{read[batch]}/{total[batch]}" for batch in total))
    print(f"in all: {read.total()} of {total.total()}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        loading(arguments.runs)
        parsing()
        coverage()
