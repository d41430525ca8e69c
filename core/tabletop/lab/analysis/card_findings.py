"""Cards that are too strong, too weak or dead."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import median

from tabletop.lab.analysis.figures import Figures
from tabletop.lab.analysis.finding import DEAD, Finding, at_least, proven
from tabletop.lab.analysis.phrasing import signed, wins
from tabletop.lab.analysis.statistics import FEWEST, Estimate, at_most, typical
from tabletop.lab.experiments.subjects import STAGES, Subject, Trial

RARE = 0.1  # an ability that never fired is a finding once we know that it is rarer than this
AT_ONE_TABLE = 2  # times the limit, for a card that is out of line with only one number of players
WORTHLESS = 0.35  # of what a typical card gives
SELDOM_OPEN = 0.02  # of the games in which it is for sale
SELDOM_BOUGHT = 0.2  # of how often a typical card is


def card_findings(figures: Figures, limit: float) -> Iterator[Finding]:
    yield from _out_of_line(figures, limit)
    for players, table in figures.tables.items():
        yield from _out_of_line(table, limit, players)
    yield from _worthless(figures, limit)
    yield from _out_of_reach(figures, limit)
    yield from _silent(figures)
    yield from _unused(figures)


def about_card(
    kind: str, name: str, text: str, size: float, p: float, push: float, players: int | None = None
) -> Finding:
    return Finding(kind, f"{name}{text}", size, p, (name,), players, Subject("card", name), push)


def _out_of_line(figures: Figures, limit: float, players: int | None = None) -> Iterator[Finding]:
    edge = limit * (AT_ONE_TABLE if players else 1)
    for name, p in proven({name: figures.out_of_line(name, edge) for name in figures.win_excesses}):
        excess = figures.win_excesses[name]
        steady, strong = figures.excesses.get(name, excess), excess.value > 0
        kind, stretch = "strong" if strong else "weak", figures.stretch(name, strong)
        text = f" is too {kind}{f' with {players} players' if players else ''}: "
        text += _evidence(figures, name)
        if stretch != 1:
            at = " at its price" if strong and name in figures.prices else ""
            text += f" The limit{at} is {signed(100 * limit * stretch * (1 if strong else -1))}."
        size = limit + (max(at_least(excess), at_least(steady)) - edge) * stretch
        yield about_card(kind, name, text, size, p, steady.value, players)


def _evidence(figures: Figures, name: str) -> str:
    effect, lead = figures.effects[name], figures.win_per_point and figures.leads.get(name)
    score = f", and {signed(lead.value)} in score" if lead else ""
    if name not in figures.by_choice:
        return f"{wins(effect)} for its holder{score}, beside a typical card."
    rate = figures.choices.rate(Subject("card", name))
    often = f" The bots do so at {rate.value:.0%} of their chances." if rate else ""
    return f"choosing it gives {wins(effect)}{score}, beside choosing a typical card.{often}"


def _worthless(figures: Figures, limit: float) -> Iterator[Finding]:
    usual, gains = idle_gains(figures, limit)
    tests = dict.fromkeys(sorted(figures.chosen), 1.0)
    for name, p in proven(tests | {n: gain.below(WORTHLESS * usual) for n, gain in gains.items()}):
        how = "choosing" if name in figures.by_choice else "having"
        text = (
            f" is next to worthless: {how} it gives {wins(gains[name])} beside doing without "
            f"it, where a typical card gives {signed(100 * usual)}."
        )
        size = at_least(gains[name].minus(usual))
        yield about_card("weak", name, text, size, p, -max(usual, 1.2 * limit))


def idle_gains(figures: Figures, limit: float) -> tuple[float, dict[str, Estimate]]:
    """What choosing a typical card gives, and each card that has no time at which it is good.

    Where any card is better than none, one that is not can still be within the limit. For a card
    that is dealt, the deal is the finer measure of that, and has all its times in it.
    """
    (outcome, slope), choices = figures.steady, figures.choices
    found = {name: choices.gain(Subject("card", name), outcome) for name in sorted(figures.chosen)}
    gains = {name: gain.times(slope) for name, gain in found.items() if gain}
    usual, error = typical(list(gains.values())) if gains else (0, 0)

    def has_its_time(card: Subject) -> bool:
        times = [choices.gain(card, outcome, stage) for stage in range(STAGES)]
        times.append(choices.when(card, outcome, Trial.TAKEN))
        goods = (one.times(slope) for one in times if one and one.games >= FEWEST)
        return any(good.interval[0] > 0 and good.value > WORTHLESS * usual for good in goods)

    if usual - 2 * error < limit / 2:
        return usual, {}
    dealt = sorted((figures.chosen - figures.by_choice) & figures.worths.keys())
    idle = {
        n: gains[n]
        for n in figures.by_choice & gains.keys()
        if not has_its_time(Subject("card", n))
    }
    return usual, idle | {name: figures.worths[name].minus(-usual) for name in dealt}


def _out_of_reach(figures: Figures, limit: float) -> Iterator[Finding]:
    tally, (usual, poor) = figures.tally, poor_buys(figures)
    tests = dict.fromkeys(sorted(figures.chosen & figures.prices.keys()), 1.0)
    for name in tests:
        there, open = tally.games("in reach", name), tally.games("chances", "card", name)
        tests[name] = at_most(open, there, SELDOM_OPEN)
        if name in poor and 2 * open < there:
            tests[name] = min(tests[name], at_most(poor[name], there, SELDOM_BOUGHT * usual))
    for name, p in proven(tests):
        there, open = tally.games("in reach", name), tally.games("chances", "card", name)
        text = (
            f" is too dear: at a price of {figures.prices[name]:,}, somebody could pay for it in "
            f"{f'only {open:,}' if open else 'none'} of the {there:,} games in which it turned up"
        )
        text += (
            f", and it was worth that in {poor[name]:,}." if poor.get(name, open) < open else "."
        )
        yield about_card("never_chosen", name, text, DEAD, p, -3 * limit)


def poor_buys(figures: Figures) -> tuple[float, dict[str, int]]:
    """The share of its games in which a typical card is bought, and the games in which each poor
    one is: it gives less than a typical card, or than one at half its price. A prize is no fault.
    """
    tally, (outcome, slope) = figures.tally, figures.steady
    names = [n for n in figures.chosen & figures.prices.keys() if tally.games("in reach", n)]
    found = {name: figures.choices.gain(Subject("card", name), outcome) for name in names}
    gains = {name: gain.value * slope for name, gain in found.items() if gain}
    if not gains:
        return 0, {}
    usual = median(tally.games("used", name) / tally.games("in reach", name) for name in names)
    prices, middle = figures.prices, median(gains.values())
    poor = (
        name
        for name, gain in gains.items()
        if gain < max([middle, *(g for n, g in gains.items() if 2 * prices[n] <= prices[name])])
    )
    return min(usual, 1), {name: tally.games("used", name) for name in poor}


def silent_abilities(figures: Figures) -> dict[str, int]:
    """The designs whose ability was never seen to fire, and in how many games it could have."""
    tally = figures.tally
    tried = {design.name: tally.games("tried", design.name) for design in figures.game.cards}
    return {
        name: games for name, games in tried.items() if games and not tally.total("tried", name)
    }


def _silent(figures: Figures) -> Iterator[Finding]:
    silent, tally = silent_abilities(figures), figures.tally
    names = [design.name for design in figures.game.cards if tally.games("tried", design.name)]
    for name, p in proven({name: (1 - RARE) ** silent.get(name, 0) for name in names}):
        text = f"'s ability never fires: it did nothing in {silent[name]:,} games in play."
        yield about_card("never_fires", name, text, DEAD, p, 0)


def _unused(figures: Figures) -> Iterator[Finding]:
    """Cards that are on offer and never chosen, so that their effect cannot even be measured."""
    names = [design.name for design in figures.game.cards]
    names = [name for name in names if name in figures.judged - figures.chosen]
    tests, offers = {}, {}
    for kind in ("taken", "played"):
        rates = {name: rate for name in names if (rate := figures.get(kind, name))}
        usual = median(rate.value for rate in rates.values()) if rates else 0.0
        for name, rate in rates.items():
            idle = not rate.value and rate.games >= FEWEST and not figures.tally.total("used", name)
            tests[kind, name] = (1 - usual / 2) ** rate.games if idle else 1.0
            offers[kind, name] = rate.games
    for (kind, name), p in proven(tests):
        text = f" is never {kind}, though it could be in {offers[kind, name]:,} games."
        yield about_card("never_chosen", name, text, DEAD, p, 0)
