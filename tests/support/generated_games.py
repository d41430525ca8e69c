"""Putting one generated ruleset through both back ends, and counting what came of it."""

import json
from dataclasses import dataclass

import tabletop
from support import random_rules
from support.both_backends import Played, play_both
from support.claimed_ranges import check_ranges

GAMES = 4
FEWEST_CHOICES = 10  # in each game that counts as really played
PLAYED_EACH, MOST_TRIES = 1, 12  # rulesets about the same words


@dataclass(frozen=True)
class Trial:
    """Some games of one ruleset, in which the back ends agreed."""

    games: list[Played]
    words: frozenset[str]  # those that ran on both back ends
    values: int  # how many were found to lie in the ranges claimed

    @property
    def really_played(self):
        """Whether most games came to their end, after a fair number of real choices."""
        whole = [game for game in self.games if game.finished and game.choices >= FEWEST_CHOICES]
        return 2 * len(whole) > len(self.games)


def try_ruleset(rules, path):
    """Write a ruleset with its markers to a file, and play it. A disagreement fails an assert."""
    rules, markers = random_rules.marked(rules)
    path.write_text(json.dumps(rules, indent=1), "utf-8")
    game, players = tabletop.load(path), rules["players"]
    values = check_ranges(game, players, [0])  # first, as C may not survive a wrong range
    games = [play_both(game, players, seed, steps=rules["max_moves"] + 1) for seed in range(GAMES)]
    ran = (words for name, words in markers.items() if any(g.variables.get(name) for g in games))
    return Trial(games, frozenset().union(*ran), values)


def try_rulesets_about(about, folder, played=PLAYED_EACH):
    """Try rulesets until enough have really played and every word of theirs has run."""
    unseen, trials = set().union(*map(random_rules.words_of, about)), []
    for seed in range(MOST_TRIES):
        trials.append(try_ruleset(random_rules.ruleset(seed, about), folder / f"{seed}.yaml"))
        unseen -= trials[-1].words
        whole = sum(trial.really_played for trial in trials)
        if whole >= max(played, len(trials) / 2) and not unseen:
            return trials
    raise AssertionError(f"{whole} of {MOST_TRIES} really played; never ran: {sorted(unseen)}")
