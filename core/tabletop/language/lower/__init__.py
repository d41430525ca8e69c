"""Checking steps and expressions, and writing them as IR."""
