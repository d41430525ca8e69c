"""Reading and writing saved games."""

from tabletop.match.saves import Save, dumps, loads, read_save, write_save

__all__ = ["Save", "dumps", "loads", "read_save", "write_save"]
