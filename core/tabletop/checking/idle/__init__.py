"""Finding abilities that can never apply.

Whatever is not known stands for any value, so an answer of "never" is certain.
"""
