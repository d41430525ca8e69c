"""The built-in verbs and functions, each with its schema, reference entry and lowering."""
