"""A game as programs use it, and what is derived from it: moves, views, logs and knowledge.

Private: any release can change it.
"""
