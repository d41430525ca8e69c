"""What `tabletop check` does: load a file with its game, look for slips, and play a little.

Private: any release can change it.
"""
