"""Testing a game or a card: set a position, play, and read the explained score."""

from tabletop.testing.playtest import Playtest, position
from tabletop.testing.scenarios import Scenario, ScenarioFailed, load_scenario, load_scenarios

__all__ = ["Playtest", "Scenario", "ScenarioFailed", "load_scenario", "load_scenarios", "position"]
