"""From YAML to IR: the loader, the schemas, the checker and every word of the language."""
