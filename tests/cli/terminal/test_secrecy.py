"""No screen tells what its viewer may not know, and none depends on what things are called."""

import random
import re
import time
from itertools import chain

import pytest

import tabletop
from support.battery_checks import (
    GAMES,
    NOTHING_TO_SWAP,
    load,
    outline,
    played,
    step,
    with_unseen_cards_swapped,
)
from support.terminal_driver import Player, Terminal, in_words, run
from tabletop.bundled_data import folder
from tabletop.faces import card_of, spoken
from tabletop.present import table_text
from tabletop_cli.faces import draw
from tabletop_cli.terminal import session
from tabletop_cli.terminal.full_screen import slips


def screens(state, size=(80, 24)):
    """The cells of all that seat 0 can bring up: each card's details, each zone, and the log."""
    table = Player(state.copy(), size=size).table
    table.turn_to(None)
    found, focusables = [], table.frame.focusables
    for focusable in {
        focusable.zone_model.place if focusable.zone_model else None: focusable
        for focusable in focusables
    }.values():
        table.cursor.name = focusable.name
        found.append(table.draw().canvas.rows)
        table.key("i", 0)
        found.append(table.draw().canvas.rows)
        table.turn_to(None)
    table.key("l", 0)
    view = state.view(0)
    said = [table_text.move_in_words(state.game.look, view, move) for move in state.moves(0)]
    return [
        *found,
        table.draw().canvas.rows,
        in_words(state),
        said,
    ]


def twins(name, wanted):
    """Pairs of games that differ only in cards that seat 0 never saw."""
    for seed in range(40):
        state = played(load(name), load(name).players[0], seed, (9, 2, 21, 0)[seed % 4])
        other = None if state.over else with_unseen_cards_swapped(state, 0, random.Random(seed))
        if other and outline(other) == outline(state) and other.log(None) == state.log(None):
            yield state, other
            if not (wanted := wanted - 1):
                return


@pytest.mark.parametrize("name", sorted(set(GAMES) - NOTHING_TO_SWAP))
def test_swapping_unseen_cards_changes_no_cell(name):
    pairs = list(twins(name, 2))
    assert pairs
    for (state, other), size in zip(pairs, [(80, 24), (160, 50)], strict=False):
        assert screens(state, size) == screens(other, size)


def test_the_swap_catches_a_table_that_looks_at_everything(monkeypatch):
    monkeypatch.setattr(session.Session, "view", lambda self: self.state.view("all"))
    assert any(screens(state) != screens(other) for state, other in twins("draft", 3))


def ways_to_name(game, card):
    return card["name"], spoken(game.look, card), draw(game.look, card, "chip").plain.strip()


def test_in_the_memory_game_no_screen_shows_a_face_down_disc():
    game = load("inside-out-memory")
    player, checked = Player(game.start(2, 1)), 0
    player.lift_curtain()
    for _ in range(24):
        shown = player.screen
        for key in ("i", "l"):
            player.press(key)
            shown += player.screen
            player.table.turn_to(None)
        for zone in player.state.view("all")["zones"]:
            for card in zone["cards"] if zone["name"] == "table" else ():
                if card:
                    checked += not card["face_up"]
                    assert any(way in shown for way in ways_to_name(game, card)) == card["face_up"]
        player.press("enter", "enter")
        player.wait(0.6)
    assert checked > 20


@pytest.mark.parametrize("mode", [(), ("--plain",)])
def test_in_the_memory_game_no_disc_reaches_the_scrollback(mode):
    pytest.importorskip("termios")
    game = load("inside-out-memory")
    arguments = ("--seats", "human,human", "--seed", "1", "--option", "show_seconds=1", *mode)
    with Terminal("play", "inside-out-memory", *arguments) as terminal:
        terminal.until("Press Enter to start")
        time.sleep(slips.FIRST_REPEAT + 0.1)
        terminal.type("\r")
        terminal.until("Turn up a disc that fits")
        terminal.type("q\r")
        terminal.until(None)
        assert terminal.process.wait() == 0
    text = re.sub(r"\x1b\[[\d;]*m", "", terminal.seen)
    lasting = re.sub(r"(?s)\x1b\[\?1049h.*?\x1b\[\?1049l", "", text)
    ways = [way for design in game.cards for way in ways_to_name(game, card_of(design))]
    assert any(way in text for way in ways) and not any(way in lasting for way in ways)
    assert "--resume" in lasting


_LETTERS = "aeiou", "bcdfghjklmnpqrstvwxyz"
_CIPHER = {a: b for ring in _LETTERS for a, b in zip(ring, ring[1:] + ring[0], strict=True)}
_CIPHER |= {a.upper(): b.upper() for a, b in _CIPHER.items()}


def renamed_draft(place):
    """The draft with zones, traits, colours and cards in a cipher, which keeps their lengths."""
    rules = load("draft").ruleset.symbols
    names = [zone.name for zone in rules.zones[1:]] + [card.name for card in load("draft").cards]
    names += ["color", "value", "black", "white", "yellow", "red", "blue"]
    pattern = re.compile(rf"\b({'|'.join(map(re.escape, names))})\b")
    for kind, name in (("rulesets", "draft"), ("cards", "base"), ("cards", "abilities")):
        text = (folder(kind) / f"{name}.yaml").read_text()
        text = pattern.sub(lambda word: word[0].translate(str.maketrans(_CIPHER)), text)
        (place / kind).mkdir(exist_ok=True)
        (place / kind / f"{name}.yaml").write_text(
            text.replace("look:\n  dumus:", "look:\n  color:")
        )
    return place / "rulesets" / "draft.yaml"


def same_but_for_the_cipher(ours, theirs):
    return all(b in (a, _CIPHER.get(a)) for a, b in zip(ours, theirs, strict=True))


def test_a_renamed_draft_plays_and_draws_the_same(tmp_path):
    path = renamed_draft(tmp_path)
    flags = ("--seats", "human,random,random", "--seed", 3)
    ours, theirs = (run("play", game, *flags, typed="1\n" * 99)[1] for game in ("draft", path))
    assert "Total" in ours and ours != theirs and same_but_for_the_cipher(ours, theirs)

    states = load("draft").start(3, 3), tabletop.load(path).start(3, 3)
    assert not {z["name"] for z in states[0].view(0)["zones"]} & {
        z["name"] for z in states[1].view(0)["zones"]
    }
    for move in range(200):
        if move % 9 == 0 or states[0].over:
            size = (160, 50) if move % 2 else (80, 24)
            cells = [chain(*Player(s, size=size).table.draw().canvas.rows) for s in states]
            (signs, styles), (other_signs, other_styles) = (zip(*c, strict=True) for c in cells)
            assert styles == other_styles and same_but_for_the_cipher(signs, other_signs)
        if states[0].over:
            break
        for state in states:
            step(state, random.Random(move))
    assert states[1].over and states[0].scores == states[1].scores
