"""The next step for a card or an action that is out of line: other numbers, which are tried.

The worst is mended first, and alone. Any finding that goes with it was only its effect.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tabletop.engine.game import Game
from tabletop.errors import LoadError
from tabletop.lab.analysis.figures import Figures
from tabletop.lab.analysis.finding import Finding
from tabletop.lab.analysis.phrasing import gains_or_loses, wins
from tabletop.lab.analysis.pushes import IN_LINE, is_gone, push_in
from tabletop.lab.experiments.subjects import Subject, Trial
from tabletop.lab.follow_ups.action_numbers import action_levers
from tabletop.lab.follow_ups.card_numbers import card_levers
from tabletop.lab.studies.examiner import Examiner, Wanted
from tabletop.lab.tuning.levers import Leveller
from tabletop.lab.tuning.parameters import Parameter, Settings, every_parameter, turned

TRIALS, FOR_THE_WORST = 3, 2
MOST_MENDED = 8  # findings


class _Remedy:
    """For one finding: how far out its subject now is, and the best that has been tried."""

    def __init__(
        self, finding: Finding, parameters: list[Parameter], figures: Figures, limit: float
    ) -> None:
        assert finding.subject
        self.finding, self.subject, self._figures = finding, finding.subject, figures
        if finding.cards:
            levers = card_levers(finding, parameters, figures)
        else:
            levers = action_levers(figures.game, self.subject)
        self.leveller = Leveller(self.subject.name, levers, limit)
        self.push, self._best, self._found = finding.push, max(abs(finding.push), limit), ""

    @property
    def is_mended(self) -> bool:
        return self._best < IN_LINE * self.leveller.limit

    @property
    def change(self) -> str:
        return self.leveller.levers[0].told(self.leveller.value)

    def note(self, trial: Figures, was_moved: bool) -> None:
        if (push := push_in(self.finding, trial, self.leveller.limit)) is not None:
            self.push = push
            if was_moved and abs(push) < self._best:
                self._best = abs(push)
                self._found = self._worded(trial)

    def _worded(self, trial: Figures) -> str:
        name, is_card = self.subject.name, self.subject.kind == "card"
        effect = trial.effects.get(name) if is_card else None
        rate = trial.choices.rate(self.subject) if name in trial.chosen or not is_card else None
        parts = [wins(effect)] if effect else []
        parts += [f"chosen at {rate.value:.0%} of its chances"] if rate else []
        old, new = ({d.name: d.text for d in one.game.cards} for one in (self._figures, trial))
        change = f'"{new[name]}"' if is_card and old[name] != new[name] else self.change
        if self.finding.kind == "pair":
            change += f" on {name}"
        how = "in line" if self.is_mended else "better, but not yet in line"
        return f"With {change} it is {how}: {', and '.join(parts)}."

    def next_step(self) -> str:
        opening = "It has no number of its own to try"
        if self.leveller.settings:
            opening = "No number that was tried mends it"
        elif self.leveller.levers:
            opening = "Mend what is above it first"
        if loss := self._figures.choices.plan(self.subject, "win", Trial.NEVER):
            advice = "so it can go" if loss.interval[1] > 0 else "so change it, and do not cut it"
            opening += f". A player who may never choose it {gains_or_loses(loss)}, {advice}"
        return self._found or f"{opening}."


def with_remedies(
    findings: Sequence[Finding], examiner: Examiner, figures: Figures, limit: float
) -> list[Finding]:
    parameters = every_parameter(examiner.game)
    about = [finding for finding in findings if finding.subject and finding.push]
    if not (remedies := [_Remedy(one, parameters, figures, limit) for one in about[:MOST_MENDED]]):
        return list(findings)
    effects, worst = _try(remedies, findings, examiner, figures), remedies[0].finding
    steps = {id(remedy.finding): remedy.next_step() for remedy in remedies}
    done = []
    for finding in (finding for finding in findings if finding not in effects):
        gone = effects if finding is worst else []
        beneath = (*finding.beneath, *(f"This goes with it: {one.text}" for one in gone))
        size = max(one.size for one in (finding, *gone))
        step = steps.get(id(finding), finding.next_step)
        done.append(replace(finding, size=size, beneath=beneath, next_step=step))
    return sorted(done, key=lambda finding: -finding.size)


def _try(
    remedies: list[_Remedy], findings: Sequence[Finding], examiner: Examiner, last: Figures
) -> list[Finding]:
    """Return the findings that the first remedy ends too."""
    worst, effects, made = remedies[0], list[Finding](), 0
    subjects: list[Subject] = [remedy.subject for remedy in remedies]
    wanted, limit = (
        Wanted(subjects, players=worst.finding.players, follows=True),
        worst.leveller.limit,
    )
    while made < TRIALS + (not worst.is_mended):
        is_alone = (
            made < FOR_THE_WORST and not worst.is_mended and worst.leveller.step(worst.push, last)
        )
        moved = (
            [worst]
            if is_alone
            else [
                one
                for one in remedies
                if not (one.is_mended or one.finding in effects)
                and one.leveller.step(one.push, last)
            ]
        )
        if not moved:
            break
        if refused := [one for one in moved if not _loads(examiner.game, one.leveller.settings)]:
            for remedy in refused:
                remedy.leveller.give_up()
            if not (moved := [one for one in moved if one not in refused]):
                continue
        changes = ", ".join(f"{one.subject.title} with {one.change}" for one in moved)
        examiner.workers.notice(f"Trying {changes}.")
        settings = {k: value for one in remedies for k, value in one.leveller.settings.items()}
        try:
            last, made = examiner.trial(turned(examiner.game, settings), wanted), made + 1
        except LoadError:
            break
        if last.tally.failures:
            break
        for remedy in remedies:
            remedy.note(last, remedy in moved)
        if is_alone and worst.is_mended:
            effects = [f for f in findings if f is not worst.finding and is_gone(f, last, limit)]
    return effects


def _loads(game: Game, settings: Settings) -> bool:
    """Not every number in a sentence can be changed, as in "swap two cards"."""
    try:
        turned(game, settings)
    except LoadError:
        return False
    return True
