"""Tiny rulesets, each with the one mechanism that a test is about."""

_HEAD = """tabletop: 1
name: Small
players: 2-4
traits: {value: number}
cards:
  - {name: "Card {value}", every: {value: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}}
zones:
  deck: {seen_by: nobody, starts_with: cards}
  table: {seen_by: everyone}
  hand: {per: player, seen_by: owner}
  won: {per: player, seen_by: everyone}
score: {Cards: sum(won.value)}
winner: highest
"""
_DEALT = _HEAD + "setup: [{shuffle: deck}, {draw: 3, from: deck, to: hand, by: everyone}]\n"

ONE_CARD = _DEALT + "play: [{choose: 1, from: hand, to: won, by: everyone}]\n"
SEALED = _DEALT + "play: [{together: {choose: 2, from: hand, to: won}}]\n"
BROKEN = _DEALT + (
    "play:\n  - {choose: 1, from: hand, to: won}\n"
    '  - {say: "{1 // (count(hand) - 2)} for Card 7"}\n'
)
BETS = _DEALT + (
    "variables: {bet: {per: player}}\n"
    "play: [{repeat: 2, do: {choose: 1, from: 4-20, ask: Bet, do: {set: {bet: number}}}}]\n"
)
RACE = _HEAD + (
    "setup: [{shuffle: deck}]\n"
    "play:\n"
    "  - repeat:\n"
    "      - {draw: 1, from: deck, to: table}\n"
    "      - {race: table, right: {move: card, to: won}, seconds: 30}\n"
    "    until: count(deck) == 0\n"
)

# Each player lays a secret card on a square, one in a lane, and attaches one to it.
PLACES = """tabletop: 2
name: Small
players: 2
traits: {value: number}
cards:
  - {name: "Card {value}", every: {value: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}}
zones:
  deck: {seen_by: nobody, starts_with: cards}
  board: {grid: 8x8, seen_by: nobody}
  lane: {count: 3, seen_by: everyone, attachments: true}
  cellar: {count: 2, per: player, seen_by: owner}
  won: {per: player, seen_by: everyone}
variables: {held_by: {per: card, holds: player}}
setup: [{shuffle: deck}]
play:
  - take_turns: clockwise
    rounds: 1
    do:
      - choose: 1
        from: s for s in empty(board) if s.row > 1
        do: [{draw: 1, from: deck, to: square}, {set: {square.card.held_by: you}}]
      - {draw: 1, from: deck, to: "cellar[2]"}
      - choose: 1
        from: lane
        do: [{draw: 1, from: deck, to: zone}, {attach: top(deck), to: last(zone)}]
  - {choose: 1, from: attached, to: won}
score: {Cards: count(won)}
winner: highest
"""


def written(folder, text):
    path = folder / "small.yaml"
    path.write_text(text, encoding="utf-8")
    return path
