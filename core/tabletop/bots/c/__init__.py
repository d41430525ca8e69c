"""The bots' search in C."""
