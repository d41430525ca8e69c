"""Cards from a spreadsheet that has no game: its columns and its look are worked out.

Private: any release can change it.
"""
