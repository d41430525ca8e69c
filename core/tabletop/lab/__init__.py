"""The balance lab: bots play many games, and statistics say what is wrong with the cards.

Private: any release can change it.
"""
