"""Reading sentences for a game, and draft cards that have them."""

import csv
from functools import cache
from pathlib import Path

import tabletop
from tabletop.language.sentences.reader import SentenceReader
from tabletop.language.sentences.written import same_code
from tabletop.testing import position

PLAIN = Path(__file__).parents[1] / "cards" / "plain.yaml"  # "red 3" and so on, with no ability
WORDINGS = Path(__file__).parents[1] / "language" / "sentences" / "wordings.tsv"


def reader_for(game, names=()):
    symbols = game.ruleset.symbols
    symbols.card_names = [*symbols.card_names, *names]
    return SentenceReader(symbols, symbols.places, symbols.phrases)


@cache
def draft_reader():
    return reader_for(tabletop.load("draft"))


def meanings(reader, text, name=""):
    return [" ".join(one.text for one in found) for found in reader.read(text, name).readings]


def draft_with(folder, sentences, color="red", value=3):
    """The draft with plain cards, and a "Card 0", "Card 1" and so on that have these sentences."""
    with open(folder / "sentences.csv", "w", newline="", encoding="utf-8") as file:
        rows = ([f"Card {n}", color, value, 2, text] for n, text in enumerate(sentences))
        csv.writer(file).writerows([["name", "color", "value", "copies", "ability"], *rows])
    return tabletop.load("draft", [PLAIN, folder / "sentences.csv"])


def ending(game, *rows, phase="scoring", **zones):
    rows = (*rows, []) if len(rows) == 1 else rows
    return position(game, {"play_area": dict(enumerate(rows))} | zones, phase=phase, active=0)


def wordings():
    """Cards that were worded from the draft's rules alone: batch, name, sentence and meaning."""
    lines = WORDINGS.read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def reads_back(reader, text):
    """Each of its readings, in our own words, has that reading alone."""
    for reading in reader.read(text).readings:
        ours = " ".join(one.text for one in reading)
        assert [same_code(found) for found in reader.read(ours).readings] == [same_code(reading)], (
            ours
        )
