"""The checks of the C back end can fail: each of these faults is planted, and caught."""

import pytest

from support import generated_games, random_rules
from support.battery_checks import load
from support.brute_ranges import check_operation
from support.claimed_ranges import check_ranges, ranges_of
from support.generated_games import try_ruleset, try_rulesets_about
from support.random_rules import rulesets, steps
from tabletop.backends import c as native
from tabletop.backends.c.codegen import ranges
from tabletop.backends.c.codegen.effects import Effects

DISAGREE = "Python has .*, and C has"

# For an operation, a range that is easy to believe, given those of its operands.
WRONG_RANGES = {
    "mul": lambda a, b: tuple(sorted((a[0] * b[0], a[1] * b[1]))),  # forgets the mixed corners
    "floordiv": lambda a, b: (min(a[0], 0), max(a[1], 0)),  # forgets negative divisors
    "mod": lambda a, b: (0, max(0, *map(abs, b))),  # and so does this
    "bor": lambda a, b: (min(a[0], b[0]), max(a[1], b[1])),
    "lt": lambda a, b: (int(a[1] <= b[0]), 1),
}

# The verb whose rulesets should notice, some of the C, and what is put in its place.
WRONG_C = {
    "cut": ("reverse(row, row + count), ", ""),
    "swap": ("g->flags[second] = faces[!differ];", "g->flags[second] = faces[differ];"),
    "peek": ("1 << (seat + LOOKS)", "1 << LOOKS"),
    "deal": ("FACE_SAME ? g->flags[card] & UP", "FACE_SAME ? UP"),
    "race": ("if (race && waiting", "if (0 && waiting"),
}


@pytest.fixture
def own_cache(request, monkeypatch):
    """The flags are a part of the cache's key, so no other test is handed a faulty library."""
    monkeypatch.setenv("CFLAGS", f"-O0 -DPLANTED={abs(hash(request.node.name))}")


@pytest.fixture
def rewrite_c(own_cache, monkeypatch):
    source = native.CompiledGame.source

    def rewrite(right, wrong):
        def faulty(unit):
            if right not in (text := source(unit)):
                pytest.fail(f"the C no longer holds {right!r}")
            return text.replace(right, wrong)

        monkeypatch.setattr(native.CompiledGame, "source", faulty)

    return rewrite


@pytest.mark.parametrize("name", WRONG_RANGES)
def test_brute_force_notices_a_wrong_range(name, tiny, monkeypatch):
    claims = ranges_of(tiny(), 2)
    monkeypatch.setattr(ranges, "_of_numbers", lambda _, args: WRONG_RANGES[name](*args))
    with pytest.raises(AssertionError, match="outside"):
        check_operation(claims, name)


def test_a_bundled_game_notices_ranges_that_stop_after_one_round(monkeypatch):
    def one_round(self, statements):
        for target, found in (pair for stmt in statements for pair in self._assigned(stmt)):
            self.known[target] = ranges.join(self.known.get(target, found), found)

    monkeypatch.setattr(ranges.Ranges, "_settle", one_round)
    with pytest.raises(AssertionError, match="is outside"):
        check_ranges(load("hearts"), 4, seeds=[0])


def test_generated_rulesets_notice_ranges_that_forget_gaps(own_cache, tmp_path, monkeypatch):
    monkeypatch.setattr(ranges.Ranges, "_slots", lambda self, zone: self.cards)
    with pytest.raises(AssertionError, match="-1 is outside"):
        try_rulesets_about(["move"], tmp_path, played=4)


@pytest.mark.parametrize("verb", WRONG_C)
def test_generated_rulesets_notice_a_fault_in_a_verb(verb, rewrite_c, tmp_path):
    rewrite_c(*WRONG_C[verb])
    about = random_rules.topic(random_rules.VERBS.index(verb))
    with pytest.raises(AssertionError, match=DISAGREE):
        try_rulesets_about(about, tmp_path, played=4)


def test_generated_rulesets_notice_a_such_that_that_tries_one_set(own_cache, tmp_path, monkeypatch):
    """Stepping to the next set writes over the items of the last."""
    do = Effects.do
    monkeypatch.setattr(Effects, "do", lambda self, s: s.name == "set_item" or do(self, s))
    with pytest.raises(AssertionError, match=DISAGREE):
        try_rulesets_about(random_rules.topic(random_rules.VERBS.index("choose")), tmp_path, 10)


def test_a_generated_ruleset_notices_a_missing_overflow_check(rewrite_c, tmp_path):
    rewrite_c("&c_))) FAIL(where);", "&c_))) {}")
    with pytest.raises(AssertionError, match=f"the failure: {DISAGREE}"):
        try_ruleset(random_rules.ruleset(0, ["overflow"]), tmp_path / "game.yaml")


def test_a_generator_whose_games_end_at_once_is_noticed(tmp_path, monkeypatch):
    monkeypatch.setattr(generated_games, "MOST_TRIES", 2)
    whole = vars(rulesets)["_round"]
    monkeypatch.setattr(rulesets, "_round", lambda a, turn: whole(a, [{"end": "game"}, *turn]))
    with pytest.raises(AssertionError, match="0 of 2 really played"):
        try_rulesets_about(["reverse"], tmp_path)


def test_a_generator_that_lacks_a_key_is_noticed(tmp_path, monkeypatch):
    monkeypatch.setattr(generated_games, "MOST_TRIES", 2)
    monkeypatch.setitem(steps.WRITERS, "sort", lambda _: [{"sort": "hand", "lowest_first": 1}])
    with pytest.raises(AssertionError, match=r"never ran: \['sort.highest_first'\]"):
        try_rulesets_about(["sort"], tmp_path)
