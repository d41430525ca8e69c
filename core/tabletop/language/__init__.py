"""From YAML to IR: the loader, the schemas, the checker and every word of the language.

Private: any release can change it.
"""
