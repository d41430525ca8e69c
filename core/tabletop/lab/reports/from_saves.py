"""A report on games that people played and saved."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from tabletop.checksums import fingerprint
from tabletop.engine.game import Game, State
from tabletop.errors import TabletopError
from tabletop.lab.analysis.figures import Figures
from tabletop.lab.analysis.phrasing import some_of
from tabletop.lab.experiments.ability_firing import follows_from_its_seed
from tabletop.lab.experiments.card_sources import find_sources
from tabletop.lab.experiments.observations import Focus, Watcher
from tabletop.lab.experiments.tally import Tally
from tabletop.lab.experiments.transcript import transcribe
from tabletop.lab.follow_ups.inquiry import as_found
from tabletop.lab.plain_data import Json
from tabletop.lab.reports.balance import Source, report
from tabletop.lab.studies.planning import PILOT_GAMES, method_for
from tabletop.match.saves import read_without_bots
from tabletop.phrases import counted


def balance_saves(
    paths: Sequence[Path],
    game: Game | None,
    plugins: Sequence[Path],
    players: int | None,
    limit: float,
) -> Json:
    """Figures from different rules cannot be added, so only one version of the game is used.

    That is `game` itself if any save has it; otherwise its commonest version among the saves.
    """
    found_saves = _SavesByGame(plugins)
    for path in _files(paths):
        found_saves.add(path, game, players)
    files, notes = found_saves.choose(game), []
    rules = next(_states(files, plugins)).game
    if game and rules.fingerprint != game.fingerprint:
        notes.append("These games were played with other rules, cards or options than today's.")
    notes += [
        f"Left out, {why}: {some_of(names, 3)}." for why, names in found_saves.left_out.items()
    ]
    pilots = [transcribe(state) for state in islice(_states(files, plugins), PILOT_GAMES)]
    pilots = [pilot for pilot in pilots if follows_from_its_seed(pilot)]
    alike = [pilot for pilot in pilots if len(pilot.order) == len(pilots[0].order)]
    method, sources = method_for(pilots), find_sources(rules.ruleset, alike)
    watcher, tally = Watcher(Focus(method, for_sale=sources.market.designs)), Tally()
    games = (transcribe(state, standings=True) for state in _states(files, plugins))
    tally.count(watcher.notes(one, counterfactuals=follows_from_its_seed(one)) for one in games)
    watcher.deals.put_pairs(tally)
    seats = sorted({seat for file in files for seat in found_saves.seats[file]})
    inquiry = as_found(Figures(rules, tally, method, sources), limit)
    return report(inquiry, Source(seats, remarks=notes), limit)


def _files(paths: Sequence[Path]) -> list[Path]:
    for path in paths:
        if not path.exists():
            raise TabletopError(f"there is no save or folder called {path}")
    found = (file for p in paths for file in (sorted(p.rglob("*.json")) if p.is_dir() else [p]))
    return list(found)


def _states(files: Sequence[Path], plugins: Sequence[Path]) -> Iterator[State]:
    return (read_without_bots(file).state(plugins) for file in files)


class _SavesByGame:
    """Saves, sorted by the version of the game, and the reasons for those that cannot be used."""

    def __init__(self, plugins: Sequence[Path]) -> None:
        self.plugins, self.seen = plugins, set[str]()
        self.versions: dict[str, list[Path]] = defaultdict(list)
        self.left_out: dict[str, list[str]] = defaultdict(list)
        self.seats: dict[Path, tuple[str, ...]] = {}

    def add(self, path: Path, game: Game | None, players: int | None) -> None:
        try:
            save = read_without_bots(path)
            state = save.state(self.plugins)
        except TabletopError as error:
            self.left_out["as they cannot be opened"].append(f"{path.name} ({error})")
            return
        mark = fingerprint(save.record)
        reasons = {
            "as games of something else": game and state.game.name != game.name,
            "as not played to the end": not state.over,
            "as copies of another save": mark in self.seen,
            f"as not for {counted(players or 0, 'player')}": players not in (None, state.players),
        }
        self.seen.add(mark)
        if why := next((why for why, applies in reasons.items() if applies), None):
            self.left_out[why].append(path.name)
        else:
            self.versions[state.game.fingerprint].append(path)
            self.seats[path] = save.seats

    def choose(self, game: Game | None) -> list[Path]:
        if not self.versions:
            why = "".join(f"\nLeft out, {w}: {some_of(n, 3)}." for w, n in self.left_out.items())
            raise TabletopError(f"there is no finished game among these saves{why}")
        sizes = Counter({version: len(files) for version, files in self.versions.items()})
        exact = game and game.fingerprint in sizes
        chosen = game.fingerprint if game and exact else sizes.most_common(1)[0][0]
        for version in (version for version in self.versions if version != chosen):
            why = "as played with other rules, cards or options"
            self.left_out[why] += [path.name for path in self.versions[version]]
        return self.versions[chosen]
