"""A report's games and experiments in C, between `trained` bots that have practised for them."""

from __future__ import annotations

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tabletop.backends.rng import derive
from tabletop.bots.learning import training_watch
from tabletop.bots.learning.library import Compiled
from tabletop.bots.learning.policy import Policy
from tabletop.bots.payoffs import payoffs_of
from tabletop.engine.game import Game
from tabletop.lab.analysis.card_findings import silent_abilities
from tabletop.lab.analysis.figures import OF_THE_SEATS, OF_THE_TABLE, Figures
from tabletop.lab.analysis.findings import why_unjudged
from tabletop.lab.experiments.observations import Focus
from tabletop.lab.experiments.subjects import Trial, judged_designs
from tabletop.lab.experiments.tally import Notes, Tally
from tabletop.lab.native.library import compile_lab
from tabletop.lab.native.players import Players
from tabletop.lab.native.setups import Setup
from tabletop.lab.native.study import NativeStudy, Style
from tabletop.lab.studies import sizing
from tabletop.lab.studies.batches import shared_out
from tabletop.lab.studies.examiner import Examiner, Wanted
from tabletop.lab.studies.planning import Pilots, Request
from tabletop.lab.studies.running import Workers, run


class Effort(NamedTuple):
    """The `practice` before a run, as a share of a first training, and the run's `work`."""

    practice: float
    work: float


USUAL_TABLE = Effort(0.3, 8e9)
OTHER_TABLES = Effort(0.24, 5e9)  # together
TRIAL = Effort(0.12, 2e9)
STRONGER = Effort(0.25, 1.2e9)
CONTEST, SCOUTING = 0.5e9, 0.12e9  # work
MOST_SCOUTED = 400  # games
WATCHED_MOVES = 9000  # that are played again in Python, at the usual table; a sixth at another
MORE_WATCHED = 3  # times as many again, for an ability that has not been seen to fire
SLIPS = 0.2  # how often a casual player moves at random
ON_PLANS = 0.6  # the share of practice games in which a seat is held to a plan
# Of the games: so many ties, or wins against the game, leave a card nothing to change.
FOREGONE, OPEN = {"ties": 0.5, "won": 0.9}, {"ties": 0.2, "won": 0.7}
LOOSER = (0.05, 0.1, 0.2)  # slips
AT_RANDOM = 4  # times as many games, since they are so cheap
LOOSENING = 100  # games, for each of those


class Table(NamedTuple):
    """Players for one number of seats, and what some games of theirs were like.

    If their games nearly always end alike, the cards are judged with so many `slips`.
    """

    players: Players
    setup: Setup
    scouted: Figures
    slips: float = 0.0


