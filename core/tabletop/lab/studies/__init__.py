"""Planning which games to play, and playing them here or on a cluster."""
