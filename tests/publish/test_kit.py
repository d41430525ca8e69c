"""A playtest kit."""

import re

import pytest

import tabletop
from support.battery_checks import GAMES, load
from support.printed import text_of
from support.terminal_driver import run
from tabletop.faces.rich_text import in_words
from tabletop.kit.outline import Outline
from tabletop.kit.rules_sheet import rules_of
from tabletop.kit.tokens import tokens_of

GAME = """tabletop: 2
name: Quarry
players: 2
rules: Dig, and then build.
resources: {ore: {supply: 7}}
cards: cards.csv
zones:
  deck: {seen_by: nobody, starts_with: cards}
  site: {grid: 3x2, seen_by: everyone}
variables: {fame: {per: player, range: 0-12}}
options: {turns: 4}
setup: [{shuffle: deck}]
play: [{take_turns: clockwise, rounds: turns, do: [{may: Dig, do: {gain: 1, of: ore}}]}]
score: fame
"""


@pytest.fixture
def kit(tmp_path):
    (tmp_path / "game.yaml").write_text(GAME)

    def make(cards, *more):
        (tmp_path / "cards.csv").write_text(f"name,copies,text\n{cards}")
        return run("kit", tmp_path / "game.yaml", "--output", tmp_path / "kit", *more)

    return make


def test_a_kit_has_cards_tokens_boards_and_rules(kit, tmp_path):
    assert kit("Imp,2,Hit.")[0] == 0
    cards, tokens, boards, rules = (
        text_of(tmp_path / f"kit/{name}.pdf") for name in ("cards", "tokens", "boards", "rules")
    )
    assert cards.count("Imp") == 2 and (tokens.count("ore"), tokens.count("marker")) == (7, 2)
    assert all(word in boards for word in ("a1", "c2", "Fame", "12")) and "13" not in boards
    for words in (
        "Dig, and then build.",
        "Shuffle the deck.",
        "7 × ore",
    ):
        assert words in rules


def test_only_what_changed_is_printed_again(kit, tmp_path):
    changed = tmp_path / "kit/changed-cards.pdf"
    assert "without --changed" in kit("Imp,2,Hit.", "--changed")[2]
    kit("Imp,2,Hit.\nYak,1,Eat.\nElk,3,Run.\nOwl,1,")
    _, out, _ = kit("Elk,3,Run.\nImp,3,Hit.\nYak,1,Eat twice.", "--changed")
    assert [text_of(changed).count(name) for name in ("Imp", "Yak", "Elk")] == [1, 1, 0]
    assert "changed-cards.pdf: 1 × Imp and 1 × Yak." in out
    assert "Take out: 1 × Yak and 1 × Owl." in out
    _, out, _ = kit("Elk,3,Run.\nImp,3,Hit.\nYak,1,Eat twice.", "--changed")
    assert "No card needs printing" in out and "still has the cards of the last change" in out
    assert "Eat twice." in text_of(changed) and "Owl" not in text_of(tmp_path / "kit/cards.pdf")


def test_a_kit_is_not_replaced_unasked(kit):
    assert [kit("Imp,1,")[0] == 0 for _ in range(2)] == [True, False]


def sheet_of(folder, text):
    (folder / "cards.csv").write_text("name,text\nImp,Gain 1 [coin].")
    (folder / "game.yaml").write_text(text)
    return [in_words(entry.runs) for entry in rules_of(tabletop.load(folder / "game.yaml"))]


def test_a_game_with_no_words_of_its_own_is_outlined_in_english(tmp_path):
    steps = """
  - {if: short, do: {shuffle: deck}, else: {draw: 2, from: deck, to: site}}
  - take_turns: clockwise
    until: not deck or any(p.fame >= turns for p in players) and not short
    do: [{by: next_player, if: count(site) > 1, may: Dig, do: {gain: 2 ore}}]
score: {Fame: 2 * (fame - 1)}"""
    head = GAME[: GAME.index("play: [")].replace("turns: 4", "turns: 4, short: false")
    lines = sheet_of(tmp_path, head.replace("rules:", "about:") + "play:" + steps)
    assert lines[lines.index("The course of play") + 1 : lines.index("Options in this print")] == [
        "Draw 2 cards from the deck to the site.",
        "Take turns clockwise, until the deck is empty, or for one of the players, "
        "their fame is at least 4. On your turn:",
        "If the number of cards in the site is more than 1: the next player: you may: Dig",
        "Gain 2 ore.",
        "Scoring",
        "Fame: 2 times (your fame minus 1)",
        "The highest score wins.",
    ]


def test_a_games_own_words_stand_alone_with_a_key_to_its_icons(tmp_path):
    lines = sheet_of(tmp_path, GAME + "look: {template: clean}")
    assert "Dig, and then build." in lines and "The course of play" not in lines
    assert lines[lines.index("Icons") + 1].endswith("coin")


@pytest.mark.parametrize("name", GAMES)
def test_every_bundled_game_has_an_outline_with_no_code_in_it(name):
    game = load(name)
    lines = [line for line, _ in Outline(game).steps(game.ruleset.root["play"])]
    assert lines and not [line for line in lines if re.search(r"[{<>=_]|\w[.(\[]\w", line)]
    assert all(token.copies <= 60 for token in tokens_of(game))
