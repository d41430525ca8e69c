"""The grammar with all its rules: importing a file adds those that it has."""

from tabletop.language.sentences.grammar import (  # noqa: F401
    after_nouns,
    amounts,
    changing,
    clauses,
    comparisons,
    conditions,
    filters,
    measures,
    moving,
    nouns,
    points,
    stocks,
    swapping,
    worth,
)
from tabletop.language.sentences.parser import GRAMMAR

__all__ = ["GRAMMAR"]
