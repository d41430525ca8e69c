"""The built-in steps, a file for each family."""
