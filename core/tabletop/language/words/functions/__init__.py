"""The built-in functions of expressions, a file for each family."""
