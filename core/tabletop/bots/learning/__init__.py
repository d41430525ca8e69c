"""Bots that teach themselves a game by playing it. See docs/training.md."""
