"""Searching for the card numbers that meet a designer's aims."""
