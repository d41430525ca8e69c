"""The Python back end, and what is derived from a running game: views, logs and knowledge."""
