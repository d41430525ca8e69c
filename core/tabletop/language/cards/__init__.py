"""Card sets, their abilities, and abilities written as sentences."""
