"""Bots playing many games. Game number i of a run depends on nothing but the seed and i."""

from tabletop.simulation.arena import Arena
from tabletop.simulation.process_pool import WorkerLost
from tabletop.simulation.runner import GameFailed, Simulation
from tabletop.simulation.tally import Tally

__all__ = ["Arena", "GameFailed", "Simulation", "Tally", "WorkerLost"]
