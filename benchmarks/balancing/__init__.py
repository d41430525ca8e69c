"""Games with a known answer, for the balance lab."""
