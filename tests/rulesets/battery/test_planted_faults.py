"""The battery is worth something only if it fails when the engine is wrong."""

import random

import pytest

from support import battery_checks as checks
from tabletop import loading
from tabletop.backends.memory_layout import ALL
from tabletop.backends.python.machine import Machine
from tabletop.engine import logs, views
from tabletop.engine.knowledge import resampling


@pytest.fixture(autouse=True)
def _no_spoilt_games():
    """Replays share their game, and a planted fault can damage it."""
    yield
    loading._stored_game.cache_clear()


@pytest.fixture
def state():
    return checks.played(checks.load("draft"), 3, seed=2, moves=9)


def swap_tests(state):
    return [checks.secrets_stay_secret(state, 0, random.Random(seed)) for seed in range(6)]


def test_a_sound_engine_passes(state):
    assert any(swap_tests(state))
    checks.views_follow_the_zones(state, 0)
    checks.copies_and_replays_agree(state)
    checks.cards_are_conserved(state)


def test_a_log_that_names_a_hidden_card_is_caught(state, monkeypatch):
    monkeypatch.setattr(logs.Log, "_name", lambda self, card, seen: self.wording.name(card, ALL))
    with pytest.raises(AssertionError):
        swap_tests(state)


def test_a_running_score_in_the_view_is_caught(state, monkeypatch):
    def total_in_hands(machine, wording):
        values = machine.code.ruleset.symbols.traits["value"].start
        return {"total": [sum(values[card] for card in zone) for zone in machine.zones]}

    monkeypatch.setattr(views, "_variables", total_in_hands)
    with pytest.raises(AssertionError):
        swap_tests(state)


def test_an_engine_that_shows_every_card_is_caught(state, monkeypatch):
    monkeypatch.setattr(Machine, "seen_by", lambda self, card: ALL)
    with pytest.raises(AssertionError):
        checks.views_follow_the_zones(state, 0)


def test_a_resample_that_keeps_the_real_cards_is_caught(state, monkeypatch):
    monkeypatch.setattr(resampling, "imagine", lambda outline, *_: outline.machine.copy())
    with pytest.raises(AssertionError):
        swap_tests(state)


def test_a_lost_card_is_caught(monkeypatch):
    put = Machine.put

    def drop(self, card, zone, *rest):
        put(self, card, zone, *rest)
        del self.zones[zone][7:]

    monkeypatch.setattr(Machine, "put", drop)
    state = checks.load("draft").start(2, seed=1)
    with pytest.raises(AssertionError):
        checks.cards_are_conserved(state)


def test_a_copy_that_shares_its_zones_is_caught(state, monkeypatch):
    copy = Machine.copy

    def shallow(self):
        new = copy(self)
        new.zones, new.where = self.zones, self.where
        return new

    monkeypatch.setattr(Machine, "copy", shallow)
    with pytest.raises(AssertionError):
        checks.copies_and_replays_agree(state)
