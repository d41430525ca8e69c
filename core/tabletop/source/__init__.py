"""From a file to nodes that remember where they were written.

Private: any release can change it.
"""
