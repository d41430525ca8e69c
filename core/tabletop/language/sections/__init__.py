"""A ruleset's sections: its declarations, its steps and its score."""
