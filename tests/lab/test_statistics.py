"""The sums, intervals and tests, against SciPy and against chance itself."""

import random

import pytest
from scipy import stats

from tabletop.lab.analysis.statistics import games_needed, holm, ratio
from tabletop.lab.experiments.tally import Notes, Tally

KEY = ("figure",)


def tally_of(games):
    tally = Tally()
    tally.count(Notes({KEY: seen}) for seen in games)
    return tally


def test_a_mean_has_students_interval():
    numbers = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5]
    estimate, test = ratio(tally_of((n, 1) for n in numbers), KEY), stats.ttest_1samp(numbers, 0)
    assert estimate.interval == pytest.approx(tuple(test.confidence_interval()))
    assert estimate.outside(0) == pytest.approx(test.pvalue)


def test_a_rate_of_nothing_still_has_an_interval():
    estimate = ratio(tally_of([(0, 1)] * 20), KEY, share=True)
    wilson = stats.binomtest(0, 20).proportion_ci(method="wilson")
    assert estimate.interval == pytest.approx(tuple(wilson))


def test_cards_of_one_game_do_not_count_as_separate_evidence():
    rng, covered = random.Random(1), 0
    for _ in range(300):
        counts = [rng.randint(1, 6) for _ in range(60)]
        low, high = ratio(tally_of((n * rng.gauss(2, 1), n) for n in counts), KEY).interval
        covered += low < 2 < high
    assert 0.91 < covered / 300 < 0.99


def test_holms_correction():
    corrected = holm({"a": 0.01, "b": 0.04, "c": 0.03, "d": 0.5})
    assert corrected == pytest.approx({"a": 0.04, "c": 0.09, "b": 0.09, "d": 0.5})


def test_the_games_needed_are_the_textbooks():
    # A gap of a tenth of a deviation takes 785 at the level 0.05 and a power of 0.8.
    assert games_needed(100, error=0.1, gap=0.1, level=0.05) == 790


def test_tallies_add_up_the_same_in_any_order():
    rng = random.Random(2)
    parts = [tally_of([(rng.random() * 10 ** rng.randint(-3, 6), 1)]) for _ in range(50)]
    sums = [Tally(), Tally()]
    for total, order in zip(sums, (parts, parts[::-1]), strict=True):
        for part in order:
            total.merge(part)
    assert sums[0] == sums[1]