class ByPolicy(Examiner):
    bots = strong = "trained"
    is_quick = True

    def __init__(
        self, game: Game, pilots: Pilots, request: Request, workers: Workers, policy: Policy
    ) -> None:
        super().__init__(game, pilots, request, workers)
        self._policy = replace(policy, seed=derive(request.seed, "practice") if request.seed else 0)
        self._latest: dict[int, Players] = {}
        self._tables, self._compiled = dict[int, Table](), dict[int, Compiled]()
        self._stronger: dict[int, Players] = {}

    def examine(self) -> Figures:
        self._compile(self.game, self.pilots.tables)
        tallies = {count: self._examine_at(count) for count in self.pilots.tables}
        usual = tallies[self.pilots.usual]
        if silent_abilities(so_far := self._pooled(self.game, tallies)):
            usual.merge(self._watch_more(so_far))
        skill = self.contest("trained", "random", self.pilots.usual)
        usual.merge(Tally(skill.only("failed").sums, skill.failures))
        usual.put(("skill", self.pilots.usual), skill.row(("contest",)) or [0] * 6)
        return self._pooled(self.game, tallies)

    def trial(self, game: Game, wanted: Wanted) -> Figures:
        counts = self.pilots.tables if wanted.every_table else [wanted.players or self.pilots.usual]
        effort, tallies = USUAL_TABLE if wanted.thorough else TRIAL, {}
        for count, compiled in self._compile(game, counts).items():
            table, part = self.table(count), Effort(*(one / len(counts) for one in effort))
            if game.stored_key != self.game.stored_key:
                earlier = self._latest.get(count) if wanted.follows else None
                table = self._adapted(game, compiled, earlier or table.players, part, wanted)
                self._latest[count] = table.players
            tallies[count] = self._look(table, Style(table.players), part.work, wanted)
        return self._pooled(game, tallies)

    def at_level(self, level: str, wanted: Wanted) -> Figures:
        """One table again, between `weaker` or `stronger` players."""
        count = wanted.players or self.pilots.usual
        tally = self._look(self.table(count), self._style(level, count), STRONGER.work, wanted)
        return self._pooled(self.game, {count: tally})

    def _style(self, level: str, count: int) -> Style:
        table = self.table(count)
        if level != "stronger":
            return Style(table.players, {"random": 1, "weaker": SLIPS}.get(level, 0))
        if count not in self._stronger:
            more = self._practised(table, STRONGER.practice, Wanted(no_cards=True))
            self._stronger[count] = more.players
        return Style(self._stronger[count])

    def contest(self, ours: str, theirs: str, count: int) -> Tally:
        """Each side in turn plays at one level, and its rivals at the other."""
        style, rivals = self._style(ours, count), self._style(theirs, count)
        table, asked = self.table(count), self.request.games
        size = sizing.plain_size(table.scouted, CONTEST, asked and min(max(asked, 20), 2000))
        seed = derive(self.request.seed, "skill")
        return self._run(NativeStudy(style, table.setup, *size[:2], seed, rivals))

    def table(self, count: int) -> Table:
        if count not in self._tables:
            usual, others = count == self.pilots.usual, len(self.pilots.tables) - 1
            policy = self._policy if usual else self._usual.players.policy
            compiled = self._compile(self.game, [count])[count]
            players = Players.seated(self.game, compiled, payoffs_of(self.game, count), policy)
            practice = USUAL_TABLE.practice if usual else OTHER_TABLES.practice / others
            table = self._practised(self._scouted(players), practice, Wanted())
            slips = self._slips_for(table)
            self._tables[count] = (
                self._scouted(table.players, table.setup, slips) if slips else table
            )
        return self._tables[count]

    def _slips_for(self, table: Table) -> float:
        """The fewest that make the outcome open, if it is not."""
        count, scouted = table.players.count, table.scouted
        figure = "won" if count in scouted.against_the_game else "ties"

        def share(tally: Tally) -> float:
            return tally.total(figure, count) / max(tally.games(figure, count), 1)

        def share_with(slips: float) -> float:
            style, seed = Style(table.players, slips), derive(self.request.seed, "slips")
            study = NativeStudy(style, table.setup, LOOSENING, LOOSENING // 4, seed)
            return share(run(study, Workers(self.workers.jobs)))

        if not scouted.judged or share(scouted.tally) < OPEN[figure]:
            return 0
        if share_with(0) < FOREGONE[figure]:
            return 0
        return next(
            (slips for slips in LOOSER[:-1] if share_with(slips) < OPEN[figure]), LOOSER[-1]
        )

    @property
    def _usual(self) -> Table:
        return self.table(self.pilots.usual)

    def _compile(self, game: Game, counts: Collection[int]) -> dict[int, Compiled]:
        kept = self._compiled if game.stored_key == self.game.stored_key else {}
        missing = [count for count in counts if count not in kept]
        with ThreadPoolExecutor(self.workers.threads) as pool:
            kept.update(zip(missing, pool.map(partial(compile_lab, game), missing), strict=True))
        return {count: kept[count] for count in counts}

    def _scouted(self, players: Players, setup: Setup | None = None, slips: float = 0) -> Table:
        """The games are played here, as they are too few to be worth sending or keeping."""
        payoffs, rule = players.payoffs, self.game.ruleset.root.word("winner", "highest")
        setup = setup or Setup(
            self.pilots.sources,
            payoffs.length,
            gap_unit=max(round(abs(payoffs.scale) / 20), 1),
            nobody_loses=not payoffs.rivals[0] and rule in ("highest", "lowest"),
        )
        measuring = replace(setup, method=self.pilots.method, pairs=self._has_pairs(players.count))
        here, seed, tally = Workers(self.workers.jobs), derive(self.request.seed, "scout"), Tally()
        first = NativeStudy(Style(players, slips), measuring, 2, 1, seed)
        tally.merge(run(first, here))
        games = min(int(SCOUTING / sizing.work_of(tally)), MOST_SCOUTED)
        tally.merge(run(replace(first, games=games, size=games // 2 + 1, seed=seed + 2), here))
        scouted = Figures(players.game, tally, self.pilots.method, self.pilots.sources)
        return Table(players, _fitted(setup, scouted, players), scouted, slips)

    def _practised(self, table: Table, practice: float, wanted: Wanted) -> Table:
        plans = [] if wanted.no_cards else sizing.plans_for(table.scouted)
        plans = [plan for plan in plans if plan in wanted.subjects or not wanted.subjects]
        share = min(ON_PLANS / 2 / max(len(plans), 1), 0.1)
        odds = {(plan, way): share for plan in plans for way in (Trial.NEVER, Trial.ALWAYS)}
        with training_watch.shown(table.players.game) as show:
            drill = replace(table.setup, odds=odds)
            players = table.players.practised(drill, practice, self.workers.threads, show)
        return self._scouted(players, table.setup, table.slips)

    def _adapted(
        self, game: Game, compiled: Compiled, earlier: Players, effort: Effort, wanted: Wanted
    ) -> Table:
        """The usual margin and length stay, since the policy counts in them."""
        old = earlier.payoffs
        payoffs = payoffs_of(game, earlier.count)._replace(scale=old.scale, length=old.length)
        players = Players.seated(game, compiled, payoffs, earlier.policy)
        table = self.table(earlier.count)
        return self._practised(table._replace(players=players), effort.practice, wanted)

    def _has_pairs(self, count: int) -> bool:
        return count == self.pilots.usual and bool(judged_designs(self.game.ruleset))

    def _examine_at(self, count: int) -> Tally:
        table, tables = self.table(count), self.pilots.tables
        usual, asked = count == self.pilots.usual, self.request.games
        games = asked and shared_out(asked, tables)[tables.index(count)]
        if games == 0:
            return Tally()
        work = USUAL_TABLE.work if usual else OTHER_TABLES.work / (len(tables) - 1)
        study = self._study(table, Style(table.players), work, Wanted(), games)
        watching = (1, self.pilots.focus) if usual else (1 / 6, None)
        tally = self._play(self._watching(study, *watching), table.slips)
        if self.pilots.is_all_at_once and table.scouted.sides(count) > 1:
            tally = self._with_seats_at_random(tally, study)
        tally.count([Notes({("gap unit", count): (table.setup.gap_unit, 1)})])
        return tally

    def _with_seats_at_random(self, tally: Tally, study: NativeStudy) -> Tally:
        """With no order of play, seats that differ would only show the habits that bots happen to
        have in them. Random players have none, and still show an unequal start."""
        at_random = Style(study.style.players, 1)
        games = study.games * (1 if self.request.games else AT_RANDOM)
        plain = replace(_plain(study), style=at_random, games=games, size=games // 8 + 1)
        tally = tally.without(*OF_THE_SEATS)
        tally.merge(self._run(plain).only(*OF_THE_SEATS))
        return tally

    def _watch_more(self, figures: Figures) -> Tally:
        """Only `tried` is kept, so that these games are not counted among the report's."""
        table, silent = self._usual, silent_abilities(figures)
        fired = tuple(design.name for design in self.game.cards if design.name not in silent)
        focus = replace(self.pilots.focus(1), known_to_fire=fired, firing_checks=0)
        games = min(MORE_WATCHED * WATCHED_MOVES // table.setup.length + 4, 4 * figures.played)
        seed = derive(self.request.seed, "abilities")
        study = NativeStudy(Style(table.players), table.setup, games, 20, seed, None, games, focus)
        return self._run(study).only("tried")

    def _look(self, table: Table, style: Style, work: float, wanted: Wanted) -> Tally:
        study = self._study(table, style, work, wanted, self.request.games)
        return self._play(
            self._watching(study, 1 / 6, None) if wanted.watches else study, table.slips
        )

    def _play(self, study: NativeStudy, slips: float) -> Tally:
        """The cards and choices with more `slips`, and the game's own figures without."""
        if not (slips and study.setup.method):
            return self._run(study)
        loose = study.style._replace(slips=study.style.slips + slips)
        tally = self._run(replace(study, style=loose)).without(*OF_THE_TABLE)
        focus = study.focus and Focus(study.focus.method, False, False)
        tally.merge(self._run(replace(_plain(study), focus=focus)).only(*OF_THE_TABLE))
        tally.count([Notes({("slips", study.style.players.count): (slips, 1)})])
        return tally

    def _watching(
        self, study: NativeStudy, share: float, focus: Callable[[int], Focus] | None
    ) -> NativeStudy:
        watched = min(int(share * WATCHED_MOVES / study.setup.length) + 4, study.games)
        plain = Focus(self.pilots.method, False, False)
        return replace(study, watched=watched, focus=focus(4 * watched) if focus else plain)

    def _study(
        self, table: Table, style: Style, work: float, wanted: Wanted, games: int | None
    ) -> NativeStudy:
        """A table for one is left out of the cards' figures, where other tables have rivals."""
        count, scouted, setup = table.players.count, table.scouted, table.setup
        is_apart = scouted.sides(count) == 1 < scouted.sides(self.pilots.usual)
        if wanted.no_cards or is_apart or why_unjudged(scouted).startswith("the game"):
            size = sizing.plain_size(scouted, work / 2, games)
        else:
            for_seats = count != self.pilots.usual and not wanted.subjects
            size = sizing.size_for(scouted, work, games, wanted.subjects, for_seats)
            setup = replace(setup, method=self.pilots.method, pairs=self._has_pairs(count))
        seed = derive(self.request.seed if wanted.seed is None else wanted.seed, count)
        return NativeStudy(style, replace(setup, odds=size.odds), size.games, size.batch, seed)

    def _pooled(self, game: Game, tallies: dict[int, Tally]) -> Figures:
        method, sources, whole = self.pilots.method, self.pilots.sources, Tally()
        tables = {count: Figures(game, tally, method, sources) for count, tally in tallies.items()}
        for count, tally in tallies.items():
            is_apart = tables[count].sides(count) == 1 < tables[count].sides(self.pilots.usual)
            whole.merge(_of_the_table(tally) if is_apart and len(tables) > 1 else tally)
        return Figures(game, whole, method, sources, tables if len(tables) > 1 else {})


def _plain(study: NativeStudy) -> NativeStudy:
    return replace(study, setup=replace(study.setup, method="", pairs=False, odds={}))


def _of_the_table(tally: Tally) -> Tally:
    """Without what would be added to other tables' figures for the cards."""
    return Tally(tally.only(*OF_THE_TABLE).sums, tally.failures)


def _fitted(setup: Setup, scouted: Figures, players: Players) -> Setup:
    """With the length and the outcomes that these players' games usually have."""
    length, won, score = (scouted.tally.figure((key, 0)) for key in ("length", "won", "score"))
    if not (length and won and score):
        return setup
    rivals = players.payoffs.rivals[0].bit_count()
    share = 0.5 if setup.nobody_loses else won.value * (1 - rivals / players.count)
    return replace(setup, length=round(length.value), usual=(share, 0 if rivals else score.value))
