"""The rules of the grammar, each beside what it means."""
