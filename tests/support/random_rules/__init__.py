"""Rulesets made at random from a seed, which between them use the whole language.

expressions.py   patterns for expressions; a new function needs a line in `FUNCTIONS`
steps.py         a writer for each verb; a new verb or key needs one, or a place in one
hobby.py         the same for words that need grids, families, resources or a stack
rulesets.py      the table, the cards and the course of play around those steps
markers.py       counters that show which words really ran
"""

from support.random_rules.markers import FUNCTIONS, VERBS, all_words, marked, topic, words_of
from support.random_rules.rulesets import ruleset

__all__ = ["FUNCTIONS", "VERBS", "all_words", "marked", "ruleset", "topic", "words_of"]
