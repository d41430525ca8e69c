"""Small games for the lab's tests, in which faults can be planted."""

import tabletop
from tabletop.lab.reports.balance import balance
from tabletop.lab.studies.planning import Request
from tabletop.lab.studies.running import Workers
from tabletop_cli.main import main

# Each player is dealt three cards and plays two. A die keeps equal cards from always tying.
PARADE = """\
tabletop: 1
name: Parade
players: 2-3
first_player: random
options:
  head_start: 0
traits: {value: number}
zones:
  deck: {seen_by: nobody, starts_with: cards}
  hand: {per: player, seen_by: owner}
  row:  {per: player, seen_by: everyone}
variables:
  luck: {per: player}
cards: cards.yaml
setup:
  - shuffle: deck
  - {draw: 3, from: deck, to: hand, by: everyone}
play:
  - take_turns: clockwise
    rounds: 2
    do: {choose: 1, from: hand, to: row}
  - {resolve: end, from: row, order: any, by: everyone}
  - by: everyone
    do: [{roll: 1-6, as: die}, {add: {luck: die}}]
score:
  Values: sum(row.value)
  Abilities: sum(row.bonus)
  Luck: luck + (head_start if you == first_player else 0)
"""
# One card is for sale in each turn, and then gone. Coins left over are points.
STALL = """\
tabletop: 1
name: Stall
players: 1-2
options:
  goal: {default: 99, range: 0-99}
traits: {cost: number, value: number}
zones:
  deck:   {seen_by: nobody, starts_with: cards}
  stall:  {seen_by: everyone}
  bought: {per: player, seen_by: owner}
variables:
  purse: {per: player}
  luck: {per: player}
cards: cards.yaml
setup:
  - shuffle: deck
play:
  - take_turns: clockwise
    rounds: 3
    do:
      - either:
          - {option: Work, do: {add: {purse: 4}}}
          - {option: Trade, do: [{roll: 1-7, as: wage}, {add: {purse: wage}}]}
          - {option: Idle, do: {add: {purse: -6}}}
      - {draw: 1, from: deck, to: stall}
      - {choose: 1, from: stall, where: card.cost <= purse, optional: true, to: bought, ask: Buy,
         do: {subtract: {purse: card.cost}}}
      - {move: stall, to: box}
  - by: everyone
    do: [{roll: 1-12, as: die}, {add: {luck: die}}]
score:
  Values: sum(bought.value)
  Purse: purse
  Luck: luck
"""
NAMES = ["Ant", "Bee", "Cat", "Dog", "Eel", "Fox", "Gnu", "Hen", "Ibis", "Jay", "Kid", "Lynx"]


def card_set(*planted, heading="", plain="value: 3", names=NAMES):
    entries = [*planted, *(f"{{name: {name}, {plain}}}" for name in names)]
    return f"tabletop: 1\n{heading}cards:\n" + "".join(f"  - {entry}\n" for entry in entries)


def write_parade(folder, *planted, rules=PARADE, **more):
    (folder / "cards.yaml").write_text(card_set(*planted, **more), encoding="utf-8")
    (folder / "parade.yaml").write_text(rules, encoding="utf-8")
    return folder / "parade.yaml"


def parade(folder, *planted, options=None, **more):
    return tabletop.load(write_parade(folder, *planted, **more), options=options)


def write_stall(folder, *planted, rules=STALL):
    """Twelve cards, so that the learner is compiled once. A plain one gains 2 when it is bought."""
    names = NAMES[: 6 - len(planted)]
    planted = [f"{{{entry}, copies: 2}}" for entry in planted]
    plain = "cost: 1, value: 3, copies: 2"
    return write_parade(folder, *planted, rules=rules, plain=plain, names=names)


def card(report, name):
    return next(card for card in report["cards"] if card["name"] == name)


def report_on(game, games, seed=0):
    return balance(game, Request(2, games, "random", seed), Workers(jobs=1))[0]


def found(report):
    return [(finding["kind"], *finding["cards"]) for finding in report["findings"]]


def run(capsys, *arguments):
    """The exit code, stdout and stderr of a command."""
    try:
        main([str(argument) for argument in arguments])
    except SystemExit as stop:
        return stop.code, *capsys.readouterr()
    raise AssertionError("a command always exits")
