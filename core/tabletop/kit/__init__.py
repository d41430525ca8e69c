"""All that a playtest needs on paper: cards, tokens, boards and a rules sheet.

Private: any release can change it.
"""
