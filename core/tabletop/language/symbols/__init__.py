"""Names, types and scopes: what a game's words stand for."""
