"""What `tabletop new` writes: a card set, a game or a plugin that works at once.

Private: any release can change it.
"""
