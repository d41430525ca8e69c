"""What would make a seat fair: the same games are scored again, with points given or taken."""

from __future__ import annotations

from tabletop.lab.analysis.figures import Figures
from tabletop.lab.analysis.phrasing import place_name
from tabletop.phrases import counted

_IN_TURN = "Let the players take turns at going first, and count several games together."


def handicap(figures: Figures, players: int, place: int) -> str:
    tally, rule = figures.tally, figures.game.ruleset.root.word("winner", "highest")
    gaps = {int(k[3]): tally.total(*k) for k in tally.sums if k[:3] == ("gap", players, place)}
    if not figures.is_won_on_points or len(gaps) < 2:
        return _IN_TURN

    def rate(given: int) -> float:
        won = sum(n * ((gap + given > 0) + (gap + given == 0) / 2) for gap, n in gaps.items())
        return won / sum(gaps.values())

    fair, ends = 1 / figures.sides(players), sorted(gaps)
    steps = sorted(range(-ends[-1], 1 - ends[0]), key=abs)
    best = min(steps, key=lambda given: abs(rate(given) - fair))
    if abs(rate(best) - fair) >= abs(rate(0) - fair) * 2 / 3:
        return f"A whole point of handicap would be too much. {_IN_TURN}"
    points = best * (1 if rule == "highest" else -1) * tally.total("gap unit", players)
    return (
        f"{'Give' if points > 0 else 'Take'} {counted(abs(points), 'point')} "
        f"{'to' if points > 0 else 'from'} the {place_name(place)} player. In the same games they "
        f"would then have won {rate(best):.0%}, where {fair:.0%} is fair."
    )
