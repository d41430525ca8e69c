"""Tiny games whose best moves can be worked out by hand."""

import tabletop

TABLE = """
tabletop: 1
name: Tiny
traits: {value: number}
cards: [{name: "Card {value}", every: {value: 1-6}}]
zones:
  deck:  {seen_by: nobody, starts_with: cards}
  hand:  {per: player, seen_by: owner}
  table: {seen_by: everyone}
  won:   {per: player, seen_by: everyone}
"""

PICK_ONE = """
players: 2
setup: [{move: deck, to: table}]
play: [{choose: 1, from: table, to: won, by: everyone}]
score: sum(won.value)
"""

# Whoever takes the last counter wins, so the winning move leaves a multiple of three.
NIM = """
players: 2
variables: {left: 8, took_last: {per: player}}
play:
  - take_turns: clockwise
    until: left <= 0
    do:
      - {choose: 1, from: 1-2, as: taken}
      - subtract: {left: taken}
      - {set: {took_last: 1}, if: left <= 0}
score: took_last
"""

# The first player gives a card away, and the players share what `score` says.
GIFT = """
setup: [{move: deck, to: table}]
play: [{choose: 1, from: table, to: next_player.next_player.won}]
"""

# The higher bid takes the prize, and a tie gives it to nobody: the highest bid cannot lose.
SEALED = """
players: 2
variables: {bid: {per: player}}
play: [{together: {choose: 1, from: 1-4, as: bid}}]
score: bid
"""

# What is grabbed in the race counts only after the next choice, which scores as it is made.
GRAB = """
players: 2
variables: {points: {per: player}}
setup: [{move: deck, to: table}]
play:
  - {race: table, as: hit, right: {move: hit, to: won}}
  - by: everyone
    do: [{choose: 1, from: 1-2, as: times}, {add: {points: times * sum(won.value)}}]
score: points
"""

# Before anything is won, the score divides by zero.
AVERAGE = PICK_ONE.replace("sum(won.value)", "sum(won.value) // count(won)")

# One game in six divides by zero.
FAULTY = """
players: 2
variables: {points: {per: player}}
setup: [{shuffle: deck}, {draw: 3, from: deck, to: hand, by: everyone}]
play:
  - {choose: 1, from: hand, to: table}
  - set: {points: 6 // (sum(table.value) - 1)}
score: points
"""

HUGE = """
players: 2
variables: {points: {per: player}}
play:
  - {choose: 1, from: 0-2, as: size}
  - set: {points: size * 4000000000000000000}
score: points
"""

# Every kind of secret that an imagined world must draw afresh.
SECRETS = """
players: 3
variables:
  code:      {per: player, seen_by: owner, range: 1-9}
  weather:   {seen_by: nobody, holds: [sun, rain, snow]}
  favourite: {per: player, holds: card}
  stain:     {per: card, seen_by: owner, start: false}
  points:    {per: player}
setup: [{shuffle: deck}, {draw: 2, from: deck, to: hand, by: everyone}]
play:
  - {roll: "[sun, rain, snow]", as: weather}
  - by: everyone
    do:
      - {choose: 1, from: 1-9, as: code}
      - {choose: 1, from: hand, as: favourite}
      - set: {favourite.stain: true, favourite.value: favourite.value + 3}
      - {tell: hand, whether: card.name == "Card 1" or card.name == "Card 2"}
  - by: everyone
    do:
      - let: {guess: sum(next_player.hand.value)}
      - {choose: 1, from: 1-3, as: bet}
      - add: {points: guess * bet % 5}
  - together: {choose: 1, from: hand, to: won}
score: points + sum(won.value) * code + favourite.value
  + count(c.stain for c in hand) + (weather == sun)
"""


def write(folder, rules):
    path = folder / "tiny.yaml"
    path.write_text(TABLE + rules)
    return path


def load(folder, rules):
    return tabletop.load(write(folder, rules))


def choice(state, bot, seed=1, seat=None):
    seat = state.waiting[0] if seat is None else seat
    return tabletop.make_bot(state.game, bot, seed).choose(tabletop.Seat(state, seat))
