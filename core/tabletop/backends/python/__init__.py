"""The Python back end: it runs every game that people play, and notes its events."""
