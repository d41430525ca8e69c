"""Small rulesets made at random from a seed, in which every word works on something hidden.

expressions.py   expressions that read secrets; a new function needs a line in `FUNCTIONS`
steps.py         a writer for each verb, and for each way to hold a secret; a new verb needs one
hobby.py         the same for words that need grids, families, resources or a stack
plugin_calls.py  the same for a plugin's functions
rulesets.py      the table, the cards and the score around those steps

They are far smaller than those of `random_rules`, so that many games look alike to a seat. None
fails in real play. Only the plugin imports the engine, so they can judge any release of it.
"""

from support.secret_rules.expressions import FUNCTIONS
from support.secret_rules.plugin_calls import plugins_for
from support.secret_rules.rulesets import TOPICS, as_yaml, ruleset, topic
from support.secret_rules.steps import HOLDERS, VERBS

__all__ = ["FUNCTIONS", "HOLDERS", "TOPICS", "VERBS", "as_yaml", "plugins_for", "ruleset", "topic"]
